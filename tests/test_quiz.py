"""The quiz: as text, on a plain web page, and in a real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from rocteach.exercises import quiz
from rocteach.exercises.lessons import questions
from tests.examples import LESSONS, read
from tools.lab import blank_page, find_browser, jupyterlab
from tools.translate.sentences import messages

needs_browser = pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
expect.set_options(timeout=60_000)
KEY = "bcacbbacbacb"


@pytest.fixture
def output(monkeypatch):
    shown = {}
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.update(data))
    monkeypatch.chdir(LESSONS[0].parent)
    quiz()
    return shown


def option(page, question, letter):
    return page.locator(".rocteach-quiz summary").nth(3 * (question - 1) + "abc".index(letter))


def test_one_wrong_option_for_each_misconception_of_each_lesson():
    lessons = [[option[0] for option in options] for options in questions.QUESTIONS.values()]
    assert [options.count(questions.RIGHT) for options in lessons] == [1] * 12
    for path in LESSONS[1:10]:
        taught = sum(cell.source.count("Misconception: ") for cell in read(path).cells)
        assert 0 < sum(options.count(int(path.name[:2])) for options in lessons) <= taught
    assert set(questions.QUESTIONS) <= set(messages())


def test_a_dropped_lesson_is_plain_words_and_a_copy_is_not_the_lesson(
    output, monkeypatch, tmp_path
):
    for name in ("01_first (my copy 1).ipynb", "01_first.ipynb", "02_her own.ipynb"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    quiz()
    links = set(re.findall('href="(.*?)"', output["text/html"]))
    assert links == {"01_first.ipynb", "02_her%20own.ipynb"}
    assert "See lesson 05." in output["text/html"]


def test_plain_text_has_every_option_and_ends_with_the_key(output):
    assert output["text/plain"].count("   (") == 36
    assert output["text/plain"].endswith(", ".join(f"{i}{x}" for i, x in enumerate(KEY, start=1)))


@needs_browser
def test_on_a_web_page_first_answers_are_scored_and_name_their_lessons(output):
    with blank_page() as page:
        page.set_content(output["text/html"])
        # Options 1a, 2a, 5a and 6a belong to lessons 01, 02 and 04, and 7b to lesson 05.
        for question, letter in enumerate("aaacaabcbacb", start=1):
            option(page, question, letter).click()
        for question, letter in [(1, "b"), (3, "c"), (3, "a")]:
            option(page, question, letter).click()
        score = page.get_by_role("status")
        expect(score).to_contain_text("7 of 12. Questions answered: 12.")
        assert score.get_by_role("link").all_inner_texts() == [f"lesson 0{x}" for x in "1245"]


@needs_browser
def test_in_jupyterlab_it_unfolds_untrusted_and_scores_by_keyboard_once_run(output, tmp_path):
    cell = nbformat.v4.new_code_cell("from rocteach.exercises import quiz; quiz()")
    cell.outputs = [nbformat.v4.new_output("display_data", output)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata=kernel)
    with jupyterlab(tmp_path) as lab:
        nbformat.write(notebook, lab.course / "notebooks/quiz.ipynb")
        lab.open("quiz.ipynb")
        page, score = lab.page, lab.page.locator(".rocteach-quiz .score")
        option(page, 1, "a").press("Space")
        expect(page.get_by_text("That is precision")).to_be_visible()
        expect(page.get_by_text("Run this cell to have")).to_be_visible()
        expect(score).to_be_hidden()
        assert "querySelector" not in page.locator(".rocteach-quiz").inner_text()

        lab.run_all()
        expect(score).to_be_visible()
        expect(page.get_by_text("Run this cell to have")).to_be_hidden()
        option(page, 1, "a").focus()
        for key in ["Space", "Tab", "Tab", "Space", "Tab", "Tab", "Tab", "Tab", "Enter"]:
            page.keyboard.press(key)  # 1a, its link, 1b, and on to 2c
        expect(score).to_contain_text("1 of 12. Questions answered: 2.")
        lab.close()

        lab.open("quiz.ipynb")  # trusted, because it was run and saved
        option(page, 1, "a").click()
        expect(score).to_contain_text("0 of 12. Questions answered: 1.")
        score.get_by_role("link", name="lesson 01").click()
        expect(page.get_by_role("heading", name="01 · The confusion matrix")).to_be_visible()
