"""Checks for lesson 04: AUC as a ranking probability."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from rocteach.datasets import ranking
from rocteach.exercises.answers import Choice, Numbers, Ranking
from rocteach.exercises.by_hand import COUNT, REVERSED, TIE_LOST, TIE_WON, area_of
from rocteach.exercises.functions import Case, Function
from rocteach.exercises.lessons.cases import small_samples
from rocteach.exercises.lessons.lesson01 import EXAMPLE, FLOORED
from rocteach.exercises.verdict import Either
from rocteach.metrics.curve import roc

BRACKETS = "Brackets are missing: right / P * N divides by P, and then multiplies by N."
SEVEN = area_of(roc([1, 1, 1, 1, 0, 0, 0], [0.9, 0.6, 0.5, 0.3, 0.6, 0.4, 0.2]))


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
    "1": Numbers(SEVEN.right, {**SEVEN.mistakes, EXAMPLE: 5 / 6}),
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
            FLOORED: lambda letters: int(_auc(letters)),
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
            FLOORED: lambda p, n: int(_credit(np.subtract.outer(p, n))),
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
    "6": Numbers(
        (2 + 2.5 + 4 + 4) / 16,
        {
            "You left out the box that the slanted step cuts. It counts as half.": 12 / 16,
            "You counted all of the box that the slanted step cuts. It counts as half.": 13 / 16,
            "That is the area above the curve. The AUC is the shaded area, under it.": 3.5 / 16,
            "That is only the part above the dashed line. Count down to the bottom.": 4.5 / 16,
            "That is the number of shaded boxes. Divide by the number of all the boxes.": 12.5,
        },
    ),
}
