"""The files of a learner's copy of the course."""

import json
from pathlib import Path

from rocteach.datasets import COURSE

FIRST_LESSON = Path("notebooks", "00_start_here.ipynb")
# The teaching guide is left out: it lists the answers to expect.
_PATTERNS = ["notebooks/*.ipynb", "data/*.csv", "data/README.md"] + [
    f"docs/{page}.md" for page in ("glossary", "reference", "intervals", "files", "troubleshooting")
]


def _without_solutions(content: bytes) -> bytes:
    notebook = json.loads(content)
    notebook["cells"] = [
        cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", [])
    ]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def course_files(*, solutions: bool) -> dict[Path, bytes]:
    files = {}
    for path in sorted(path for pattern in _PATTERNS for path in COURSE.glob(pattern)):
        strip = path.suffix == ".ipynb" and not solutions
        content = path.read_bytes()
        files[path.relative_to(COURSE)] = _without_solutions(content) if strip else content
    return files


def has_solutions(notebook: Path) -> bool:
    return notebook.suffix == ".ipynb" and b'"solution"' in notebook.read_bytes()
