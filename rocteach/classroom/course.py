"""The files of a learner's copy of the course.

Each lesson and page is stamped with its language, whether it is homework, and a digest of its
text as handed out. The stamp survives the learner's edits, so that they never look like
corrections, and it travels with the file.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rocteach.datasets import COURSE
from rocteach.errors import InputError

FIRST_LESSON = Path("notebooks", "00_start_here.ipynb")
# The teaching guide is left out: it lists the answers to expect.
PAGES = [
    "docs/glossary.md",
    "docs/reference.md",
    "docs/intervals.md",
    "docs/files.md",
    "docs/report.md",
    "docs/troubleshooting.md",
    "data/README.md",
]
_STAMP = re.compile(rb"rocteach copy: (en|zh), (full|homework), ([0-9a-f]{12})")


class Variant(NamedTuple):
    """Which of the four copies a learner holds."""

    language: str = "en"
    homework: bool = False


def edition_folder(language: str) -> str:
    """Where a language's files are, in the course and on the site alike."""
    return "" if language == "en" else f"{language}/"


def _names(*patterns: str) -> list[Path]:
    return sorted(path.relative_to(COURSE) for each in patterns for path in COURSE.glob(each))


def lessons() -> dict[int, Path]:
    return {int(name.name[:2]): name for name in _names("notebooks/[0-9][0-9]_*.ipynb")}


def _digest(name: Path, content: bytes) -> str:
    """Of the text alone: a lesson whose figures were merely redrawn has no corrections."""
    if name.suffix == ".ipynb":
        content = "\n".join("".join(c["source"]) for c in json.loads(content)["cells"]).encode()
    return hashlib.sha256(b"\n".join(content.splitlines())).hexdigest()[:12]


def _handed_out(name: Path, content: bytes, variant: Variant) -> bytes:
    stamp = f"rocteach copy: {variant.language}, {'homework' if variant.homework else 'full'}, "
    if name.suffix == ".md":
        return content + f"\n<!-- {stamp}{_digest(name, content)} -->\n".encode()
    if name.suffix != ".ipynb":
        return content
    notebook = json.loads(content)
    if variant.homework:
        cells = notebook["cells"]
        notebook["cells"] = [c for c in cells if "solution" not in c["metadata"].get("tags", [])]
    notebook["metadata"]["rocteach"] = stamp + _digest(name, json.dumps(notebook).encode())
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def course_files(variant: Variant) -> dict[Path, bytes]:
    source = COURSE / edition_folder(variant.language)
    names = [*lessons().values(), *_names(*PAGES, "data/*.csv")]
    try:
        return {name: _handed_out(name, (source / name).read_bytes(), variant) for name in names}
    except FileNotFoundError as error:
        raise InputError(f"{error.filename} is missing. Install rocteach again.") from None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def variant_of(paths: Iterable[Path]) -> Variant | None:
    """The variant that most of these files belong to, so that a stray one changes nothing."""
    votes: Counter[Variant] = Counter()
    for content in map(_read, paths):
        if stamp := _STAMP.search(content):
            votes[Variant(stamp[1].decode(), stamp[2] == b"homework")] += 1
        elif re.search(rb'"tags":\s*\[[^]]*"exercise"', content):  # release 0.1.0 left no stamp
            votes[Variant("en", not re.search(rb'"tags":\s*\[[^]]*"solution"', content))] += 1
    return max(votes, key=lambda variant: (votes[variant], variant.homework), default=None)


def variant_in(folder: Path) -> Variant | None:
    """None if the folder is not a learner's. A clone has lessons too, but they are the source."""
    if (folder / "rocteach" / "cli.py").exists():
        return None
    return variant_of(folder / name for name in [*lessons().values(), *_names(*PAGES)])


def _original(path: Path, content: bytes) -> str | None:
    """The digest of a file's text as handed out; with no stamp, of its text as it stands."""
    try:
        return stamp[3].decode() if (stamp := _STAMP.search(content)) else _digest(path, content)
    except (ValueError, LookupError, TypeError):  # a damaged notebook
        return None


def corrected(folder: Path, files: dict[Path, bytes]) -> list[Path]:
    """The lessons and pages whose text has changed in the course since they were copied."""
    return [
        name
        for name, fresh in files.items()
        if name.suffix != ".csv" and _original(name, _read(folder / name)) != _original(name, fresh)
    ]
