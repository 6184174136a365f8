// Shows the frame that live.py drew for the sliders' positions.
for (const explorer of document.querySelectorAll(".explorer")) {
  const {labels, frames, pieces} = JSON.parse(explorer.querySelector("script").textContent);
  const front = explorer.querySelector(".rocteach-front");

  explorer.addEventListener("input", () => {
    let state = 0;
    explorer.querySelectorAll("input").forEach((slider, i) => {
      const label = labels[i][slider.value];
      slider.setAttribute("aria-valuetext", label);
      slider.parentNode.querySelector("b").textContent = label;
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
