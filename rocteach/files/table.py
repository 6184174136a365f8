"""A table as found in a file: where its header is, and how to point at one of its cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from openpyxl.utils import get_column_letter

from rocteach.inputs import InputError

HEADER_ROWS = 1000  # how far down the header is looked for
Rows = Sequence[Sequence[Any]]
looks_numeric = re.compile(r"-?[\d.,]+%?").fullmatch


@dataclass
class Table:
    """The cells under a header, indexed by the row numbers a spreadsheet shows."""

    source: str
    top: Rows  # the rows down to and including the header
    columns: list[int]  # the label's position, then each score's
    cells: pd.DataFrame
    decimal_point: bool = False  # whether the file's format settles that 1.234 is a decimal

    def refuse(self, row: int, column: int, problem: str) -> InputError:
        """The error for one cell; `problem` continues a sentence that starts with the cell."""
        cell = f"cell {get_column_letter(column + 1)}{row}"
        value = text(self.cells.at[row, column])
        shown = repr(value[:60]) if value else "the empty cell"
        name = text(self.top[-1][column])
        return InputError(f"{self.source}, row {row}, {cell} (column {name!r}): {shown} {problem}")


def text(cell: Any) -> str:
    return "" if cell is None or cell != cell else str(cell).strip()


def key(cell: Any) -> str:
    """What is left of a name once letter case, spaces and character width are ignored."""
    return re.sub(r"[\s\u200b\ufeff]", "", unicodedata.normalize("NFKC", text(cell))).casefold()


def find_header(
    source: str, readings: dict[str, Rows], names: Sequence[str]
) -> dict[str, tuple[Rows, list[int]]]:
    """For each reading (a sheet, or a separator) that has the names: its top rows and columns."""
    wanted = {key(name) for name in names}
    found = {}
    closest: Sequence[Any] = []
    best = (0, 0, False)
    for reading, rows in readings.items():
        for number, row in enumerate(rows[:HEADER_ROWS], 1):
            keys = [key(cell) for cell in row]
            if wanted <= set(keys):
                where = f"{source}, row {number}"
                found[reading] = rows[:number], [_position(where, row, name) for name in names]
                break
            words = sum(any(map(str.isalpha, name)) for name in keys)
            likeness = len(wanted & set(keys)), words, any(keys)
            if likeness > best:
                best, closest = likeness, row
    if found:
        return found
    if not closest:
        raise InputError(f"{source} is empty. Save or export the table again.")
    unknown = [name for name in names if key(name) not in map(key, closest)]
    listed = ", ".join(repr(text(cell)[:60]) for cell in closest if text(cell))
    raise InputError(
        f"{source} has no column {' or '.join(map(repr, unknown))}. Columns found: {listed}. "
        "Use these names, or add a header row above the data."
    )


def _position(where: str, header: Sequence[Any], name: str) -> int:
    alike = [i for i, cell in enumerate(header) if key(cell) == key(name)]
    matches = [i for i in alike if text(header[i]) == name] or alike
    if len(matches) > 1:
        letters = " and ".join(get_column_letter(i + 1) for i in matches)
        raise InputError(f"{where}: columns {letters} share the name {name!r}. Rename one.")
    return matches[0]
