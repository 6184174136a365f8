"""The files of a learner's copy of the course.

A hidden folder in the copy notes its language, and whether it is homework. In a teacher's handout
it also keeps her files as she made them, so that fresh copies come from her, whatever the package.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rocteach.datasets import COURSE
from rocteach.folders import read

# The teacher's pages are left out: they list the answers to expect.
PAGES = [
    "docs/glossary.md",
    "docs/reference.md",
    "docs/intervals.md",
    "docs/files.md",
    "docs/report.md",
    "docs/troubleshooting.md",
    "data/README.md",
]
LESSONS = "notebooks/[0-9][0-9]_*.ipynb"
NOTE, ORIGINALS = Path(".rocteach", "copy.txt"), Path(".rocteach", "originals")
_HANDED_OUT = ["notebooks/[!.]*", "notebooks/images/[!.]*", "data/[!.]*", *PAGES]
# The note's words. Release 0.2.0 wrote them into every lesson and page instead.
_NOTED = re.compile(rb"rocteach copy: (en|zh), (full|homework)")


class Variant(NamedTuple):
    """Which of the four copies a learner holds."""

    language: str = "en"
    homework: bool = False


def edition_folder(language: str) -> str:
    """Where a language's files are, in the course and on the site alike."""
    return "" if language == "en" else f"{language}/"


def _files_in(source: Path) -> dict[Path, bytes]:
    paths = sorted(path for pattern in _HANDED_OUT for path in source.glob(pattern))
    return {path.relative_to(source): path.read_bytes() for path in paths if path.is_file()}


def _without_solutions(content: bytes) -> bytes:
    notebook = json.loads(content)
    cells = notebook["cells"]
    notebook["cells"] = [c for c in cells if "solution" not in c["metadata"].get("tags", [])]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def new_files(variant: Variant) -> dict[Path, bytes]:
    """A new copy of the course that came with this package, or of the clone that holds it."""
    # A teacher's checks.py, pictures and data serve an edition that has none of its own.
    shared = {name: x for name, x in _files_in(COURSE).items() if name.suffix != ".ipynb"}
    files = shared | _files_in(COURSE / edition_folder(variant.language))
    if variant.homework:
        files |= {x: _without_solutions(files[x]) for x in files if x.suffix == ".ipynb"}
    note = f"rocteach copy: {variant.language}, {'homework' if variant.homework else 'full'}\n"
    return {NOTE: note.encode()} | files


def fresh_files(folder: Path, variant: Variant) -> dict[Path, bytes]:
    """What an untouched copy of this folder holds: a teacher's files, or else the package's."""
    return _files_in(folder / ORIGINALS) or new_files(variant)


def variant_of(paths: Iterable[Path]) -> Variant | None:
    """The variant that most of these files belong to, so that a stray one changes nothing."""
    votes: Counter[Variant] = Counter()
    for content in filter(None, map(read, paths)):
        if noted := _NOTED.search(content):
            votes[Variant(noted[1].decode(), noted[2] == b"homework")] += 1
        elif b"rocteach" in content and re.search(rb'"tags":\s*\[[^]]*"exercise"', content):
            language = "zh" if rb"set_language(\"zh\")" in content else "en"
            votes[Variant(language, not re.search(rb'"tags":\s*\[[^]]*"solution"', content))] += 1
    return max(votes, key=lambda variant: (votes[variant], variant.homework), default=None)


def is_source(folder: Path) -> bool:
    """Is this a clone, or its Chinese edition? They have lessons too, but are no learner's."""
    clone = folder.parent if folder.name == "zh" else folder
    return os.path.exists(clone / "rocteach" / "cli.py")


def variant_in(folder: Path) -> Variant | None:
    """None if the folder is not a learner's. With no note, its lessons and pages tell."""
    if is_source(folder):
        return None
    shown = [*folder.glob(LESSONS), *(folder / page for page in PAGES)]
    return variant_of([folder / NOTE]) or variant_of(shown)
