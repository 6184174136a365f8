// Nothing is cut off at the side. A block that is too wide loses its padding, then gets smaller
// type. After that, printed lines wrap and a table's rows become cards. Formulas and pictures scroll.
{
  const tooWide = box => box.scrollWidth > box.clientWidth; // one pixel would fade its edge

  const nameCells = table => {
    const heads = [...table.tHead?.rows ?? []].map(row => [...row.cells].flatMap(
      cell => Array(cell.colSpan).fill(cell.textContent.trim())));
    for (const row of table.tBodies[0].rows)
      [...row.cells].reverse().forEach((cell, fromEnd) =>
        cell.dataset.name = heads.map(head => head.at(-1 - fromEnd)).join(" ").trim());
  };

  const fit = boxes => { // each step reads every box before it writes, so that layout runs once
    for (const box of boxes) box.removeAttribute("data-fit");
    for (const step of ["tight", "small", "smaller", "broken"]) {
      boxes = boxes.filter(tooWide);
      for (const box of boxes) box.dataset.fit = step;
    }
    for (const box of boxes) box.querySelectorAll("table").forEach(nameCells);
    for (const box of boxes.filter(tooWide)) box.tabIndex = 0; // or no key could scroll it
  };

  const article = document.querySelector("article");
  const fitInside = part => fit([...part.querySelectorAll(
    ".output pre, .table-wrapper, .formula, .text_html:not(:has(.explorer)), [style*=overflow]")]);
  let width = article.clientWidth;
  fitInside(article);
  addEventListener("toggle", event => fitInside(event.target), true);
  addEventListener("resize", () => {
    if (width !== article.clientWidth) fitInside(article);
    width = article.clientWidth;
  });
}

// Furo leaves a phone's drawer open over the place that was chosen in it.
addEventListener("click", event => {
  if (!event.target.closest("aside a")) return;
  for (const toggle of document.querySelectorAll(".sidebar-toggle")) toggle.checked = false;
});

// From the disk, a browser shows a notebook's text, and Firefox does not save the wheel. So there
// a file comes as a script, which downloads.py wrote, and which calls saveFile.
addEventListener("click", event => {
  const link = event.target.closest("a[download]:is([href$='.ipynb'], [href$='.whl'])");
  if (!link || location.protocol !== "file:") return;
  event.preventDefault();
  window.saveFile = base64 => {
    const bytes = Uint8Array.from(atob(base64), byte => byte.charCodeAt(0));
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"})),
      download: decodeURIComponent(link.pathname.split("/").pop()),
    }).click();
  };
  document.head.append(Object.assign(document.createElement("script"), {src: `${link.href}.js`}));
});

// Printing unfolds the answers, but not the code.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("article details:not([open], .hide)");
  folded.forEach(details => details.open = true);
  addEventListener("afterprint", () => folded.forEach(details => details.open = false), {once: true});
});
