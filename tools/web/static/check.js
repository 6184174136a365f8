// Runs the forms that exercises.py makes, and keeps a page's answers in the browser.
// Every message, and every rule that chooses one, comes from the package as data.
{
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const data = (kind, within) => JSON.parse(within.querySelector(`script.${kind}`).textContent);
  const footer = document.querySelector(".kept"), reader = footer && data("reader", footer);

  // Reading what was typed, as rocteach/exercises/typed.py does.

  const rewrite = (text, rewrites) =>
    rewrites.reduce((plain, [pattern, by]) => plain.replace(new RegExp(pattern, "gu"), by), text);

  const OPERATORS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
    "//": (a, b) => Math.round((a - (a % b + b) % b) / b),
  };

  // The numbers that a formula such as "(1+2)/4,5" comes to, or null.
  function values(formula) {
    const tokens = formula.match(/[0-9.]+|\/\/|./g) ?? [];
    let sound = tokens.length > 0;
    const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
    const finite = number => (sound &&= Number.isFinite(number), [number]);
    const chain = (operand, ...signs) => () => {
      let left = operand();
      for (let sign; sign = take(...signs);) {
        const right = operand();
        sound &&= left.length === 1 && right.length === 1;
        left = finite(OPERATORS[sign](left[0], right[0]));
      }
      return left;
    };
    const factor = () => {
      if (take("-")) return factor().map(number => -number);
      if (!take("(")) return finite(Number(tokens.shift()));
      const inside = list();
      sound &&= Boolean(take(")"));
      return inside;
    };
    const sum = chain(chain(factor, "*", "/", "//"), "+", "-");
    const list = () => {
      const found = [];
      while (tokens.length && tokens[0] !== ")") {
        found.push(...sum());
        if (!take(",")) break;
      }
      return found;
    };
    const found = list();
    return sound && !tokens.length ? found : null;
  }

  function numberReadings(plain, count) {
    const formulas = new Set(reader.commas.map(rewrites => rewrite(plain, rewrites)));
    const found = [...formulas].map(values).filter(Boolean);
    const fitting = found.filter(numbers => numbers.length === count);
    return fitting.length ? fitting : found.slice(0, 1);
  }

  const fits = ([expected, tolerance], got) => !expected || expected.length === got.length &&
    expected.every((x, i) => x === null || x === got[i] || Math.abs(got[i] - x) <= tolerance);

  // A status and a message, as Ruled.judge gives them.
  function judge(text, kind, rules) {
    const {empty, stray, broken, ambiguous} = reader.verdicts;
    if (!text.trim()) return empty;
    const [rewrites, strays] = reader.spellings[kind];
    const narrow = text.replace(/[！-～]/g, wide => wide.normalize("NFKC"));
    const plain = rewrite(narrow.toLowerCase(), rewrites), left = plain.match(new RegExp(strays, "u"));
    if (left) return [stray[0], stray[1].replace("{text}", () => left[0])];
    const readings = kind === "numbers" ? numberReadings(plain, rules[0][0].length) : [[plain]];
    const verdicts = readings.map(got => rules.find(rule => fits(rule, got)).slice(2));
    const right = verdicts.find(([status]) => status === "right");
    return right ?? (verdicts.length > 1 ? ambiguous : verdicts[0] ?? broken);
  }

  // Keeping answers. Where the browser refuses to store them, the forms still work.

  const PAGE = `rocteach ${location.pathname} `;
  function kept(name) {
    try { return JSON.parse(localStorage.getItem(PAGE + name)); } catch { return null; }
  }
  function keep(name, value) {
    try { localStorage.setItem(PAGE + name, JSON.stringify(value)); } catch { return; }
    footer.hidden = false;
  }
  const keptHere = () => Object.keys(localStorage).filter(key => key.startsWith(PAGE));

  // Makes a form work, and returns what sets its answer.
  function run(form, name, rules) {
    const box = form.querySelector("input"), output = form.querySelector("output");
    const show = ({text, checked}) => {
      const [status, message] = checked ? judge(text, form.dataset.kind, rules()) : ["", ""];
      if (box && box.value !== text) box.value = text;
      for (const letter of all("[aria-pressed]", form))
        letter.setAttribute("aria-pressed", letter.value === text);
      form.dataset.status = status;
      output.textContent = message;
    };
    const set = answer => { show(answer); keep(name, answer); };
    form.oninput = () => set({text: box.value, checked: false});
    form.onsubmit = event => {
      event.preventDefault();
      set({text: (box ?? event.submitter).value, checked: true});
    };
    show(kept(name) ?? {text: box?.value ?? "", checked: false});
    return set;
  }

  function runPractice(practice) {
    const problems = data("problems", practice), forms = all("form", practice);
    const story = practice.querySelector(".story");
    let place = (kept("practice") ?? 0) % problems.length;
    const show = () => {
      const problem = problems[place], asks = all(".ask", practice);
      story.textContent = problem.story;
      problem.asks.forEach((ask, i) => {
        asks[i].textContent = ask;
        forms[i].querySelector("input").setAttribute("aria-label", ask);
      });
      practice.querySelector(".solution").innerHTML = problem.solution;
    };
    if (place) show();
    const setters = forms.map((form, i) => run(form, `practice ${i}`, () => problems[place].rules[i]));
    practice.querySelector(".new").onclick = () => {
      place = (place + 1) % problems.length;
      keep("practice", place);
      show();
      for (const set of setters) set({text: "", checked: false});
      story.focus({preventScroll: true});
      story.scrollIntoView({block: "nearest"});
    };
  }

  // The quiz scores itself, so its first answers are given again as clicks.
  function runQuiz(quiz) {
    const options = all("summary", quiz);
    for (const place of kept("quiz") ?? []) options[place]?.click();
    quiz.addEventListener("click", () =>
      keep("quiz", all(".first > summary", quiz).map(option => options.indexOf(option))));
  }

  if (footer) {
    for (const form of all("form.check[name]")) run(form, form.name, () => data("rules", form));
    all(".practice").forEach(runPractice);
    all(".rocteach-quiz").forEach(runQuiz);
    try { footer.hidden = !keptHere().length; } catch { /* nothing can be kept */ }
    footer.querySelector("button").onclick = () => {
      for (const key of keptHere()) localStorage.removeItem(key);
      location.reload();
    };
  }
}
