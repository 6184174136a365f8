"""The help page, followed step by step in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from rocteach.classroom.launch import lab_environment
from tests.examples import LESSONS, ROOT, read
from tests.folders import HELP
from tools.lab import find_browser, jupyterlab

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
expect.set_options(timeout=60_000)
PAGE = (ROOT / HELP).read_text(encoding="utf-8")
LESSON = "00_start_here.ipynb"
NOTEBOOK = "jupyterapp.shell.currentWidget"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def choose(lab, path):
    """Click a menu item, which the page must name."""
    assert f"**{path}**" in PAGE
    menu, *items = path.split(" → ")
    lab.page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
    for item in items:
        label = re.compile(f"^{item}…?$")
        lab.page.locator(".lm-Menu-itemLabel").filter(has_text=label).last.click()


def press(lab, button):
    lab.page.locator(".jp-Dialog-footer").get_by_text(button, exact=True).click()


def write_note(lab, text):
    lab.page.evaluate(f"text => {NOTEBOOK}.model.cells.get(0).sharedModel.setSource(text)", text)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_lesson_links_to_it(lesson):
    assert any(f"](../{HELP}" in cell.source for cell in read(lesson).cells)


def test_it_opens_rendered_from_a_link_and_from_the_file_list(lab):
    heading = lab.page.get_by_role("heading", name="When something goes wrong")
    lab.open(LESSON)
    lab.page.locator("a[href*='troubleshooting.md']").first.click()
    expect(heading).to_be_visible()
    expect(lab.page.get_by_text("rocteach copy")).to_have_count(0)
    lab.command("application:close")
    expect(heading).to_have_count(0)
    lab.command("filebrowser:go-to-path", path="docs")
    lab.page.locator(".jp-DirListing-item", has_text="troubleshooting").dblclick()
    expect(heading).to_be_visible()


def test_a_deleted_cell_and_a_restarted_kernel(lab):
    lab.open(LESSON)
    imports = next(i for i, cell in enumerate(read(LESSONS[0]).cells) if cell.cell_type == "code")
    lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {imports}")
    lab.command("notebook:delete-cell")
    lab.run_all()
    error = lab.page.locator(".jp-OutputArea", has_text="NameError")
    expect(error).to_have_count(1)
    choose(lab, "Edit → Undo Cell Operation")
    choose(lab, "Kernel → Restart Kernel and Run All Cells")
    press(lab, "Restart")
    expect(lab.explorer().get_by_role("slider").first).to_be_visible()
    expect(error).to_have_count(0)
    lab.close()


def test_restore_with_the_lesson_still_open(lab):
    lab.open(LESSON)
    write_note(lab, "Saved work")
    lab.command("docmanager:save")
    write_note(lab, "Unsaved work")
    lab.page.evaluate(f"void (window.lesson = {NOTEBOOK})")
    choose(lab, "File → New → Console")
    press(lab, "Select")
    lab.page.wait_for_function(f"{NOTEBOOK}.console?.sessionContext.session?.kernel")
    line = re.search(r"%run .* restore ", PAGE)[0] + "00"
    lab.page.locator(".jp-CodeConsole-promptCell .cm-content").fill(line)
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(".jp-CodeConsole")).to_contain_text("Your own is beside it")

    lab.page.evaluate("jupyterapp.shell.activateById(lesson.id)")
    lab.page.evaluate("void lesson.context.save().catch(() => {})")  # as the autosave timer does
    expect(lab.page.get_by_text("File Changed")).to_be_visible()
    press(lab, "Cancel")
    choose(lab, "File → Save Notebook As")
    lab.page.locator(".jp-Dialog input").fill("notebooks/latest.ipynb")
    press(lab, "Save")
    expect(lab.page.locator(".jp-DirListing-item", has_text="latest")).to_be_visible()

    names = LESSON, "00_start_here (my copy 1).ipynb", "latest.ipynb"
    firsts = [read(lab.course / "notebooks" / name).cells[0].source for name in names]
    assert firsts == [read(LESSONS[0]).cells[0].source, "Saved work", "Unsaved work"]


def test_chinese_menus(tmp_path, monkeypatch):
    from jupyterlab_server.settings_utils import _get_overrides
    from jupyterlab_server.translation_utils import get_language_packs

    monkeypatch.setenv("JUPYTER_CONFIG_PATH", lab_environment("zh")["JUPYTER_CONFIG_PATH"])
    settings = _get_overrides(str(tmp_path))[0]
    assert settings["@jupyterlab/translation-extension:plugin"]["locale"] in get_language_packs()[0]
