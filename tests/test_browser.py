"""The course in real JupyterLab, Notebook 7 and nbclassic, served by `rocteach start`."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rocteach import explore
from tools.lab import Classic, Lab, Notebook7, find_browser, jupyterlab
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


def click_along(track, share):
    box = track.bounding_box()
    track.click(position={"x": share * box["width"], "y": box["height"] / 2})


@contextmanager
def console_errors(page):
    errors = []

    def note(message):
        if message.type == "error":
            errors.append(message.text)

    page.on("console", note)
    page.on("pageerror", crash := lambda error: errors.append(error.message))
    yield errors
    page.remove_listener("console", note)
    page.remove_listener("pageerror", crash)


SCRIPT_HAS_RUN = ".widget-readout[style*=longest]"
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

    def test_a_click_then_arrows_step_and_are_spoken(self, lab, gallery):
        lab.page.set_viewport_size({"width": 911, "height": 512})  # lesson 00 has the large one
        for index in gallery.values():
            slider = lab.explorer(index).locator(".widget-hslider").first
            handle, track = slider.get_by_role("slider"), slider.locator(".noUi-base")
            click_along(track, 0.7)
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

    def test_a_short_slider_holds_every_frame_and_shows_one(self, lab, gallery):
        explorer = lab.explorer(gallery["table_steps"])
        explorer.get_by_role("slider").press("End")
        shows(lab.summary(gallery["table_steps"]), "TP 3, FN 0, FP 2, TN 0")
        held = explorer.locator(".rocteach-front").evaluate_all("x => x.map(e => e.dataset.state)")
        assert set(held) == set("012345")  # nobody flagged, and the five scores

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


@pytest.mark.parametrize("kind", [Lab, Notebook7, Classic], ids=["lab", "notebook7", "nbclassic"])
def test_the_first_lesson_in_each_front_end(lab, kind):
    """`.ci/run` repeats the nbclassic case on Colab's libraries, which have ipywidgets 7."""
    front, page, name = kind(lab.page, lab.address, lab.course), lab.page, f"{kind.__name__}.ipynb"
    lesson = (lab.course / "notebooks/00_start_here.ipynb").read_text(encoding="utf-8")
    answered = lesson.replace("flagged = ...", "flagged = 8")
    (lab.course / "notebooks" / name).write_text(answered, encoding="utf-8")
    still = page.get_by_alt_text("Both classes' scores cut by a threshold")
    track = front.explorer().locator(".slider-container")
    front.open(name)
    expect(still).to_be_visible()

    with console_errors(page) as errors:
        front.run_all()
        expect(page.get_by_text("✓ correct.")).to_be_visible()
        expect(front.summary()).to_be_visible()
        expect(still).to_be_hidden()
        expect(front.explorer().locator(SCRIPT_HAS_RUN)).to_be_visible()

        click_along(track, 0.7)
        shows(front.summary(), "TP 5, FN 3, FP 1, TN 11")
        for key, tp in [("ArrowLeft", 5), ("ArrowLeft", 6), ("ArrowRight", 5)]:
            page.keyboard.press(key)
            shows(front.summary(), f"TP {tp}, FN {8 - tp}, FP 2, TN 10")

        page.get_by_text("Three in four of its alarms are right.").click()
        expect(page.get_by_text("Questions answered: 1.")).to_be_visible()

        page.add_style_tag(content=".rocteach-script {animation: none !important}")
        front.run_all()  # now our script cannot start
        expect(front.explorer().locator(f".widget-readout:not({SCRIPT_HAS_RUN})")).to_be_visible()
        click_along(track, 0.7)
        shows(front.summary(), "TP 5, FN 3, FP 1, TN 11")
        expect(still).to_be_hidden()
    assert not errors

    expect(page.get_by_text("Questions answered: 0.")).to_be_visible()  # the last cell has run
    front.close()
    front.open(name)
    lost = page.get_by_text(re.compile("model not found|widget state could not be found"))
    expect(lost).to_be_attached()
    expect(lost).to_be_visible(visible=kind is Classic)  # whose words for it are plain enough
    expect(page.get_by_text("Run the cells to get the controls.")).to_be_visible()
    expect(still).to_be_visible()
    assert still.evaluate("image => image.naturalWidth") > 1000
    front.close()


def test_the_quiz_unfolds_and_links_to_its_lesson_without_running(lab):
    lab.open("00_start_here.ipynb")
    lab.page.get_by_text("Three in four of its alarms are right.").click()
    lab.page.get_by_role("link", name="lesson 01", exact=True).click()
    expect(lab.page.get_by_role("heading", name="01 · The confusion matrix")).to_be_visible()


def test_users_words_stay_text_and_running_a_cell_again_frees_its_explorer(lab):
    lab.run_cells(
        "words.ipynb",
        "import gc, pandas as pd, rocteach as rt; from rocteach import explore\n"
        "from matplotlib.figure import Figure\n"
        "sample = [1, 0, 1], pd.Series([1.2, 3, 2], name='<b>$5$')",
        "rt.roc(*sample, lower_is_positive=True).table()",
        "explore.threshold(*sample, lower_is_positive=True)",
        "gc.collect(); print('figures:', sum(type(o) is Figure for o in gc.get_objects()))",
        "from IPython.display import Markdown; Markdown('$x$')",
    )
    expect(lab.page.locator("mjx-container")).to_have_count(1)  # the last cell's, so all is set
    expect(lab.page.get_by_role("cell", name="<b>$5$ ≤ 1.2")).to_be_visible()
    expect(lab.explorer().locator(".widget-readout")).to_have_text("<b>$5$ ≤ 2")
    expect(lab.explorer().locator(".rocteach-headline:visible")).to_contain_text("<b>$5$ ≤ 2: ")

    for _ in range(2):
        lab.run_all()
    expect(lab.page.get_by_text("figures: 1", exact=True)).to_be_visible()
    lab.page.locator(".jp-InputPrompt").nth(2).click()
    lab.explorer().get_by_role("slider").press("ArrowRight")
    shows(lab.summary(), "≤ 3: ")

    lab.page.keyboard.press("Shift+Enter")  # a slider keeps only its own keys
    expect(lab.page.locator(".jp-Cell.jp-mod-active")).to_contain_text("gc.collect()")
    shows(lab.summary(), "≤ 2: ")
