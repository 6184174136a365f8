"""The site's explorers in Chromium, against the package's own for the same lesson."""

import ast
import base64
import re
import shutil
from urllib.parse import unquote

import matplotlib.pyplot as plt
import nbformat
import pytest

from rocteach import plots
from rocteach.explore.live import Explorer
from tests.site_browser import EDITIONS, LESSONS, PHONE, address, browser, page_of, site, visit

__all__ = ["address", "browser", "site", "visit"]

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


def by_touch(page, slider):
    (x, y), (far, _) = far_end(slider)
    screen = page.context.new_cdp_session(page)
    for kind, places in ("Start", [x]), ("Move", [(x + far) / 2]), ("Move", [far]), ("End", []):
        points = [{"x": place, "y": y} for place in places]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def move_every_control(page, originals, move):
    explorers = page.locator(".explorer").all()
    for explorer, (original, _) in zip(explorers, originals, strict=True):
        for control in original.controls:
            slider = explorer.get_by_role("slider", name=control.description, exact=True)
            before, start = agreed(explorer, original), slider.input_value()
            move(page, slider)
            assert agreed(explorer, original) != before, control.description
            assert_layers_line_up(explorer)
            slider.fill(start)


def stops_of(explorer):
    return explorer.evaluate("e => JSON.parse(e.querySelector('script').textContent).labels")


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_every_control_shows_the_packages_own_picture(visit, edition, name, originals):
    desktop = visit(page_of(edition, name), served=True)
    phone = visit(page_of(edition, name), **PHONE)
    for page, move in (desktop, by_keyboard), (desktop, by_mouse), (phone, by_touch):
        move_every_control(page, originals, move)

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


def test_it_works_from_a_zip_unpacked_elsewhere(site, browser, tmp_path):
    elsewhere = tmp_path / "课程 (1)"
    shutil.unpack_archive(shutil.make_archive(tmp_path / "site", "zip", site), elsewhere)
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
    asks = lambda name: "explore.confusion(" in (edition.root / name).read_text("utf-8")  # noqa: E731
    page = visit(page_of(edition, next(filter(asks, edition.lessons))))
    explorer = page.locator(".explorer", has=page.get_by_role("slider", name="FP", exact=True))
    tp, _, fp, *_ = stops = stops_of(explorer)
    assert {"0", "30"} <= set(tp)
    assert {"0", "5", "60"} <= set(fp)
    assert min(map(len, stops)) >= 4
    explorer.get_by_role("slider", name="FP").fill(str(fp.index("60")))
    assert "= 85 / 155 = 0.55" in explorer.evaluate(SHOWN)["headline"]  # (30 + 55) of everyone
