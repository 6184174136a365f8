"""The help page, followed step by step in a real JupyterLab."""

import re
import time

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from rocteach.classroom.launch import lab_environment
from tests.examples import LESSONS, ROOT, read
from tests.folders import HELP, L02, L04, exercise, table
from tools.lab import find_browser, jupyterlab

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
expect.set_options(timeout=60_000)
PAGE = (ROOT / HELP).read_text(encoding="utf-8")
LESSON = "00_start_here.ipynb"
RESTORE = re.search(r"%run .* restore", PAGE)[0]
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
    expect(error.first).to_be_attached()
    choose(lab, "Edit → Undo Cell Operation")
    choose(lab, "Kernel → Restart Kernel and Run All Cells")
    press(lab, "Restart")
    expect(lab.explorer().get_by_role("slider").first).to_be_visible()
    expect(error).to_have_count(0)
    lab.close()


def console(lab, line, answer):
    """Run a line in a new console, as the page says, and wait for the answer."""
    choose(lab, "File → New → Console")
    press(lab, "Select")
    lab.page.wait_for_function(f"{NOTEBOOK}.console?.sessionContext.session?.kernel")
    return enter(lab, line, answer)


def enter(lab, line, answer):
    lab.page.locator(".jp-CodeConsole-promptCell .cm-content").fill(line)
    lab.page.keyboard.press("Shift+Enter")
    output = lab.page.locator(".jp-CodeConsole-content .jp-OutputArea").last
    expect(output).to_contain_text(answer)
    return output


def listed(lab, name):
    return lab.page.locator(".jp-DirListing-item", has_text=name)


def tab(lab, name):
    return lab.page.locator("#jp-main-dock-panel .lm-TabBar-tab", has_text=name)


def test_restore_with_the_lesson_still_open(lab):
    lab.open(LESSON)
    write_note(lab, "Saved work")
    lab.command("docmanager:save")
    write_note(lab, "Unsaved work")
    lab.page.evaluate(f"void (window.lesson = {NOTEBOOK})")
    console(lab, f"{RESTORE} 00", "Your own is beside it")
    enter(lab, "%run -m rocteach start", "The course is in")
    assert len(enter(lab, RESTORE, "required").inner_text().strip().splitlines()) == 1

    tab(lab, LESSON).click()
    lab.page.evaluate("void lesson.context.save().catch(() => {})")  # as the autosave timer does
    expect(lab.page.get_by_text("File Changed")).to_be_visible()
    press(lab, "Cancel")
    choose(lab, "File → Save Notebook As")
    lab.page.locator(".jp-Dialog input").fill("notebooks/latest.ipynb")
    press(lab, "Save")
    expect(listed(lab, "latest")).to_be_visible()
    press(lab, "Discard")
    expect(tab(lab, LESSON)).to_have_count(0)

    names = LESSON, f"(my copy 1) {LESSON}", "latest.ipynb"
    firsts = [read(lab.course / "notebooks" / name).cells[0].source for name in names]
    assert firsts == [read(LESSONS[0]).cells[0].source, "Saved work", "Unsaved work"]


def test_a_damaged_lesson_gives_back_its_answers(lab):
    path = lab.course / L04
    lab.open(path.name)
    write_note(lab, "My answers")
    choose(lab, "File → Save Notebook")
    spare = path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb"
    until(lab, lambda: spare.exists() and b"My answers" in spare.read_bytes())
    lab.command("application:close-all")
    path.write_bytes(path.read_bytes()[:5000])

    listed(lab, path.name).dblclick()
    expect(lab.page.get_by_text("File Load Error")).to_be_visible()
    assert '| "File Load Error" |' in PAGE and "Choose **Close**, then **Discard**" in PAGE
    press(lab, "Close")
    press(lab, "Discard")
    console(lab, f"{RESTORE} 04", "Your own is beside it")
    expect(listed(lab, f"(my copy 1) {path.name}")).to_be_visible()  # so the list has moved down
    lab.page.get_by_title(re.compile(f"^Name: {path.name}")).first.dblclick()
    expect(lab.page.get_by_role("heading", name="AUC as ranking").first).to_be_visible()
    write_note(lab, "Starting again")
    choose(lab, "File → Save Notebook")
    until(lab, lambda: spare.exists() and b"Starting again" in spare.read_bytes())
    listed(lab, f"(my copy 1) {path.name}").dblclick()
    expect(lab.page.get_by_text("My answers").first).to_be_attached()
    assert read(path.with_name(f"(my copy 1) {path.name}")).cells[0].source == "My answers"


def until(lab, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        lab.page.wait_for_timeout(100)


def test_restart_and_run_all_loses_no_marks(lab, tmp_path):
    """A slip in an exercise, and a typo in a cell of the student's own, above right answers."""
    path = lab.course / L02
    lesson = read(path)
    answers = {
        "2.1": "[3, 2]",
        "2.2": "[score >= threshold for score y_score]",
        "2.3": "[np.inf] + sorted(set(y_score), reverse=True)",
        "2.4": "0.3",
    }
    for name, answer in answers.items():
        cell = exercise(lesson, name)
        cell.source = cell.source.replace("...", answer)
    lesson.cells.insert(lesson.cells.index(exercise(lesson, "2.1")), new_code_cell("prnt(1)"))
    lesson.cells.append(new_code_cell("import uuid; print('End of', uuid.uuid4())"))
    nbformat.write(lesson, path)
    lab.open(path.name)
    code = [i for i, cell in enumerate(lesson.cells) if cell.cell_type == "code"]
    mine = [
        i for i in code if "check" in lesson.cells[i].source or "prnt" in lesson.cells[i].source
    ]
    for position in [*mine, code[-1]]:  # one at a time, as a student works
        lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {position}")
        lab.command("notebook:run-cell")
    end = lab.page.locator(".jp-OutputArea", has_text="End of")
    first_run = end.inner_text().strip()
    lab.command("docmanager:save")
    before = table(path, tmp_path / "before.csv")

    choose(lab, "Kernel → Restart Kernel and Run All Cells")
    press(lab, "Restart")
    expect(end.filter(has_not_text=first_run)).to_have_count(1, timeout=180_000)
    lab.close()
    assert first_run not in path.read_text(encoding="utf-8")
    assert [row[2] for row in before] == ["right", "error", "right", "right"]
    assert table(path, tmp_path / "after.csv") == before


def test_the_font_setting_as_typed():
    def draw():
        plt.plot([-1, 1], [0, 1])
        plt.title("假阳性率")
        plt.gcf().canvas.draw()

    with plt.rc_context():
        plt.rcdefaults()
        with pytest.warns(UserWarning, match="missing from font"):
            draw()
        plt.close()
        exec(re.search(r"(?s)```python\n(.*?)```", PAGE)[1])
        draw()  # a missing character's warning would be an error


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("choice = c", "`NameError: name 'c' is not defined`"),
        *((f"counts = [1{wide}]", "`SyntaxError: invalid character`") for wide in "，“”（）"),
        ("flagged = ８", "`SyntaxError: invalid character`"),
    ],
)
def test_the_page_quotes_pythons_own_words(typed, row):
    with pytest.raises((NameError, SyntaxError)) as raised:
        exec(typed, {})
    assert row in PAGE and f"{raised.typename}: {raised.value}".startswith(row.strip("`"))


@pytest.mark.parametrize(("language", "menus"), [("en", None), ("zh", "zh_CN")])
def test_jupyterlabs_defaults(tmp_path, monkeypatch, language, menus):
    from jupyterlab_server.settings_utils import _get_overrides
    from jupyterlab_server.translation_utils import get_language_packs

    monkeypatch.setenv("JUPYTER_CONFIG_PATH", lab_environment(language)["JUPYTER_CONFIG_PATH"])
    settings = _get_overrides(str(tmp_path))[0]
    assert settings["@jupyterlab/apputils-extension:notification"]["fetchNews"] == "false"
    assert settings.get("@jupyterlab/translation-extension:plugin", {}).get("locale") == menus
    assert menus in [None, *get_language_packs()[0]]
