// This deck prints as it is, and reveal.js's own print view would break its layout.
history.replaceState(null, "", location.href.replace(/(?<=[?&])print-pdf/, ""));

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  minScale: 0,
  maxScale: 8,
  center: false,
  display: "flex",
  transition: "none",
  controls: false,
  hash: true,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

// reveal.js ignores every key while a slider has the focus. So a slider keeps only its own keys,
// and lets go for any other, such as a clicker's PageDown.
document.querySelector(".slides").addEventListener("keydown", event => {
  if (/^(Arrow.*|Home|End|Tab|Shift)$/.test(event.key)) return;
  event.target.blur();
  if (event.key === "Escape") event.stopPropagation();  // or it would open the overview too
});

// The speaker's window says when it has opened. It is a blank page, so it is handed its style.
addEventListener("message", ({ data, source }) => {
  if (source?.opener !== window || !/"type":"connected"/.test(data)) return;
  source.document.head.append(document.querySelector("#speaker-style").content.cloneNode(true));
});
