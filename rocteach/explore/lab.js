// What ipywidgets' sliders cannot be told from Python. The explorers move without it too.
const live = this.closest(".rocteach-live");
const sliders = [...live.querySelectorAll(".widget-hslider")];
const handles = sliders.map(slider => slider.querySelector("[role=slider]"));
this.onanimationstart = null;

// The kernel sends the neighbouring frames ahead, so a step need not wait for it.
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
  readout.contentEditable = false;
  readout.style.setProperty("--longest", JSON.parse(this.dataset.readouts)[index] + "ch");

  // Otherwise the arrow keys reach JupyterLab, where Left folds the section away.
  slider.querySelector(".noUi-target").noUiSlider.on("start", () => handle.focus());
  slider.addEventListener("click", () => handle.focus());
  slider.addEventListener("keydown", event => {
    if (!/^(Arrow|Page|Home|End)/.test(event.key)) return;
    event.stopPropagation();
    event.preventDefault();
  });
});
