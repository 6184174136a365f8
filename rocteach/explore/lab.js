// What ipywidgets' sliders cannot be told from Python. The explorers move without it too.
const live = this.closest(".rocteach-live");
const sliders = [...live.querySelectorAll(".widget-hslider")];
const handles = sliders.map(slider => slider.querySelector(".noUi-handle"));
this.onanimationstart = null;

sliders.forEach((slider, index) => {
  const readout = slider.querySelector(".widget-readout");
  readout.contentEditable = false;
  readout.style.setProperty("--longest", JSON.parse(this.dataset.readouts)[index] + "ch");
});
if (handles.includes(null)) return;  // ipywidgets 7, whose sliders already take the arrow keys

// The kernel sends some frames ahead, so a move to one of them need not wait for it.
function showFrame() {
  const state = handles.map(handle => Number(handle.ariaValueNow)).join();
  const frames = [...live.querySelectorAll(".rocteach-front")];
  const wanted = frames.find(frame => frame.dataset.state === state);
  if (wanted) frames.forEach(frame => frame.hidden = frame !== wanted);
}
new MutationObserver(showFrame).observe(live, {childList: true, subtree: true});

sliders.forEach((slider, index) => {
  const handle = handles[index], readout = slider.querySelector(".widget-readout");
  const speak = () => handle.ariaValueText = readout.textContent;
  speak();
  new MutationObserver(speak).observe(slider, {childList: true, subtree: true});
  handle.ariaLabel = slider.querySelector(".widget-label").textContent;

  slider.querySelector(".noUi-target").noUiSlider.on("start", () => handle.focus());
  slider.addEventListener("click", () => handle.focus());

  // Keep the slider's keys from Jupyter, where Left folds the section away, but not Shift+Enter.
  // Notebook 7 hears a key before the slider does, and only the window hears it sooner.
  function claim(event) {
    const ours = /^(Arrow|Page|Home|End)/.test(event.key);
    handle.toggleAttribute("data-lm-suppress-shortcuts", ours);
    if (ours) event.preventDefault();  // or the page would scroll at the slider's end
  }
  handle.addEventListener("focus", () => window.addEventListener("keydown", claim, true));
  handle.addEventListener("blur", () => window.removeEventListener("keydown", claim, true));
});
