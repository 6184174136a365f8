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
from rocteach.errors import InputError
from rocteach.folders import read
from rocteach.language import _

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


def _without_solutions(name: Path, content: bytes) -> bytes:
    try:
        notebook = json.loads(content)
    except ValueError:
        raise InputError(_("{path} is damaged. Mend it, or move it away.", path=name)) from None
    cells = notebook["cells"]
    notebook["cells"] = [c for c in cells if "solution" not in c["metadata"].get("tags", [])]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def new_files(variant: Variant, source: Path = COURSE) -> dict[Path, bytes]:
    """A new copy of a course: by default, the one that came with this package."""
    # A teacher's checks.py, pictures and data serve an edition that has none of its own.
    shared = {name: x for name, x in _files_in(source).items() if name.suffix != ".ipynb"}
    files = shared | _files_in(source / edition_folder(variant.language))
    if variant.homework:
        files |= {x: _without_solutions(x, files[x]) for x in files if x.suffix == ".ipynb"}
    note = f"rocteach copy: {variant.language}, {'homework' if variant.homework else 'full'}\n"
    return {NOTE: note.encode()} | files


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


def source_around(path: Path) -> Path:
    """The clone that this path is, or lies in; or else the course that came with the package."""
    clones = (x for x in [path, *path.parents] if os.path.exists(x / "rocteach" / "cli.py"))
    return next(clones, COURSE)


def is_source(folder: Path) -> bool:
    """Is this a clone, or its Chinese edition? They have lessons too, but are no learner's."""
    source = source_around(folder)
    return folder in (source, source / "zh")


def variant_in(folder: Path) -> Variant | None:
    """None if the folder is not a learner's. With no note, its lessons and pages tell."""
    if is_source(folder):
        return None
    shown = [*folder.glob(LESSONS), *(folder / page for page in PAGES)]
    return variant_of([folder / NOTE]) or variant_of(shown)


def course_around(path: Path) -> Path | None:
    """The learner's folder that this path is, or lies in."""
    return next(filter(variant_in, [path, *path.parents]), None)


def fresh_files(folder: Path) -> dict[Path, bytes]:
    """What an untouched copy of this folder holds: a teacher's files, or else the package's."""
    if variant := variant_in(folder):
        return _files_in(folder / ORIGINALS) or new_files(variant)
    raise InputError(
        _("There is no course in {folder}. Name the folder that holds it.", folder=folder)
    )
