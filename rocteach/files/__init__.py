"""Read labels and scores from a CSV, TSV or xlsx file, or from a DataFrame.

Every filled row is read, or reported as skipped or dropped, or the file is refused.
"""

import os
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from rocteach.errors import InputError
from rocteach.files import strays
from rocteach.files.cases import Cases
from rocteach.files.frames import frame_table
from rocteach.files.header import key
from rocteach.files.labels import label_classes, read_labels
from rocteach.files.overrules import as_list, by_column, offer
from rocteach.files.scores import read_score_column
from rocteach.files.sheets import read_sheets
from rocteach.files.summaries import refuse_summaries
from rocteach.files.table import Table, file_table
from rocteach.inputs import Mask, one_of
from rocteach.language import N_, _
from rocteach.text import listing

__all__ = ["Cases", "read_cases", "read_scores"]


def read_scores(
    path: str | os.PathLike[str] | pd.DataFrame,
    *,
    label: str,
    score: str | Sequence[str],
    missing: Literal["refuse", "drop"] = "refuse",
    decimal: Literal[".", ","] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    na_values: Any = None,
    keep_rows: Any = None,
) -> tuple[pd.Series, pd.Series | pd.DataFrame]:
    """Return `(labels, scores)` from named columns of a CSV, TSV or xlsx file (lesson 10).

    `score` names one column (giving a Series) or lists several (giving a DataFrame).
    `missing="drop"` leaves out rows that lack a label or a score, and prints how many.
    `na_values` lists further ways of writing a missing value, for all columns or by column;
    an empty list says that a class called NA, or a score of 999, is real.
    `keep_rows` lists rows to take as they stand, though they look like a total or a code.
    `decimal` settles numbers such as 1,234; `sheet` and `encoding` settle the rest.
    Anything that would need a guess raises an `InputError` naming the row and the remedy.
    """
    single = isinstance(score, str) or not np.iterable(score)
    cases = read_cases(
        path,
        label,
        as_list(score),
        missing=missing,
        decimal=decimal,
        sheet=sheet,
        encoding=encoding,
        na_values=na_values,
        keep_rows=keep_rows,
    )
    if cases.skipped:
        print(_("Rows skipped above the header: {rows}.", rows=listing(cases.skipped)))
    if dropped := len(cases.dropped):
        print(
            _(
                "Dropped {dropped:,} of {n:,} rows with a missing label or score.",
                dropped=dropped,
                n=dropped + len(cases.rows),
            )
        )
    return cases.labels, cases.scores[score] if single else cases.scores


def read_cases(
    source: str | os.PathLike[str] | pd.DataFrame,
    label: str,
    scores: Sequence[str],
    *,
    missing: str = "refuse",
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    na_values: Any = None,
    keep_rows: Any = None,
) -> Cases:
    """What `read_scores` reads, with an account of every row, and nothing printed."""
    one_of(missing, "missing", "refuse", "drop")
    one_of("." if decimal is None else decimal, "decimal", ".", ",")
    names = [str(name) for name in (label, *scores)]
    if len(names) < 2 or not all(map(key, names)):
        raise InputError(
            _("Name a label column and at least one score column, not {names}.", names=names)
        )
    said = by_column(names, na_values=na_values, keep_rows=keep_rows)
    if isinstance(source, pd.DataFrame):
        table = frame_table(source, names, said)
    else:
        table = file_table(read_sheets(source, sheet, encoding), names, said)
    if not len(table.rows):
        raise InputError(
            _(
                "{source} has no rows under its header. Add the data below it.",
                source=table.sheet.source,
            )
        )

    classes = label_classes(table)
    if table.sheet.sep:
        strays.refuse_swallowed_cases(table, classes)
        strays.refuse_long_rows(table, decimal)
        strays.refuse_short_rows(table)
    strays.refuse_shared_labels(table, classes)
    columns = [read_score_column(table, name, decimal) for name in table.scores]
    # After the scores, so that keeping a row which looks like a total cannot hide a 999 in it.
    refuse_summaries(table, classes)
    strays.refuse_cases_above(table, classes)
    keep = _complete_rows(table, [classes.isna(), *map(np.isnan, columns)], missing)
    labels, merged = read_labels(table, keep)
    return Cases(
        labels.rename(label),
        pd.DataFrame({name: column[keep] for name, column in zip(scores, columns, strict=True)}),
        table.sheet.source,
        rows=table.rows[keep],
        dropped=table.rows[~keep].tolist(),
        skipped=[number for number, row in table.above],
        merged=merged,
        said=said,
        if_garbled=table.sheet.if_garbled,
    )


def _complete_rows(table: Table, gaps: list[Mask], missing: str) -> Mask:
    """The rows with a label and every score. `gaps` has a mask for each of the table's names."""
    complete: Mask = ~np.logical_or.reduce(gaps)
    if complete.any() and missing == "drop":
        return complete
    advice = (
        _(
            "Incomplete rows: {count:,} of {n:,}. Fill them in (a merged cell fills only its first "
            'row), delete them if they are notes, or pass missing="drop".',
            count=np.count_nonzero(~complete),
            n=len(complete),
        )
        if complete.any()
        else _("No row is complete. Check that these are the right columns.")
    )
    table.refuse(
        table.label,
        gaps[0] & (table.cells(table.label) != ""),
        N_("{cell} is a missing label. {advice} If it is a class, pass {option}."),
        advice=advice,
        option=offer(table.said, "na_values", table.label, []),
    )
    table.refuse(table.label, gaps[0], N_("{cell} is a missing label. {advice}"), advice=advice)
    for name, gap in zip(table.scores, gaps[1:], strict=True):
        table.refuse(name, gap, N_("{cell} is a missing score. {advice}"), advice=advice)
    return complete
