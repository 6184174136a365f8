"""Cases that are out of place: above the header, inside a note, or in the wrong cells."""

import re

import numpy as np
import pandas as pd

from rocteach.files.header import key
from rocteach.files.numbers import is_number
from rocteach.files.table import Table
from rocteach.inputs import Floats
from rocteach.language import N_, _


def _label_and_score(table: Table, row: list[str]) -> tuple[str, ...]:
    """What a row of any length has in the label's place and in the first score's."""
    return tuple(key(row[at]) if at < len(row) else "" for at in list(table.positions.values())[:2])


def refuse_cases_above(table: Table, classes: pd.Categorical, scores: Floats) -> None:
    """Sorting a sheet can carry its header into the data; what is above is then no title."""
    seen, header_row, suspects = set(classes.categories), table.header[0], []
    for i, (number, row) in enumerate(table.above):
        label, score = _label_and_score(table, row)
        touches_header = header_row - number == len(table.above) - i
        a_count = score.isdigit() and np.mean(scores % 1 > 0) > 0.5  # such as "Rows, 120"
        if label and is_number(score):
            if label in seen or (touches_header and not a_count):
                suspects.append(number)
            seen.add(label)
    table.doubt(
        suspects,
        N_(
            "there is data above the header. Move the header (row {header}) to the top or, if this "
            "is a title, pass {option} to keep it as one."
        ),
        header=header_row,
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
    sep, width = table.sheet.sep, len(table.header[1])

    def is_case(cells: list[str]) -> bool:
        """Whether it has a label and a score, counting from either end of the line."""
        return any(
            label and is_number(score) and (label in classes.categories or len(cells) == width)
            for label, score in (
                _label_and_score(table, cells),
                _label_and_score(table, cells[-width:]),
            )
        )

    lines = [line.split(sep) for line in sep.join(row).split("\n")]
    return sum(map(is_case, lines)) > is_case(row)


def refuse_long_rows(table: Table) -> None:
    """Refuse a row longer than the header, unless it has only separators to spare."""
    sep, width, last = table.sheet.sep, len(table.header[1]), max(table.positions.values())
    for number, row in table.irregular:
        # An unquoted 0,5 pushes an empty last cell over the edge.
        split = sep == "," and re.search(r"(^|,)-?\d+,\d+%?(,|$)", sep.join(row[: last + 2]))
        if "".join(row[width:]).strip() or (split and last + 1 < width < len(row)):
            raise table.sheet.error(
                number,
                _(
                    "{text!r} has {count} cells, the header {width}. Put quotes around values "
                    "that contain {sep!r}, such as decimal commas. If the rows start with row "
                    "names, give that column a header too.",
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
    """Refuse a table that does not give each case its own label and score."""
    for block in sorted(table.sheet.merged, key=lambda block: block.min_row):
        for name, position in table.positions.items():
            across = block.min_col <= table.sheet.columns[position] <= block.max_col
            if across and block.min_row > table.header[0]:
                table.refuse(
                    name,
                    (block.min_row < table.rows) & (table.rows <= block.max_row),
                    N_(
                        "{cell} is merged with the one above. Unmerge and fill down, so that each "
                        "row has its own."
                    ),
                )
    labelled = classes.notna()
    if labelled[0] and 1 < len(classes.categories) == labelled.sum() <= len(classes) / 2:
        table.doubt(
            table.rows[labelled],
            N_(
                "only the first row of each group has a label. Fill down, so that each row has its "
                'own. If the others are no cases, pass {option} and missing="drop".'
            ),
        )
