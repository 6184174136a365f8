"""From a column's cells to scores, and the ways in which a missing one is written."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.header import key
from rocteach.files.numbers import parse
from rocteach.files.overrules import offer
from rocteach.files.table import Table
from rocteach.inputs import Floats, Mask
from rocteach.language import N_

# How R, pandas, Excel, SPSS, Stata and databases write a missing value. "None" is often a class.
NA = re.compile(r"|na|<na>|#?n/a|nan|null|#null!|\.[a-z]?|\\n")
# What studies write for a missing number: 99, 998, 97, 99.9, 777 and their like, -1 and -9.
CODES = {-1.0, -9.0} | {
    sign * float(digit * length + end)
    for digit, ends in {"9": ["9", "8", "7", "9.9", "9.99"], "8": ["8"], "7": ["7"]}.items()
    for end in ends
    for length in range(1, 12)
    for sign in (1, -1)
}
SHEET_FAULTS = {
    r"#[A-Z/0]+[!?]$|Err:5\d\d$": N_(
        "{cell} is a spreadsheet error. Fix the formula, or delete the row."
    ),
    r"=[A-Z(_]": N_(
        "{cell} is a formula with no saved result. Open it in a spreadsheet, recalculate, save."
    ),
}
# Why a cell is no score: the first pattern that matches its start.
_FAULTS = SHEET_FAULTS | {
    r"(?i)[-+−]?(inf|infinity|∞)$": N_("{cell} is infinite. Replace it with a finite number."),
    "[<>≤≥＜＞]": N_(
        "{cell} is a limit, not a number. Choose a number for such results, such as the limit."
    ),
    r"\d+([-/.])\d+\1\d+( |$)|\d+:\d\d": N_(
        "{cell} looks like a date or time. Type the score as a number."
    ),
    r"[-+−–－＋]?[1-9１-９]\d?\d?[.,．，]\d{3}\s?[%％]?$": N_(
        '{cell} can be read two ways. Name the decimal mark with decimal="." or decimal=",".'
    ),
    r"(?s).*\d": N_(  # 12.5↑ is a result, and dropping the high ones would bend the curve
        "{cell} is not a number. Write the plain number, like {example}, or delete a row of notes."
    ),
    "": N_(
        "{cell} is not a number. Write a plain number like {example}, or delete a row of notes. "
        'If it stands for a missing score, pass {option} and missing="drop".'
    ),
}
_SECOND_HEADER = N_(
    "{cell} repeats the header. Delete this row if the rows around it belong to one table."
)


def own_missing(cells: NDArray[Any], values: Floats, na_values: list[Any] | None) -> Mask:
    """The cells that the user calls missing, by their value or by their text."""
    words = np.array([str(value).strip() for value in na_values or ()], object)
    own = np.isin(values, parse(words, ".").astype(values.dtype))
    if any(isinstance(value, str) for value in na_values or ()):
        own |= pd.Series(cells).astype(str).map(key).isin(map(key, words)).to_numpy()
    return own


def read_score_column(table: Table, name: str, decimal: str | None) -> Floats:
    """Finite numbers, with NaN for a missing score."""
    cells, na_values = table.cells(name), table.said["na_values"].get(name)
    scores = parse(cells, decimal, table.sheet.sep == ",") if cells.dtype == object else cells
    missing = own_missing(cells, scores, na_values)
    scores = np.where(missing, np.nan, scores)
    if cells.dtype == object:
        _refuse_words(table, name, np.isnan(scores) & ~missing, decimal)
        _refuse_mixed_numbers(table, name, scores)
    table.refuse(name, np.isinf(scores), N_("{cell} is infinite. Replace it with a finite number."))
    if na_values != []:
        _refuse_codes(table, name, scores)
    return scores


def _refuse_words(table: Table, name: str, unread: Mask, decimal: str | None) -> None:
    """Refuse the first cell that gave no number and is no usual missing value."""
    for word in pd.unique(table.cells(name)[unread]):
        if not NA.fullmatch(key(word)) and key(word) != "none":
            fault = next(fault for pattern, fault in _FAULTS.items() if re.match(pattern, word))
            table.refuse(
                name,
                unread & (table.cells(name) == word),
                _SECOND_HEADER if key(word) == key(name) else fault,
                example=f"-1{decimal or '.'}5",
                option=offer(table.said, "na_values", name, [str(word)]),
            )


def _refuse_mixed_numbers(table: Table, name: str, scores: Floats) -> None:
    """Refuse numbers that are sound alone, but whose order would come out wrong together."""
    cells = table.cells(name)
    if "%" in "".join(cells).replace("％", "%"):
        percent = np.array([cell.endswith(("%", "％")) for cell in cells]) & ~np.isnan(scores)
        table.refuse(
            name,
            ~percent & (np.abs(scores) > 0) & percent.any(),
            N_("{cell} has no % sign, but other scores do. Write the whole column one way."),
        )
    huge = np.abs(scores) >= 2**53
    huge[huge.copy()] = pd.Index(scores[huge]).duplicated() & ~pd.Index(cells[huge]).duplicated()
    table.refuse(
        name,
        huge,
        N_(
            "{cell} is one of several numbers beyond 2**53 that floats cannot tell apart. "
            "Subtract the smallest score from all of them."
        ),
    )


def _refuse_codes(table: Table, name: str, scores: Floats) -> None:
    """Refuse the largest code that lies outside the other scores, as 999 does beside 1 to 5."""
    signs = np.isin(scores[~np.isnan(scores)], [-1, 0, 1]).all()  # worse, the same, better
    coded = pd.Series(scores).isin(np.array(list(CODES), scores.dtype)).to_numpy() & ~signs
    others = pd.Series(scores[~coded], dtype=float)
    low, high = others.min(), others.max()  # NaN if there are none, and then nothing is outside
    suspect = coded & ~np.isin(table.rows, table.said["keep_rows"].get(name, []))
    counts = pd.Series(scores[suspect]).value_counts()
    outside = [code for code, count in counts.items() if _lies_outside(code, count, low, high)]
    for code in sorted(outside, key=abs, reverse=True):
        holds_it = suspect & (scores == code)
        # An empty list of na_values is shorter, but would also speak for the column's other codes.
        if len(outside) == 1 and name not in table.said["na_values"]:
            if_real = offer(table.said, "na_values", name, [])
        else:
            if_real = offer(table.said, "keep_rows", name, table.rows[holds_it].tolist())
        as_typed = round(code, 2) if code % 1 else int(code)
        table.refuse(
            name,
            holds_it,
            N_(
                "{cell} lies outside the other scores ({low:g} to {high:g}). If it means a missing "
                'score, pass {if_missing} and missing="drop". If it is a real score, pass '
                "{if_real}."
            ),
            low=low,
            high=high,
            if_missing=offer(table.said, "na_values", name, [as_typed]),
            if_real=if_real,
        )


def _lies_outside(code: float, count: int, low: float, high: float) -> bool:
    """Far outside; or negative where no score is; or long, repeated and outside at all."""
    gap = max(low - code, code - high)
    far = gap > max(high - low, abs(code) / 2)
    return far or code < 0 <= low or (abs(code) > 100 and count > 1 and gap > 0)
