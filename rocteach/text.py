"""How numbers and lists are written, wherever they are shown."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

import numpy as np

from rocteach.language import _


def joined(items: Iterable[object]) -> str:
    return _(", ").join(map(str, items))


def listing(items: Iterable[object], most: int = 6) -> str:
    """The first few items, and how many are left out."""
    every = list(items)
    if len(every) <= most:
        return joined(every)
    return _("{items} and {n:,} more", items=joined(every[:most]), n=len(every) - most)


def labelled(name: object, value: object) -> str:
    return _("{name}: {value}", name=name, value=value)


def rate_text(rate: float, digits: int = 2) -> str:
    """A rate, rounded as by hand, with more digits where "nearly" would turn into 0 or 1."""
    if math.isnan(rate):
        return _("undefined")
    if 0 < rate < 1:
        digits = max(
            digits,
            1 - math.floor(math.log10(rate)) if rate < 0.01 else 0,
            math.ceil(-math.log10(2 * (1 - rate)) + 1e-9),
        )
    with localcontext(rounding=ROUND_HALF_UP):  # a float's own format gives 0.62 for 5/8
        return f"{Decimal(str(rate)):.{digits}f}"


def percent_text(rate: float, digits: int = 3) -> str:
    """A rate as a percentage: 2,999 of 3,000 is 99.97%. With 2 digits, most are whole."""
    text = rate_text(rate, digits)
    return text if math.isnan(rate) else f"{Decimal(text):%}"


def score_text(score: float | np.floating[Any]) -> str:
    """The fewest digits that give this score back in its own precision."""
    if score == 0 or 1e-5 <= abs(float(score)) < 1e15:
        return np.format_float_positional(score, trim="-")
    return np.format_float_scientific(score, trim="-")
