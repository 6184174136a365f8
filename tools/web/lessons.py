"""A notebook that has been run, turned into what its page shows."""

import re
from html import escape
from itertools import pairwise
from pathlib import PurePosixPath

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from rocteach.language import _
from tools.web import exercises
from tools.web.downloads import RUN_PAGE
from tools.web.edition import Edition
from tools.web.figures import fit_figures
from tools.web.links import relink, relink_html
from tools.web.runner import tags

_SETTING_UP = re.compile(r"(import \w.*|from [\w.]+ import .*|set_language\(.*\)|\s*)")


def html_cell(html: str) -> NotebookNode:
    """A cell that shows this HTML and no code."""
    output = new_output("display_data", {"text/html": html})
    return new_code_cell("pass", outputs=[output], metadata={"tags": ["remove-input"]})


def _tag_for_code(cell: NotebookNode) -> str | None:
    """MyST-NB's tag to leave a cell's code out or to fold it. With neither, the code shows."""
    if {"remove-input", "hide-input", "needs-notebook"} & set(tags(cell)):
        return None
    if all(map(_SETTING_UP.fullmatch, cell.source.splitlines())):
        return "remove-cell"
    if any({"text/html", "image/png"} & set(output.get("data", {})) for output in cell.outputs):
        return "hide-input"
    return None


def _needs_notebook(edition: Edition, name: str) -> NotebookNode:
    words = [
        escape(_("To do this yourself, you need the notebook.")),
        f'<a href="{PurePosixPath(name).name}" download>{escape(_("Download the notebook"))}</a>',
    ]
    if RUN_PAGE in edition.pages:
        page = PurePosixPath("..", RUN_PAGE).with_suffix(".html")
        words.append(f'<a href="{page}">{escape(_("How to run it"))}</a>')
    return new_markdown_cell(f'<p class="needs-notebook">{" ".join(words)}</p>')


def _on_the_page(cell: NotebookNode, edition: Edition, name: str) -> NotebookNode:
    if cell.cell_type == "markdown":
        cell.source = relink(cell.source, edition, name)
    elif cell.cell_type == "code" and (tag := _tag_for_code(cell)):
        cell.metadata["tags"] = [*tags(cell), tag]
    for output in cell.get("outputs", []):
        if "text/html" in output.get("data", {}):
            output.data["text/html"] = fit_figures(
                relink_html(output.data["text/html"], edition, name)
            )
    return cell


def _join_folds(cells: list[NotebookNode]) -> None:
    """A fold with nothing under it looks like a missing picture, so its code joins the next."""
    code = [cell for cell in cells if cell.cell_type == "code" and "remove-cell" not in tags(cell)]
    for earlier, later in pairwise(code):
        if not earlier.outputs and "hide-input" in tags(earlier) and "hide-input" in tags(later):
            later.source = f"{earlier.source}\n\n{later.source}"
            earlier.metadata["tags"] = ["remove-cell"]


def as_page(notebook: NotebookNode, edition: Edition, name: str) -> NotebookNode:
    cells = []
    for cell in exercises.for_page(notebook.cells, edition, name):
        if "needs-notebook" in tags(cell):
            cells.append(_needs_notebook(edition, name))
        cells.append(_on_the_page(cell, edition, name))
    _join_folds(cells)
    notebook.cells = cells
    return notebook
