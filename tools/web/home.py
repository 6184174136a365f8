"""The first page: something to drag, then the lessons."""

import re
from html import escape
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell

from rocteach.language import _
from tools.web.downloads import RUN_PAGE
from tools.web.edition import DECK, Edition
from tools.web.lessons import html_cell
from tools.web.links import headings, markdown_of


def _link(page: str, html: str) -> str:
    return f'<a href="{page.removesuffix(".ipynb")}.html">{html}</a>'


def _card(source: Path, lesson: str) -> str:
    """A lesson's title, over the question in bold that it opens with."""
    question = re.search(r"^\*\*(.+)\*\*$", markdown_of(source / lesson), re.MULTILINE)
    title, below = headings(source / lesson)[0], question[1] if question else ""
    return f"<li>{_link(lesson, f'<b>{escape(title)}</b> <span>{escape(below)}</span>')}</li>"


def _contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])


def _route(edition: Edition) -> str:
    """The short route, unless a teacher has dropped a lesson that it names."""
    if not {f"{n:02}" for n in range(7)} <= {Path(name).name[:2] for name in edition.lessons}:
        return ""
    return _(
        "New to this? **The short route** reaches the AUC in about two hours: lessons 00 to 04, "
        'each as far as its recap. What stands under "Going further" can wait. After that, 06 may '
        "come before 05."
    )


def _notebooks(edition: Edition) -> str:
    if RUN_PAGE not in edition.pages:
        return ""
    return _(
        "These pages need no Python. Each lesson is also a Jupyter notebook, in which you can "
        "change the code and have every exercise checked: see [Run it yourself]({page}).",
        page=RUN_PAGE,
    )


def write(edition: Edition, source: Path) -> None:
    """`source` holds the prepared lessons, the first of which lends its first explorer."""
    first = nbformat.read(source / edition.lessons[0], as_version=4)
    outputs = [output for cell in first.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}).get("text/html", "") for output in outputs]
    explorers = [html for html in shown if 'class="explorer"' in html]
    title = _("The confusion matrix, ROC curves and AUC")
    lead = _(
        "A model gives each patient a score, and a threshold decides who is flagged. "
        "Drag the slider to move the threshold."
    )
    buttons = _link(edition.lessons[0], escape(_("Start the course")))
    if DECK in edition.notebooks():
        buttons += _link("slides/index", escape(_("Slides for a class")))
    lessons = _("Lessons")
    cards = "".join(_card(source, lesson) for lesson in edition.lessons)
    home = nbformat.v4.new_notebook(metadata=first.metadata | {"hide-toc": True})
    home.cells = [
        new_markdown_cell(f"# {title}\n\n{lead}"),
        *map(html_cell, explorers[:1]),
        new_markdown_cell(f'<p class="buttons">{buttons}</p>\n\n{_notebooks(edition)}'),
        new_markdown_cell(f"## {lessons}\n\n{_route(edition)}"),
        new_markdown_cell(f'<ul class="cards">{cards}</ul>'),
        new_markdown_cell(_contents(lessons, edition.lessons)),
        new_markdown_cell(_contents(_("To look up"), edition.pages)),
    ]
    nbformat.write(home, source / "index.ipynb")
