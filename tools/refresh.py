"""Re-execute the lessons in place: `python tools/refresh.py [NOTEBOOK ...]`."""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    # Keep only what is the same on every machine, so that diffs stay small.
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # its model ends with the kernel
    nbformat.write(notebook, path)


if __name__ == "__main__":
    root = Path(__file__).parents[1]
    lessons = sorted([*root.glob("notebooks/*.ipynb"), *root.glob("slides/*.ipynb")])
    for lesson in map(Path, sys.argv[1:] or lessons):
        started = time.perf_counter()
        refresh(lesson)
        print(f"{lesson.name}: {time.perf_counter() - started:.1f} s")
