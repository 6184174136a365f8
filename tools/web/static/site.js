// Nothing is cut off at the side. A block that is too wide gets smaller type. If that is not
// enough, printed lines wrap and a table's rows become cards. Formulas and pictures scroll.
{
  const tooWide = box => box.scrollWidth > box.clientWidth + 1;

  const nameCells = table => {
    const heads = [...table.tHead?.rows ?? []].map(row => [...row.cells].flatMap(
      cell => Array(cell.colSpan).fill(cell.textContent.trim())));
    for (const row of table.tBodies[0].rows)
      [...row.cells].reverse().forEach((cell, fromEnd) =>
        cell.dataset.name = heads.map(head => head.at(-1 - fromEnd)).join(" ").trim());
  };

  const fit = boxes => { // each step reads every box before it writes, so that layout runs once
    for (const box of boxes) box.removeAttribute("data-fit");
    for (const step of ["small", "smaller", "broken"]) {
      boxes = boxes.filter(tooWide);
      for (const box of boxes) box.dataset.fit = step;
    }
    for (const box of boxes) box.querySelectorAll("table").forEach(nameCells);
    for (const box of boxes.filter(tooWide)) box.tabIndex = 0; // or no key could scroll it
  };

  const article = document.querySelector("article");
  const fitAll = () => fit([...article.querySelectorAll(
    ".output pre, .table-wrapper, .formula, .text_html:not(:has(.explorer)), [style*=overflow]")]);
  let width = article.clientWidth;
  fitAll();
  addEventListener("toggle", fitAll, true);
  addEventListener("resize", () => {
    if (width !== article.clientWidth) fitAll();
    width = article.clientWidth;
  });
}

// From the disk, a browser shows a notebook's text in place of saving it. So there the notebook
// comes as a script, which downloads.py wrote, and which calls saveNotebook.
addEventListener("click", event => {
  const link = event.target.closest("a[download][href$='.ipynb']");
  if (!link || location.protocol !== "file:") return;
  event.preventDefault();
  window.saveNotebook = text => Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], {type: "application/x-ipynb+json"})),
    download: decodeURIComponent(link.pathname.split("/").pop()),
  }).click();
  document.head.append(Object.assign(document.createElement("script"), {src: `${link.href}.js`}));
});

// Printing unfolds the answers, but not the code.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("article details:not([open], .hide)");
  folded.forEach(details => details.open = true);
  addEventListener("afterprint", () => folded.forEach(details => details.open = false), {once: true});
});
