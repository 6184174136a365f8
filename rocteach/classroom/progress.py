"""A folder of saved notebooks as one table: each student's exercises, each counted once."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from rocteach.classroom import course
from rocteach.classroom.marks import (
    CROSS,
    EDITED,
    MISSING,
    NOT_RUN,
    NOTEBOOK,
    RIGHT,
    TICK,
    UNTOUCHED,
    marks_in,
)
from rocteach.datasets import COURSE
from rocteach.language import N_, _
from rocteach.spreadsheet import as_text
from rocteach.text import labelled

REPEATED = N_("counted in another file")
_RANKS = {RIGHT: 0, TICK: 1, UNTOUCHED: 3, MISSING: 4}  # any other attempt is 2
_COURSES_OWN = re.compile(r"docs|data|images|results(-\d+)?|checks\.py|__pycache__|__MACOSX")
# The labels that `recovery` gives, in each language.
_COPY = r"[(（](my copy|damaged|我的副本|已损坏) ?\d+[)）]"


class Row(NamedTuple):
    """An exercise of one student's, or a file or folder that gives no marks."""

    file: str
    exercise: str
    status: str
    student: str
    failed: str = ""

    @property
    def number(self) -> list[int]:
        """The lesson and the position, so that 2.10 comes after 2.9."""
        return [int(part) for part in re.findall(r"[0-9]+", self.exercise)]


def _under(path: Path) -> list[Path]:
    """Every file, through links too, unless they lead back up. Hidden ones are left out."""
    if not path.is_dir():
        return [path]
    leads_back = any(above.resolve().is_relative_to(path.resolve()) for above in path.parents)
    return [] if leads_back else [x for entry in path.glob("[!.]*") for x in _under(entry)]


def handed_in(named: Path) -> Iterator[Path]:
    """The notebooks and stray files, and each student's folder that has neither."""

    def counts(path: Path) -> bool:
        parts = path.relative_to(named).parts
        return bool(NOTEBOOK.search(path.name)) or not any(map(_COURSES_OWN.fullmatch, parts))

    for entry in named.glob("[!.]*") if named.is_dir() else [named]:
        yield from list(filter(counts, _under(entry))) or filter(counts, [entry])


def _readable(name: str) -> str:
    """A zip file from Chinese Windows leaves names in GBK, which Python keeps as surrogates."""
    undecoded = re.search("[\udc80-\udcff]", name)
    return os.fsencode(name).decode("gb18030", "replace") if undecoded else name


def _student(folder: Path, path: Path, exercise: str) -> str:
    """The folder that holds a file, or else the file's name without its lesson's."""
    top = path.relative_to(folder).parts[0]
    if top == "notebooks":  # of one learner's course
        return _readable(folder.name)
    if (folder / top).is_dir():
        return _readable(top)
    name = re.sub(rf"(?i){_COPY}|\.ipynb.*|\.\w+$", "", _readable(top)).strip()
    titles = "|".join(re.escape(lesson.stem) for lesson in COURSE.glob(course.LESSONS))
    number = re.escape(exercise.partition(".")[0].zfill(2)) if exercise else r"\d\d"
    name = re.sub(rf"{titles}|^{number}[ _-]|[ _-](lesson[ _-]?)?{number}$", "", name, count=1)
    return name.strip(" _-") or _readable(folder.name)


def _rows(folder: Path, path: Path) -> list[Row]:
    statuses, failed = marks_in(path)
    file = "/".join(map(_readable, path.relative_to(folder).parts))
    student = _student(folder, path, max(statuses))
    return [Row(file, exercise, status, student, failed) for exercise, status in statuses.items()]


def mark(folder: Path, paths: Iterable[Path]) -> list[Row]:
    """The table, in which a student's best result in any file counts."""
    rows = [row for path in paths for row in _rows(folder, path)]
    # The best comes last, and so stays. Between equals, a lesson's name is shorter than a copy's.
    rows.sort(key=lambda row: (_RANKS.get(row.status, 2), len(row.file), row.file), reverse=True)
    best = {(row.student, row.exercise or row.file): row for row in rows}.values()
    counted = {row.file for row in best}
    repeated = {Row(row.file, "", REPEATED, row.student) for row in rows if row.file not in counted}
    return sorted([*best, *repeated], key=lambda row: (row.student, row.file, row.number))


def _file_lines(rows: list[Row]) -> Iterator[str]:
    yield rows[0].file
    for status in dict.fromkeys(row.status for row in rows):
        names = " ".join(row.exercise for row in rows if row.status == status)
        yield "    " + (labelled(_(status), names) if names else _(status))
        if status == NOT_RUN and rows[0].failed:
            yield "        " + _("The last cell that failed: {cell}", cell=rows[0].failed)


def summary(table: list[Row]) -> Iterator[str]:
    """The lines for the screen: each file, and then each student's total."""
    for _file, rows in groupby(table, lambda row: row.file):
        yield from _file_lines(list(rows))
    yield ""
    for student, rows in groupby(table, lambda row: row.student):
        statuses = [row.status for row in rows if row.exercise]
        total = _("{right} right of {all}", right=statuses.count(RIGHT), all=len(statuses))
        yield labelled(student, total)
    yield ""
    yield _("This trusts what was saved, and runs nothing. Save a lesson to have it counted.")
    if any(row.status in (EDITED, NOT_RUN, TICK, CROSS) for row in table):
        yield _("To settle an answer that is edited, not run or unconfirmed, run it and save.")


def next_step(table: list[Row]) -> str:
    """The first exercise left in the furthest lesson begun, or after it, or else from lesson 01."""
    rows = [row for row in table if row.number and row.status != MISSING]
    reached = max((row.number[0] for row in rows if row.status != UNTOUCHED), default=0)
    left = [row for row in rows if row.status not in (RIGHT, TICK)]
    ahead = [row for row in left if row.number[0] >= reached]
    if choices := ahead or [row for row in left if row.number[0] > 0]:
        lesson, exercise = min(choices, key=lambda row: row.number)[:2]
        return _("Go on with exercise {exercise} in {lesson}.", exercise=exercise, lesson=lesson)
    return _("No lesson has an exercise left to go on with.")


def as_csv(table: list[Row]) -> bytes:
    """The table for Excel, which needs the signature to read UTF-8."""
    lines = [(row.file, row.exercise, _(row.status), row.student) for row in table]
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, line) for line in [Row._fields[:4], *lines])
    return text.getvalue().encode("utf-8-sig", "backslashreplace")
