"""Re-execute the lessons in place: `python tools/refresh.py [NOTEBOOK ...]`."""

import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

from tools.kernels import sockets_in

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def _tidy(output: nbformat.NotebookNode) -> None:
    data = output.get("data", {})
    data.pop(WIDGET_VIEW, None)  # its model ends with the kernel
    if "text/html" in data:
        data["text/html"] = re.sub(r' data-of="\w+"', "", data["text/html"])  # so does its id
        # The HTML holds the same picture, with its alt text, and every viewer prefers it.
        data.pop("image/png", None)
        output.metadata.pop("image/png", None)


def refresh(path: Path, notebook: nbformat.NotebookNode | None = None) -> None:
    """Run the notebook at `path`, or the one given, and save it there if no cell fails."""
    notebook = notebook or nbformat.read(path, as_version=4)
    with TemporaryDirectory() as sockets:
        NotebookClient(
            notebook,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            config=Config(KernelManager=sockets_in(sockets)),
        ).execute(cwd=str(path.parent))
    # Keep only what is the same on every machine, so that diffs stay small.
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
        for output in cell.get("outputs", []):
            _tidy(output)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    root = Path(__file__).parents[1]
    lessons = sorted([*root.glob("notebooks/*.ipynb"), *root.glob("slides/*.ipynb")])
    for lesson in map(Path, sys.argv[1:] or lessons):
        started = time.perf_counter()
        refresh(lesson)
        print(f"{lesson.name}: {time.perf_counter() - started:.1f} s")
