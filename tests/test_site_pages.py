"""The built site's pages: as files, and in Chromium."""

import gzip
import re
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup

import rocteach as rt
from rocteach.exercises import catalogue
from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.lessons.questions import QUESTIONS, RIGHT
from tests.site_browser import (
    DESKTOP,
    EDITIONS,
    LESSONS,
    PHONE,
    address,
    browser,
    page_of,
    site,
    visit,
)
from tests.wrong_answers import WRONG
from tools.web.links import headings

__all__ = ["address", "browser", "site", "visit"]

each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.language)
PAGES = [
    pytest.param(edition, name, id=edition.prefix + name)
    for edition in EDITIONS
    for name in ["index", "search", *edition.lessons, *edition.pages]
]
ANSWER = """(form, text) => {
    const box = form.querySelector("input");
    if (box) box.value = text;
    form.querySelector(box ? "button" : `[value="${text}"]`).click();
    const output = form.querySelector("output");
    return [output.dataset.status, output.textContent];
}"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def lesson_with(edition, code):
    return next(
        name for name in edition.lessons if code in (edition.root / name).read_text("utf-8")
    )


def serious_findings(page):
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        (each["id"], [node["html"][:120] for node in each["nodes"][:3]])
        for each in found.response["violations"]
        if each["impact"] in ("serious", "critical")
    ]


def test_no_link_is_dead_and_no_file_comes_from_elsewhere(site):
    links = 0
    for path in site.rglob("*.html"):
        for tag in parsed(path).select("a[href], link[href], [src], form[action]"):
            link = urlsplit(tag.get("href") or tag.get("src") or tag.get("action") or "")
            if link.scheme == "data" or (link.scheme == "https" and tag.name == "a"):
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert not link.netloc and target.is_file() and site in target.parents, (path, link)
            if link.fragment:
                assert parsed(target).find(id=unquote(link.fragment)), (path, link)
            links += 1
    assert links > 100


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_a_lesson_is_small_and_has_the_real_notebook_to_download(site, edition, name):
    path = site / page_of(edition, name)
    assert len(gzip.compress(path.read_bytes(), 6)) < 900_000  # the shared files take the rest
    download = path.parent / parsed(path).select_one("a[download]")["href"]
    assert download.read_bytes() == (edition.root / name).read_bytes()
    assert parsed(path).select(".prev-page") and parsed(path).select(".next-page")


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_a_lesson_keeps_its_exercises_and_loses_the_words_for_a_notebook(site, edition, name):
    article = parsed(site / page_of(edition, name)).article
    cells = nbformat.read(edition.root / name, as_version=4).cells
    tags = [tag for cell in cells for tag in cell.metadata.get("tags", [])]
    assert len(article.select("form.check, .in-notebook")) == tags.count("exercise")
    assert len(article.select("section > details")) >= tags.count("hint") + tags.count("solution")
    assert not re.search(r"Shift\+Enter|Run All|[Rr]un the (next )?cell|\$\$", article.get_text())


@pytest.mark.parametrize(("edition", "name"), PAGES)
def test_a_page_fits_a_phone_and_is_accessible(visit, site, edition, name):
    page = visit(page_of(edition, name), **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    widths = page.locator("article img").evaluate_all("all => all.map(image => image.width)")
    assert max(widths, default=0) <= 390
    assert page.locator("html").get_attribute("lang").startswith(edition.language)
    switches = page.locator("a[hreflang]").evaluate_all("links => links.map(link => link.href)")
    others = [other for other in EDITIONS if other != edition]
    assert switches == [(site / page_of(other, name)).as_uri() for other in others]
    assert page.locator(".page-bar span").is_visible() == (edition.language != "en")
    assert not serious_findings(page)


@each_edition
@pytest.mark.parametrize("code", ["quiz()", "explore.confusion("])
def test_an_unfolded_lesson_is_accessible_in_the_dark(visit, edition, code):
    name = page_of(edition, lesson_with(edition, code))
    page = visit(name, served=True, color_scheme="dark", **DESKTOP)
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(19, 20, 22)"
    assert not serious_findings(page)


@each_edition
def test_the_first_screen_of_a_phone_has_something_to_drag(visit, edition):
    page = visit(page_of(edition, "index"), served=True, **PHONE)
    slider, headline = page.get_by_role("slider"), page.locator(".rocteach-headline")
    panel = page.locator(".rocteach-back img").first.bounding_box()
    assert slider.bounding_box()["y"] < panel["y"] < 660 - panel["height"]  # under a browser's bars
    before = headline.text_content()
    slider.tap(position={"x": 20, "y": 10})
    assert headline.text_content() != before


def test_a_slider_is_in_view_as_soon_as_it_has_the_focus(visit):
    page = visit(page_of(EDITIONS[0], lesson_with(EDITIONS[0], "explore.confusion(")))
    slider = page.get_by_role("slider").last
    assert slider.bounding_box()["y"] > 900
    assert 0 < slider.evaluate("one => (one.focus(), one.getBoundingClientRect().top)") < 900


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_exercises_are_judged_as_python_judges_them(visit, edition, name):
    rt.set_language(edition.language)
    page = visit(page_of(edition, name))
    for number in re.findall(r'check\(\\"([\d.]+)', (edition.root / name).read_text("utf-8")):
        exercise = catalogue()[number]
        if not isinstance(exercise, Choice | Numbers):
            continue
        answers = [exercise.right, *(answer for answer, _ in WRONG[number])]
        cases = [(str(np.asarray(answer).tolist()), answer) for answer in answers]
        if isinstance(exercise, Numbers):
            wide = cases[0][0].replace(", ", "，")
            cases += [(text, text) for text in (wide, "2 / 3", "50 %", "1/0", "two", "<b>1</b>")]
            cases.append((" ", ...))
        form = page.locator(f'form[name="{number}"]')
        for text, answer in cases:
            verdict = exercise.judge(answer)
            assert form.evaluate(ANSWER, text) == [verdict.status, verdict.message], (number, text)
        assert form.evaluate(ANSWER, cases[0][0])[0] == "right"


@each_edition
def test_the_quiz_scores_first_answers(visit, edition):
    page = visit(page_of(edition, lesson_with(edition, "quiz()")), **PHONE)
    options = page.locator(".rocteach-quiz summary")
    lessons = [option[0] for question in QUESTIONS.values() for option in question]
    right = [position for position, lesson in enumerate(lessons) if lesson == RIGHT]
    slip = 1 if right[0] == 0 else 0
    for position in (slip, *right[:3]):
        options.nth(position).tap()
    assert page.locator(".score .right").text_content() == "2"
    page.locator(".score a:visible").tap()
    page.wait_for_url(f"**/{lessons[slip]:02}_*.html")


@each_edition
def test_printing_unfolds_the_answers(visit, edition):
    page = visit(page_of(edition, edition.lessons[1]))
    page.evaluate(
        """addEventListener("beforeprint", () =>
            window.folded = document.querySelectorAll("article details:not([open])").length)"""
    )
    page.pdf()
    assert page.evaluate("window.folded") == 0
    assert page.locator("details").count() == page.locator("details:not([open])").count() > 0


@each_edition
@pytest.mark.parametrize("served", [False, True])
def test_search_finds_words_from_inside_a_sentence(visit, edition, served):
    name = lesson_with(edition, "explore.confusion(")
    page = visit(page_of(edition, "index"), served=served)
    page.locator("[name=q]").fill({"en": "harmonic means", "zh": "调和平均"}[edition.language])
    page.keyboard.press("Enter")
    page.locator("ul.search").get_by_role("link", name=headings(edition.root / name)[0]).click()
    page.wait_for_url(f"**/{page_of(edition, name)}*")
