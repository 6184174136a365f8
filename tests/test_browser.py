"""The course in a real JupyterLab, opened by `rocteach start`."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rocteach import explore
from tools.lab import find_browser, jupyterlab
from tools.samples import NORMAL

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="class")
def gallery(lab):
    """Every explorer in one kernel, under a heading that JupyterLab could fold."""
    root = str(Path(__file__).parents[1])
    lab.run_cells(
        "gallery.ipynb",
        "# Explorers",
        f"import sys; sys.path.append({root!r}); from tools.samples import explorer",
        *(f"explorer({name!r})" for name in explore.__all__),
    )
    lab.page.locator(".jp-InputPrompt").first.click()
    lab.command("notebook:change-cell-to-markdown")
    lab.command("notebook:run-cell")
    expect(lab.page.locator(".rocteach-live")).to_have_count(len(explore.__all__))
    yield {name: index for index, name in enumerate(explore.__all__)}
    lab.page.set_viewport_size({"width": 1400, "height": 1000})
    lab.close()


def shows(summary, words):
    expect(summary).to_have_accessible_name(re.compile(re.escape(words)))


MEASURE = """live => {
    const boxes = query => [...live.querySelectorAll(query)].map(e => e.getBoundingClientRect());
    const outer = live.getBoundingClientRect(), image = live.querySelector("img");
    const scale = image.getBoundingClientRect().width / image.naturalWidth;
    return {
        height: outer.height,
        text: 14 * scale,
        track: Math.min(...boxes(".noUi-base").map(box => box.width)),
        backs: boxes(".rocteach-back img").map(box => box.toJSON()),
        fronts: boxes(".rocteach-front:not([hidden]) img").map(box => box.toJSON()),
        clipped: [live, ...live.querySelectorAll(":not(.noUi-origin)")].filter(part => {
            const box = part.getBoundingClientRect();
            const outside = box.left < outer.left - 1 || box.right > outer.right + 1;
            const cut = getComputedStyle(part).overflow !== "visible"
                && part.scrollWidth > part.clientWidth + 1;
            return box.width && (outside || cut);
        }).map(part => part.className),
    };
}"""


class TestEveryExplorer:
    def test_fits_and_keeps_its_text_size_when_zoomed(self, lab, gallery):
        expect(lab.page.locator(".jp-FileBrowser")).to_be_visible()
        text = {}
        for width, height in ((1400, 1000), (1120, 800), (911, 512), (900, 512)):
            lab.page.set_viewport_size({"width": width, "height": height})
            lab.page.wait_for_function(
                "document.querySelector('#jp-main-dock-panel').offsetWidth + 400 > innerWidth"
                " && document.querySelector('#jp-main-dock-panel').offsetWidth + 250 < innerWidth"
            )
            room = lab.page.locator(".jp-Notebook").bounding_box()["height"]
            for name, index in gallery.items():
                lab.explorer(index).scroll_into_view_if_needed()
                found = lab.explorer(index).evaluate(MEASURE)
                assert found["track"] >= 150 and found["text"] >= 11.4, name
                assert found["height"] <= room and not found["clipped"], name
                assert found["backs"] == [pytest.approx(box, abs=0.1) for box in found["fronts"]]
                # Zooming in narrows the window, and magnifies by as much.
                assert found["text"] / width >= 0.99 * text.get(name, 0), name
                text[name] = found["text"] / width

    @pytest.mark.parametrize("size", [(911, 512), (1400, 1000)])
    def test_a_click_then_arrows_step_and_are_spoken(self, lab, gallery, size):
        lab.page.set_viewport_size({"width": size[0], "height": size[1]})
        for index in gallery.values():
            slider = lab.explorer(index).locator(".widget-hslider").first
            handle, track = slider.get_by_role("slider"), slider.locator(".noUi-base")
            track.click(position={"x": track.bounding_box()["width"] * 0.7, "y": 2})
            stop = float(handle.get_attribute("aria-valuenow"))
            for key in ("ArrowLeft", "ArrowLeft"):
                lab.page.keyboard.press(key)
            expect(handle).to_have_attribute("aria-valuenow", str(stop - 2))
            front = lab.explorer(index).locator(".rocteach-front:visible")
            expect(front).to_have_attribute("data-state", re.compile(rf"^{stop - 2:.0f}\b"))
            for key in ("Home", "ArrowLeft", "ArrowLeft"):  # past the end, too
                lab.page.keyboard.press(key)
            expect(front).to_have_attribute("data-state", re.compile(r"^0\b"))
            expect(handle).to_have_accessible_name(slider.locator("label").inner_text())
            spoken = slider.locator(".widget-readout").inner_text()
            expect(handle).to_have_attribute("aria-valuetext", spoken)

    def test_a_count_can_be_dragged_in_a_small_window(self, lab, gallery):
        lab.page.set_viewport_size({"width": 911, "height": 512})
        lab.page.get_by_role("slider", name="TP", exact=True).press("Home")
        handle = lab.page.get_by_role("slider", name="FP", exact=True)
        handle.hover()
        track = handle.locator("../..").bounding_box()
        lab.page.mouse.down()
        lab.page.mouse.move(track["x"] + 0.6 * track["width"], track["y"], steps=5)
        lab.page.mouse.up()
        count = int(handle.get_attribute("aria-valuetext"))
        assert 58 <= count <= 62
        shows(lab.summary(gallery["confusion"]), f" / {count + 65} = ")  # with TP 0, FN 10, TN 55

    def test_a_threshold_can_be_typed_twice_and_end_still_ends(self, lab, gallery):
        explorer, summary = lab.explorer(gallery["threshold"]), lab.summary(gallery["threshold"])
        y_true, y_score = NORMAL
        for typed in (0.5, 0.5, 0.61):
            explorer.get_by_role("textbox", name="or type one").fill(str(typed))
            lab.page.keyboard.press("Enter")
            flagged = y_true[y_score >= typed]
            shows(summary, f"TP {flagged.sum()}, FN {500 - flagged.sum()}, FP {sum(flagged == 0)},")
            expect(explorer.get_by_role("textbox")).to_have_value("")
            explorer.get_by_role("slider").press("End")
            shows(summary, "TP 0, FN 500, FP 0, TN 500")
            expect(explorer.get_by_role("slider")).to_have_attribute(
                "aria-valuetext", "nobody flagged"
            )


def test_an_arrow_key_moves_the_counts_and_a_picture_survives_reopening(lab):
    lab.open("02_threshold_table.ipynb")
    still = lab.page.get_by_alt_text("the threshold table so far")
    expect(still).to_be_visible()

    lab.run_all()
    shows(lab.summary(), "TP 1, FN 2, FP 0, TN 2")
    expect(still).to_be_hidden()
    for counts in ("TP 2, FN 1, FP 0, TN 2", "TP 3, FN 0, FP 0, TN 2", "TP 3, FN 0, FP 1, TN 1"):
        lab.explorer().get_by_role("slider").press("ArrowRight")
        shows(lab.summary(), counts)

    lab.close()
    lab.open("02_threshold_table.ipynb")
    error = lab.page.get_by_text("model not found")
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    expect(lab.page.get_by_text("Run the cells to get the controls.")).to_be_visible()
    expect(still).to_be_visible()
    assert still.evaluate("image => image.naturalWidth") > 1000


def test_the_quiz_unfolds_and_links_to_its_lesson_without_running(lab):
    lab.open("00_start_here.ipynb")
    lab.page.get_by_text("Three in four of its alarms are right.").click()
    lab.page.get_by_role("link", name="lesson 01", exact=True).click()
    expect(lab.page.get_by_role("heading", name="01 · The confusion matrix")).to_be_visible()


def test_users_words_stay_text_in_tables_and_sliders(lab):
    lab.run_cells(
        "words.ipynb",
        "import pandas as pd, rocteach as rt; from rocteach import explore\n"
        "sample = [1, 0, 1], pd.Series([1.2, 3, 2], name='<b>$5$')",
        "rt.roc(*sample, lower_is_positive=True).table()",
        "explore.threshold(*sample, lower_is_positive=True)",
        "from IPython.display import Markdown; Markdown('$x$')",
    )
    expect(lab.page.locator("mjx-container")).to_have_count(1)  # the last cell's, so all is set
    expect(lab.page.get_by_role("cell", name="<b>$5$ ≤ 1.2")).to_be_visible()
    expect(lab.explorer().locator(".widget-readout")).to_have_text("<b>$5$ ≤ 2")
    expect(lab.explorer().locator(".rocteach-headline:visible")).to_contain_text("<b>$5$ ≤ 2: ")


def test_running_a_cell_again_frees_its_explorer(lab):
    lab.run_cells(
        "again.ipynb",
        "import gc; from matplotlib.figure import Figure; from rocteach import explore",
        "explore.separation()",
        "gc.collect(); print('figures:', sum(type(o) is Figure for o in gc.get_objects()))",
    )
    for _ in range(4):
        lab.run_all()
    expect(lab.page.get_by_text("figures: 1", exact=True)).to_be_visible()
    lab.explorer().get_by_role("slider").first.press("ArrowRight")
    shows(lab.summary(), "Separation 1.25")
