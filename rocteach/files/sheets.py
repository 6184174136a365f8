"""From a file to rows of text, numbered as a spreadsheet shows them."""

import codecs
import csv
import io
import os
import re
import warnings
import zipfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import chardet
import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rocteach.errors import InputError
from rocteach.files.numbers import Stored
from rocteach.language import _, get_language

MAX_BYTES = 100_000_000
# Among all encodings, chardet takes "Temp °C" for Thai; beside Windows-1252, some GBK for that.
_ENCODINGS = {
    "en": ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252"],
    "zh": ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"],
}
_AGGREGATE = re.compile(
    r"=(?:SUM|SUBTOTAL|AVERAGE|MEDIAN|STDEV)[^:!]*?\b([A-Z]+)\$?\d+:\$?\1\$?\d"
).match
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    """A sheet of a workbook, a text file as one separator splits it, or a DataFrame's header."""

    rows: Callable[[], Iterator[Row]]
    file: str  # its name, without the folder: a report shows it to others
    sep: str = ""
    if_garbled: str = ""  # what to try if a name is not found and the encoding may be the cause
    title: str | None = None
    columns: Sequence[int] = range(1, 16_385)  # a spreadsheet's number for each cell of a row
    totals: Sequence[tuple[int, int]] = ()  # row and column of formulas such as =SUM(C2:C9) in C

    @property
    def source(self) -> str:
        return (
            _("{file}, sheet {title!r}", file=self.file, title=self.title)
            if self.title
            else self.file
        )

    def error(self, row: int, problem: str) -> InputError:
        return InputError(
            _("{source}, row {row}: {problem}", source=self.source, row=row, problem=problem)
        )


def read_sheets(path: object, title: str | None, encoding: str | None) -> list[Sheet]:
    """Each sheet of a workbook, or a text file as each likely separator would split it."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            _("Give the name of a file, or a DataFrame, not {kind}.", kind=type(path).__name__)
        )
    path = Path(path).expanduser()
    file = path.name.encode(errors="replace").decode()  # a name need not be valid text
    try:
        _check_size(file, path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(
            _(
                "Cannot open {path}: {reason}. Check the folder, the name and its ending (such as "
                ".xlsx), and close the file in other programs.",
                path=str(path.absolute()).encode(errors="replace").decode(),
                reason=error.strerror,
            )
        ) from None
    if data.startswith(b"PK\x03\x04"):
        return _workbook(file, data, title)
    text = _decode(file, data, encoding).removeprefix("\ufeff")
    if title is not None:
        raise InputError(
            _("{file} is not a workbook, so it has no sheets. Leave out sheet=.", file=file)
        )
    separators = [sep for sep in ",;\t|" if sep == "," or sep in text]
    if hint := re.match(r'"?sep=([ !#-~\t])"?[,;\t]*(\r\n?|\n)', text):  # Excel gives it no row
        separators, text = [hint[1]], text[hint.end() :]
    if_garbled = (
        ""
        if data.isascii()
        else _(
            'If the text looks garbled, say how the file was saved: encoding="gb18030" for '
            'Chinese, or encoding="cp1252" for a Western language.'
        )
    )
    return [Sheet(partial(_split, text.encode(), sep), file, sep, if_garbled) for sep in separators]


def _check_size(file: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            _(
                "{file} holds {size:,.0f} MB of data; the limit is {limit:,.0f} MB. "
                "Save only the label and score columns as CSV, or load it with pandas.",
                file=file,
                size=size / 1e6,
                limit=MAX_BYTES / 1e6,
            )
        )


def _decode(file: str, data: bytes, encoding: str | None) -> str:
    """Strictly: if a bad byte were replaced, two labels could become one."""
    if encoding is None:
        encoding = (
            "utf-8"
            if data.startswith(codecs.BOM_UTF8)  # chardet would overrule it for one cut character
            else chardet.detect(
                data,
                max_bytes=MAX_BYTES,
                include_encodings=_ENCODINGS[get_language()],
                no_match_encoding="gb18030",
            )["encoding"]
        )
    if encoding is None:
        raise _unreadable(file)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            _(
                "{file}, line {line}: a character cannot be read as {encoding}. Retype it, or "
                "export the file again. If the file is sound, say how it was saved, as in "
                'encoding="gb18030" or encoding="cp1252".',
                file=file,
                line=len(re.split(r"\r\n?|\n", data[: error.start].decode(encoding, "ignore"))),
                encoding=encoding,
            )
        ) from None
    except (LookupError, TypeError, UnicodeError):
        raise InputError(
            _("Python knows no encoding {given!r}. Leave out encoding=.", given=encoding)
        ) from None


def _unreadable(file: str) -> InputError:
    return InputError(
        _(
            "{file} is not text or a sound xlsx workbook. It may be an old .xls, damaged or "
            "password-protected. Save it from a spreadsheet as .xlsx or CSV UTF-8, without a "
            'password. If it is plain text after all, pass encoding="utf-8".',
            file=file,
        )
    )


def _split(utf8: bytes, sep: str) -> Iterator[Row]:
    lines = io.TextIOWrapper(io.BytesIO(utf8), "utf-8")
    return enumerate(csv.reader(lines, delimiter=sep, skipinitialspace=True), 1)


def _workbook(file: str, data: bytes, title: str | None) -> list[Sheet]:
    try:
        # The warnings are about styles and other parts that are not read.
        with zipfile.ZipFile(io.BytesIO(data)) as parts, warnings.catch_warnings(action="ignore"):
            _check_size(file, sum(part.file_size for part in parts.infolist()))
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            if not (chosen := [sheet for sheet in book.worksheets if title in (None, sheet.title)]):
                raise InputError(
                    _(
                        "{file} has no sheet {title!r}. Use one of {titles}.",
                        file=file,
                        title=title,
                        titles=book.sheetnames,
                    )
                )
            return [_Parser(sheet).read(file) for sheet in chosen]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise _unreadable(file) from error


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's own parser. Its public readers would fill in every empty cell of a sheet."""

    def __init__(self, sheet: Any) -> None:
        book, self.sheet = sheet.parent, sheet
        dates = book.epoch, book._date_formats, book._timedelta_formats
        super().__init__(sheet._get_source(), sheet._shared_strings, True, *dates)
        self.cells: dict[int, dict[int, str]] = {}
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
        if text:
            self.cells.setdefault(cell.row, {})[cell.column] = text

    def read(self, file: str) -> Sheet:
        deque(self.parse(), maxlen=0)  # calls parse_cell for each cell
        # Programs that cannot calculate save no result, or 0 for every formula.
        results = [self.cells[row][column].rstrip("%") for row, column in self.formulas]
        if len(results) > 1 and set(results) == {"0"}:
            for (row, column), written in self.formulas.items():
                self.cells[row][column] = written
        columns = sorted(set().union(*self.cells.values()))
        _check_size(file, len(self.cells) * len(columns) * 4)  # scattered cells make a vast grid
        rows = [(n, [row.get(c, "") for c in columns]) for n, row in sorted(self.cells.items())]
        return Sheet(
            rows.__iter__,
            file,
            title=self.sheet.title,
            columns=columns,
            totals=[
                (row, column)
                for (row, column), written in self.formulas.items()
                if (over := _AGGREGATE(written)) and over[1] == get_column_letter(column)
            ],
        )
