// Stands in for Sphinx's script of this name, which writes into styles, formulas and headlines.
// The browser paints these marks, and the page's own text is never touched.

// The parts of `text` that `pattern` matches, as [start, end].
const spansOf = (text, pattern) =>
  [...text.matchAll(pattern)].map(match => [match.index, match.index + match[0].length]);

// Marks what `pattern` matches inside `root`, and returns the ranges.
function markMatches(root, pattern) {
  const ranges = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest("script, style, math, .explorer, .page-bar")) continue;
    for (const [start, end] of spansOf(node.data, pattern)) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      ranges.push(range);
    }
  }
  CSS.highlights?.set("found", ranges.reduce((all, range) => all.add(range), new Highlight()));
  return ranges;
}

// A term is a word, a word's start with * after it, or Chinese characters.
function sourceOf(term) {
  if (/\p{sc=Han}/u.test(term)) return term;
  const rest = term.endsWith("*") ? "[a-z]*" : "s?";
  return `(?<![a-z0-9])${term.replace("*", "").replaceAll(".", "\\.")}${rest}(?![a-z0-9])`;
}
const patternOf = terms => new RegExp(terms.map(sourceOf).join("|"), "giu");

// On the page that a result leads to: mark the terms, and bring the first of them into view.
addEventListener("load", () => {
  const asked = new URLSearchParams(location.search).get("highlight");
  const terms = asked?.match(/[\p{L}\p{N}_.]+\*?/gu);
  if (!terms) return;
  const ranges = markMatches(document.querySelector("article"), patternOf(terms));
  addEventListener("keydown", event => event.key === "Escape" && CSS.highlights?.clear());
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return; // as on Back

  const section = document.querySelector(":target");
  const first = ranges.map(range => range.startContainer.parentElement)
    .find(parent => section?.contains(parent) && !parent.closest("details:not(.hide)"));
  first?.closest("details")?.setAttribute("open", "");
  if (first?.getBoundingClientRect().bottom > innerHeight) first.scrollIntoView({block: "center"});
});
