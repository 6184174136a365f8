"""From rows to a table: where its header is, and whether its cells line up under it."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import islice
from operator import itemgetter
from pathlib import Path

import numpy as np
import pandas as pd
from openpyxl.utils import get_column_letter

from rocteach.errors import InputError
from rocteach.files.numbers import is_number
from rocteach.files.sheets import Row, Sheet
from rocteach.inputs import Mask
from rocteach.text import listing

HEADER_ROWS = 1000  # how far down the header is looked for
NaValues = Sequence[object] | None  # the user's own; an empty list says that there are none


def key(cell: str) -> str:
    """What is left of a name once letter case, spaces and character width are ignored."""
    return re.sub(r"[\s\u200b\ufeff]", "", unicodedata.normalize("NFKC", cell)).casefold()


def keys(cells: Sequence[str]) -> list[str]:
    return key("\0".join(cells)).split("\0") if len(cells) else []


def source_name(path: object, title: str | None) -> str:
    return f"{path}" if title is None else f"{path}, sheet {title!r}"


class Table:
    """The named columns of the one sheet that has them: the label's first, then each score's."""

    def __init__(self, path: Path, sheets: list[Sheet], names: Sequence[str]) -> None:
        self.sheet, head, at = _find_header(path, sheets, names)
        self.names, self.source = names, source_name(path, self.sheet.title)
        self.above = [(number, row) for number, row in head[:at] if "".join(row).strip()]
        self.header_row, self.header = head[at]
        self.positions = [self._position(name) for name in names]
        if len(set(self.positions)) < len(names):
            raise InputError(f"{list(names)} names a column twice. Name each column once.")
        self._may_be_short = self._trailing_cells_are_optional(head[at + 1 :])

        second = [1] if 1 not in self.positions and min(self.positions[1:]) > 1 else []
        width, pick = len(self.header), itemgetter(*self.positions, *second)
        numbers, firsts, cells = array("q"), [], []
        for number, row in islice(self.sheet.rows(), at + 1, None):
            if first := row and (row[0].strip() or next(filter(None, map(str.strip, row)), "")):
                numbers.append(number)
                firsts.append(first)
                cells += pick(row if len(row) == width else self._fitted(number, row))
        if not numbers:
            raise InputError(f"{self.source} has no rows under its header. Add the data below it.")
        self.rows = np.array(numbers)  # the filled ones
        self.firsts = firsts  # each row's first filled cell
        stripped = map(str.strip, cells) if self.sheet.sep else cells  # a workbook's already are
        self.columns = np.fromiter(stripped, object, len(cells)).reshape(len(numbers), -1).T
        self.label_codes, self.spellings = pd.factorize(self.columns[0])
        self.seconds = self.columns[-1] if second else []  # if left of the scores, and not named

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.source}, row {row}: {problem}")

    def refuse(self, column: int, bad: Mask, problem: str) -> None:
        """Refuse a column's first bad cell, if any. `problem` goes on from the cell's text."""
        if bad.any():
            row, cell = self.rows[bad.argmax()], self.columns[column][bad.argmax()]
            where = f"cell {self._letter(self.positions[column])}{row}"
            shown = repr(cell[:60]) if cell else "the empty cell"
            raise self.error(row, f"in {where} (column {self.names[column]!r}), {shown} {problem}")

    def _letter(self, position: int) -> str:
        number = self.sheet.columns[position]
        return get_column_letter(number) if number <= 16_384 else f"[{number}]"  # past Excel's XFD

    def _position(self, name: str) -> int:
        alike = [i for i, cell in enumerate(keys(self.header)) if cell == key(name)]
        matches = [i for i in alike if self.header[i].strip() == name] or alike
        if len(matches) > 1:
            letters = " and ".join(map(self._letter, matches[:2]))
            raise self.error(self.header_row, f"columns {letters} are both {name!r}. Rename one.")
        return matches[0]

    def _trailing_cells_are_optional(self, sample: list[Row]) -> bool:
        """Excel leaves off empty last cells. But a cell left out earlier makes a short row too.

        That is the likelier cause if no last cell is empty, and it would pass unseen if it slid
        a number into a score's place.
        """
        full = [row for _, row in sample if len(row) == len(self.header) and any(row)]
        beside = [i + 1 for i in self.positions[1:] if i + 1 < len(self.header)]
        slides = any(is_number(row[i].strip()) for row in full[:10] for i in beside)
        return not (slides and all(row[-1].strip() for row in full))

    def _fitted(self, number: int, row: list[str]) -> list[str]:
        """A row of another length than the header, if its cells cannot have slid sideways."""
        width, sep, last = len(self.header), self.sheet.sep, max(self.positions)
        if len(row) > width:
            split = sep == "," and re.search(r"(^|,)-?\d+,\d+%?(,|$)", sep.join(row[: last + 2]))
            if not ("".join(row[width:]).strip() or (split and last < width - 1)):
                return row
            remedy = (
                f"Put quotes around values that contain {sep!r}, such as decimal commas. "
                "If the rows start with row names, give that column a header too."
            )
        elif self._may_be_short or len(row) <= last:
            return row + [""] * (last + 1 - len(row))
        else:
            remedy = f"Add a {sep!r} for each empty cell, so that the columns line up."
        shown = sep.join(row)[:80]
        raise self.error(number, f"{shown!r} has {len(row)} cells, the header {width}. {remedy}")


def _find_header(
    path: Path, sheets: list[Sheet], names: Sequence[str]
) -> tuple[Sheet, list[Row], int]:
    """The sheet with a row that holds all the names, its first rows, and which of them that is."""
    wanted = set(map(key, names))
    found = []
    best, closest = (0, 0, False), []
    for sheet in sheets:
        head = list(islice(sheet.rows(), HEADER_ROWS))
        for at, (_, row) in enumerate(head):
            cells = keys(row)
            shared = wanted.intersection(cells)
            if shared == wanted:
                found.append((sheet, head, at))
                break
            words = sum(bool(cell) and not is_number(cell) for cell in cells[:20])
            if (likeness := (len(shared), words, any(cells))) > best:
                best, closest = likeness, row
        if found and sheet.sep:
            break
    if len(found) > 1:
        titles = [sheet.title for sheet, _, _ in found]
        raise InputError(
            f"{path}: sheets {titles} all have the table. Pick one, as in sheet={titles[0]!r}."
        )
    if found:
        return found[0]
    if not closest:
        raise InputError(f"{path} is empty. Save or export the table again.")
    unknown = [name for name in names if key(name) not in keys(closest)]
    columns = [cell.strip()[:60] for cell in closest if cell.strip()]
    if len(columns) > 12:
        near = [name for typed in unknown for name in get_close_matches(typed, columns, 3)]
        columns = list(dict.fromkeys(near + columns))
    garbled = sheets[0].sep and not "".join([*unknown, *columns]).isascii()
    raise InputError(
        f"{path} has no column {' or '.join(map(repr, unknown))}. "
        f"Columns found: {listing(map(repr, columns), 12)}. Use these names. The table needs a "
        "header row, then one row for each case, with its label and its score."
        + ' If the names look garbled, say how the file was saved, as in encoding="cp1252".'
        * bool(garbled)
    )
