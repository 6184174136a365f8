"""Lesson 10 in a real JupyterLab, in a small window, with its instructions typed key by key."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.test_lesson10 import CHANGES, SAMPLE
from tools.lab import find_browser, jupyterlab

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
expect.set_options(timeout=90_000)


def test_the_instructions_work_as_typed_and_a_refusal_is_in_view(tmp_path):
    with jupyterlab(tmp_path) as lab:
        page, folder = lab.page, lab.course / "notebooks"
        page.set_viewport_size({"width": 911, "height": 512})
        lab.open("10_your_own_data.ipynb")
        cell = page.locator(".jp-CodeCell", has_text="Options go here")
        outputs = cell.locator(".jp-OutputArea-output")

        def click_line(text):
            cell.locator(".cm-line", has_text=text).click(position={"x": 5, "y": 5})
            page.keyboard.press("End")

        def change(old, new):
            """Select the old text at the start of its line, and type over it."""
            click_line(old)
            page.keyboard.press("Home")
            for _ in old:
                page.keyboard.press("Shift+ArrowRight")
            page.keyboard.type(new)

        def refusal(words):
            expect(outputs).to_have_count(1)
            expect(outputs).to_contain_text(words)
            expect(outputs).to_be_in_viewport(ratio=0.95)
            assert len(outputs.inner_text().splitlines()) <= 8 and not list(folder.glob("results*"))
            return outputs.inner_text()

        lab.run_all()
        expect(outputs).to_contain_text("Read 2,340 cases")

        for old, new in CHANGES.values():
            change(old, new)
        page.keyboard.press("Shift+Enter")
        refusal("patients.xlsx")  # which is not there yet
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-Notebook")).not_to_contain_text("Read 2,340 cases")

        cases = SAMPLE.groupby("diagnosis").head(20)
        cases.assign(T3=-cases.T3).to_excel(folder / "patients.xlsx", index=False)
        sheet = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
        sheet.evaluate("sheet => sheet.scrollTop = sheet.scrollHeight")
        lab.run_all()
        option = re.search(r"directions_checked=\w+", refusal("backwards"))[0]

        click_line("Options go here")
        page.keyboard.type(f"\n{option},")
        page.keyboard.press("Shift+Enter")
        expect(cell).to_contain_text("Read 40 cases")
        expect(cell).to_contain_text("Saved in")
        expect(cell.locator(".rocteach-live")).to_be_visible()
        assert pd.read_csv(folder / "results/summary.csv").score.tolist() == ["T3", "TSH"]
