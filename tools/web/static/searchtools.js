// Stands in for Sphinx's script of this name, and ranks the sections that search.py listed.
// `Stemmer` and `stopwords` are Sphinx's; the patterns are made in sphinx_highlight.js.

// Words that make a query a question, and say nothing of its subject.
const ASKING = /^(define|definition|explain|meaning)$/;
const ASKING_IN_CHINESE = /为什么|什么是|是什么|怎么样|什么|如何|怎么|怎样|请问|定义|含义|意思|[的吗呢]/g;

// Chinese has no spaces, so it is cut into overlapping pairs. An English word keeps its stem.
function cut(word) {
  if (/^\p{sc=Han}{2}/u.test(word)) return [...word].slice(1).map((_, i) => word.slice(i, i + 2));
  if (!/^[a-z]{4,}$/.test(word)) return [word];
  let stem = new Stemmer().stemWord(word);
  while (!word.startsWith(stem)) stem = stem.slice(0, -1);
  return [stem.length < 4 ? word.replace(/s$/, "") : `${stem}*`];
}

function termsOf(query) {
  const plain = query.normalize("NFKC").toLowerCase().replace(/['’]s\b/g, "");
  const words = text => text.match(/\p{sc=Han}+|\d+\.\d+|(?:\w|[^\P{L}\p{sc=Han}])+/gu) ?? [];
  const subject = words(plain.replace(ASKING_IN_CHINESE, " "))
    .filter(word => !stopwords.has(word) && !ASKING.test(word));
  return (subject.length ? subject : words(plain)).flatMap(cut);
}

// The terms side by side, in the query's order. Overlapping pairs join up again.
function phraseOf(terms) {
  const parts = terms.map((term, i) => {
    const overlaps = /^\p{sc=Han}{2}$/u.test(term) && terms[i - 1]?.[1] === term[0];
    return sourceOf(overlaps ? term[1] : term);
  });
  return new RegExp(parts.join("(?:['’]s)?[\\s_-]*(?:(?:an?|the|of) |的)?"), "giu");
}

// How much a section says about a pattern: BM25's count, and more for a heading or a term in bold.
function weightOf(pattern, {title, heading, prose, code, defined}) {
  const count = texts => spansOf(texts.join(" ¶ "), pattern).length;
  const times = count([heading, ...prose]) + count(code) / 4, length = prose.join("").length / 1500;
  const isTheTerm = text => spansOf(text, pattern).some(([a, b]) => b - a > text.length / 2);
  const headed = count([heading]) ? (heading === title ? 1.5 : 1) : 0;
  return times / (times + 0.8 + 0.4 * length) + headed + defined.some(isTheTerm);
}

// Best first. A section needs most of the terms, and those with the whole phrase lead.
function ranked(sections, terms) {
  const patterns = [phraseOf(terms), ...[...new Set(terms)].map(term => patternOf([term]))];
  const rows = sections.map(section => patterns.map(pattern => weightOf(pattern, section)));
  const rarity = patterns.map((_, p) => Math.log(2 + rows.length / (1 + rows.filter(row => row[p]).length)));
  const results = rows.map((row, s) => ({
    section: sections[s],
    whole: row[0] > 0,
    held: row.slice(1).filter(Boolean).length,
    score: row.reduce((sum, weight, p) => sum + weight * rarity[p], 0),
  }));
  const needed = Math.max(1, Math.max(...results.map(result => result.held)) * 2 / 3);
  return results.filter(result => result.held >= needed)
    .sort((a, b) => b.whole - a.whole || b.score - a.score).map(result => result.section);
}

function excerptOf({prose, code}, terms) {
  const blocks = [...prose, ...code];
  const patterns = [phraseOf(terms), ...terms.map(term => patternOf([term]))];
  const held = block => patterns.filter(pattern => block.search(pattern) >= 0).length;
  const best = blocks.reduce((a, b) => held(b) > held(a) ? b : a, blocks[0] ?? "");
  const at = patterns.map(pattern => best.search(pattern)).find(place => place >= 0) ?? 0;
  const start = at > 100 ? at - 60 : 0, end = start + 220;
  let text = best.slice(start, end);
  if (start) text = text.replace(/^([\w.]* )?/, "…");
  return end < best.length ? text.replace(/( \w*)?$/, "…") : text;
}

function showResults({sections, found, nothing}) {
  const query = new URLSearchParams(location.search).get("q") ?? "", terms = termsOf(query);
  for (const field of document.querySelectorAll("[name=q]")) field.value = query;
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  const box = document.querySelector("#search-results");
  const results = terms.length ? ranked(sections, terms) : [];
  add(box, "h1", {textContent: found});
  if (!results.length) return add(box, "p", {textContent: nothing});

  const list = add(box, "ul", {className: "search"});
  for (const section of results) {
    const {page, anchor, title, heading} = section, item = add(list, "li");
    add(item, "a", {
      href: `${page}?${new URLSearchParams({highlight: terms.join(" ")})}#${anchor}`,
      textContent: heading === title ? title : `${title} › ${heading}`,
    });
    add(item, "p", {textContent: excerptOf(section, terms)});
  }
  markMatches(list, patternOf(terms));
}
