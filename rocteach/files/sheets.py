"""From a file to rows of text, numbered as a spreadsheet shows them."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from bs4 import UnicodeDammit
from chardet.registry import REGISTRY
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rocteach.errors import InputError
from rocteach.files.numbers import Stored

MAX_BYTES = 100_000_000
MAX_LINE = 2_000_000
RESAVE = "Save it from a spreadsheet as .xlsx or CSV UTF-8, without a password."
# Left to choose among all encodings, the library takes "Temp °C" for Thai.
_UNLIKELY = [
    alias
    for name, info in REGISTRY.items()
    if not name.startswith(("utf", "gb18030", "cp1252"))
    for alias in (name, name.replace("cp", "ibm"), *info.aliases)
]
_AGGREGATE = re.compile(
    r"(?:SUM|SUBTOTAL|AVERAGE|MEDIAN|STDEV)[^:!]*?\b([A-Z]+)\$?\d+:\$?\1\$?\d"
).match
Row = tuple[int, list[str]]


@dataclass
class Sheet:
    """A sheet of a workbook, or a text file as one separator would split it."""

    rows: Callable[[], Iterator[Row]]
    sep: str = ""
    lines: int = 0  # of a file with quotes: more than its rows, if a cell holds a line end
    title: str | None = None
    columns: Sequence[int] = range(1, MAX_BYTES)  # the column number of each cell in a row
    merged: Sequence[Any] = ()  # ranges of merged cells
    totals: Sequence[tuple[int, int]] = ()  # row and column of formulas such as =SUM(C2:C9) in C


def read_sheets(path: Path, title: str | None, encoding: str | None) -> list[Sheet]:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the path of a CSV or xlsx file in it.")
    try:
        _check_size(path, path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot open {path.absolute()}: {error.strerror}. "
            "Check the folder, the name and its ending (such as .xlsx), and close the file in "
            "other programs."
        ) from None
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old .xls workbook or is password-protected. {RESAVE}")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(path, data, title)
    if title is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheets. Leave out sheet=.")
    text = _decode(path, data, encoding).replace("\0", "").removeprefix("\ufeff")
    if len(re.findall("[\x01-\x08\x0e-\x19]", text[:1000])) > 10:
        raise InputError(f"{path} is not text. {RESAVE}")
    separators = [sep for sep in ",;\t|" if sep == "," or sep in text]
    if hint := re.match(r'"?sep=([ !#-~\t])"?[,;\t]*(\r\n?|\n)', text):  # Excel gives it no row
        separators, text = [hint[1]], text[hint.end() :]
    data = text.encode()
    lines = len(data.rstrip().splitlines()) if '"' in text else 0
    return [Sheet(partial(_split, data, sep), sep, lines) for sep in separators]


def frame_sheet(frame: pd.DataFrame) -> Sheet:
    """A DataFrame's rows, numbered from 0 as `.iloc` numbers them."""

    def text(value: Any) -> str:
        return Stored(value) if isinstance(value, float) else str(value)

    cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    rows = [(n, list(map(text, row))) for n, row in enumerate([list(frame), *cells], -1)]
    return Sheet(rows.__iter__)


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{path} holds {size / 1e6:,.0f} MB of data; the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save only the label and score columns as CSV, or load it with pandas."
        )


def _decode(path: Path, data: bytes, encoding: str | None) -> str:
    blocks = (data[end - MAX_LINE : end] for end in range(MAX_LINE, len(data), MAX_LINE))
    if any(b"\n" not in block and b"\r" not in block for block in blocks):
        raise InputError(
            f"{path} has a line over the limit of {MAX_LINE / 1e6:g} MB. Give each case one line."
        )
    if data and encoding is None:
        read = UnicodeDammit(data, user_encodings=["utf-8", "gb2312"], exclude_encodings=_UNLIKELY)
        return read.unicode_markup or ""
    try:
        return data.decode(encoding or "utf-8")
    except (LookupError, TypeError, UnicodeError) as error:
        raise InputError(
            f"{path} cannot be read with encoding={encoding!r}: {error}. "
            "Leave out encoding=, or name the one it was saved in."
        ) from None


def _split(data: bytes, sep: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    return enumerate(csv.reader(lines, delimiter=sep, skipinitialspace=True), 1)


def _workbook(path: Path, data: bytes, title: str | None) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(path, sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles and other unread parts
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            if title not in (None, *book.sheetnames):
                raise InputError(f"{path} has no sheet {title!r}. Use one of {book.sheetnames}.")
            chosen = [sheet for sheet in book.worksheets if title in (None, sheet.title)]
            return [_Parser(sheet).read(path) for sheet in chosen]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise InputError(f"{path} is damaged or is not an xlsx workbook. {RESAVE}") from error


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's own parser. Its public readers would fill in every empty cell of a sheet."""

    def __init__(self, sheet: Any) -> None:
        book, self.sheet = sheet.parent, sheet
        dates = book.epoch, book._date_formats, book._timedelta_formats
        super().__init__(sheet._get_source(), sheet._shared_strings, True, *dates)
        self.cells: dict[int, dict[int, str]] = {}
        self.totals: list[tuple[int, int]] = []
        self.formulas: dict[tuple[int, int], str] = {}

    def parse_cell(self, element: Any) -> None:
        cell = ReadOnlyCell(self.sheet, **super().parse_cell(element))
        text = "" if cell.value is None else str(cell.value).strip()
        if text and cell.data_type == "n":
            percent = "%" in re.sub(r'"[^"]*"|[\\_*].', "", cell.number_format)
            text = Stored(f"{Decimal(text).scaleb(2):f}%" if percent else text)
        formula = element.find(FORMULA_TAG)
        if formula is not None and cell.data_type != "str":  # "str": its result is empty text
            self.formulas[cell.row, cell.column] = written = f"={formula.text or '(formula)'}"
            text = text or written
            if (over := _AGGREGATE(written[1:])) and over[1] == cell.column_letter:
                self.totals.append((cell.row, cell.column))
        if text:
            self.cells.setdefault(cell.row, {})[cell.column] = text

    def read(self, path: Path) -> Sheet:
        for _ in self.parse():
            pass
        # Programs that cannot calculate save no result, or 0 for every formula.
        results = [self.cells[row][column].rstrip("%") for row, column in self.formulas]
        if len(results) > 1 and set(results) == {"0"}:
            for (row, column), written in self.formulas.items():
                self.cells[row][column] = written
        columns = sorted(set().union(*self.cells.values()))
        _check_size(path, len(self.cells) * len(columns) * 4)  # scattered cells make a vast grid
        rows = [(n, [row.get(c, "") for c in columns]) for n, row in sorted(self.cells.items())]
        merged = self.merged_cells.mergeCell if self.merged_cells else ()
        return Sheet(rows.__iter__, "", 0, self.sheet.title, columns, merged, self.totals)
