"""Checks for lesson 04: AUC as a ranking probability."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from rocteach.datasets import ranking
from rocteach.exercises.answers import Choice, Numbers, Ranking
from rocteach.exercises.functions import Case, Function, small_samples
from rocteach.exercises.verdict import Either
from rocteach.metrics.curve import roc

TIE_LOST = "A tie counts as half a pair. You counted it as wrong."
TIE_WON = "A tie counts as half a pair. You counted it as right."
REVERSED = "This is 1 - AUC: you counted the pairs in which the negative is higher."
COUNT = "This is the number of pairs in the right order. Divide by the number of pairs."
BRACKETS = "Brackets are missing: right / P * N divides by P, and then multiplies by N."


def _line_ups() -> Iterator[Case]:
    for size in range(2, 7):
        for letters in product("PN", repeat=size):
            if len(set(letters)) == 2:
                yield {"ranking": "".join(letters)}


def _two_groups() -> Iterator[Case]:
    for case in small_samples():
        y_true, y_score = map(np.array, case.values())
        yield {
            "positives": y_score[y_true == 1].tolist(),
            "negatives": y_score[y_true == 0].tolist(),
        }


def _auc(letters: str) -> float:
    return roc(*ranking(letters)).auc


def _wins(letters: str) -> float:
    return _auc(letters) * letters.count("P") * letters.count("N")


def _credit(gaps: Any) -> Any:
    return np.mean(np.sign(gaps) + 1) / 2


EXERCISES = {
    "1": Numbers(
        (3 + 2.5 + 2 + 1) / 12,
        {
            TIE_LOST: 8 / 12,
            TIE_WON: 9 / 12,
            "You left the tied pair out. Keep it: it earns half.": 8 / 11,
            REVERSED: 3.5 / 12,
            COUNT: 8.5,
            "You divided by the number of cases. Divide by the number of pairs.": 8.5 / 7,
        },
    ),
    "2": Ranking(
        4,
        5,
        lambda curve: curve.auc == 14 / 20,
        {"Your ranking is backwards: the first letter is the highest.": lambda c: c.auc == 6 / 20},
        "Yours has {pairs:g} of 20 pairs right: AUC {auc:g}.",
        lambda curve: {"pairs": curve.auc * 20, "auc": curve.auc},
    ),
    "3": Function(
        _auc,
        _line_ups,
        {
            REVERSED: lambda letters: 1 - _auc(letters),
            COUNT: _wins,
            BRACKETS: lambda letters: _auc(letters) * letters.count("N") ** 2,
            "You divided by the number of cases. Divide by the number of pairs.": (
                lambda letters: _wins(letters) / len(letters)
            ),
            "Only some rankings have 6 pairs. Multiply the number of Ps by the number of Ns.": (
                lambda letters: _wins(letters) / 6
            ),
        },
    ),
    "4": Function(
        lambda p, n: _credit(np.subtract.outer(p, n)),
        _two_groups,
        {
            "Each positive meets only one negative. It must meet them all.": (
                lambda p, n: _credit(p[: len(n)] - n[: len(p)])
            ),
            "Two bugs: a tie must earn half, and each positive must meet every negative.": Either(
                [
                    lambda p, n: np.mean(p[: len(n)] > n[: len(p)]),
                    lambda p, n: np.mean(p[: len(n)] >= n[: len(p)]),
                ]
            ),
            TIE_LOST: lambda p, n: np.greater.outer(p, n).mean(),
            TIE_WON: lambda p, n: np.greater_equal.outer(p, n).mean(),
            COUNT: lambda p, n: _credit(np.subtract.outer(p, n)) * len(p) * len(n),
            BRACKETS: lambda p, n: _credit(np.subtract.outer(p, n)) * len(n) ** 2,
        },
    ),
    "5": Choice(
        "c",
        {
            "Flipping hides the cause, and the same slip may be elsewhere in the code.": "a",
            "Scores that knew nothing would give about 0.5 on so many cases.": "b",
            "AUC runs from 0 to 1, so 0.12 is a possible value.": "d",
        },
    ),
}
