"""Lesson 10 in a real JupyterLab, in a small window: a refusal is where the learner looks."""

import pytest
from playwright.sync_api import expect

from tests.examples import LESSONS, read, tagged
from tools.lab import find_browser, jupyterlab

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
expect.set_options(timeout=60_000)

(SETTINGS,) = tagged(read(LESSONS[10]), "settings")
SAVING = SETTINGS.source.replace("# saved =", "saved =")


def test_a_refusal_after_a_report_is_in_view_and_leaves_nothing(tmp_path):
    with jupyterlab(tmp_path) as lab:
        lab.page.set_viewport_size({"width": 911, "height": 512})
        lab.open("10_your_own_data.ipynb")
        cell = lab.page.locator(".jp-CodeCell", has_text="rt.report(")
        outputs = cell.locator(".jp-OutputArea-output")

        def edit(source):
            cell.locator(".cm-line").first.click()
            lab.page.keyboard.press("ControlOrMeta+A")
            lab.page.keyboard.insert_text(source)

        def is_refused(words):
            expect(outputs).to_have_count(1)
            expect(outputs).to_contain_text(words)
            lab.page.wait_for_timeout(500)  # let the scrolling settle
            expect(outputs).to_be_in_viewport(ratio=0.95)
            assert len(outputs.inner_text().splitlines()) <= 8

        lab.run_all()
        expect(outputs).to_contain_text("Read 2,340 cases")

        edit(SAVING.replace('"T3": "low"', '"T3": "high"'))
        sheet = lab.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
        sheet.evaluate("sheet => sheet.scrollTop = sheet.scrollHeight")  # the old report was read
        lab.run_all()
        is_refused("backwards")

        edit(SETTINGS.source)
        lab.command("notebook:run-cell")
        expect(outputs).to_contain_text("Read 2,340 cases")

        edit(SAVING.replace("thyroid_tests", "absent"))
        lab.page.keyboard.press("Shift+Enter")
        is_refused("Cannot open")
        lab.page.keyboard.press("Shift+Enter")
        expect(lab.page.locator(".jp-Notebook")).not_to_contain_text("Read 2,340 cases")
        assert not list(lab.course.rglob("results*"))
