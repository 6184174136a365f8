"""The course in a real JupyterLab, opened by `rocteach start`."""

import re

import pytest
from playwright.sync_api import expect

from tools.lab import find_browser, jupyterlab

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def shows(explorer, words):
    expect(explorer.locator("img").last).to_have_attribute("alt", re.compile(re.escape(words)))


def test_an_arrow_key_moves_the_counts_and_a_picture_survives_reopening(lab):
    lab.open("02_threshold_table.ipynb")
    still = lab.page.locator("img.rocteach-still")
    expect(still).to_be_visible()

    lab.run_all()
    shows(lab.explorer(), "TP 1, FN 2, FP 0, TN 2")
    expect(still).to_be_hidden()
    for counts in ("TP 2, FN 1, FP 0, TN 2", "TP 3, FN 0, FP 0, TN 2", "TP 3, FN 0, FP 1, TN 1"):
        lab.explorer().get_by_role("slider").press("ArrowRight")
        shows(lab.explorer(), counts)

    lab.close()
    lab.open("02_threshold_table.ipynb")
    expect(lab.page.get_by_text("model not found")).to_be_visible()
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
    shows(lab.explorer(), "Separation 1.25")
