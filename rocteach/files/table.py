"""The cells under a header, by column, and how a refusal points at one of them."""

import csv
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from openpyxl.utils import get_column_letter

from rocteach.files.header import find_columns, find_header
from rocteach.files.overrules import Said, offer
from rocteach.files.sheets import MAX_BYTES, Row, Sheet
from rocteach.inputs import Counts, Mask
from rocteach.language import _


@dataclass(frozen=True)
class Table:
    """The filled rows under the header that has the user's names."""

    sheet: Sheet
    label: str
    scores: list[str]
    positions: dict[str, int]  # of those names in the header
    said: Said
    header: Row
    rows: Counts  # each row's number
    columns: dict[int, NDArray[Any]]  # by position: text, but for a DataFrame's float scores
    above: Sequence[Row] = ()  # filled rows above the header
    irregular: Sequence[Row] = ()  # rows of several lines, or not as long as the header
    text_labels: bool = False  # whether a label "1" is known to be text

    def cells(self, name: str) -> NDArray[Any]:
        return self.columns[self.positions[name]]

    def refuse(self, name: str, bad: Mask, problem: str, **values: Any) -> None:
        """Refuse a column's first bad cell, if any. {cell} in `problem` stands for its text."""
        if bad.any():
            row, text = self.rows[bad.argmax()], str(self.cells(name)[bad.argmax()])
            where = _("column {name!r}", name=name)
            if self.positions[name] < len(self.sheet.columns):
                letter = get_column_letter(self.sheet.columns[self.positions[name]])
                where = _("cell {address} (column {name!r})", address=f"{letter}{row}", name=name)
            problem = _(problem, cell=repr(text[:60]) if text else _("the empty cell"), **values)
            raise self.sheet.error(row, _("in {where}, {problem}", where=where, problem=problem))

    def doubt(self, suspects: Any, problem: str, **values: Any) -> None:
        """Refuse rows on a guess, unless they are kept. {option} in `problem` would keep them."""
        kept = self.said["keep_rows"]
        if rows := np.setdiff1d(suspects, kept.get(self.label, [])).tolist():
            option = (
                offer(self.said, "keep_rows", self.label, rows)
                if any(kept.values())
                else f"keep_rows={rows}"
            )
            raise self.sheet.error(rows[0], _(problem, option=option, **values))


def file_table(sheets: list[Sheet], names: list[str], said: Said) -> Table:
    """The table in the one sheet that has the named columns."""
    limit = csv.field_size_limit(MAX_BYTES)  # for long notes; it is the whole program's setting
    try:
        sheet, (*above, header) = find_header(sheets, names)
        rows, cells, irregular = _body(sheet, len(above) + 1, len(header[1]))
    finally:
        csv.field_size_limit(limit)
    return Table(
        sheet,
        names[0],
        names[1:],
        find_columns(sheet, header[1], names),
        said,
        header,
        rows,
        columns=dict(enumerate(cells.T)),
        above=[(number, row) for number, row in above if "".join(row).strip()],
        irregular=irregular,
    )


def _body(sheet: Sheet, start: int, width: int) -> tuple[Counts, NDArray[Any], list[Row]]:
    """The numbers of the filled rows, their cells, and the irregular ones as they stood."""
    numbers, cells, irregular = array("q"), [], []
    for number, row in islice(sheet.rows(), start, None):
        if (text := "".join(row)).strip():
            if len(row) != width or "\n" in text:
                irregular.append((number, row))
                row = (row + [""] * width)[:width]
            numbers.append(number)
            cells += row
    stripped = map(str.strip, cells) if sheet.sep else cells  # a workbook's already are
    return (
        np.array(numbers),
        np.fromiter(stripped, object, len(cells)).reshape(-1, width),
        irregular,
    )
