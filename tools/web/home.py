"""The first page: something to drag, then the lessons."""

import re
from html import escape
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell

from rocteach.language import _
from tools.web import slides
from tools.web.edition import Edition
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


def write(edition: Edition, source: Path) -> None:
    """`source` holds the prepared lessons, the first of which lends its first explorer."""
    first = nbformat.read(source / edition.lessons[0], as_version=4)
    outputs = [output for cell in first.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}).get("text/html", "") for output in outputs]
    explorers = [html for html in shown if 'class="explorer"' in html]
    title = _("The confusion matrix, ROC curves and AUC")
    lead = _("A model gives each patient a score, and a threshold decides who is flagged. Drag it.")
    buttons = _link(edition.lessons[0], escape(_("Start the course")))
    if (edition.root / slides.SOURCE).exists():
        buttons += _link("slides/index", escape(_("Slides for a class")))
    lessons = _("Lessons")
    notebooks = _(
        "Each lesson is also a Jupyter notebook, in which you can change the code and have every "
        "exercise checked. To run one, install rocteach as the project's README describes."
    )
    cards = "".join(_card(source, lesson) for lesson in edition.lessons)
    home = nbformat.v4.new_notebook(metadata=first.metadata | {"hide-toc": True})
    home.cells = [
        new_markdown_cell(f"# {title}\n\n{lead}"),
        *map(html_cell, explorers[:1]),
        new_markdown_cell(f'<p class="buttons">{buttons}</p>'),
        new_markdown_cell(f'## {lessons}\n\n<ul class="cards">{cards}</ul>\n\n{notebooks}'),
        new_markdown_cell(_contents(lessons, edition.lessons)),
        new_markdown_cell(_contents(_("To look up"), edition.pages)),
    ]
    nbformat.write(home, source / "index.ipynb")
