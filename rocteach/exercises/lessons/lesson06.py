"""Checks for lesson 06: rare positives."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Case, Function, Run, agrees
from rocteach.exercises.lessons.cases import small_samples
from rocteach.metrics.curve import roc


def _best_f1(y_true: Any, y_score: Any) -> float:
    curve = roc(y_true, y_score)
    return curve.at(curve.best_threshold("f1")).f1


def _samples() -> Iterator[Case]:
    """Scores that a grid steps over: tiny ones, close ones, and more than it has quantiles."""
    yield from small_samples((1e-9, 2e-9, 0.9))
    yield {"y_true": [0, 0, 1, 1], "y_score": [0.1, 0.700001, 0.700002, 0.9]}
    yield {"y_true": [1] * 2 + [0] * 298, "y_score": (np.arange(300, 0, -1) / 400).tolist()}


def _a_worse_row(run: Run) -> bool:
    curve = roc(*run.case.values())
    return any(agrees(run.given, curve.at(t).f1) for t in [np.inf, *run.case["y_score"]])


EXERCISES = {
    "1": Numbers(
        160 / (160 + 1000),
        {
            "This is the recall. Precision divides by everyone flagged.": 0.8,
            "This is the specificity. Precision divides by everyone flagged.": 0.95,
            "This is the share of all payments that are fraud. Count only the flagged.": 2 / 202,
            "You used the rates as if the classes were equal. Turn them into counts.": 0.8 / 0.85,
            "You divided by the false alarms alone. The true alarms are flagged too.": 160 / 1000,
        },
    ),
    "2": Numbers(
        (1 / 1 + 2 / 3 + 3 / 6) / 3,
        {
            "This is the AUC. Average precision averages precisions.": 5 / 9,
            "You averaged over every row. Use only the rows that add a positive.": (
                (1 + 1 / 2 + 2 / 3 + 2 / 4 + 2 / 5 + 3 / 6) / 6
            ),
            "You divided by the number of cases. Divide by the positives.": (1 + 2 / 3 + 3 / 6) / 6,
            "Each precision counts all the positives so far, not just the newest.": (
                (1 + 1 / 3 + 1 / 6) / 3
            ),
            "This is the sum. Divide by the number of positives.": 1 + 2 / 3 + 3 / 6,
        },
    ),
    "3": Function(
        _best_f1,
        _samples,
        {
            "You used > where the rule is >=, so you never try flagging everyone.": (
                lambda y, s: max(roc(y, s).at(t).f1 for t in [np.inf, *np.unique(s)[1:]])
            ),
            "You return the threshold. Return the F1 that it reaches.": (
                lambda y, s: roc(y, s).best_threshold("f1")
            ),
        },
        {
            "Your thresholds step over the best one. Any grid can: even, logarithmic or of "
            "quantiles. The scores themselves cannot.": _a_worse_row
        },
    ),
    "4": Choice(
        "b",
        {
            "TPR and FPR are each measured within one class, so the mix does not move them.": "a",
            "Precision mixes the classes: with fewer ill, a larger share of alarms is false.": "c",
            "More negatives of the same kind leave AUC alone. Only easier ones raise it.": "d",
        },
    ),
}
