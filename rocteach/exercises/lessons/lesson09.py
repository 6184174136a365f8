"""Checks for lesson 09: uncertainty."""

from collections.abc import Iterator

import numpy as np

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Case, Function
from rocteach.exercises.verdict import Either


def _resamples() -> Iterator[Case]:
    # So many values that every way of taking a percentile agrees to three decimals.
    even = np.linspace(0, 1, 2001)
    for aucs in (0.5 + 0.4 * even, np.random.default_rng(0).permutation(1 - 0.45 * even**2)):
        for level in (0.95, 0.8, 0.5):
            yield {"aucs": aucs.tolist(), "level": level}


EXERCISES = {
    "1": Numbers(
        [0.8 - 1.96 * 0.05, 0.8 + 1.96 * 0.05],
        {
            "This is one standard error each way, which holds the truth about 68% of the time.": [
                0.75,
                0.85,
            ],
            "You multiplied by 0.95. A 95% interval goes 1.96 standard errors each way.": [
                0.8 - 0.95 * 0.05,
                0.8 + 0.95 * 0.05,
            ],
            "This is a 90% interval.": [0.8 - 1.645 * 0.05, 0.8 + 1.645 * 0.05],
            "Give the low end first.": [0.898, 0.702],
        },
    ),
    "2": Function(
        lambda aucs, level: np.quantile(aucs, [(1 - level) / 2, (1 + level) / 2]),
        _resamples,
        {
            "You cut the whole remainder from each end. Split it between the two ends.": (
                lambda aucs, level: np.quantile(aucs, [1 - level, level])
            ),
            "np.percentile wants percentages; np.quantile wants fractions.": (
                lambda aucs, level: np.percentile(aucs, [(1 - level) / 2, (1 + level) / 2])
            ),
            "You always give the 95% interval. Use the level that was passed in.": (
                lambda aucs, level: np.quantile(aucs, [0.025, 0.975])
            ),
        },
    ),
    "3": Numbers(
        50 * 4**2,
        {
            "Width shrinks with the square root of the size: this only halves it.": 200,
            "That is the right factor. Multiply the 50 cases by it.": 16,
            "That is the total. Give the number for each class.": 1600,
            "That is not enough: halving the width takes four times the cases.": Either([100, 400]),
        },
    ),
    "4": Choice(
        "c",
        {
            "Two intervals can overlap while the paired difference is clear.": "a",
            "Each AUC is an estimate, so the gap may be luck.": "b",
        },
    ),
}
