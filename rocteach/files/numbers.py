"""From text to numbers, whichever decimal mark they were written with."""

import re
from contextlib import suppress
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from rocteach.inputs import Floats

Texts = NDArray[np.object_]

_OTHER = {".": ",", ",": "."}  # beside each decimal mark, the mark that groups thousands
# Full-width characters, dashes and narrow spaces. Not NFKC, which would turn 10² into 102.
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ASCII |= str.maketrans("\u2212\u2013\u2019\xa0\u2009\u202f", "--'   ")
_NUMBER = {
    mark: re.compile(
        rf"""[+-]? (?=[{mark}]?\d)
        (?: \d* | [1-9]\d?\d? ([{other}\ ']) \d\d\d (?:\1\d\d\d)* )  # 1234 or 1,234
        (?: [{mark}]\d* )?  (?: [eE][+-]?\d{{1,4}} )?  (?: \ ?% )?""",
        re.VERBOSE,
    ).fullmatch
    for mark, other in _OTHER.items()
}


class Stored(str):
    """A number that was stored as a number, so that its point is a decimal point."""


def is_number(cell: str) -> bool:
    return bool(_marks(cell.strip().translate(_ASCII)))


def parse(cells: Texts, decimal: str | None = None, comma_file: bool = False) -> Floats:
    """Each cell's value, exactly as `float` rounds it; NaN if it has none, or could have two."""
    with suppress(ValueError):
        return _clean(cells, decimal, comma_file)
    texts = [cell if cell.isascii() else cell.translate(_ASCII) for cell in cells]
    marks = [_marks(text, decimal) for text in texts]
    shown = _shown(texts, marks, comma_file)
    return np.array([_value(text, mark, shown) for text, mark in zip(texts, marks, strict=True)])


def _clean(cells: Texts, decimal: str | None, comma_file: bool) -> Floats:
    """A column of plain numbers and gaps, in one call. Any other raises ValueError."""
    text = "".join(cells)
    mark = decimal or ("," if "," in text else ".")
    known = decimal or mark not in text or (comma_file and mark == ".")
    shows_it = (mark in cell and _marks(cell) == mark for cell in cells if type(cell) is str)
    if "_" in text or _OTHER[mark] in text or not (known or any(shows_it)):
        raise ValueError  # float would take 1_000, and would take 1.234 for a decimal
    points = cells if mark == "." else np.array([c.replace(",", ".") for c in cells], object)
    return np.where((points == "") | (points == "NA"), "nan", points).astype(float)


def _marks(text: str, decimal: str | None = None) -> str:
    """The decimal marks with which the text is a number: "." for 0.5 or 12, ".," for 1,234."""
    marks = "".join([mark for mark in decimal or ".," if _NUMBER[mark](text)])
    return marks if "." in text or "," in text else marks[:1]


def _shown(texts: list[str], marks: list[str], comma_file: bool) -> dict[str, set[str]]:
    """For "." and ",", the decimal marks of the cells that use it in only one possible way.

    0,5 shows that a comma is a decimal mark in this column; 2,345.5 shows that it is not.
    """
    shown = {
        sign: {
            mark
            for text, mark in zip(texts, marks, strict=True)
            if len(mark) == 1 and sign in text and not isinstance(text, Stored)
        }
        for sign in ".,"
    }
    if comma_file and not shown["."] and "," not in shown[","]:
        shown["."] = {"."}
    return shown


def _value(text: str, mark: str, shown: dict[str, set[str]]) -> float:
    if isinstance(text, Stored):
        mark = "."
    elif mark == ".,":
        mark = "".join(shown["," if "," in text else "."])
    if len(mark) != 1:
        return np.nan
    text = text.replace(_OTHER[mark], "").replace(" ", "").replace("'", "").replace(mark, ".")
    return float(Decimal(text[:-1]).scaleb(-2)) if text.endswith("%") else float(text)
