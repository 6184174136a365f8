// Shows the message of the first rule that fits the answer. The package exports the rules.
{
  const number = word => {
    const [, top, bottom, percent] = word.match(/^([^/%]+)(?:\/([^/%]+))?(%?)$/) ?? [];
    return top / (bottom ?? 1) / (percent ? 100 : 1);
  };
  const numbers = text => {
    const closed = text.normalize("NFKC").replace(/\s*\/\s*/g, "/").replace(/\s+%/g, "%");
    const found = (closed.match(/[^\][(),;'"\s、。【】“”‘’]+/g) ?? []).map(number);
    return found.every(Number.isFinite) ? found : [];
  };
  const fits = ({expected, tolerance}, got) => !expected || expected.length === got.length &&
    expected.every((x, i) => x === null || x === got[i] || Math.abs(got[i] - x) <= tolerance);

  for (const form of document.querySelectorAll("form.check")) form.onsubmit = event => {
    event.preventDefault();
    const typed = form.querySelector("input")?.value.trim(), output = form.querySelector("output");
    const got = typed === undefined ? [event.submitter.value] : numbers(typed);
    const verdict = typed === "" ? {status: "not attempted", message: form.dataset.empty}
      : JSON.parse(form.dataset.rules).find(rule => fits(rule, got));
    for (const letter of form.querySelectorAll("[aria-pressed]"))
      letter.setAttribute("aria-pressed", letter === event.submitter);
    output.dataset.status = verdict.status;
    output.textContent = verdict.message;
  };
}
