"""Which row is the header, and which of its columns the user has named."""

import re
import unicodedata
from difflib import get_close_matches
from itertools import islice

from rocteach.errors import InputError
from rocteach.files.numbers import is_number
from rocteach.files.sheets import Row, Sheet
from rocteach.language import _
from rocteach.text import listing

HEADER_ROWS = 1000  # how far down the header is looked for


def key(cell: str) -> str:
    """What is left of a name once letter case, spaces and character width are ignored."""
    return re.sub(r"[\s\u200b\ufeff]", "", unicodedata.normalize("NFKC", cell)).casefold()


def find_header(sheets: list[Sheet], names: list[str]) -> tuple[Sheet, list[Row]]:
    """The sheet with a row that holds all the names, and its rows down to that one."""
    found = [(sheet, head) for sheet in sheets if (head := _down_to_header(sheet, names))]
    if not found:
        raise _no_header(sheets, names)
    if len(titles := [sheet.title for sheet, head in found if sheet.title]) > 1:
        raise InputError(
            _(
                "{file}: the sheets {titles} all have the table. Pick one, as in {option}.",
                file=sheets[0].file,
                titles=titles,
                option=f"sheet={titles[0]!r}",
            )
        )
    return found[0]


def _down_to_header(sheet: Sheet, names: list[str]) -> list[Row]:
    for count, (_number, row) in enumerate(islice(sheet.rows(), HEADER_ROWS), 1):
        if set(map(key, names)).issubset(map(key, row)):
            return list(islice(sheet.rows(), count))
    return []


def _no_header(sheets: list[Sheet], names: list[str]) -> InputError:
    """Say which names are lacking from the row that looks most like a header."""
    rows = (row for sheet in sheets for number, row in islice(sheet.rows(), HEADER_ROWS))
    closest = max(rows, key=lambda row: _likeness(row, names), default=[])
    columns = [cell.strip()[:60] for cell in closest if cell.strip()]
    if not columns:
        return InputError(
            _("{file} is empty. Save or export the table again.", file=sheets[0].file)
        )
    unknown = [name for name in names if key(name) not in map(key, closest)]
    near = [name for typed in unknown for name in get_close_matches(typed, columns, 3)]
    return InputError(
        _(
            "{file} has no column {unknown}. Columns found: {columns}. Use these names. The table "
            "needs a header row, then one row for each case, with its label and its score. {more}",
            file=sheets[0].file,
            unknown=listing(map(repr, unknown)),
            columns=listing(map(repr, dict.fromkeys(near + columns)), 12),
            more=sheets[0].if_garbled,
        ).strip()
    )


def _likeness(row: list[str], names: list[str]) -> tuple[int, int, bool]:
    """How many of the names a row has, how many words it starts with, and whether it is filled."""
    words = [cell for cell in row[:20] if cell.strip() and not is_number(cell)]
    return len(set(map(key, names)) & set(map(key, row))), len(words), any(row)


def find_columns(sheet: Sheet, header: list[str], names: list[str]) -> dict[str, int]:
    """Each name's position. A column spelled exactly so wins over one that is only alike."""
    positions: dict[str, int] = {}
    for name in names:
        alike = [at for at, cell in enumerate(header) if key(cell) == key(name)]
        position, *others = [at for at in alike if header[at].strip() == name] or alike
        if others or position in positions.values():
            raise InputError(
                _(
                    "{source} has two columns called {name!r}. Rename one.",
                    source=sheet.source,
                    name=name,
                )
                if others
                else _("{names} names a column twice. Name each column once.", names=names)
            )
        positions[name] = position
    return positions
