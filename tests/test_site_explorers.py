"""The site's explorers in Chromium, against the package's own for the same lesson."""

import ast
import base64
import re
import shutil
from itertools import product
from urllib.parse import unquote

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from rocteach import plots
from rocteach.explore.live import Explorer
from tests.site_browser import (
    CHINESE,
    EDITIONS,
    ENGLISH,
    PHONE,
    address,
    browser,
    lesson_with,
    page_of,
    site,
    visit,
)

__all__ = ["address", "browser", "site", "visit"]

# The editions share their code, so in Chinese two lessons show that the words come through.
LESSONS = [
    *(pytest.param(ENGLISH, name, id=name) for name in ENGLISH.lessons),
    *(pytest.param(CHINESE, name, id=CHINESE.prefix + name) for name in CHINESE.lessons[:2]),
]
SHOWN = """async explorer => {
    const images = [...explorer.querySelectorAll(".rocteach-front img")];
    await Promise.all(images.map(image => image.decode()));
    return {
        headline: explorer.querySelector(".rocteach-headline").textContent,
        summary: explorer.querySelector(".rocteach-front [role=img]").ariaLabel,
        spoken: [...explorer.querySelectorAll("input")].map(slider => slider.ariaValueText),
        readouts: [...explorer.querySelectorAll(".readout b")].map(text => text.textContent),
        fronts: images.map(image => image.src),
    };
}"""
SCROLL_PAST = """async (explorer, pixels) => {
    scrollBy(0, explorer.getBoundingClientRect().top + pixels);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""
IN_REACH = """sliders => sliders.every(slider => {
    const {x, y, width, height} = slider.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === slider;
})"""
BOXES = "images => images.map(image => image.getBoundingClientRect().toJSON())"


@pytest.fixture
def originals(edition, name, tmp_path, monkeypatch):
    """The lesson's explorers, each with the prose before it, made without the site's builder."""
    shutil.copytree(edition.root / "data", tmp_path / "data")
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.setattr(plots, "show", lambda alt: plt.close())
    cells = nbformat.read(edition.root / name, as_version=4).cells
    count = sum("rocteach-still" in str(cell.get("outputs")) for cell in cells)
    found, names, prose = [], {}, ""
    for cell in cells:
        if cell.cell_type == "markdown":
            prose += "\n\n" + cell.source
        elif len(found) < count and (body := ast.parse(cell.source).body):
            names["_shown"] = None
            if isinstance(body[-1], ast.Expr):
                body[-1] = ast.parse(f"_shown = {ast.unparse(body[-1])}").body[0]
            exec(compile(ast.Module(body, []), name, "exec"), names)
            if isinstance(names["_shown"], Explorer):
                found.append((names["_shown"], prose))
            prose = ""
    return found


def svg_of(source):
    head, _, body = source.partition(",")
    return base64.b64decode(body).decode() if "base64" in head else unquote(body)


def without_ids(svg):
    """Matplotlib hashes unrounded numbers into them."""
    return re.sub(r"(?<=[#\"_])[pm]?[0-9a-f]{10}\b", "", svg)


def agreed(explorer, original):
    """What the page shows, which must be what the widget shows at the same stops."""
    shown = explorer.evaluate(SHOWN)
    for control, label in zip(original.controls, shown["spoken"], strict=True):
        control.label = label
    frame = original.frame(original.state)
    assert shown["readouts"] == shown["spoken"]
    assert (shown["headline"], shown["summary"]) == (frame.headline, original.summary)
    for source, drawn in zip(shown["fronts"], frame.fronts, strict=True):
        assert without_ids(svg_of(source)) == without_ids(drawn)
    return frame.fronts


def assert_layers_line_up(explorer):
    boxes = explorer.locator("img").evaluate_all(BOXES)  # at once, as the page may be scrolling
    count = explorer.locator(".rocteach-back img").count()
    assert count
    for back, front in zip(boxes[:count], boxes[count:], strict=True):
        assert front == pytest.approx(back, abs=0.5)


def far_end(slider):
    """Where the handle is, and a point at the other end of the track."""
    slider.evaluate("slider => slider.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = slider.bounding_box()
    share = int(slider.input_value()) / int(slider.get_attribute("max"))
    left, length, y = box["x"] + 12, box["width"] - 24, box["y"] + box["height"] / 2
    return (left + share * length, y), (left + (share < 0.5) * length, y)


def by_keyboard(page, slider):
    last = int(slider.get_attribute("max"))
    rising = int(slider.input_value()) < last / 2
    slider.press("Home" if rising else "End")
    slider.press("ArrowRight" if rising else "ArrowLeft")
    assert int(slider.input_value()) == (1 if rising else last - 1)
    slider.press("End" if rising else "Home")


def by_mouse(page, slider):
    start, end = far_end(slider)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def swipe(page, start, end):
    screen = page.context.new_cdp_session(page)
    points = [{"x": x, "y": y} for x, y in np.linspace(start, end, 6).tolist()]
    steps = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
    for kind, touching in steps:
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touching})


def by_touch(page, slider):
    swipe(page, *far_end(slider))


def by_tap(page, slider):
    page.touchscreen.tap(*far_end(slider)[1])


def move_every_control(page, originals, moves):
    explorers = page.locator(".explorer").all()
    for explorer, (original, _) in zip(explorers, originals, strict=True):
        before = agreed(explorer, original)
        for control, move in product(original.controls, moves):
            slider = explorer.get_by_role("slider", name=control.description, exact=True)
            start = slider.input_value()
            move(page, slider)
            assert agreed(explorer, original) != before, (control.description, move)
            slider.fill(start)
        assert_layers_line_up(explorer)


def stops_of(explorer):
    return explorer.evaluate("e => JSON.parse(e.querySelector('script').textContent).labels")


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_every_control_shows_the_packages_own_picture(visit, edition, name, originals):
    phone = visit(page_of(edition, name), **PHONE)
    # Sliders differ in place and not in kind, so lesson 01's try the other ways to move one.
    others = (
        [by_keyboard, by_mouse, by_tap] if (edition, name) == (ENGLISH, ENGLISH.lessons[1]) else []
    )
    move_every_control(phone, originals, [by_touch, *others])

    for explorer, (original, prose) in zip(
        phone.locator(".explorer").all(), originals, strict=True
    ):
        panels = explorer.locator(".rocteach-back img").evaluate_all(BOXES)
        for panel, drawn in zip(panels, original.figure.subfigs, strict=True):
            assert 0 <= panel["left"] < panel["right"] <= 390
            assert plots.style.SIZE * panel["width"] / drawn.bbox.width >= 12  # px of text
        asked = set(re.findall(r"\d+(?:[.,]\d+)*", re.split("#.*", prose)[-1]))
        in_the_notebook = {label for control in original.controls for label, _ in control.options}
        assert asked & in_the_notebook <= {label for each in stops_of(explorer) for label in each}

    phone.set_viewport_size({"width": 1366, "height": 768})
    for explorer in phone.locator(".explorer").all():
        assert_layers_line_up(explorer)


def test_on_a_phone_a_scroll_moves_no_slider_and_the_sliders_stay_in_reach(visit):
    page = visit(page_of(ENGLISH, lesson_with(ENGLISH, "explore.confusion(")), **PHONE)
    explorer = page.locator(".explorer", has=page.get_by_role("slider", name="FN", exact=True))
    slider = explorer.get_by_role("slider", name="FN")
    before, (_, (x, y)) = explorer.evaluate(SHOWN), far_end(slider)
    top = page.evaluate("scrollY")
    swipe(page, (x, y), (x - 10, y - 120))
    page.wait_for_function(f"scrollY > {top} + 50")
    assert explorer.evaluate(SHOWN) == before

    page.reload()  # which ends the fling
    for past in 400, 150:  # down, and then back up, when Furo would offer "Back to top"
        explorer.evaluate(SCROLL_PAST, past)
    assert explorer.locator("input").evaluate_all(IN_REACH)
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    swipe(page, (box["x"] + 60, middle), (box["x"] + box["width"], middle + 10))
    assert explorer.evaluate(SHOWN)["readouts"][1] == "100"


def test_in_a_low_window_nothing_stays_over_the_picture(visit):
    name = page_of(ENGLISH, lesson_with(ENGLISH, "explore.confusion("))
    page = visit(name, viewport={"width": 455, "height": 220})  # a laptop's, zoomed to 300%
    explorer = page.locator(".explorer", has=page.get_by_role("slider", name="FN", exact=True))
    panel = explorer.locator(".rocteach-front img").first
    panel.evaluate(SCROLL_PAST, 0)
    assert panel.evaluate("image => image === document.elementFromPoint(image.x + 50, 5)")


def test_it_works_from_a_copy_elsewhere(site, browser, tmp_path):
    elsewhere = shutil.copytree(site, tmp_path / "课程 (1)")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((elsewhere / "index.html").as_uri())
        page.locator(".cards a[href*='02_']").click()
        page.wait_for_url("**/02_*.html")
        page.get_by_role("slider").first.press("End")
        shown = page.locator(".explorer").first.evaluate(SHOWN)
        assert "TP 3, FN 0, FP 2, TN 0" in shown["summary"]


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.language)
def test_thinned_counts_reach_what_the_prose_asks_for(visit, edition):
    page = visit(page_of(edition, lesson_with(edition, "explore.confusion(")))
    explorer = page.locator(".explorer", has=page.get_by_role("slider", name="FP", exact=True))
    tp, _, fp, *_ = stops = stops_of(explorer)
    assert {"0", "30"} <= set(tp)
    assert {"0", "5", "60"} <= set(fp)
    assert min(map(len, stops)) >= 4
    assert all(int(label) % 5 == 0 for label in tp)
    ticks = explorer.locator(".ticks").first.locator("i")
    assert ticks.evaluate_all("all => all.map(tick => tick.dataset.label)") == tp
    assert explorer.locator(".ticks").last.locator("i").count() == 6  # the rates to light up
    assert explorer.locator(".stops-note").is_visible()
    assert page.locator(".stops-note").count() == 1  # the lesson's other explorer is whole
    explorer.get_by_role("slider", name="FP").fill(str(fp.index("60")))
    assert "= 85 / 155 = 0.55" in explorer.evaluate(SHOWN)["headline"]  # (30 + 55) of everyone
