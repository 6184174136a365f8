"""A notebook that has been run, turned into what its page shows."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tools.web import exercises
from tools.web.edition import Edition
from tools.web.figures import fit_figures
from tools.web.links import relink
from tools.web.runner import tags

_LESSON_LINK = re.compile(r'(href="\w+)\.ipynb')


def html_cell(html: str) -> NotebookNode:
    """A cell that shows this HTML and no code."""
    output = new_output("display_data", {"text/html": html})
    return new_code_cell("pass", outputs=[output], metadata={"tags": ["remove-input"]})


def _output_html(html: str) -> str:
    return fit_figures(_LESSON_LINK.sub(r"\1.html", html))


def _on_the_page(cell: NotebookNode, edition: Edition, name: str) -> NotebookNode:
    if "exercise" in tags(cell):
        return new_markdown_cell(exercises.as_markdown(cell.source, name))
    if cell.cell_type == "markdown":
        cell.source = relink(cell.source, edition, name)
    for output in cell.get("outputs", []):
        if "text/html" in output.get("data", {}):
            output.data["text/html"] = _output_html(output.data["text/html"])
    return cell


def as_page(notebook: NotebookNode, edition: Edition, name: str) -> NotebookNode:
    notebook.cells = [_on_the_page(cell, edition, name) for cell in notebook.cells]
    return notebook
