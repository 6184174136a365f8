"""From a column's cells to labels or scores."""

import math
import re
from collections import Counter, defaultdict
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from openpyxl.cell.cell import ERROR_CODES

from rocteach.files.table import Table, key, text

NO_SCORE = {"", "na", "n/a", "#n/a", "nan", "null", "none"}
UNSAVED = "is a formula with no saved result. Open the file in a spreadsheet, recalculate and save."
TWO_WAYS = 'can be read two ways. Name the decimal mark with decimal="." or decimal=",".'

# Not NFKC, which would turn 10² into 102.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(odd): ord(plain)
    for odd, plain in zip("\u2212\u2013\u2019\xa0\u2009\u202f", "--'   ", strict=True)
}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(?:\d*|[1-9]\d?\d?([{other} '])\d\d\d(?:\1\d\d\d)*)"
        rf"(?:[{mark}]\d*)?(?:[eE][+-]?\d{{1,4}})?(?: ?%)?"
    ).fullmatch
    for mark, other in (".,", ",.")
}
_TWO_WAYS = re.compile(r"[+-]?[1-9]\d?\d?([.,])\d\d\d(?![\d.,]|[ ']\d)").match


def number(cell: str, mark: str) -> float:
    """The value of an ASCII cell when `mark` is the decimal mark, or NaN if it then has none."""
    match = _NUMBER[mark](cell)
    if not match:
        return math.nan
    if match[1]:
        cell = cell.replace(match[1], "")
    if cell[-1] == "%":  # dividing by 100 would round a second time
        digits, _, exponent = cell.rstrip(" %").lower().partition("e")
        cell = f"{digits}e{int(exponent) - 2}" if exponent else digits + "e-2"
    return float(cell.replace(",", "."))


def read_score_column(table: Table, column: int, decimal: str | None) -> NDArray[np.float64]:
    """One column as finite numbers, with NaN for a missing score."""
    cells = table.cells[column]
    if cells.dtype.kind in "fiu":
        scores = cells.to_numpy(np.float64)
    else:
        scores = _parse_scores(table, column, decimal)
    if (infinite := np.isinf(scores)).any():
        row = cells.index[infinite.argmax()]
        raise table.refuse(row, column, "is infinite. Replace it with a finite number.")
    return np.asarray(scores)


def _parse_scores(table: Table, column: int, decimal: str | None) -> NDArray[np.float64]:
    cells = table.cells[column]
    values = cells.to_numpy(object)
    is_text = np.array([isinstance(value, str) for value in values], dtype=bool)
    rows = cells.index[is_text]
    texts = [(t if t.isascii() else t.translate(_PLAIN)).strip() for t in values[is_text]]
    joined = "".join(texts)
    # The commoner mark goes first only to save time: _settle decides the doubtful cells.
    marks = decimal or sorted(".,", key=joined.count, reverse=True)
    numbers = np.array([number(cell, marks[0]) for cell in texts])
    for i in np.flatnonzero(np.isnan(numbers)).tolist():
        numbers[i] = number(texts[i], marks[-1])
        if math.isnan(numbers[i]) and key(texts[i]) not in NO_SCORE:
            problem = _why_unreadable(texts[i], table.top[-1][column], decimal)
            raise table.refuse(rows[i], column, problem)
    if decimal is None:
        settled: dict[str, str | None] = {}
        for i, match in enumerate(map(_TWO_WAYS, texts)):
            if match:
                if match[1] not in settled:
                    settled[match[1]] = _settle(match[1], texts, table.decimal_point)
                if not (mark := settled[match[1]]):
                    raise table.refuse(rows[i], column, TWO_WAYS)
                numbers[i] = number(texts[i], mark)
    scores = np.where(is_text, np.nan, values).astype(np.float64)
    scores[is_text] = numbers
    if "%" in joined:
        plain = np.abs(scores) > 0
        plain[is_text] &= np.array(["%" not in cell for cell in texts])
        if plain.any():
            problem = "has no % sign, but other scores do. Write the whole column one way."
            raise table.refuse(cells.index[plain.argmax()], column, problem)
    return scores


def _settle(character: str, texts: list[str], decimal_point: bool) -> str | None:
    """The decimal mark in 1,234 or 1.234, going by cells that can be read only one way."""

    def shown(character: str, mark: str) -> bool:
        witnesses = (cell for cell in texts if character in cell and not _TWO_WAYS(cell))
        return any(map(_NUMBER[mark], witnesses))

    marks = [mark for mark in ".," if shown(character, mark)]
    if not marks and decimal_point and character == "." and not shown(",", ","):
        return "."
    return marks[0] if len(marks) == 1 else None


def _why_unreadable(cell: str, name: Any, decimal: str | None) -> str:
    if key(cell) == key(name):
        return "repeats the header. Delete this row if the rows around it belong to one table."
    if cell.startswith("="):
        return UNSAVED
    if cell in ERROR_CODES:
        return "is a spreadsheet error. Fix the formula, or delete the row."
    if cell.startswith(("<", ">", "≤", "≥", "＜", "＞")):
        return "is a limit, not a number. Choose a number for such results, such as the limit."
    if re.match(r"\d+([-/.])\d+\1\d+( |$)|\d+:\d\d", cell):
        return "looks like a date or time. Format the column as numbers and type the score again."
    given = f" with decimal={decimal!r}" if decimal else ""
    return f"is not a number{given}. Write a plain number like -1.5, or delete a row of notes."


def read_label_column(table: Table, keep: NDArray[np.bool_], labels: pd.Series) -> pd.Series:
    """The kept labels as booleans, numbers, or text in its commonest spelling."""
    codes, spellings = pd.factorize(labels.cat.codes.to_numpy()[keep])
    texts = [text(cell) for cell in labels.cat.categories[spellings]]
    keys = [key(cell) for cell in texts]
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, cell, count in zip(keys, texts, np.bincount(codes), strict=True):
        counts[name][cell] += count
    for code, (name, cell) in enumerate(zip(keys, texts, strict=True)):
        stem = name.rstrip(".。,;")
        if cell in ERROR_CODES or re.match(r"=[A-Z(]", cell):
            problem = _why_unreadable(cell, "", None)
        elif stem != name and stem in counts:
            problem = "differs from another label only by punctuation. Spell them the same."
        else:
            continue
        raise table.refuse(labels.index[keep][(codes == code).argmax()], table.columns[0], problem)
    commonest = {name: spelled.most_common(1)[0][0] for name, spelled in counts.items()}
    return pd.Series(_typed(keys, [commonest[name] for name in keys]).take(codes))


def _typed(keys: list[str], texts: list[str]) -> pd.Index:
    if set(keys) <= {"true", "false"}:
        return pd.Index([name == "true" for name in keys])
    plain = [cell.translate(_PLAIN) for cell in texts]
    for mark in ".,":
        values = np.array([math.nan if "%" in cell else number(cell, mark) for cell in plain])
        if (np.abs(values) < 2**53).all():  # beyond that, different codes would merge
            return pd.Index(values if (values % 1).any() else values.astype(np.int64))
    return pd.Index(texts)
