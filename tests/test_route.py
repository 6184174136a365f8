"""The short route through lessons 00 to 04, and the places where a learner may start afresh."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import auc

from rocteach.exercises import find
from tests.examples import LESSONS, ROOT, read, tagged
from tests.pictures import curves
from tools.lab import find_browser, jupyterlab

ROUTE = LESSONS[:5]
each_on_the_route = pytest.mark.parametrize("path", ROUTE, ids=lambda path: path.stem)


def prose(cells):
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@each_on_the_route
def test_the_first_exercise_comes_within_700_words(path):
    notebook = read(path)
    before = notebook.cells[: notebook.cells.index(tagged(notebook, "exercise")[0])]
    words = [word for cell in before for word in cell.source.split() if re.search(r"\w", word)]
    assert len(words) <= 700  # code and the question included


@each_on_the_route
def test_the_recap_and_the_link_onward_come_before_going_further(path):
    essentials, further = prose(read(path).cells).split("\n## Going further\n")
    taught, recap = essentials.split("\n## Recap\n")
    onward = LESSONS[LESSONS.index(path) + 1].name
    assert "\n#" not in recap
    assert re.match(rf"Next: \[.*?\]\({onward}\)", recap.strip().splitlines()[-1])
    on_route = re.findall(r"^## (\d+)\. ", taught, flags=re.M)
    beyond = re.findall(r"^### (\d+)\. ", further, flags=re.M)
    assert beyond and list(map(int, on_route + beyond)) == [*range(1, len(on_route + beyond) + 1)]


@each_on_the_route
def test_no_exercise_on_the_route_sends_the_reader_beyond_it(path):
    essentials = prose(read(path).cells).split("\n## Recap\n")[0]
    last = int(re.findall(r"^## (\d+)\. ", essentials, flags=re.M)[-1])
    folded = "".join(re.findall(r"<details>.*?</details>", essentials, flags=re.S))
    assert all(int(section) <= last for section in re.findall(r"[Ss]ection (\d+)", folded))


def test_lesson_00_gives_the_minutes_that_the_lessons_give():
    start = prose(read(LESSONS[0]).cells)
    route = 10  # for lesson 00 itself
    for path in ROUTE[1:]:
        text = prose(read(path).cells)
        essentials = int(re.search(r"In about (\d+) minutes", text)[1])
        further = int(re.search(r"In about (\d+) more minutes", text)[1])
        assert re.search(rf"\b{essentials} (minutes )?for {path.name[:2]}", start)
        assert re.search(rf"\({path.name}\) \|.*\| {essentials + further} \|", start)
        route += essentials
    assert route == 120 and "about two hours" in start


def test_lesson_00_gives_the_minutes_of_the_later_lessons():
    start = prose(read(LESSONS[0]).cells)
    for path in LESSONS[5:10] + LESSONS[11:]:
        sittings = re.findall(r"(?:In|take) about (\d+)", read(path).cells[0].source)
        assert re.search(rf"\({path.name}\) \|.*\| {re.escape(' + '.join(sittings))} \|", start)
    assert len(sittings) == 2  # lesson 11's


def test_lesson_00_warns_of_full_width_characters_before_the_first_answer():
    notebook = read(LESSONS[0])
    before = prose(notebook.cells[: notebook.cells.index(tagged(notebook, "exercise")[0])])
    (warning,) = (line for line in before.splitlines() if "`SyntaxError`" in line)
    wide = "".join(re.findall(r"`([^ -~]+)`", warning))
    assert set("，（）“”８") <= set(wide)
    for character in wide:
        with pytest.raises(SyntaxError):
            compile(f"flagged = 6{character}", "cell", "exec")


def test_lesson_03_names_the_section_of_the_help_that_sets_a_font():
    heading = re.search(r'`plt.show\(\)`.* under "(.*?)"', prose(read(LESSONS[3]).cells))[1]
    assert f"\n## {heading}\n" in (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")


def pictured(lesson, name):
    """The axes of the last figure before an exercise's cell, and the prose just above that cell."""
    notebook = read(LESSONS[lesson])
    place = next(i for i, cell in enumerate(notebook.cells) if f'check("{name}"' in cell.source)
    drawing = next(x.source for x in notebook.cells[place::-1] if "plots.show(" in x.source)
    exec("\n".join([first_cell(notebook), drawing.partition("plots.show(")[0]]), {})
    return plt.gcf().axes, notebook.cells[place - 1].source


def test_each_question_about_a_picture_has_the_answer_that_its_picture_shows():
    (ax,), question = pictured(3, "3.5")
    walk = "".join("P" if up else "N" for _across, up in np.diff(curves(ax)[0], axis=0))
    assert f"**{find('3.5').right}.** `{walk}`" in question

    axes, question = pictured(3, "3.6")
    a, b = (curves(ax)[0] for ax in axes)
    assert a[a[:, 0] == 0, 1].max() > b[b[:, 0] == 0, 1].max()
    assert auc(*a.T) < auc(*b.T)
    assert f"**{find('3.6').right}.** {axes[0].get_title().capitalize()}," in question

    (_scores, ax), question = pictured(3, "3.7")
    places = {text.get_text(): text.get_position() for text in ax.texts}
    assert places[find("3.7").right] == (1 / 4, 3 / 4)  # 0.7; and 0.9, 0.8 and 0.6
    assert [1 / 4, 3 / 4] in curves(ax)[0].tolist()

    (ax,), question = pictured(4, "4.6")
    assert auc(*curves(ax)[0].T) == find("4.6").right
    assert ax.get_legend() is None  # it would give the AUC away


@pytest.mark.parametrize("path", [LESSONS[2], LESSONS[4]], ids=lambda path: path.stem)
def test_the_lesson_ends_with_practice(path):
    notebook = read(path)
    assert re.findall(r"^#+ .*", prose(notebook.cells), flags=re.M)[-1] == "## Practice"
    assert len(tagged(notebook, "practice")) == 1
    assert "(#Practice)" in prose(notebook.cells).partition("\n## Going further\n")[0]


@pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
def test_in_jupyterlab_a_learner_comes_back_to_go_further_and_follows_the_link_to_practice(
    tmp_path,
):
    (advice,) = {re.search(r"Coming back.*", prose(read(path).cells))[0] for path in ROUTE[1:]}
    menu, item = re.search(r"\*\*(.*) → (.*)\*\*", advice).groups()
    with jupyterlab(tmp_path) as lab:
        lab.open(LESSONS[2].name)
        page = lab.page
        page.get_by_text("Coming back another day?").last.click()
        page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()
        cell = page.locator(".jp-CodeCell", has_text="y_mixed = np.array")
        cell.locator(".cm-content").fill("y_mixed = np.array(y_true); print('sum', y_mixed.sum())")
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("sum 3", timeout=90_000)

        page.locator(".jp-Notebook").get_by_role("link", name="Practice", exact=True).click()
        expect(page.get_by_role("heading", name="Practice")).to_be_in_viewport()


def first_cell(notebook):
    return next(cell.source for cell in notebook.cells if cell.cell_type == "code")


def bugs_to_find():
    for path in LESSONS:
        notebook = read(path)
        asked = r"\*\*([\d.]+) Find the bug\..*?```python\n(def (\w+).*?)```"
        for name, code, function in re.findall(asked, prose(notebook.cells), flags=re.S):
            yield pytest.param(name, f"{first_cell(notebook)}\n{code}", function, id=name)


@pytest.mark.parametrize(("name", "code", "function"), list(bugs_to_find()))
def test_a_bug_to_find_needs_only_the_first_cell(name, code, function):
    scope = {}
    exec(code, scope)
    exercise = find(name)
    verdict = exercise.judge(scope[function])
    assert verdict.mistake in [*exercise.mistakes, *exercise.symptoms], verdict.message


@pytest.mark.parametrize("path", [LESSONS[0], LESSONS[9]], ids=lambda path: path.stem)
def test_the_quiz_needs_no_other_cell(path, capsys):
    (source,) = (cell.source for cell in read(path).cells if "quiz()" in cell.source)
    exec(source, {})
    assert "rocteach-quiz" in capsys.readouterr().out


def test_the_business_half_of_lesson_11_needs_only_the_first_cell(capsys):
    notebook = read(LESSONS[11])
    start = next(i for i, cell in enumerate(notebook.cells) if "## 5. " in cell.source)
    sources = [cell.source for cell in notebook.cells[start:] if cell.cell_type == "code"]
    exec("\n".join([first_cell(notebook), *sources]), {})
    assert "Gini 0.598" in capsys.readouterr().out


def test_your_own_numbers_change_no_other_cell(capsys):
    notebook = read(LESSONS[2])
    (own,) = tagged(notebook, "needs-notebook")
    others = "".join(cell.source for cell in notebook.cells if cell is not own)
    assert not any(name in others for name in re.findall(r"^(\w+) = ", own.source, flags=re.M))

    ten = f"my_labels = {[1, 0] * 5}\nmy_scores = {[*range(10, 0, -1)]}"
    exec("\n".join([first_cell(notebook), ten, *own.source.splitlines()[2:]]), {"display": print})
    shown = capsys.readouterr().out
    assert "[1,1,1,1,1,1,1,1,1,1]" in shown and "AUC 0.600" in shown  # (5 + 4 + 3 + 2 + 1) / 25


@pytest.mark.parametrize("path", LESSONS[:10] + LESSONS[11:], ids=lambda path: path.stem)
def test_only_the_notebook_says_to_run_or_edit_a_cell(path):
    notebook = read(path)
    on_the_site = [cell for cell in notebook.cells if cell not in tagged(notebook, "notebook-only")]
    orders = r"Shift\+Enter|\b(?:run|edit|change) (?:\w+ ){1,3}(?:cell|line)\b|Replace \w+ `\.\.\.`"
    assert re.findall(orders, prose(on_the_site), flags=re.I) == []
