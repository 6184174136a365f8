"""Checks for lesson 03: the ROC curve."""

from typing import Any

import numpy as np

from rocteach import Confusion
from rocteach.exercises.answers import Choice, Ranking
from rocteach.exercises.by_hand import SWAPPED, point_of
from rocteach.exercises.functions import Function, Run
from rocteach.exercises.lessons.cases import small_samples
from rocteach.exercises.lessons.lesson01 import FLOORED
from rocteach.exercises.verdict import Either
from rocteach.metrics.curve import Curve, roc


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
    "1": point_of(Confusion(tp=7, fn=3, fp=6, tn=24)),
    "2": Function(
        _points,
        small_samples,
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
            FLOORED: lambda y, s: np.floor(_points(y, s)),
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
    "5": Choice(
        "d",
        {
            "The classes are exchanged. A positive steps up, and a negative steps right.": "a",
            "That starts with two steps up. Which way does the curve leave (0, 0)?": "b",
            "The lowest score came first. The curve starts at (0, 0), with the highest.": "c",
        },
    ),
    "6": Choice(
        "a",
        {
            "The area counts every threshold, even those that raise false alarms.": "b",
            "The top edge means no miss. No false alarm is another edge.": "c",
            "A curve can climb while its FPR stays at 0. Look at how each one starts.": "d",
        },
    ),
    "7": Choice(
        "b",
        {
            "That point has a TPR of 0.5, but the threshold is on neither axis.": "a",
            "That point has an FPR of 0.5, but the threshold is on neither axis.": "c",
            SWAPPED: "d",
        },
    ),
}
