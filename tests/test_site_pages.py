"""The built site's pages: as files, and in Chromium."""

import gzip
import io
import re
from functools import cache
from unicodedata import normalize
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.site_browser import (
    CHINESE,
    DESKTOP,
    EDITIONS,
    ENGLISH,
    LESSONS,
    PHONE,
    address,
    browser,
    lesson_with,
    page_of,
    site,
    visit,
)
from tools.web.lessons import as_page

__all__ = ["address", "browser", "site", "visit"]

each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.language)
CUT_OFF = """() => [...document.querySelectorAll("html, article *")]
    .filter(box => box.checkVisibility() && getComputedStyle(box).overflowX !== "visible")
    .filter(box => box.scrollWidth > box.clientWidth)
    .map(box => box.outerHTML.slice(0, 200))"""
UNFOLD = """async () => {
    document.querySelectorAll("details").forEach(details => details.open = true);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def serious_findings(page, *, colours=True):
    options = {"resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, options=options | {"rules": {"color-contrast": {"enabled": colours}}})
    return [
        (each["id"], [node["html"][:120] for node in each["nodes"][:3]])
        for each in found.response["violations"]
        if each["impact"] in ("serious", "critical")
    ]


def test_no_link_is_dead_and_no_file_comes_from_elsewhere(site):
    links = 0
    for path in site.rglob("*.html"):
        for tag in parsed(path).select("a[href], link[href], [src], form[action]"):
            link = urlsplit(tag.get("href") or tag.get("src") or tag.get("action") or "")
            if link.scheme == "data" or (link.scheme == "https" and tag.name == "a"):
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert not link.netloc and target.is_file() and site in target.parents, (path, link)
            if link.fragment:
                assert parsed(target).find(id=unquote(link.fragment)), (path, link)
            links += 1
    assert links > 100


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_a_lesson_is_small_and_has_neighbours(site, edition, name):
    path = site / page_of(edition, name)
    assert len(gzip.compress(path.read_bytes(), 6)) < 900_000  # the shared files take the rest
    assert parsed(path).select(".prev-page") and parsed(path).select(".next-page")


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_a_lesson_keeps_its_exercises_and_loses_the_words_for_a_notebook(site, edition, name):
    article = parsed(site / page_of(edition, name)).article
    cells = nbformat.read(edition.root / name, as_version=4).cells
    tags = [tag for cell in cells for tag in cell.metadata.get("tags", [])]
    assert len(article.select("form.check[name], .in-notebook")) == tags.count("exercise")
    assert len(article.select("section > details")) >= tags.count("hint") + tags.count("solution")
    assert not re.search(r"Shift\+Enter|Run All|[Rr]un the (next )?cell|\$\$", article.get_text())
    assert all(note.find_previous_sibling("strong") for note in article.select(".in-notebook"))
    assert len(article.select(".needs-notebook a[download]")) == tags.count("needs-notebook")


@each_edition
def test_a_reader_meets_no_code_before_the_first_picture(site, edition):
    article = parsed(site / page_of(edition, edition.lessons[0])).article
    code = article.select_one(".explorer").find_all_previous("pre")
    assert code and all(block.find_parent("details", open=False) for block in code)


@pytest.mark.parametrize(
    ("source", "shows", "given", "tags"),
    [
        ("import numpy as np\n\nfrom rocteach import plots", None, [], ["remove-cell"]),
        ("import numpy as np\nimportant = 1", None, [], []),
        ("tp / (tp + fn)", "text/plain", [], []),
        ("tp / (tp + fn)", "text/plain", ["hide-input"], ["hide-input"]),
        ("curve.table()", "text/html", [], ["hide-input"]),
        ("curve.table()", "text/html", ["needs-notebook"], ["needs-notebook"]),
    ],
)
def test_code_is_left_out_folded_or_shown(source, shows, given, tags):
    outputs = [new_output("display_data", {shows: "0.75"})] if shows else []
    notebook = new_notebook(
        cells=[new_code_cell(source, outputs=outputs, metadata={"tags": given})]
    )
    assert as_page(notebook, ENGLISH, ENGLISH.lessons[0]).cells[-1].metadata.tags == tags


def test_folded_code_that_shows_nothing_joins_the_next_fold():
    folded, table = {"tags": ["hide-input"]}, [new_output("display_data", {"text/html": "1"})]
    cells = [
        new_code_cell("a = 1", metadata=folded),
        new_markdown_cell("Words"),
        new_code_cell("table(a)", outputs=table),
        new_code_cell("b = 2", metadata=dict(folded)),
        new_code_cell("print(b)"),  # which is shown, and must still come after b
    ]
    page = as_page(new_notebook(cells=cells), ENGLISH, ENGLISH.lessons[0])
    kept = [cell.source for cell in page.cells if cell.metadata.get("tags") != ["remove-cell"]]
    assert kept == ["Words", "a = 1\n\ntable(a)", "b = 2", "print(b)"]


@each_edition
def test_every_page_fits_and_is_accessible(visit, site, edition, subtests):
    names = ["index", "search", *edition.lessons, *edition.pages]
    # The editions have the same markup, so a page of each kind is enough for axe in Chinese.
    audited = names if edition == ENGLISH else ["index", edition.lessons[0], "docs/glossary.md"]
    # Contrast takes most of axe's time, and these pages have every style between them.
    coloured = re.compile("index|search|/(00|01|04|10)_|glossary|run")
    (other,) = set(EDITIONS) - {edition}
    page = visit(page_of(edition, "search"), **PHONE)
    for name in names:
        with subtests.test(name):
            page.set_viewport_size(PHONE["viewport"])
            page.goto((site / page_of(edition, name)).as_uri())
            assert page.locator("html").get_attribute("lang").startswith(edition.language)
            switch = page.locator("a[hreflang]").evaluate("link => link.href")
            there = name if name in ["search", *other.lessons, *other.pages] else "index"
            assert switch == (site / page_of(other, there)).as_uri()
            assert page.locator(".page-bar span").is_visible() == (edition != ENGLISH)
            if name in audited:
                assert not serious_findings(page, colours=bool(coloured.search(name)))
            for width in 390, 1366:
                page.set_viewport_size({"width": width, "height": 844})
                page.evaluate(UNFOLD)
                assert not page.evaluate(CUT_OFF), width


def test_a_printed_matrix_keeps_its_rows_on_a_phone(visit):
    page = visit(page_of(ENGLISH, ENGLISH.lessons[1]), **PHONE)
    heights = page.locator(".output pre", has_text="truly positive").first.evaluate(
        """pre => [/TP/, /FN/, /FP /, /TN/].map(pattern =>
            markMatches(pre, new RegExp(pattern, "g"))[0].getBoundingClientRect().top)"""
    )
    assert heights[0] == heights[1] < heights[2] == heights[3]


@each_edition
def test_the_glossary_shows_a_whole_entry_on_a_phone(visit, edition):
    page = visit(page_of(edition, "docs/glossary.md"), **PHONE)
    entry = page.locator("tbody tr", has_text="混淆矩阵").first
    cells = entry.locator("td").evaluate_all(
        """all => all.map(cell => [cell.getBoundingClientRect().right, cell.dataset.name,
            parseFloat(getComputedStyle(cell).fontSize)])"""
    )
    heads = page.locator("thead").first.locator("th").all_text_contents()
    assert [name for _, name, _ in cells] == [head.strip() for head in heads]
    assert all(right <= 390 and size >= 13 for right, _, size in cells)
    first = {ENGLISH: "confusion matrix", CHINESE: "混淆矩阵"}[edition]
    assert entry.inner_text().strip().startswith(first)


def test_a_phones_contents_close_on_the_place_that_was_chosen(visit):
    page = visit(page_of(ENGLISH, ENGLISH.lessons[4]), **PHONE)
    page.locator(".toc-header-icon").tap()
    page.locator(".toc-drawer").get_by_role("link", name="Practice").tap()
    expect(page.locator(".toc-drawer")).not_to_be_in_viewport()
    expect(page.locator(".practice .story")).to_be_in_viewport()


@pytest.mark.parametrize("code", ["quiz()", "explore.confusion("])
def test_an_unfolded_lesson_is_accessible_in_the_dark(visit, code):
    name = page_of(ENGLISH, lesson_with(ENGLISH, code))
    page = visit(name, served=True, color_scheme="dark", **DESKTOP)
    page.evaluate(UNFOLD)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(19, 20, 22)"
    assert not serious_findings(page)


@each_edition
def test_the_first_screen_of_a_phone_has_something_to_drag(visit, edition):
    page = visit(page_of(edition, "index"), served=True, **PHONE)
    slider, headline = page.get_by_role("slider"), page.locator(".rocteach-headline")
    panel = page.locator(".rocteach-back img").first.bounding_box()
    assert slider.bounding_box()["y"] < panel["y"] < 660 - panel["height"]  # under a browser's bars
    before = headline.text_content()
    slider.tap(position={"x": 20, "y": 10})
    assert headline.text_content() != before
    assert re.search("00.+04.+06.+05", page.locator("#furo-main-content h2 + p").text_content())


def test_a_slider_is_in_view_as_soon_as_it_has_the_focus(visit):
    page = visit(page_of(ENGLISH, lesson_with(ENGLISH, "explore.confusion(")))
    slider = page.get_by_role("slider").last
    assert slider.bounding_box()["y"] > 900
    assert 0 < slider.evaluate("one => (one.focus(), one.getBoundingClientRect().top)") < 900


def letters(text):
    """What a PDF keeps exactly: not spaces, ligatures or every Chinese character."""
    return re.sub("[^!-~]", "", normalize("NFKC", text))


@pytest.mark.parametrize("name", [ENGLISH.lessons[1], "docs/glossary.md"])
def test_a_printed_page_has_every_word_and_answer_and_no_controls(visit, name):
    page = visit(page_of(ENGLISH, name), **PHONE)
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    paper = letters("".join(sheet.extract_text() for sheet in sheets))
    blocks = page.locator("article :is(h2, tbody tr, section > details p, form p):not(:has(math))")
    for text in blocks.all_text_contents():
        assert letters(text) in paper
    assert not re.search("Skiptocontent|Backtotop|Downloadthenotebook|Onthispage", paper)
    assert page.locator("details[open]").count() == 0


RESULTS = """items => items.map(item =>
    [item.querySelector("a").getAttribute("href"), item.querySelector("p").textContent])"""
QUERIES = {  # for each: the lesson that must come first, and words of its excerpt
    "en": {
        "Youden's J": ("07", "Youden's J"),
        "p-value": ("09", "p-value"),
        "harmonic means": ("01", "harmonic mean"),
        "How do I choose a threshold?": ("07", "threshold"),
        "ＲＯＣ": ("03", "ROC"),
        "drop_intermediate": ("02", "drop_intermediate"),
    },
    "zh": {
        "如何选择阈值": ("07", "选择阈值"),
        "混淆矩阵的定义": ("01", ""),
        "ＡＵＣ": ("04", "AUC"),
        "调和平均": ("01", "调和平均"),
        "什么是召回率？": ("01", "召回率"),
    },
}


def search(page, query):
    page.locator("article [name=q]").fill(query)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    return page.locator("ul.search li").evaluate_all(RESULTS)


@each_edition
def test_search_puts_first_the_lesson_that_teaches_the_words(visit, edition):
    page = visit(page_of(edition, "search"), **PHONE)
    for query, (lesson, words) in QUERIES[edition.language].items():
        address, excerpt = next(each for each in search(page, query) if "notebooks/" in each[0])
        assert address.startswith(f"notebooks/{lesson}_") and words in excerpt, query
    for nothing in "xyzzy", "(*", "<xmp>":
        assert not search(page, nothing)
        assert page.locator("#search-results p").is_visible()
        assert page.locator("article [name=q]").input_value() == nothing  # to mend a slip


def test_search_finds_a_term_by_its_other_name(visit):
    address, excerpt = search(visit(page_of(ENGLISH, "search")), "false alarm")[0]
    assert address.startswith("docs/glossary") and excerpt.startswith("false positive (FP)")


def test_search_shows_the_readers_words_and_leaves_the_page_as_it_was(visit):
    page = visit(page_of(ENGLISH, "search"), served=True)
    assert all(re.search("p.value", excerpt) for _, excerpt in search(page, "p-value")[:3])
    assert not any("score ≥ 0.09" in excerpt for _, excerpt in search(page, "score 0.09"))

    search(page, "TPR score quiz")  # in a headline, the prose and the quiz's styles
    with page.expect_navigation():
        page.locator("ul.search a[href*='/00_']").first.click()
    assert page.evaluate("CSS.highlights.get('found').size") > 0
    plain = visit(page_of(ENGLISH, ENGLISH.lessons[0]), served=True)
    assert page.locator("article *").count() == plain.locator("article *").count()
