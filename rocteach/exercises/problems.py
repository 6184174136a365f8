"""Worksheet problems: different numbers, the same amount of work."""

import random
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, pairwise

from rocteach.inputs import number
from rocteach.metrics.curve import Curve, roc

POSITIVES, NEGATIVES = 4, 5
MOST_STUDENTS = 500


@dataclass(frozen=True)
class Problem:
    y_true: tuple[int, ...]
    y_score: tuple[float, ...]

    @cached_property
    def curve(self) -> Curve:
        return roc(self.y_true, self.y_score)

    def scores(self, label: int) -> list[float]:
        return [score for y, score in zip(self.y_true, self.y_score, strict=True) if y == label]


def _problem(line_up: str, scores: list[int]) -> Problem:
    """From a line-up such as "PNTP…", where T is a positive tied with a negative."""
    labels = {"P": [1], "N": [0], "T": [1, 0]}
    cases = [(y, s / 100) for kind, s in zip(line_up, scores, strict=True) for y in labels[kind]]
    return Problem(*zip(*cases, strict=True))


@cache
def line_ups() -> list[str]:
    """Every order with one tie, not at an end, and an AUC from 0.6 to 0.9."""
    steps, found = POSITIVES + NEGATIVES - 1, []
    for tie in range(1, steps - 1):
        for ups in combinations([i for i in range(steps) if i != tie], POSITIVES - 1):
            line_up = "".join("T" if i == tie else "P" if i in ups else "N" for i in range(steps))
            if 0.6 <= _problem(line_up, list(range(steps, 0, -1))).curve.auc <= 0.9:
                found.append(line_up)
    return found


def problems(students: int, seed: int | str) -> list[Problem]:
    """One problem a student. Adding students leaves the earlier problems as they were."""
    number(students, "--students", 1, MOST_STUDENTS)
    # Only Random.random() is promised to give the same numbers in every Python version.
    draw = random.Random(str(seed)).random
    shuffled = sorted(line_ups(), key=lambda _: draw())
    made: list[Problem] = []
    while len(made) < students:
        line_up = shuffled[len(made) % len(shuffled)]
        scores = sorted(sorted(range(5, 96), key=lambda _: draw())[: len(line_up)], reverse=True)
        if all(higher - lower >= 3 for higher, lower in pairwise(scores)):
            ordered = _problem(line_up, scores)
            cases = sorted(zip(ordered.y_true, ordered.y_score, strict=True), key=lambda _: draw())
            made.append(Problem(*zip(*cases, strict=True)))
    return made
