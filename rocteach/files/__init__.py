"""Read labels and scores from a CSV, TSV or xlsx file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.formats import read_table
from rocteach.files.table import Table, key, looks_numeric, text
from rocteach.files.values import read_label_column, read_score_column
from rocteach.inputs import InputError

__all__ = ["read_scores"]

_SUMMARY = re.compile(
    r"(grand|sub-?)?(totals?|totale|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|median"
    r"|sd|stdev|maximum|minimum|[合总總小共][计計]|总和|汇总|平均[值数]?|均值|中位数|标准差)"
    r"(scores?|values?)?(\W*|\(.*)"
).fullmatch
_TOTALS = "marks a totals row, not a case. Delete the row or, if it is a case, reword the cell."


def read_scores(
    path: str | os.PathLike[str],
    *,
    label: str,
    score: str | Sequence[str],
    missing: Literal["refuse", "drop"] = "refuse",
    decimal: Literal[".", ","] | None = None,
    sheet: str | None = None,
) -> tuple[pd.Series, pd.Series | pd.DataFrame]:
    """Return `(labels, scores)` from the named columns of a CSV, TSV or xlsx file.

    `score` names one column (giving a Series) or lists several (giving a DataFrame).
    `missing="drop"` leaves out rows that lack a label or a score, and prints how many.
    `decimal` settles numbers such as 1,234; `sheet` picks among sheets with the same columns.
    Anything that would need a guess raises an `InputError` naming the row and the remedy.
    """
    single = isinstance(score, str) or not np.iterable(score)
    score_names = [score] if single else list(score)
    names = [str(name) for name in (label, *score_names)]
    if missing not in ("refuse", "drop"):
        raise InputError(f'missing must be "refuse" or "drop", not {missing!r}.')
    if decimal not in (None, ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be the name of a file, not a {type(path).__name__}.")
    if not score_names or not all(map(key, names)):
        raise InputError(f"Name a label column and at least one score column, not {names}.")

    table = read_table(Path(path).expanduser(), names, sheet, decimal)
    if len(set(table.columns)) < len(names):
        raise InputError(f"{names} names a column twice. Name each column once.")
    labels = table.cells[table.columns[0]].astype("category")
    blank = [not key(cell) for cell in labels.cat.categories] + [True]  # code -1 is an empty cell
    unlabelled = pd.Series(np.take(blank, labels.cat.codes), labels.index)
    if unlabelled.any():
        rest = table.cells[unlabelled].dropna(how="all").itertuples()
        filled = ~unlabelled | labels.index.isin(
            [row[0] for row in rest if any(map(text, row[1:]))]
        )
        table.cells, labels, unlabelled = table.cells[filled], labels[filled], unlabelled[filled]
    if table.cells.empty:
        raise InputError(f"{table.source} has no rows under its header. Add the data below it.")

    _refuse_rows_above(table, labels)
    _refuse_named_totals(table, labels, unlabelled)
    scores = [read_score_column(table, column, decimal) for column in table.columns[1:]]
    keep = _complete_rows(table, [unlabelled.to_numpy(), *map(np.isnan, scores)], missing)
    y_true = read_label_column(table, keep, labels).rename(label)
    y_score = pd.DataFrame(
        {n: s[keep] for n, s in zip(score_names, scores, strict=True)}, copy=False
    )
    _refuse_unnamed_totals(table, keep, y_true, y_score)
    if dropped := len(keep) - len(y_true):
        print(f"Dropped {dropped:,} of {len(keep):,} rows with a missing label or score.")
    return y_true, y_score[score] if single else y_score


def _complete_rows(table: Table, gaps: list[NDArray[np.bool_]], missing: str) -> NDArray[np.bool_]:
    incomplete: NDArray[np.bool_] = np.logical_or.reduce(gaps)
    if incomplete.all() or (incomplete.any() and missing == "refuse"):
        first = int(incomplete.argmax())
        which = [gap[first] for gap in gaps].index(True)
        content = ", ".join(filter(None, map(text, table.cells.iloc[first])))[:80]
        remedy = "" if incomplete.all() else ', or pass missing="drop"'
        raise table.refuse(
            table.cells.index[first],
            table.columns[which],
            f"is a missing {'score' if which else 'label'}, in the row {content!r}. "
            f"Incomplete rows: {incomplete.sum():,} of {len(incomplete):,}. "
            f"Fill them in, delete them if they are notes or totals{remedy}.",
        )
    return ~incomplete


def _refuse_rows_above(table: Table, labels: pd.Series) -> None:
    """Sorting a sheet can carry its header into the data; what is above is then no title."""
    label, score = table.columns[:2]
    seen = {key(cell) for cell in labels.cat.categories}
    for number, row in enumerate(table.top[:-1], 1):
        if len(row) > max(label, score) and looks_numeric(text(row[score])):
            if key(row[label]) in seen - {""}:
                raise InputError(
                    f"{table.source}, row {number}: there is data above the header. "
                    f"Move the header (row {len(table.top)}) to the top."
                )
            seen.add(key(row[label]))


def _refuse_named_totals(table: Table, labels: pd.Series, unlabelled: pd.Series) -> None:
    """Refuse Total, Mean and the like, unless the word recurs as a class such as Average."""
    for word in labels.cat.categories:
        if _SUMMARY(key(word)):
            rows = labels.index[labels == word]
            recurs = sum((labels == c).sum() for c in labels.cat.categories if key(c) == key(word))
            if recurs == 1 or key(word).startswith(("sub", "小")):
                raise table.refuse(rows[0], table.columns[0], _TOTALS)
    suspects = unlabelled.to_numpy().copy()
    suspects[:1] = suspects[-10:] = True
    for row, *cells in table.cells[suspects].itertuples():
        column, word = next((i, cell) for i, cell in enumerate(cells) if text(cell))
        named = column != table.columns[0] and _SUMMARY(key(word))
        # SD is also a state and Sum a surname, so those count only beside an odd label.
        if named and key(word) in ("sd", "sum") and (labels == labels[row]).sum() > 1:
            continue
        if named and (unlabelled[row] or (table.cells[column] == word).sum() == 1):
            raise table.refuse(row, column, _TOTALS)


def _refuse_unnamed_totals(
    table: Table, keep: NDArray[np.bool_], y_true: pd.Series, y_score: pd.DataFrame
) -> None:
    """Refuse a last row with a label of its own whose numbers are the sums or means above it."""
    if y_true.dtype.kind not in "if" or len(y_true) < 5 or (y_true == y_true.iloc[-1]).sum() > 1:
        return
    columns = [y_true.to_numpy(), y_score.iloc[:, 0].to_numpy()]
    if any(
        all(np.isclose(column[-1], summary(column[:-1]), rtol=0.02, atol=0) for column in columns)
        for summary in (np.sum, np.mean)
    ):
        problem = "is the sum or mean of the rows above. Delete this totals row."
        raise table.refuse(table.cells.index[keep][-1], table.columns[1], problem)
