"""Inputs that several test files share."""

from pathlib import Path

import nbformat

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
