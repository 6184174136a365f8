"""Checks for lesson 06: rare positives."""

from typing import Any

import numpy as np

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Function, small_samples
from rocteach.metrics.curve import roc


def _best_f1(y_true: Any, y_score: Any) -> float:
    curve = roc(y_true, y_score)
    return curve.at(curve.best_threshold("f1")).f1


EXERCISES = {
    "1": Numbers(
        160 / (160 + 1000),
        {
            "This is the recall. Precision divides by everyone flagged.": 0.8,
            "This is the specificity. Precision divides by everyone flagged.": 0.95,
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
        lambda: small_samples((1e-9, 2e-9, 0.9)),
        {
            "Your grid steps over these small scores. A finer grid only moves the problem.": (
                lambda y, s: max(roc(y, s).at(t).f1 for t in (0, 0.5))
            ),
            "An even grid from the lowest score to the highest still steps over close scores.": (
                lambda y, s: max(roc(y, s).at(t).f1 for t in (min(s), np.ptp(s) / 2 + min(s)))
            ),
            "You used > where the rule is >=, so you never try flagging everyone.": (
                lambda y, s: max(roc(y, s).at(t).f1 for t in [np.inf, *np.unique(s)[1:]])
            ),
            "You return the threshold. Return the F1 that it reaches.": lambda y, s: roc(
                y, s
            ).best_threshold("f1"),
        },
    ),
    "4": Choice(
        "b",
        {
            "TPR and FPR are each measured within one class, so the mix does not move them.": "a",
            "Precision mixes the classes: with fewer ill people, more alarms are false.": "c",
            "More negatives of the same kind leave AUC alone. Only easier ones raise it.": "d",
        },
    ),
}
