"""Checks for lesson 03: the ROC curve."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rocteach.exercises.answers import Choice, Numbers, Ranking
from rocteach.exercises.functions import Case, Function, Run, small_samples
from rocteach.exercises.verdict import Either
from rocteach.metrics.curve import Curve, roc

SWAPPED = "The axes are swapped. A point is (FPR, TPR): across first, then up."


def _samples() -> Iterator[Case]:
    yield from small_samples()
    yield {"y_true": [1, 0, 0, 1, 1], "y_score": [2.5, -1.0, 0.0, 7.0, 0.25]}


def _starts_elsewhere(run: Run) -> bool:
    if run.given is None or max(run.case["y_score"]) <= 1:
        return False
    return bool(run.given.ravel()[:2].any())


def _points(y_true: Any, y_score: Any) -> Any:
    curve = roc(y_true, y_score)
    return np.column_stack([curve.fpr, curve.tpr])


def _one_step_a_case(y_true: Any, y_score: Any) -> Any:
    ranked = y_true[np.argsort(-y_score)]
    return np.column_stack([np.cumsum(1 - ranked), np.cumsum(ranked)]) / np.bincount(y_true)


def _thinned(y_true: Any, y_score: Any) -> Any:
    from sklearn.metrics import roc_curve

    return np.column_stack(roc_curve(y_true, y_score)[:2])


def _visits(curve: Curve, fpr: float, tpr: float) -> bool:
    return bool(((curve.fpr == fpr) & (curve.tpr == tpr)).any())


def _path(curve: Curve) -> dict[str, str]:
    points = (f"({x:g}, {y:g})" for x, y in zip(curve.fpr, curve.tpr, strict=True))
    return {"points": ", ".join(points)}


EXERCISES = {
    "1": Numbers(
        [6 / 30, 7 / 10],
        {
            SWAPPED: [7 / 10, 6 / 30],
            "Your first number is specificity. The axis shows 1 - specificity.": [24 / 30, 7 / 10],
            "These are counts. Divide each by the size of its class.": [6, 7],
            "Wrong denominator: a rate divides by the size of a class, not by the flagged.": Either(
                [[6 / 13, 7 / 10], [6 / 30, 7 / 13], [6 / 13, 7 / 13]]
            ),
            "You divided by everyone. Each rate looks at one class.": [6 / 40, 7 / 40],
            "Wrong denominator: the false positives are negatives too.": Either(
                [[6 / 24, 7 / 10], [6 / 24, 7 / 3]]
            ),
        },
    ),
    "2": Function(
        _points,
        _samples,
        {
            "The origin is missing: start with a threshold above every score.": (
                lambda y, s: _points(y, s)[1:]
            ),
            "Two things are missing: the start at (0, 0), and one shared point for tied scores.": (
                _one_step_a_case
            ),
            SWAPPED: lambda y, s: _points(y, s)[:, ::-1],
            "You used > where the rule is >=, so the curve never reaches (1, 1).": Either(
                [
                    lambda y, s: _points(y, s)[:-1],
                    lambda y, s: np.vstack([(0, 0), _points(y, s)[:-1]]),
                ]
            ),
            "The thresholds are in ascending order. Go from the highest down.": Either(
                [
                    lambda y, s: _points(y, s)[::-1],
                    lambda y, s: np.vstack([(0, 0), _points(y, s)[:0:-1]]),
                ]
            ),
            "These are counts. Divide each by the size of its class.": (
                lambda y, s: _points(y, s) * np.bincount(y)
            ),
            "You divide by 3 and 2, which fit only the five samples. Count each class.": (
                lambda y, s: _points(y, s) * np.bincount(y) / [2, 3]
            ),
            "You return after the first point. Is the return inside the loop?": Either(
                [lambda y, s: _points(y, s)[0], lambda y, s: _points(y, s)[1]]
            ),
            "Rows are missing. roc_curve keeps them all only with drop_intermediate=False.": (
                _thinned
            ),
            "You return two lists. Return one list of (FPR, TPR) pairs.": (
                lambda y, s: _points(y, s).T
            ),
        },
        {
            "Tied scores get several points. They cross the threshold together, in one step.": (
                lambda run: len(set(run.case["y_score"])) < len(run.case["y_score"])
            ),
            "The first threshold must lie above every score, however high.": _starts_elsewhere,
        },
    ),
    "3": Ranking(
        4,
        4,
        lambda curve: _visits(curve, 0.25, 0.5),
        {
            "The lowest score came first. The first letter is the highest score.": (
                lambda curve: _visits(curve, 0.75, 0.5)
            ),
            SWAPPED: lambda curve: _visits(curve, 0.5, 0.25),
        },
        "Your curve visits {points}.",
        _path,
    ),
    "4": Choice(
        "b",
        {
            "The model has seen the training cases, so its curve there may be too kind.": "a",
            "Once the test data has made a choice, it is no longer a fair test of it.": "c",
        },
    ),
}
