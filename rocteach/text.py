"""How numbers are written, wherever they are shown."""

import math
from typing import Any

import numpy as np


def rate_text(rate: float, digits: int = 2) -> str:
    """A rate, with more digits where rounding would turn "nearly" into 0 or 1."""
    if math.isnan(rate):
        return "undefined"
    if 0 < rate < 1:
        digits = max(
            digits,
            1 - math.floor(math.log10(rate)) if rate < 0.01 else 0,
            math.ceil(-math.log10(2 * (1 - rate)) + 1e-9),
        )
    return f"{rate:.{digits}f}"


def score_text(score: float | np.floating[Any]) -> str:
    """The fewest digits that give this score back in its own precision."""
    if score == 0 or 1e-5 <= abs(float(score)) < 1e15:
        return np.format_float_positional(score, trim="-")
    return np.format_float_scientific(score, trim="-")
