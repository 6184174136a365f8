// A browser lets no file:// page read another, so there the search shows no excerpts.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// What has to scroll sideways must be within the keyboard's reach.
const overflow = new ResizeObserver(entries => {
  for (const {target} of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
const wide = "article :is(pre, .table-wrapper, .formula, .text_html, [style*=overflow])";
for (const box of document.querySelectorAll(wide)) overflow.observe(box);

// Printing unfolds the answers.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("article details:not([open])");
  folded.forEach(details => details.open = true);
  addEventListener("afterprint", () => folded.forEach(details => details.open = false), {once: true});
});
