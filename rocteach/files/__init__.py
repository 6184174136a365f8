"""Read labels and scores from a CSV, TSV or xlsx file.

Every filled row is read, or reported as skipped or dropped, or the file is refused.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from rocteach.errors import InputError
from rocteach.files import strays
from rocteach.files.columns import label_classes, na_option, read_labels, read_score_column
from rocteach.files.sheets import frame_sheet, read_sheets
from rocteach.files.table import NaValues, Table, key, source_name
from rocteach.inputs import Counts, Mask, binary_labels, one_of
from rocteach.language import _
from rocteach.text import listing

__all__ = ["Cases", "read_cases", "read_scores"]


@dataclass(frozen=True)
class Cases:
    """A file's cases, and what became of its other rows. Rows count as in a spreadsheet."""

    labels: pd.Series
    scores: pd.DataFrame
    source: str  # the file's name, and the sheet's
    rows: Counts  # of each case
    dropped: list[int]  # left out for a missing label or score
    skipped: list[int]  # filled rows above the header
    merged: dict[str, list[str]]  # a label as kept, and its other spellings

    def classes(self, pos_label: object) -> tuple[Any, Any]:
        """The positive and the negative label, each with two cases or more."""
        counts = self.labels.value_counts()
        where = f"{self.source}, column {self.labels.name!r}"
        held = listing(f"{label!r} ({n:,}×)" for label, n in counts.items())
        if len(counts) > 2:
            rows = self.rows[~self.labels.isin(counts.index[:2])]
            raise InputError(
                f"{where} must hold two classes, but has {held}. The rarer labels are in "
                f"rows {listing(rows)}. Correct them in the file, or check "
                "that label= names the column of true classes."
            )
        if len(counts) < 2 or counts.min() < 2:
            raise InputError(f"{where} has {held}. A report needs two cases or more of each class.")
        return binary_labels(self.labels, pos_label)[1]


def read_scores(
    path: str | os.PathLike[str],
    *,
    label: str,
    score: str | Sequence[str],
    missing: Literal["refuse", "drop"] = "refuse",
    decimal: Literal[".", ","] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    na_values: Any = None,
    keep_rows: Sequence[int] = (),
) -> tuple[pd.Series, pd.Series | pd.DataFrame]:
    """Return `(labels, scores)` from the named columns of a CSV, TSV or xlsx file.

    `score` names one column (giving a Series) or lists several (giving a DataFrame).
    `missing="drop"` leaves out rows that lack a label or a score, and prints how many.
    `na_values` lists further ways of writing a missing value, for all columns or by column;
    an empty list says that a class called NA, or a score of 999, is real.
    `decimal` settles numbers such as 1,234; `sheet` and `encoding` settle the rest.
    Anything that would need a guess raises an `InputError` naming the row and the remedy.
    """
    single = isinstance(score, str) or not np.iterable(score)
    cases = read_cases(
        path, label, _as_list(score), missing, decimal, sheet, encoding, na_values, keep_rows
    )
    if cases.skipped:
        print(_("Rows skipped above the header: {rows}.", rows=listing(cases.skipped)))
    if dropped := len(cases.dropped):
        counts = {"dropped": dropped, "n": dropped + len(cases.rows)}
        print(_("Dropped {dropped:,} of {n:,} rows with a missing label or score.", **counts))
    return cases.labels, cases.scores[score] if single else cases.scores


def read_cases(
    source: str | os.PathLike[str] | pd.DataFrame,
    label: str,
    scores: Sequence[str],
    missing: str = "refuse",
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    na_values: Any = None,
    keep_rows: Sequence[int] = (),
) -> Cases:
    """What `read_scores` reads, with an account of every row, and nothing printed."""
    names = [str(name) for name in (label, *scores)]
    one_of(missing, "missing", "refuse", "drop")
    one_of("." if decimal is None else decimal, "decimal", ".", ",")
    if not isinstance(source, str | os.PathLike | pd.DataFrame):
        raise InputError(f"path must be the name of a file, not a {type(source).__name__}.")
    if len(names) < 2 or not all(map(key, names)):
        raise InputError(f"Name a label column and at least one score column, not {names}.")
    na = _by_column(na_values, names)

    if isinstance(source, pd.DataFrame):
        path, sheets = Path("DataFrame"), [frame_sheet(source)]
    else:
        path = Path(source).expanduser()
        sheets = read_sheets(path, sheet, encoding)
    table = Table(path, sheets, names)
    classes = label_classes(table, na[0])
    strays.refuse_swallowed_cases(table, classes)
    if not keep_rows:
        strays.refuse_summaries(table, classes)
    strays.refuse_other_layouts(table, classes)
    columns = [read_score_column(table, at, decimal, na) for at in range(1, len(names))]
    strays.refuse_cases_above(table, classes, columns[0])
    keep = _complete_rows(table, [classes.isna(), *map(np.isnan, columns)], missing, na)
    labels, merged = read_labels(table, keep)
    if not keep_rows:
        strays.refuse_unnamed_totals(table, table.rows[keep], labels, columns[0][keep])
    return Cases(
        labels.rename(label),
        pd.DataFrame({name: column[keep] for name, column in zip(scores, columns, strict=True)}),
        source_name(path.name, table.sheet.title),
        rows=table.rows[keep],
        dropped=table.rows[~keep].tolist(),
        skipped=[row[0] for row in table.above],
        merged=merged,
    )


def _as_list(values: Any) -> list[Any]:
    return [values] if isinstance(values, str) or not np.iterable(values) else list(values)


def _by_column(na_values: Any, names: list[str]) -> list[NaValues]:
    if not isinstance(na_values, Mapping):
        na_values = dict.fromkeys(names, na_values)
    given = {key(str(name)): values for name, values in na_values.items() if values is not None}
    if unknown := [name for name in na_values if key(str(name)) not in map(key, names)]:
        raise InputError(f"na_values names the column {unknown[0]!r}. Use one of {names}.")
    return [_as_list(given[key(name)]) if key(name) in given else None for name in names]


def _complete_rows(table: Table, gaps: list[Mask], missing: str, na: list[NaValues]) -> Mask:
    incomplete: Mask = np.logical_or.reduce(gaps)
    if incomplete.all() or (incomplete.any() and missing == "refuse"):
        first = incomplete.argmax()
        which = [gap[first] for gap in gaps].index(True)
        drop = "" if incomplete.all() else ', or pass missing="drop"'
        a_class = f" If it is a class, pass {na_option(table, na, 0)}."
        table.refuse(
            which,
            gaps[which],
            f"is a missing {'score' if which else 'label'}, in the row that starts "
            f"{table.firsts[first][:60]!r}. Incomplete rows: {incomplete.sum():,} of "
            f"{len(incomplete):,}. Fill them in, delete them if they are notes{drop}."
            + a_class
            * bool(table.columns[0][first] and not which),
        )
    return ~incomplete
