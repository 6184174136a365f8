"""Inputs that several test files share."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))

FIVE = [1, 0, 1, 0, 1], [0.9, 0.4, 0.6, 0.3, 0.8]
EXCHANGED = [1, 0, 1, 0, 1], [0.9, 0.6, 0.4, 0.3, 0.8]


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def output_text(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def solution_code(cell):
    return re.search(r"```python\n(.*?)```", cell.source, flags=re.S)[1]


def with_solutions(notebook):
    """The code cells of a learner who types each worked solution and checks it."""
    sources = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            sources.append(cell.source)
        elif cell in tagged(notebook, "solution"):
            sources.append(f"{solution_code(cell)}\n{sources[-1].splitlines()[-1]}")
    return sources


def run(sources, folder):
    """These code cells as a notebook, run in a new kernel."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    resources = {"metadata": {"path": folder}}
    return NotebookClient(notebook, coalesce_streams=True, resources=resources).execute()
