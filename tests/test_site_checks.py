"""Exercises, practice and the quiz on the built site, in Chromium."""

import random
import re

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

import rocteach as rt
from rocteach.exercises import catalogue, find, practice
from rocteach.exercises.answers import Choice, Ruled
from rocteach.exercises.lessons.questions import QUESTIONS, RIGHT
from tests.site_browser import EDITIONS, PHONE, address, browser, page_of, site, visit
from tests.typed_answers import TYPED
from tools.web.build import build

__all__ = ["address", "browser", "site", "visit"]

ENGLISH = EDITIONS[0]
each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.language)
OPTIONS = [option[0] for question in QUESTIONS.values() for option in question]
RIGHT_OPTIONS = [place for place, lesson in enumerate(OPTIONS) if lesson == RIGHT]
SLIP = OPTIONS.index(1)  # a wrong answer to the first question
GREEN = "rgb(0, 158, 115)"
ANSWER = """(form, texts) => texts.map(text => {
    const box = form.querySelector("input");
    if (box) box.value = text;
    form.querySelector(box ? "button" : `[value="${text}"]`).click();
    return [form.dataset.status, form.querySelector("output").textContent];
})"""


def lesson(number, edition=ENGLISH):
    return page_of(edition, next(name for name in edition.lessons if f"/{number:02}_" in name))


def form_of(page, name):
    return page.locator(f'form[name="{name}"]')


def enter(form, text):
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")


def assert_judged_as_in_python(form, exercise, texts):
    for text, shown in zip(texts, form.evaluate(ANSWER, texts), strict=True):
        verdict = exercise.judge(text)
        assert shown == [verdict.status, verdict.message], text


def an_answer_for_each_rule(exercise):
    expected = [rule.expected for rule in exercise.rules() if rule.expected]
    entries = [[123 if entry is None else entry for entry in each] for each in expected]
    write = lambda x: x if isinstance(x, str) else np.format_float_positional(x)  # noqa: E731
    return list(dict.fromkeys(", ".join(map(write, each)) for each in entries))


def assert_the_lessons_forms_agree(page, edition, name):
    for number in re.findall(r'check\(\\"([\d.]+)', (edition.root / name).read_text("utf-8")):
        if isinstance(exercise := catalogue()[number], Ruled):
            typed = [text for exercise_name, text, *_ in TYPED if exercise_name == number]
            texts = an_answer_for_each_rule(exercise)[::-1][:40] + typed
            assert_judged_as_in_python(form_of(page, number), exercise, texts)
    if edition == ENGLISH:  # each solution's own wording, as the page shows it
        for form in page.locator("form.check[name]").all():
            after = "xpath=following::p[starts-with(., 'Answer: ')][1]/code"
            wording = form.locator(after).text_content()
            assert form.evaluate(ANSWER, [wording])[0][0] == "right", wording
    stubs = r'return \.\.\.|= \.\.\.|choice = "|check\(|quiz\(\)|practice\('
    code = page.locator("article pre").all_text_contents()
    assert not [block for block in code if re.search(stubs, block)]


@each_edition
def test_exercises_are_judged_as_python_judges_them(visit, site, edition, subtests):
    rt.set_language(edition.language)
    page = visit(page_of(edition, "search"))  # one tab for all, since each costs half a second
    for name in edition.lessons:
        with subtests.test(name):
            page.goto((site / page_of(edition, name)).as_uri())
            assert_the_lessons_forms_agree(page, edition, name)


@pytest.mark.parametrize("name", ["1.2", "1.1"])
def test_any_text_is_read_as_python_reads_it(visit, name):
    pieces = [*"00112345,,,...  ()+-*/%[]x=;", "12", "18", "45", "135", "000", "to", "，", "２"]
    rng = random.Random(0)
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 8))) for _ in range(1500)]
    assert_judged_as_in_python(form_of(visit(lesson(1)), name), find(name), texts)


def test_a_verdict_goes_when_its_answer_does_and_only_the_right_option_is_green(visit):
    page = visit(lesson(1))
    share, choice = form_of(page, "1.2"), form_of(page, "1.5")
    enter(share, "0.67")
    expect(share.locator("output")).to_have_text("✓ correct.")
    share.get_by_role("textbox").fill("0.12")
    expect(share.locator("output")).to_be_empty()
    wrong, right = (choice.get_by_role("button", name=x) for x in ("a. By accuracy", "c. Demand"))
    wrong.click()
    expect(wrong).to_have_css("border-color", "rgb(213, 94, 0)")
    right.click()
    expect(right).to_have_css("border-color", GREEN)
    expect(wrong).to_have_attribute("aria-pressed", "false")


@each_edition
def test_the_options_are_the_buttons_and_a_box_shows_how_many_numbers_it_takes(visit, edition):
    page = visit(lesson(3, edition), **PHONE)
    options = form_of(page, "3.5").locator("button code").all_text_contents()
    assert options == ["PNNNPNPP", "PPNPNNNP", "NNPNPPPN", "NPPPNPNN"]
    assert page.locator("li", has_text="PNNNPNPP").count() == 0
    assert form_of(page, "3.7").get_by_role("button").all_text_contents() == list("abcd")
    expect(form_of(page, "3.1").get_by_role("textbox")).to_have_attribute("placeholder", "?, ?")


@pytest.mark.parametrize("served", [False, True])
def test_answers_outlast_back_and_a_reload_until_they_are_cleared(visit, served):
    page = visit(lesson(9), served=served, **PHONE)
    interval, cases, choice = (form_of(page, name) for name in ("9.1", "9.3", "9.4"))
    options, clear = page.locator(".rocteach-quiz summary"), page.locator(".kept button")
    expect(clear).to_be_hidden()
    enter(interval, "0.70 to 0.90")
    cases.get_by_role("textbox").fill("50 *")
    choice.locator("[value=b]").tap()
    for place in (SLIP, *RIGHT_OPTIONS[:3]):
        options.nth(place).tap()

    def assert_all_is_there():
        expect(interval.get_by_role("textbox")).to_have_value("0.70 to 0.90")
        expect(interval.locator("output")).to_have_text("✓ correct.")
        expect(cases.get_by_role("textbox")).to_have_value("50 *")
        expect(cases.locator("output")).to_be_empty()
        expect(choice.locator("output")).to_contain_text("may be luck")
        expect(page.locator(".score")).to_contain_text("2 of 12. Questions answered: 3.")
        expect(page.get_by_text("That is precision")).to_be_visible()

    page.locator(".score a:visible").tap()
    page.wait_for_url("**/01_*.html")
    enter(form_of(page, "1.2"), "2/3")
    page.go_back()
    assert_all_is_there()
    page.reload()
    assert_all_is_there()

    with page.expect_navigation():
        clear.tap()
    expect(page.locator(".score")).to_contain_text("0 of 12. Questions answered: 0.")
    expect(interval.get_by_role("textbox")).to_have_value("")
    expect(choice.locator("output")).to_be_empty()
    page.goto(page.url.rpartition("notebooks/")[0] + lesson(1))
    expect(form_of(page, "1.2").locator("output")).to_have_text("✓ correct.")


def test_the_forms_work_where_the_browser_stores_nothing(visit):
    page = visit(lesson(0))
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.reload()
    enter(form_of(page, "0.1"), "6 + 2")
    expect(form_of(page, "0.1").locator("output")).to_have_text("✓ correct.")
    expect(page.locator(".kept")).to_be_hidden()


@pytest.mark.parametrize("words", ["quiz", "ROC"])
def test_the_quiz_keeps_its_score_when_reached_through_search(visit, words):
    page = visit(lesson(0), served=True)
    page.locator("[name=q]").fill(words)
    page.keyboard.press("Enter")
    page.locator("ul.search a[href*='00_']").first.click()
    page.wait_for_url("**/00_*")
    options = page.locator(".rocteach-quiz summary")
    for place in (SLIP, RIGHT_OPTIONS[1]):
        options.nth(place).click()
    expect(page.locator(".score")).to_be_visible()
    expect(page.locator(".score")).to_contain_text("1 of 12. Questions answered: 2.")
    assert "Run this cell" not in page.locator("article").text_content()
    answered = page.locator(".rocteach-quiz .first")
    expect(answered.first).not_to_have_css("border-color", GREEN)
    expect(answered.last).to_have_css("border-color", GREEN)


@each_edition
@pytest.mark.parametrize(("number", "first", "auc"), [(2, 1, False), (4, 101, True)])
def test_practice_gives_new_numbers_and_stays_on_them(visit, edition, number, first, auc):
    rt.set_language(edition.language)
    page = visit(lesson(number, edition), **PHONE)
    box = page.locator(".practice")
    assert box.count() == 1
    for problem in practice(first, auc=auc), practice(first + 1, auc=auc):
        expect(box.locator(".story")).to_have_text(problem.story)
        assert box.locator(".ask").all_text_contents() == list(problem.asks.values())
        assert not "".join(box.locator("output").all_text_contents())
        expect(box.locator("img")).to_be_hidden()
        forms = zip(box.locator("form").all(), problem.exercises.values(), strict=True)
        for form, exercise in forms:
            assert_judged_as_in_python(form, exercise, an_answer_for_each_rule(exercise)[::-1])
        page.reload()
        expect(box.locator(".story")).to_have_text(problem.story)
        expect(box.locator("form").first).to_have_attribute("data-status", "right")
        box.locator("summary").tap()
        assert f"= {problem.exercises['rates'].right[0]:g}" in box.locator("details").inner_text()
        assert box.locator("img").evaluate("image => image.decode().then(() => image.width)") > 200
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
        box.locator(".new").tap()
        expect(box.locator(".story")).to_be_in_viewport()


HER_TEXT = '</script><b>FP</b> / N & "$x$" [a](b.md) {c}'
HER_CHECKS = f"""from rocteach.exercises import Choice, Numbers
TEXT = {HER_TEXT!r}
EXERCISES = {{"2.5": Numbers(0.75, {{TEXT: 0.25}}), "2.1": Choice("c", {{TEXT: "a"}})}}
"""


def test_a_teachers_own_exercises_get_forms_and_her_text_stays_text(browser, tmp_path):
    cells = [
        new_markdown_cell("# 02 · Hers"),
        new_code_cell("from rocteach.exercises import check\n\nrate = ...\ncheck('2.5', rate)"),
        new_code_cell('check("2.1", ...)', metadata={"tags": ["exercise"]}),
    ]
    lessons = tmp_path / "course" / "notebooks"
    lessons.mkdir(parents=True)
    (lessons / "checks.py").write_text(HER_CHECKS, encoding="utf-8")
    nbformat.write(nbformat.v4.new_notebook(cells=cells), lessons / "02_hers.ipynb")
    built = build(tmp_path / "site", lessons.parent, only=["02"])
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(built.as_uri())
        assert page.locator("article pre").count() == 0
        hers = form_of(page, "2.5").evaluate(ANSWER, ["3/4", "0,25"])
        assert hers == [
            ["right", "✓ correct."],
            ["wrong", f"✗ not yet. A likely cause:\n{HER_TEXT}"],
        ]
        choice = form_of(page, "2.1")
        assert choice.get_by_role("button").all_text_contents() == ["a", "b", "c"]
        assert_judged_as_in_python(choice, Choice("c", {HER_TEXT: "a"}), ["c", "b", "a"])
        assert page.locator("article b").count() == 0
