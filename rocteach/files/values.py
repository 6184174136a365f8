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


def number(cell: str, mark: str) -> float:
    """The value of a cell when `mark` is the decimal mark, or NaN if it then has none."""
    if not cell.isascii():
        cell = cell.translate(_PLAIN)
    match = _NUMBER[mark](cell)
    if not match:
        return math.nan
    if match[1]:
        cell = cell.replace(match[1], "")
    if cell[-1] == "%":
        digits, _, exponent = cell.rstrip(" %").lower().partition("e")
        cell = f"{digits}e{int(exponent or 0) - 2}"  # dividing by 100 would round a second time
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
    cells = table.cells[column].to_numpy(object)
    is_text = np.array([isinstance(cell, str) for cell in cells], dtype=bool)
    texts = np.where(is_text, cells, "")
    texts[:] = [cell.strip() for cell in texts]
    stored = np.where(is_text, np.nan, cells).astype(np.float64)  # those that came as numbers

    def refuse(where: NDArray[np.bool_], problem: str) -> None:
        if where.any():
            raise table.refuse(table.cells.index[where.argmax()], column, problem)

    def holding(character: str, where: NDArray[np.bool_]) -> NDArray[np.bool_]:
        result = where.copy()
        result[where] = [character in cell.translate(_PLAIN) for cell in texts[where]]
        return result

    point, comma = (
        np.array([number(cell, mark) for cell in texts])
        if decimal in (None, mark)
        else np.full(len(texts), np.nan)
        for mark in ".,"
    )
    no_point, no_comma = np.isnan(point), np.isnan(comma)
    scores = np.where(is_text, np.where(no_point, comma, point), stored)
    for i in np.flatnonzero(is_text & no_point & no_comma):
        if key(texts[i]) not in NO_SCORE:
            problem = _why_unreadable(texts[i], table.top[-1][column], decimal)
            raise table.refuse(table.cells.index[i], column, problem)

    # 1,234 follows the cells that use the same character and can be read only one way.
    only_point, only_comma = "".join(texts[no_comma]), "".join(texts[no_point])
    for character in ".,":
        unsure = holding(character, ~no_point & ~no_comma & (point != comma))
        as_point, as_comma = character in only_point, character in only_comma
        if as_comma and not as_point:
            scores[unsure] = comma[unsure]
        elif as_comma or not (as_point or _point_by_format(table, character, only_comma)):
            refuse(
                unsure,
                f"can be read two ways: {character!r} may mark decimals or thousands. "
                'Name the decimal mark with decimal="." or decimal=",".',
            )
    if re.search("[%％]", "".join(texts)):
        plain = (np.abs(scores) > 0) & np.array([cell[-1:] not in ("%", "％") for cell in texts])
        refuse(plain, "has no % sign, but other scores do. Write the whole column one way.")
    return scores


def _point_by_format(table: Table, character: str, only_comma: str) -> bool:
    return table.decimal_point and character == "." and "," not in only_comma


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
    for mark in ".,":
        values = np.array([math.nan if "%" in cell else number(cell, mark) for cell in texts])
        if (np.abs(values) < 2**53).all():  # beyond that, different codes would merge
            return pd.Index(values if (values % 1).any() else values.astype(np.int64))
    return pd.Index(texts)
