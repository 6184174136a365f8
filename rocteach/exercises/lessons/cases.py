"""Inputs that the checks of several lessons try a function on, from the smallest up."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from rocteach.exercises.functions import Case

CURVES: list[Case] = [
    {"fpr": [0.0, 1.0], "tpr": [0.0, 1.0]},  # all tied
    {"fpr": [0.0, 0.0, 1.0], "tpr": [0.0, 1.0, 1.0]},  # PN
    {"fpr": [0.0, 1.0, 1.0], "tpr": [0.0, 0.0, 1.0]},  # NP
    {"fpr": [0.0, 0.0, 0.5, 0.5, 1.0], "tpr": [0.0, 0.5, 0.5, 1.0, 1.0]},  # PNPN
    {"fpr": [0.0, 0.5, 0.5, 1.0, 1.0], "tpr": [0.0, 0.0, 0.5, 0.5, 1.0]},  # NPNP
    # Two that cross the diagonal, with the larger gap below it and then above it.
    {"fpr": [0.0, 0.0, 0.2, 0.8, 1.0], "tpr": [0.0, 0.25, 0.25, 0.25, 1.0]},
    {"fpr": [0.0, 0.25, 0.25, 0.25, 0.5, 1.0], "tpr": [0.0, 0.0, 0.4, 0.8, 1.0, 1.0]},
]


def small_samples(scores: tuple[float, ...] = (0.2, 0.5, 0.8)) -> Iterator[Case]:
    """Every sample of two or three cases with both classes, ties included; then larger ones.

    The last one's scores are not probabilities.
    """
    for size in (2, 3):
        for y_score, y_true in product(product(scores, repeat=size), product([1, 0], repeat=size)):
            if 0 < sum(y_true) < size:
                yield {"y_true": list(y_true), "y_score": list(y_score)}
    rng = np.random.default_rng(0)
    for size in range(4, 12):
        labels = [0, 1, *rng.integers(2, size=size - 2).tolist()]
        yield {"y_true": labels, "y_score": rng.choice(scores, size).tolist()}
    yield {"y_true": [1, 0, 0, 1, 1, 0], "y_score": [2.5, -1.0, 0.0, 7.0, 0.25, -3.0]}
