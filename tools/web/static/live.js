// Shows the frame that live.py drew for the sliders' positions.
for (const explorer of document.querySelectorAll(".explorer")) {
  const {labels, frames, pieces} = JSON.parse(explorer.querySelector("script").textContent);
  const front = explorer.querySelector(".rocteach-front");

  explorer.addEventListener("input", () => {
    let state = 0;
    explorer.querySelectorAll("input").forEach((slider, i) => {
      const label = labels[i][slider.value];
      slider.setAttribute("aria-valuetext", label);
      slider.closest("label").querySelector("b").textContent = label;
      state = state * labels[i].length + slider.valueAsNumber;
    });
    const [summary, ...panels] = frames[state];
    front.querySelector(".rocteach-headline").textContent = summary.split("\n")[0];
    front.querySelector(".rocteach-panels").setAttribute("aria-label", summary);
    front.querySelectorAll("img").forEach((image, i) => {
      const svg = panels[i].map(piece => pieces[piece]).join("");
      image.src = "data:image/svg+xml," + encodeURIComponent(svg);
    });
  });
}

// A browser moves a slider as soon as a finger lands on it, even to scroll the page. So the move
// is held back until the finger goes sideways or taps, and dropped if it goes up or down.
for (const slider of document.querySelectorAll(".explorer input")) {
  let held;
  const letGo = () => {
    slider.value = held.wanted;
    held = null;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
  };
  slider.addEventListener("pointerdown", ({pointerType, screenX: x, screenY: y}) => {
    held = pointerType === "touch" ? {x, y, value: slider.value, wanted: slider.value} : null;
  });
  slider.addEventListener("input", event => {
    if (!held) return;
    held.wanted = slider.value;
    slider.value = held.value;
    event.stopPropagation();
  });
  slider.addEventListener("pointermove", ({screenX: x, screenY: y}) => {
    if (held && Math.abs(x - held.x) > Math.max(8, Math.abs(y - held.y))) letGo();
  });
  slider.addEventListener("pointerup", () => held && letGo()); // a scroll has no pointerup
  for (const end of ["touchend", "touchcancel"]) slider.addEventListener(end, () => held = null);
}
