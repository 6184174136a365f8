"""From a CSV, TSV or xlsx file to a Table."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from charset_normalizer import from_bytes

from rocteach.files.table import HEADER_ROWS, Rows, Table, find_header, looks_numeric, text
from rocteach.inputs import InputError

MAX_BYTES = 500_000_000
RESAVE = "Save it from a spreadsheet as .xlsx or CSV UTF-8, without a password."
_NO_MARK = "\x7f"  # as the decimal mark, lets pandas convert whole numbers only
# By default pandas 3.0 rounds long decimals, and fails on a whole chunk of empty labels.
_PANDAS_3_0 = {"float_precision": "round_trip", "low_memory": False}


def read_table(path: Path, names: Sequence[str], sheet: str | None, decimal: str | None) -> Table:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the path of a CSV or xlsx file in it.")
    try:
        _check_size(path, path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot open {path.absolute()}: {error.strerror}. "
            "Check the name and folder, and close the file in other programs."
        ) from None
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old .xls workbook or is password-protected. {RESAVE}")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(path, data, names, sheet)
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheets. Leave out sheet=.")
    # The default threshold takes a column of repeated Chinese labels for noise.
    encodings = ["utf_8", "utf_16", "gb18030", "cp1252"]
    decoded = from_bytes(data, cp_isolation=encodings, threshold=0.5).best()
    if decoded is None:
        raise InputError(f"{path} is not text in a known encoding. {RESAVE}")
    as_saved = decoded.encoding == "utf_8" and b"\0" not in data  # pandas cuts a cell at a NUL
    clean = (
        data.removeprefix(codecs.BOM_UTF8) if as_saved else str(decoded).replace("\0", "").encode()
    )
    if b"\r" in clean and re.search(rb"\r(?!\n)", clean):  # old Mac line ends
        clean, as_saved = clean.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), False
    try:
        return _read_csv(path, clean, names, decimal, as_saved)
    except (csv.Error, pd.errors.ParserError) as error:
        raise InputError(
            f'{path} cannot be split into cells: {error}. Look for a stray ".'
        ) from None


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{path} holds {size / 1e6:,.0f} MB of data; the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save only the label and score columns as CSV, or load it with pandas."
        )


def _read_csv(
    path: Path, data: bytes, names: Sequence[str], decimal: str | None, as_saved: bool
) -> Table:
    separators = [sep for sep in ",;\t|" if ord(sep) in data] or [","]
    if hint := re.match(rb'"?sep=([ -~\t])"?[,;\t]*\r?\n', data):  # Excel gives it no row number
        separators, data = [hint[1].decode()], data[hint.end() :]
    heads: dict[str, Rows] = {
        sep: list(islice(_records(data, sep), HEADER_ROWS)) for sep in separators
    }
    sep, (top, columns) = next(iter(find_header(str(path), heads, names).items()))
    reader = _records(data, sep)
    list(islice(reader, len(top) - 1))  # a title may take more lines than rows
    body = data.split(b"\n", reader.line_num)[-1]
    regular = _is_regular(body, sep, len(top[-1]))
    if not regular:
        _check_rows(path, body.replace(b"\r\n", b"\n"), sep, top, columns)
    # pandas uses several threads, but only on a whole file that it opens itself.
    whole = as_saved and regular and not hint and len(top) == 1

    sample = [row for row in heads[sep][len(top) :] if len(row) > max(columns)]
    mark, settled = _decimal_mark(sample, columns[1:], sep, decimal)
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        cells = pd.read_csv(
            path if whole else io.BytesIO(body),
            compression=None,
            sep=sep,
            decimal=mark,
            header=0,
            names=range(len(top[-1])),
            usecols=None if whole else range(len(top[-1])),
            index_col=False,
            dtype={i: "object" for i in columns if i not in settled} | {columns[0]: "category"},
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            skipinitialspace=b" " in body and f"{sep} ".encode() in body,  # slow, so if needed
            **(_PANDAS_3_0 if pd.__version__.startswith("3.0.") else {}),
        )
    cells.index += len(top) + 1
    return Table(str(path), top, columns, cells, decimal_point=sep == ",")


def _decimal_mark(
    sample: Rows, columns: list[int], sep: str, decimal: str | None
) -> tuple[str, list[int]]:
    """A decimal mark for pandas, and the columns it may convert. The rest are kept as text."""
    for mark in decimal or f".,{_NO_MARK}":
        if decimal or mark == _NO_MARK or (sep, mark) == (",", "."):
            pattern = rf"-?\d+([{mark}]\d+)?([eE][+-]?\d+)?"
        else:  # it takes a number whose mark cannot be a thousands separator
            pattern = rf"-?(?![1-9]\d?\d?\D\d\d\d$)\d+[{mark}]\d+([eE][+-]?\d+)?"
        if settled := [i for i in columns if any(re.fullmatch(pattern, row[i]) for row in sample)]:
            break
    return mark, settled


def _records(data: bytes, sep: str) -> Any:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n")
    return csv.reader(lines, delimiter=sep, skipinitialspace=True)


def _is_regular(body: bytes, sep: str, width: int) -> bool:
    """Whether every line has the header's separators: true of most files, and quick to see."""
    outline = body.translate(None, bytes(set(range(256)) - set(f'{sep}"\n'.encode())))
    if b'"' in outline:
        outline = re.sub(rb'"[^"\n]*"', b"", b"\n".join(set(outline.split(b"\n"))))
    full_lines = (outline + b"\n").count(f"{sep * (width - 1)}\n".encode())
    return b'"' not in outline and full_lines * (width - 1) == outline.count(ord(sep))


def _check_rows(path: Path, body: bytes, sep: str, top: Rows, columns: list[int]) -> None:
    """Refuse rows whose cells may have slid sideways: pandas pads and trims them silently."""
    width, quoted = len(top[-1]), b'"' in body
    named = max(i for i, name in enumerate(top[-1], 1) if text(name))
    last = max(columns)
    for number, row in enumerate(_records(body, sep), len(top)):
        if quoted and any(_holds_rows(cell, sep, width) for cell in row if "\n" in cell):
            raise InputError(
                f'{path}, row {number}: a quote mark (") joins this row to the next. Remove it.'
            )
        # A spare comma at the end is harmless, unless it can come from 0,5 pushing a blank out.
        long = len(row) > width and (
            any(map(text, row[width:]))
            or (sep == "," and last < width - 1 and _split_number(row[: last + 2]))
        )
        short = last < len(row) < named and all(text(row[column]) for column in columns)
        if long or short:
            remedy = (
                f"Put quotes around values that contain {sep!r}, such as decimal commas. "
                "If the rows start with row names, give that column a header too."
                if long
                else f"Add a {sep!r} for each empty cell, so that the columns line up."
            )
            raise InputError(
                f"{path}, row {number}: {sep.join(row)[:80]!r} has {len(row)} cells "
                f"but the header has {width}. {remedy}"
            )


def _split_number(row: list[str]) -> bool:
    return re.search(r"(^|,)-?\d+,\d+%?(,|$)", ",".join(row)) is not None


def _holds_rows(cell: str, sep: str, width: int) -> bool:
    """Whether a cell of several lines has the shape of whole rows, numbers included."""
    parts = cell.replace("\n", sep).split(sep)
    has_number = any(map(looks_numeric, parts))
    return has_number and cell.count(sep) == (width - 1) * cell.count("\n")


def _read_workbook(path: Path, data: bytes, names: Sequence[str], sheet: str | None) -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(path, sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles and other unread parts
            sheets = dict(_sheets(data))
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged workbook
        raise InputError(f"{path} is damaged or is not an xlsx workbook. {RESAVE}") from error
    if sheet is not None:
        if sheet not in sheets:
            raise InputError(f"{path} has no sheet {sheet!r}. Use one of {list(sheets)}.")
        sheets = {sheet: sheets[sheet]}
    found = find_header(str(path), sheets, names)
    if len(found) > 1:
        raise InputError(f"{path}: sheets {list(found)} all have the table. Pick one with sheet=.")
    [(title, (top, columns))] = found.items()
    # One extra column stands for all that is right of the header, however far away.
    width = len(top[-1])
    rows = [
        [*row[:width], *[None] * (width - len(row)), next(filter(text, row[width:]), None)]
        for row in sheets[title][len(top) - 1 :]
    ]
    cells = pd.DataFrame(rows, index=range(len(top), len(top) + len(rows)), dtype=object)
    return Table(f"{path}, sheet {title!r}", [*top[:-1], rows[0]], columns, cells.iloc[1:])


def _sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    """Each sheet's rows. A formula gives its saved result or, lacking one, its own text."""
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True)) as book:
        results = None
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs declare too few rows
            rows, formulas = [], {}
            for i, row in enumerate(sheet.rows):
                rows.append([_value(cell) for cell in row])
                while rows[-1] and rows[-1][-1] is None:
                    rows[-1].pop()
                if where := [j for j, cell in enumerate(row) if cell.data_type == "f"]:
                    formulas[i] = where
            if formulas:
                results = results or openpyxl.load_workbook(
                    io.BytesIO(data), read_only=True, data_only=True
                )
                results[sheet.title].reset_dimensions()
                saved = {
                    (i, j): _value(row[j])
                    for i, row in enumerate(results[sheet.title].rows)
                    for j in formulas.get(i, ())
                }
                # Programs that cannot calculate save no result, or 0 for every formula.
                if len(saved) == 1 or set(saved.values()) != {0}:
                    for (i, j), value in saved.items():
                        rows[i][j] = rows[i][j] if value is None else value
            yield sheet.title, rows


def _value(cell: Any) -> float | str | None:
    if cell.value is None:
        return "" if cell.data_type == "str" else None  # "str": a formula whose result is ""
    if cell.data_type == "f":
        return cell.value if isinstance(cell.value, str) else "=(array formula)"
    value: float | str = cell.value if cell.data_type == "n" else str(cell.value)
    return value
