"""Cases that are out of place: above the header, inside a note, or in the wrong cells."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from rocteach.files.header import key
from rocteach.files.numbers import is_number
from rocteach.files.table import Table
from rocteach.language import N_, _


def _label_of_case(table: Table, row: list[str]) -> str:
    """A row's label, if it also has a number in the first score's place. Otherwise nothing."""
    cells = dict(enumerate(row))  # the row may be of any length
    label, score, *_others = (cells.get(at, "") for at in table.positions.values())
    return key(label) if is_number(score) else ""


def refuse_cases_above(table: Table, classes: pd.Categorical) -> None:
    """Sorting a sheet can carry its header into the data; what is above is then no title."""
    labels = {number: _label_of_case(table, row) for number, row in table.above}
    uses = Counter([*classes.categories, *labels.values()])
    # A label of its own is suspect only right above the header, and "Rows, 120" not even there.
    touching = [
        number
        for number, row in table.above
        if number + 1 == table.header[0] and not any(map(str.isdigit, row))
    ]
    table.doubt(
        [
            number
            for number, label in labels.items()
            if label and (uses[label] > 1 or number in touching)
        ],
        N_(
            "there is data above the header. Move the header (row {header}) to the top or, if this "
            "is a title, pass {option} to keep it as one."
        ),
        header=table.header[0],
    )


def refuse_swallowed_cases(table: Table, classes: pd.Categorical) -> None:
    """A cell of several lines is a note, unless its lines read as cases: then a quote is astray."""
    table.doubt(
        [
            number
            for number, row in [table.header, *table.irregular]
            if "\n" in "".join(row) and _hides_a_case(table, classes, row)
        ],
        N_(
            'a quote mark (") joins this row to the next. Remove it or, if this is one case with '
            "a note of several lines, pass {option}."
        ),
    )


def _hides_a_case(table: Table, classes: pd.Categorical, row: list[str]) -> bool:
    """Whether the row's lines, read apart, would make more cases than the row does."""
    lines = [line.split(table.sheet.sep) for line in table.sheet.sep.join(row).split("\n")]
    return sum(_is_case(table, classes, line) for line in lines) > _is_case(table, classes, row)


def _is_case(table: Table, classes: pd.Categorical, cells: list[str]) -> bool:
    """Whether it has a label and a score, counted from either end. A new label needs a full row."""
    width = len(table.header[1])
    labels = {_label_of_case(table, cells), _label_of_case(table, cells[-width:])} - {""}
    return any(label in classes.categories or len(cells) == width for label in labels)


def refuse_long_rows(table: Table, decimal: str | None) -> None:
    """Refuse a row longer than the header, unless it has only separators to spare."""
    sep, width, last = table.sheet.sep, len(table.header[1]), max(table.positions.values())
    for number, row in table.irregular:
        # An unquoted 0,5 pushes an empty last cell over the edge.
        split = sep == "," and re.search(r"(^|,)-?\d+,\d+%?(,|$)", sep.join(row[: last + 2]))
        if "".join(row[width:]).strip() or (
            split and decimal != "." and last + 1 < width < len(row)
        ):
            raise table.sheet.error(
                number,
                _(
                    "{text!r} has {count} cells, the header {width}. Put quotes around values "
                    "that contain {sep!r}, such as decimal commas. If the rows start with row "
                    "names, give that column a header too. If the extra cells are empty and no "
                    'number has a decimal comma, pass decimal=".".',
                    text=sep.join(row)[:80],
                    count=len(row),
                    width=width,
                    sep=sep,
                ),
            )


def refuse_short_rows(table: Table) -> None:
    """Excel leaves off empty last cells. But a cell left out earlier makes a short row too.

    That is the likelier cause if no other last cell is empty, and it would pass unseen if it slid
    a number into a score's place.
    """
    width, last = len(table.header[1]), max(table.positions.values())
    if short := [number for number, row in table.irregular if last < len(row) < width]:
        whole = ~np.isin(table.rows, short) & (table.cells(table.scores[0]) != "")
        beside = [table.columns[table.positions[name] + 1][whole][:10] for name in table.scores]
        slid = all(table.columns[width - 1][whole]) and any(map(is_number, np.concatenate(beside)))
        table.doubt(
            short if slid else [],
            N_(
                "this row has fewer cells than the header. Add a {sep!r} for each empty cell, so "
                "that the columns line up. If only its last cells are left off, pass {option}."
            ),
            sep=table.sheet.sep,
        )


def refuse_shared_labels(table: Table, classes: pd.Categorical) -> None:
    """Refuse a label that stands once for a whole group, as in merged cells or a pivot table."""
    labelled = classes.notna()
    heads_groups = labelled[0] and np.diff(classes.codes[labelled]).all()  # none repeats the last
    if heads_groups and 1 < labelled.sum() <= np.sum(table.cells(table.label) == ""):
        table.doubt(
            table.rows[labelled],
            N_(
                "only the first row of each group has a label. Unmerge any merged cells and fill "
                "down, so that each row has its own. If the others are no cases, pass {option} and "
                'missing="drop".'
            ),
        )
