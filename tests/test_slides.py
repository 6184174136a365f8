"""The deck in Chromium, in every edition, and its numbers against scikit-learn's."""

import os
import re
from itertools import combinations, pairwise
from pathlib import Path
from statistics import NormalDist

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from tests.site_browser import EDITIONS, address, browser, visit
from tests.test_site_explorers import assert_layers_line_up, by_mouse
from tests.test_site_pages import serious_findings
from tools.web import ROOT, BuildError, slides
from tools.web.build import build
from tools.web.edition import DECK

__all__ = ["address", "browser", "visit"]

CELLS = {cell.id: cell for cell in nbformat.read(ROOT / DECK, as_version=4).cells}
IDS = [name for name, cell in CELLS.items() if re.match("##? ", cell.source)]

# What is cut off by the screen or by its own box, lies under the footer, or is too small to read.
MISFITS = """() => {
    const slide = Reveal.getCurrentSlide(), scale = Reveal.getScale();
    const floor = slide.querySelector("footer").getBoundingClientRect().top;
    const parts = slide.querySelectorAll(".words *, img, .explorer, .sliders label");
    return [...parts].filter(part => {
        const box = part.getBoundingClientRect();
        return part.checkVisibility() && (
            box.top < 0 || box.left < 0 || box.right > innerWidth || box.bottom > floor + 4 * scale
            || part.scrollWidth > part.clientWidth + 1
            || parseFloat(getComputedStyle(part).fontSize) * scale < 0.03 * innerHeight
        );
    }).map(part => part.outerHTML.slice(0, 80));
}"""
OVERFLOWING = """notes => notes.filter(note => {
    const column = document.querySelector("#speaker-controls");
    column.querySelector(".value").innerHTML = note;
    return column.scrollHeight > column.clientHeight;
})"""
VISIBLE = """() => [...document.querySelectorAll(".slides > section")]
    .filter(slide => slide.checkVisibility({visibilityProperty: true})).map(slide => slide.id)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A finished site if there is one, and otherwise the decks alone."""
    if "ROCTEACH_SITE" in os.environ:
        return Path(os.environ["ROCTEACH_SITE"]).resolve()
    folder = tmp_path_factory.mktemp("decks")
    build(folder, only=["slides"])
    return folder


# For what depends on the words. Keys and pop-ups are the same in every edition.
every_edition = pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.language)


@pytest.fixture
def edition():
    return EDITIONS[0]


@pytest.fixture
def deck(edition, visit):
    """Opens the deck from its file. `visit` fails the test if anything else is fetched."""

    def open_at(slide=IDS[0], width=1280, height=720, query="", **options):
        name = f"{edition.prefix}slides/index.html{query}#/{slide}"
        page = visit(name, viewport={"width": width, "height": height}, **options)
        page.wait_for_function("Reveal.isReady()")
        return page

    return open_at


def ids(page, selector):
    return page.locator(f"section{selector}").evaluate_all("all => all.map(slide => slide.id)")


def go(page, name):
    page.evaluate("index => Reveal.slide(index)", IDS.index(name))


def numbers(text):
    found = re.findall(r"(\d+(?:\.\d+)?)(?:/(\d+))?", re.sub(r",(?=\d{3})", "", text))
    return [float(top) / int(bottom or 1) for top, bottom in found]


@every_edition
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_each_key_shows_one_slide_that_fills_the_screen(deck, width, height):
    page = deck(width=width, height=height, served=width > 1280)
    for name in IDS:
        assert page.evaluate(VISIBLE) == [name]  # so no answer shows beside its question
        box = page.locator("section.present").bounding_box()
        assert box == pytest.approx({"x": 0, "y": 0, "width": width, "height": height}, abs=1)
        assert page.evaluate(MISFITS) == [], name
        page.keyboard.press("PageDown")
    assert page.locator("pre, code, aside:visible").count() == 0


def test_each_question_is_followed_by_its_answer_and_has_no_explorer(deck):
    page = deck()
    questions = ids(page, ".question")
    assert len(questions) >= 15
    assert [IDS[IDS.index(name) + 1] for name in questions] == ids(page, ".answer")
    assert page.locator(".question .explorer").count() == 0
    for name in questions:
        assert "Wrong answer to expect" in CELLS[f"{name}-notes"].source


@every_edition
def test_the_minutes_run_on_to_45_and_90(deck):
    firsts = deck().locator(".notes > :first-child").all_text_contents()
    minutes = dict(zip(IDS, map(numbers, firsts), strict=True))
    assert all(a < b == c for (a, b), (c, _) in pairwise(minutes.values()))
    assert (minutes["title"][0], minutes["ask"][1], minutes["end"][1]) == (0, 45, 90)


def test_both_classes_end_on_the_cases():
    assert all("On which cases, and how many?" in CELLS[name].source for name in ("ask", "end"))


def test_a_slider_keeps_the_arrow_keys_and_no_others(deck):
    here = "order-answer"
    before, _, after = IDS[IDS.index(here) - 1 :][:3]
    page = deck(here)
    slider = page.locator(f"#{here} input")
    page.keyboard.press("Tab")
    assert page.locator(f"#{here} input:focus").count() == 1
    for keys, end in [
        (["PageDown"], after),
        (["Space"], after),
        (["PageUp"], before),
        (["Escape", "ArrowRight"], after),
    ]:
        go(page, here)
        start = int(slider.input_value())
        slider.press("ArrowRight")
        assert page.evaluate(VISIBLE) == [here]
        assert page.locator(".present .slider-keys").is_visible()
        for key in keys:
            page.keyboard.press(key)
        assert page.evaluate(VISIBLE) == [end], keys
        assert int(slider.input_value()) == start + 1


@every_edition
def test_every_slider_is_live_and_lines_up(deck):
    page = deck(width=1920, height=1080)
    names = ids(page, ":has(.explorer)")
    assert len(names) == sum("explore." in cell.source for cell in CELLS.values()) > 0
    for name in names:
        go(page, name)
        explorer = page.locator(".present .explorer")
        for slider in explorer.locator("input:visible").all():
            before = explorer.locator(".rocteach-front").inner_html()
            by_mouse(page, slider)
            assert explorer.locator(".rocteach-front").inner_html() != before
            assert_layers_line_up(explorer)
            assert (page.evaluate(VISIBLE), page.evaluate(MISFITS)) == ([name], [])


@every_edition
def test_the_explorers_show_what_the_notes_promise(deck):
    page = deck()
    for name, steps, expected in [
        ("more-alarms", 11, [30, 40, 0.75]),  # FP 60
        ("first-row", 0, [0.9, 0.33, 0, 1, 1, 2, 0, 2]),
        ("first-row", 3, [0.4, 1, 0.5, 0.75, 3, 0, 1, 1]),
        ("point", 0, [0.51, 0.75, 0.25, 0.67, 6, 2, 3, 9]),
        ("order", 3, [0.55, 5, 6, 0.83]),
        ("order", 1, [0.6, 5.5, 6, 0.92]),
        ("order", 1, [0.65, 6, 6, 1]),
        ("below-half", 4, [0, 1, 0.5]),
    ]:
        go(page, f"{name}-answer")
        page.locator(".present input:visible").first.focus()
        for _ in range(steps):
            page.keyboard.press("ArrowRight")
        summary = page.locator(".present .rocteach-front [role=img]").get_attribute("aria-label")
        assert sorted(numbers(summary)) == sorted(expected), summary


@every_edition
def test_the_speaker_view_follows_the_deck_turns_it_and_has_room_for_every_note(deck):
    page = deck("accuracy")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    notes = speaker.locator(".speaker-controls-notes .value")
    notes.get_by_text(re.compile(r"1\D+2")).wait_for()
    speaker.frame_locator("#upcoming-slide iframe").locator("#accuracy-answer.present").wait_for()
    speaker.keyboard.press("PageDown")
    page.locator("#accuracy-answer.present").wait_for()
    notes.get_by_text(re.compile(r"2\D+3")).wait_for()

    speaker.set_viewport_size({"width": 1100, "height": 600})  # as it opens on a small laptop
    assert speaker.locator("#speaker-controls").bounding_box()["y"] == 0  # a whole column
    every_note = page.locator("aside.notes").evaluate_all("all => all.map(one => one.innerHTML)")
    assert len(every_note) == len(IDS)
    assert speaker.evaluate(OVERFLOWING, every_note) == []


@pytest.mark.parametrize("query", ["", "?print-pdf&showNotes=true"])
def test_the_handout_has_a_page_for_each_slide_with_its_picture(deck, query):
    page = deck("point-answer", query=query)
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == len(IDS)
    pictures = page.locator("section > img").evaluate_all("all => all.map(one => one.src)")
    assert pdf.count(b"/Subtype /Image") >= len(set(pictures)) > 15
    page.emulate_media(media="print")
    assert page.evaluate(VISIBLE) == IDS
    assert page.locator(".notes:visible").count() == (len(IDS) if query else 0)
    for explorer in page.locator(".explorer").all():
        assert_layers_line_up(explorer)


@every_edition
def test_axe_finds_nothing_serious(deck):
    page = deck("more-alarms-answer")
    page.keyboard.press("Tab")
    assert serious_findings(page) == []
    page.emulate_media(media="print")  # which lays out every slide, for one check of them all
    page.locator("section").evaluate_all("all => all.forEach(slide => slide.ariaHidden = null)")
    assert serious_findings(page) == []


def split(*cells):
    return slides.split(new_notebook(cells=[new_markdown_cell("## A slide"), *cells]))


def test_what_no_slide_can_show_stops_the_build():
    widget = {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "IntSlider()"}
    with pytest.raises(BuildError, match=r"IntSlider\(3\)"):
        split(new_code_cell("IntSlider(3)", outputs=[new_output("display_data", widget)]))
    with pytest.raises(BuildError, match=r"x\^2\^3"):
        split(new_markdown_cell("$x^2^3$"))


def test_the_clock_is_worked_out_from_the_lengths():
    cells = []
    for first_line in [
        "**2 minutes**",
        "**30 of 40** is the answer, after 5 minutes",
        "0.5 min",
        "【未译】 **1 minute**",
        "**10 分钟**",
    ]:
        notes = new_markdown_cell(f"{first_line}\n\n**7 minutes**", metadata={"tags": ["notes"]})
        cells += [new_markdown_cell("## A slide"), notes]
    firsts = [re.sub("<.*?>", "", slide.notes.split("\n")[0]) for slide in split(*cells)[1:]]
    assert firsts == [
        "Minutes 0–2",
        "30 of 40 is the answer, after 5 minutes",
        "Minutes 2–2.5",
        "【未译】 Minutes 2.5–3.5",
        "Minutes 3.5–13.5",
    ]


def table(name):
    lines = [line for line in CELLS[name].source.splitlines() if line.startswith("| ")]
    return [line.strip("| ").split(" | ") for line in lines]


def cases(name):
    """The truths and the scores in a slide's table."""
    (_, *scores), (_, *truths) = table(name)
    return np.array([truth != "*healthy*" for truth in truths]), np.array(scores, float)


def test_the_tables_agree_with_scikit_learn():
    assert roc_auc_score(*cases("scores")) == 1
    assert table("first-row") == table("scores")
    assert all(table(name) == table("mixed") for name in ("screen", "pairs", "order", "cost"))
    assert table("tie") == table("squares")
    truths, scores = cases("mixed")
    fpr, tpr, thresholds = roc_curve(truths, scores, drop_intermediate=False)
    drawn = [[float(t), *numbers(f"{up} {across}")] for t, up, across in table("draw")[1:]]
    np.testing.assert_allclose(drawn, np.c_[thresholds, tpr, fpr])
    for (shown, *row), threshold in zip(table("cost-answer")[1:], thresholds, strict=True):
        _, fp, fn, _ = confusion_matrix(truths, scores >= threshold).ravel()
        assert [float(shown), *numbers(" ".join(row))] == [threshold, fn, fp, 5 * fn + fp]


def test_the_answers_have_the_right_numbers():
    truths, scores = cases("squares")
    beaten = [np.sum(score > scores[~truths]) for score in scores[truths]]
    walk, five = roc_auc_score(truths, scores), roc_auc_score(*cases("mixed"))
    tied = roc_auc_score(truths, np.where(scores == 0.65, 0.75, scores))
    shuffled = [roc_auc_score(np.isin(range(8), ill), scores) for ill in combinations(range(8), 4)]
    alarms = 0.8 * 100 + 0.06 * 1_000_000
    for name, expected in {
        "tpr-answer": [30, 30 + 10, 30 / 40],
        "fpr-answer": [5, 5 + 55, 5 / 60],
        "precision-answer": [30, 30 + 5, 30 / 35],
        "more-alarms-answer-notes": [1, 60, 30 / (30 + 60), 60 / (60 + 55)],
        "area-answer": [1 / 2 * 2 / 3, 1 / 2, five, five, 1, 0.5],
        "pairs-answer": [five * 6, 3 * 2],
        "squares-answer": [*beaten, walk * 16, walk, walk],
        "tie-answer": [tied],
        "shuffle": [walk],
        "shuffle-answer": [len(shuffled), sum(np.array(shuffled) >= walk), walk * 16, 16],
        "fraud-answer": [1, round(alarms / 80, -1), 6, alarms - 80, 80],
    }.items():
        assert numbers(CELLS[name].source) == pytest.approx(expected, abs=0.005), name


def test_twenty_patients_give_the_range_that_the_slide_says():
    gap = 2**0.5 * NormalDist().inv_cdf(0.8)
    positives, negatives = np.random.default_rng(0).normal(size=(2, 20_000, 10))
    aucs = (positives[:, :, None] + gap > negatives[:, None, :]).mean(axis=(1, 2))
    said = numbers(CELLS["luck-answer"].source)
    assert np.quantile(aucs, [0.025, 0.975]) == pytest.approx(said, abs=0.04)
