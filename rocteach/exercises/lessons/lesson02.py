"""Checks for lesson 02: the threshold table."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from rocteach import roc
from rocteach.exercises.answers import EXACT, Numbers
from rocteach.exercises.by_hand import counts_at
from rocteach.exercises.functions import Case, Function, Run, agrees
from rocteach.exercises.lessons.cases import small_samples
from rocteach.exercises.verdict import Either
from rocteach.inputs import Floats


def _score_lists() -> Iterator[Case]:
    for case in small_samples():
        yield {"y_score": case["y_score"]}


def _scores_and_thresholds() -> Iterator[Case]:
    for case, threshold in product(_score_lists(), [0.5, 0.3, 0.8, 0.1]):
        yield case | {"threshold": threshold}


def _from_infinity(thresholds: Floats, case: Case) -> Floats:
    """Any first threshold above every score is as good as infinity."""
    tidied = thresholds.copy()
    if tidied.size and tidied.flat[0] > max(case["y_score"]):
        tidied.flat[0] = np.inf
    return tidied


def _only_the_first_is_wrong(run: Run) -> bool:
    return run.given is not None and agrees(np.squeeze(run.given.ravel()[1:]), run.expected[1:])


EXERCISES = {
    "1": counts_at(roc([0, 1, 1, 0, 1, 0, 1], [0.7, 0.5, 0.9, 0.2, 0.3, 0.5, 0.8]), 0.5),
    "2": Function(
        lambda scores, threshold: (scores >= threshold).astype(int),
        _scores_and_thresholds,
        {
            "You used > where the rule is >=: a score equal to the threshold is flagged.": (
                np.greater
            ),
            "You flag the low scores. A high score means positive.": Either(
                [np.less, np.less_equal]
            ),
            "You return after the first score. Is the return inside the loop?": (
                lambda scores, threshold: scores[0] >= threshold
            ),
            "You compare with a fixed number, not with the threshold that was passed in.": Either(
                [
                    lambda scores, _: scores >= 0.5,
                    lambda scores, _: scores > 0.5,
                    lambda scores, _: scores >= 0.7,
                ]
            ),
        },
    ),
    "3": Function(
        lambda scores: [np.inf, *np.unique(scores)[::-1]],
        _score_lists,
        {
            "A tied score appears more than once. It makes only one row.": (
                lambda scores: [np.inf, *np.sort(scores)[::-1]]
            ),
            "The first threshold is missing: the one that flags nobody.": (
                lambda scores: np.unique(scores)[::-1]
            ),
            "With an array, + adds infinity to every score. Make the array a list first.": (
                lambda scores: np.inf + np.unique(scores)
            ),
            "The scores are in ascending order. The table runs from high to low.": Either(
                [lambda s: [np.inf, *np.unique(s)], lambda s: [*np.unique(s), np.inf]]
            ),
        },
        {"The first threshold must lie above every score, however high.": _only_the_first_is_wrong},
        tidy=_from_infinity,
    ),
    "4": Numbers(
        0.3,
        {
            "That finds every positive, but so does a higher one, with one alarm fewer.": 0.2,
            "That flags the right people. Now name it by one of the seven scores.": Either(
                np.arange(21, 30) / 100
            ),
            "0.5 is only a habit. It leaves one positive unflagged.": 0.5,
            "That gives fewer false alarms, but the clinic's first need is to miss nobody.": Either(
                [0.7, 0.8, 0.9]
            ),
        },
        tolerances=(EXACT,),  # a hair above 0.3 misses a patient
    ),
}
