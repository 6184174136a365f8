"""What one saved notebook says about its exercises. Nothing is run."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rocteach.exercises.record import fingerprint
from rocteach.folders import read
from rocteach.language import N_

RIGHT, WRONG, UNTOUCHED = N_("right"), N_("wrong"), N_("not attempted")
NOT_UNDERSTOOD, NOT_RUN, ERROR = N_("not understood"), N_("not run"), N_("error")
EDITED, DIFFERENT = N_("edited since checked"), N_("answers differ")
TICK, CROSS, MISSING = N_("unconfirmed tick"), N_("unconfirmed cross"), N_("missing")
DAMAGED, EMPTY, NOTHING = N_("damaged"), N_("no exercises"), N_("no files")
ZIPPED, STRAY = N_("zip file, not read"), N_("not a notebook")

NOTEBOOK = re.compile(r"\.ipynb|\.json$", re.I)  # a download may rename one
_PROMPT = re.compile(r"^\*\*([0-9]+\.[0-9]+) ", re.M)
_CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["']?(\d+\.\d+)""", re.M)
_BLANK = re.compile(r"^[^#\n]*\.\.\.", re.M)

Cell = dict[str, Any]


def _failed(cell: Cell) -> bool:
    return any(output["output_type"] == "error" for output in cell["outputs"])


def _answers(cell: Cell) -> Iterator[tuple[str, str]]:
    """Each exercise that a code cell checks, with its status."""
    source, outputs = "".join(cell["source"]), cell["outputs"]
    saved = (output.get("metadata", {}).get("rocteach", {}) for output in outputs)
    records = [record for record in saved if "exercise" in record]
    unedited = [source, *(re.sub(r"\r*\n", ending, source) for ending in ("\n", "\r\n"))]
    for record in records:
        current = record["source"] in map(fingerprint, unedited)
        yield str(record["exercise"]), str(record["status"]) if current else EDITED
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    for name in set(_CALL.findall(source)) - {record["exercise"] for record in records}:
        signs = {  # the first that shows decides
            # Release 0.1.0 printed its verdict, with nothing to tie it to the answer.
            TICK: f"Exercise {name}: ✓" in printed,
            CROSS: f"Exercise {name}: ✗" in printed,
            UNTOUCHED: _BLANK.search(source),
            ERROR: _failed(cell),
            NOT_RUN: not outputs,
        }
        yield name, next((status for status, shows in signs.items() if shows), EDITED)


def _marks(cells: list[Cell]) -> tuple[dict[str, str], str]:
    prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    statuses = dict.fromkeys(_PROMPT.findall(prose), MISSING)  # unless a cell checks it
    found, failed = defaultdict(set), ""
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        for name, status in _answers(cell):
            found[name].add(status)
        if _failed(cell):
            first_line = "".join(cell["source"]).strip().partition("\n")[0]
            failed = f"[{cell.get('execution_count') or ' '}] {first_line.strip():.60}"
    for name, shown in found.items():
        attempts = shown - {UNTOUCHED} or {UNTOUCHED}  # a spare, blank copy is no answer
        statuses[name] = attempts.pop() if len(attempts) == 1 else DIFFERENT
    return statuses or {"": EMPTY}, failed


def marks_in(path: Path) -> tuple[dict[str, str], str]:
    """Each exercise's status, and the count and first line of the last cell that failed.

    What gives no marks has one status, under "", which says why.
    """
    if path.is_dir():
        return {"": NOTHING}, ""
    if not NOTEBOOK.search(path.name):
        return {"": ZIPPED if path.suffix.lower() == ".zip" else STRAY}, ""
    try:
        return _marks(json.loads(read(path) or b"")["cells"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {"": DAMAGED if os.path.lexists(path) else MISSING}, ""
