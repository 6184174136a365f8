"""From a column's cells to labels or scores."""

import re

import numpy as np
import pandas as pd

from rocteach.files.numbers import parse
from rocteach.files.table import NaValues, Table, key, keys
from rocteach.inputs import TOO_CLOSE, Floats, Mask

# How R, pandas, Excel, SPSS, Stata and databases write a missing value. "None" is often a class.
_NA = re.compile(r"|na|<na>|#?n/a|nan|null|#null!|\.[a-z]?|\\n").fullmatch
_CODES = [sign * (10**digits - 1) for sign in (1, -1) for digits in range(2, 7)]  # 99 to -999999
_INFINITE = "is infinite. Replace it with a finite number."
_FAULTS = {
    r"#[A-Z/0]+[!?]$|Err:5\d\d$": "is a spreadsheet error. Fix the formula, or delete the row.",
    r"=[A-Z(_]": "is a formula with no saved result. Open it in a spreadsheet, recalculate, save.",
}
_SCORE_FAULTS = _FAULTS | {
    "[<>≤≥＜＞]": "is a limit, not a number. Choose a number for such results, such as the limit.",
    r"\d+([-/.])\d+\1\d+( |$)|\d+:\d\d": "looks like a date or time. Type the score as a number.",
    r"(?i)[+-]?inf(inity)?$": _INFINITE,
}


def _own(na_values: NaValues) -> tuple[list[str], Floats]:
    """The user's missing values, as words and as numbers."""
    words = [str(value) for value in na_values or ()]
    return keys(words), parse(np.array(words, object), ".").values


def na_option(table: Table, na: list[NaValues], at: int, *more: object) -> str:
    """The option that gives a column more missing values, or none, and undoes no earlier remedy."""
    values = [*(na[at] or ()), *more] if more else []
    if more and na[at] != [] and na.count(na[at]) == len(na):
        return f"na_values={values}"
    given = {name: own for name, own in zip(table.names, na, strict=True) if own is not None}
    return f"na_values={given | {table.names[at]: values}}"


def read_score_column(table: Table, at: int, decimal: str | None, na: list[NaValues]) -> Floats:
    """Finite numbers, with NaN for a missing score."""
    cells, (own_words, own_numbers) = table.columns[at], _own(na[at])
    scores, doubtful, percent = parse(cells, decimal, comma_file=table.sheet.sep == ",")
    own = np.isin(scores, own_numbers) | np.isin(cells, np.array(na[at] or [], object))
    scores[own], doubtful[own], percent[own] = np.nan, False, False
    for cell in pd.unique(cells[np.isnan(scores) & ~doubtful]):
        if not (_NA(key(cell)) or key(cell) in ("none", *own_words)):
            option = na_option(table, na, at, cell[:60])
            table.refuse(at, cells == cell, _why_no_score(cell, table.names[at], decimal, option))
    two_ways = 'can be read two ways. Name the decimal mark with decimal="." or decimal=",".'
    table.refuse(at, doubtful, two_ways)
    table.refuse(at, np.isinf(scores), _INFINITE)
    plain = ~percent & (np.abs(scores) > 0) & percent.any()
    table.refuse(at, plain, "has no % sign, but other scores do. Write the whole column one way.")
    if (huge := np.abs(scores) >= 2**53).any():
        digits = [None if "e" in c.lower() else re.sub(r"[.,]0*$|\D", "", c) for c in cells[huge]]
        huge[huge.copy()] = pd.Series(digits).groupby(scores[huge]).transform("nunique") > 1
        table.refuse(at, huge, f"is one of several {TOO_CLOSE}")
    if na[at] != []:
        _refuse_codes(table, at, scores, na)
    return scores


def _why_no_score(cell: str, name: str, decimal: str | None, option: str) -> str:
    if key(cell) == key(name):
        return "repeats the header. Delete this row if the rows around it belong to one table."
    given = f" with decimal={decimal!r}" if decimal else ""
    return next(
        (problem for pattern, problem in _SCORE_FAULTS.items() if re.match(pattern, cell)),
        f"is not a number{given}. Write a plain number like -1.5, or delete a row of notes. "
        f"If it stands for a missing score, pass {option}.",
    )


def _refuse_codes(table: Table, at: int, scores: Floats, na: list[NaValues]) -> None:
    """Refuse a 999 or the like that lies far outside the other scores."""
    coded = np.isin(scores, _CODES)
    others = scores[~coded & ~np.isnan(scores)]
    if not others.size:
        return
    low, high = float(others.min()), float(others.max())
    far = [
        int(code)
        for code in pd.unique(scores[coded])
        if code < 0 <= low or max(low - code, code - high) > max(high - low, abs(code) / 2)
    ]
    table.refuse(
        at,
        np.isin(scores, far),
        f"lies far outside the other scores ({low:g} to {high:g}). If it means a missing score, "
        f'pass {na_option(table, na, at, *far)} and missing="drop". '
        f"If it is a real score, pass {na_option(table, na, at)}.",
    )


def label_classes(table: Table, na_values: NaValues) -> pd.Categorical:
    """Each row's label with case and spaces ignored, or NaN for a missing one."""
    cells = table.spellings
    names, (own_words, own_numbers) = np.array(keys(cells), object), _own(na_values)
    gaps = [name in ("", *own_words) or bool(na_values != [] and _NA(name)) for name in names]
    names[gaps | np.isin(parse(cells).values, own_numbers)] = None
    return pd.Categorical(names).take(table.label_codes)


def read_labels(table: Table, keep: Mask) -> tuple[pd.Series, dict[str, list[str]]]:
    """The kept labels as booleans, numbers or text, and the spellings that were merged."""
    codes, used = pd.factorize(table.label_codes[keep])
    cells = table.spellings[used]
    spellings: dict[str, list[str]] = {}
    for cell in cells[np.argsort(-np.bincount(codes), kind="stable")]:
        spellings.setdefault(key(cell), []).append(str(cell))
    for name, (cell, *_) in spellings.items():
        problems = [problem for pattern, problem in _FAULTS.items() if re.match(pattern, cell)]
        if name != (stem := name.rstrip(".。,;")) and stem in spellings:
            problems.append("differs from another label only by punctuation. Spell them the same.")
        if problems:
            table.refuse(0, table.columns[0] == cell, problems[0])
    merged = {kept: others for kept, *others in spellings.values() if others}
    return pd.Series(_typed([spellings[name][0] for name in keys(cells)]).take(codes)), merged


def _typed(texts: list[str]) -> pd.Index:
    if set(keys(texts)) <= {"true", "false"}:
        return pd.Index([name == "true" for name in keys(texts)])
    for mark in ".,":
        values, _, percent = parse(np.array(texts, object), mark)
        if (np.abs(values) < 2**53).all() and not percent.any():  # larger codes could merge
            return pd.Index(values if (values % 1).any() else values.astype(np.int64))
    return pd.Index(texts)
