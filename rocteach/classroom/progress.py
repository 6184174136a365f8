"""What saved notebooks say about their exercises. Nothing is run."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rocteach.classroom.course import lessons
from rocteach.exercises import catalogue
from rocteach.exercises.record import fingerprint
from rocteach.language import N_, _
from rocteach.spreadsheet import as_text
from rocteach.text import labelled

RIGHT, WRONG, UNTOUCHED = N_("right"), N_("wrong"), N_("not attempted")
EDITED, ERROR, DIFFERENT = N_("edited since checked"), N_("error"), N_("answers differ")
TICK, CROSS, MISSING = N_("unconfirmed tick"), N_("unconfirmed cross"), N_("missing")
DAMAGED, ZIPPED, EMPTY = N_("damaged"), N_("zip file, not read"), N_("no exercises")

_CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["']?(\d+\.\d+)""", re.M)
_BLANK = re.compile(r"^[^#\n]*\.\.\.", re.M)

Marks = dict[str, str]  # each exercise's status; a whole file's is under ""


def _answers(cell: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each exercise that a code cell checks, with its status."""
    source, outputs = "".join(cell["source"]), cell["outputs"]
    records = [found for each in outputs if (found := each.get("metadata", {}).get("rocteach"))]
    records = [record for record in records if "exercise" in record]
    for record in records:
        current = record["source"] == fingerprint(source)
        yield str(record["exercise"]), str(record["status"]) if current else EDITED
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    for name in set(_CALL.findall(source)) - {record["exercise"] for record in records}:
        # Release 0.1.0 printed its verdict, with nothing to tie it to the answer that it judged.
        if f"Exercise {name}: ✓" in printed:
            yield name, TICK
        elif f"Exercise {name}: ✗" in printed:
            yield name, CROSS
        elif _BLANK.search(source):
            yield name, UNTOUCHED
        else:
            yield name, ERROR if any(o["output_type"] == "error" for o in outputs) else EDITED


def _read(path: Path) -> Marks:
    if path.suffix.lower() == ".zip":
        return {"": ZIPPED}
    found = defaultdict(set)
    try:
        for cell in json.loads(path.read_bytes())["cells"]:
            for name, status in _answers(cell) if cell["cell_type"] == "code" else ():
                found[name].add(status)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {"": DAMAGED}
    marks = {}
    for name, statuses in found.items():
        attempts = statuses - {UNTOUCHED} or {UNTOUCHED}  # a spare, blank copy is no answer
        marks[name] = attempts.pop() if len(attempts) == 1 else DIFFERENT
    return marks or {"": EMPTY}


def notebooks_in(folder: Path) -> list[Path]:
    """However they are named or nested. Hidden files, such as checkpoints, are left out."""
    return sorted(
        path
        for path in folder.rglob("*")
        if re.search(r"\.ipynb|\.zip$", path.name, re.I)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not path.is_dir()
    )


def mark(folder: Path, paths: list[Path]) -> dict[str, Marks]:
    """Each file's marks. Its lesson is known by its exercises, so a deleted one is noticed."""
    every, marked = catalogue(), {}
    for path in paths:
        marks = _read(path)
        seen = {name.partition(".")[0] for name in marks}
        expected = {name: MISSING for name in every if name.partition(".")[0] in seen}
        marked[path.relative_to(folder).as_posix()] = expected | marks
    return marked


def summary(marked: dict[str, Marks]) -> Iterator[str]:
    for file, marks in marked.items():
        yield file
        for status in dict.fromkeys(marks.values()):
            names = " ".join(name for name in marks if marks[name] == status)
            yield "    " + (labelled(_(status), names) if names else _(status))
    yield ""
    yield _("This trusts what was saved, and runs nothing. Save a lesson to have it counted.")
    if any({EDITED, TICK, CROSS} & set(marks.values()) for marks in marked.values()):
        yield _("To settle an edited or unconfirmed answer, run its cell again and save.")


def next_step(marked: dict[str, Marks]) -> str:
    """The first exercise that is right in none of a learner's notebooks."""
    for name in catalogue():
        if not any(marks.get(name) in (RIGHT, TICK) for marks in marked.values()):
            lesson = lessons()[int(name.partition(".")[0])].as_posix()
            return _("Go on with exercise {exercise} in {lesson}.", exercise=name, lesson=lesson)
    return _("Every exercise has its tick.")


def as_csv(marked: dict[str, Marks]) -> bytes:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["file", "exercise", "status"])
    for file, marks in marked.items():
        writer.writerows(map(as_text, (file, name, _(status))) for name, status in marks.items())
    return table.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the signature
