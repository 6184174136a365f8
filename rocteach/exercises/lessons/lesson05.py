"""Checks for lesson 05: three or more classes."""

from collections.abc import Iterator

import numpy as np

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Case, Function
from rocteach.exercises.verdict import Either
from rocteach.metrics.curve import roc


def _samples() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    for size in range(3, 11):
        proba = (rng.multinomial(7, [1 / 3] * 3, size) + 1) / 10
        for k in range(3):
            yield {"y_true": [i % 3 for i in range(size)], "proba": proba.tolist(), "k": k}


EXERCISES = {
    "1": Numbers(
        [(0.9 + 0.8 + 0.6) / 3, 0.7 * 0.9 + 0.2 * 0.8 + 0.1 * 0.6],
        {
            "The two are exchanged. Macro is the one that ignores class sizes.": [0.85, 2.3 / 3],
            "The weights already sum to 1, so do not divide by 3 as well.": [2.3 / 3, 0.85 / 3],
            "Weight by each class's share of the cases, not by its count.": [2.3 / 3, 85],
        },
    ),
    "2": Numbers(
        6 * 5 / 2,
        {
            "That is one-vs-rest: one curve for each class.": 6,
            "You counted each pair twice: A with B, and B with A.": 30,
            "You paired each class with itself too.": Either([21, 36]),
        },
    ),
    "3": Function(
        lambda y, proba, k: roc(y == k, proba[:, k]).auc,
        _samples,
        {
            "You always take column 1. Class k has column k.": (
                lambda y, proba, k: roc(y == k, proba[:, 1]).auc
            ),
            "proba[k] is a row: one case's probabilities. Class k's column is proba[:, k].": (
                lambda y, proba, k: roc(y == k, proba[k]).auc
            ),
            "This is the mean over all classes. Ask only whether each case is of class k.": (
                lambda y, proba, k: np.mean([roc(y == i, proba[:, i]).auc for i in range(3)])
            ),
            "This is 1 - AUC: class k is the positive class, not the rest.": (
                lambda y, proba, k: roc(y != k, proba[:, k]).auc
            ),
            "You used the predicted class. AUC needs the probabilities themselves.": (
                lambda y, proba, k: roc(y == k, proba.argmax(axis=1) == k).auc
            ),
        },
    ),
    "4": Choice(
        "c",
        {
            "Micro pools all cases, so knowing which class is common already scores well.": "a",
            "Weighting by size gives the rare faults almost no say.": "b",
        },
    ),
}
