"""From text to numbers. For speed, the cells are judged by their few distinct shapes."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.inputs import Floats, Mask

Texts = NDArray[np.object_]

# Not NFKC, which would turn 10² into 102.
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ASCII |= str.maketrans("\u2212\u2013\u2019\xa0\u2009\u202f", "--'   ")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(?:\d*|[1-9]\d?\d?([{other} '])\d\d\d(?:\1\d\d\d)*)"
        rf"(?:[{mark}]\d*)?(?:[eE][+-]?\d{{1,4}})?(?: ?%)?",
        re.ASCII,
    ).fullmatch
    for mark, other in (".,", ",.")
}
# By default pandas 3.0 rounds long decimals; later versions do not, and drop this option.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith("3.0.") else {}


class Stored(str):
    """A number that a workbook stores as a number, so that its point is a decimal point."""


class Numbers(NamedTuple):
    values: Floats  # NaN where a cell is no number, or is in doubt
    doubtful: Mask  # such as 1,234, with nothing to settle it
    percent: Mask


def is_number(cell: str) -> bool:
    return any(matches(cell.translate(_ASCII)) for matches in _NUMBER.values())


def parse(cells: Texts, decimal: str | None = None, comma_file: bool = False) -> Numbers:
    """The value of each cell, exactly as `float` would round it."""
    stored = np.fromiter(map(type, cells), object, len(cells)) == Stored
    code_of: dict[str, int] = defaultdict(count().__next__)
    each = chain.from_iterable(map(_shapes, _batches(cells)))
    codes = np.fromiter(map(code_of.__getitem__, each), np.intp, len(cells))
    shapes = np.array(list(code_of), object)
    marks_of = _marks(shapes[pd.unique(codes[~stored])], decimal, comma_file)
    marks = np.array([marks_of.get(shape, "") for shape in shapes], "U1")[codes]
    marks[stored] = "."
    values = np.full(len(cells), np.nan)
    for mark, other in (".,", ",."):
        if (chosen := marks == mark).any():
            values[chosen] = _values("".join(_batches(cells[chosen])), mark, other)
    percent = np.array([shape.endswith("%") for shape in shapes], bool)[codes]
    return Numbers(values, marks == "?", percent)


def _values(text: str, mark: str, other: str) -> Floats:
    text = text.translate(str.maketrans(mark + "E\0", ".e\n", other + " '"))
    if "%" in text:  # move the exponent, because dividing by 100 would round twice
        text = re.sub(r"e([+-]?\d+)%", lambda found: f"e{int(found[1]) - 2}", text)
    lines = io.BytesIO(text.replace("%", "e-2").encode())
    return pd.read_csv(lines, header=None, dtype=float, **_EXACT)[0].to_numpy()


def _batches(cells: Texts) -> Iterator[str]:
    """The cells joined, in pieces small enough to stay in the processor's cache."""
    for start in range(0, len(cells), 2000):
        text = "\0".join(["", *cells[start : start + 2000].tolist()])
        yield text if text.isascii() else text.translate(_ASCII)


def _shapes(text: str) -> list[str]:
    """Each cell with 1 for every digit but a leading zero: 0.25 and 0.70 are both 0.11."""
    text = text.replace("\x7f", "?")  # to stand for those zeros
    for start in ("\0", "\0-", "\0+"):
        if start[-1] in text:
            text = text.replace(start + "0", start + "\x7f")
    return text.translate(str.maketrans("0123456789\x7f", "11111111110")).split("\0")[1:]


def _marks(shapes: Iterable[str], decimal: str | None, comma_file: bool) -> dict[str, str]:
    """Each shape's decimal mark: "" if it is no number, "?" if it could be either."""
    fits = {shape: [m for m in decimal or ".," if _NUMBER[m](shape)] for shape in shapes}
    # 0,5 shows that a comma is a decimal mark here; 2,345.5 shows that it is not.
    shown = {
        sign: {marks[0] for shape, marks in fits.items() if len(marks) == 1 and sign in shape}
        for sign in ".,"
    }
    if comma_file and not shown["."] and "," not in shown[","]:
        shown["."] = {"."}
    for shape, marks in fits.items():
        for sign in ".,":
            if len(marks) == 2 and sign in shape:
                fits[shape] = list(shown[sign]) if len(shown[sign]) == 1 else ["?"]
    return {shape: marks[0] if marks else "" for shape, marks in fits.items()}
