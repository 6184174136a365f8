import math

import numpy as np
import pytest

from rocteach.text import percent_text, rate_text


@pytest.mark.parametrize(
    ("rate", "text"),
    [
        (5 / 8, "0.63"),
        (np.float64(1 / 8), "0.13"),
        (29 / 200, "0.15"),
        (0.999, "0.999"),
        (1, "1.00"),
    ],
)
def test_a_rate_rounds_as_by_hand_but_never_to_certainty(rate, text):
    assert rate_text(rate) == text


@pytest.mark.parametrize(
    ("rate", "text"),
    [(2999 / 3000, "99.97%"), (1 / 3000, "0.033%"), (1.0, "100.0%"), (math.nan, "undefined")],
)
def test_percentages(rate, text):
    assert percent_text(rate) == text
