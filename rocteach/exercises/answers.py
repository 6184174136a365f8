"""Exercises whose answer is a value: numbers, a choice or a ranking."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

import numpy as np

from rocteach.datasets import ranking
from rocteach.inputs import Floats
from rocteach.metrics.curve import Curve, roc

CORRECT, UNTOUCHED = "✓ correct.", "not attempted yet."
PERCENTAGE = "This is a percentage. Give a fraction from 0 to 1: 0.25 for 25%."


class Exercise(Protocol):
    def judge(self, answer: Any) -> str: ...


class Either(tuple[Any, ...]):
    """Several forms that one mistake can take."""


def named(mistakes: Mapping[str, Any], fits: Callable[[Any], bool]) -> str | None:
    """The message of the first mistake that fits the answer."""
    for message, wrong in mistakes.items():
        if any(map(fits, wrong if isinstance(wrong, Either) else [wrong])):
            return message
    return None


def wrong(*lines: str | None) -> str:
    return "✗ not yet.\n" + "\n".join(filter(None, lines))


def untouched(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(x is ... for x in answer))


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        if "," in value:
            return [_plain(part) for part in value.strip("[]() ").split(",")]
        return float(Fraction(value.strip("% "))) / (100 if "%" in value else 1)
    if isinstance(value, Mapping | set):
        raise TypeError("no order")
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    return [_plain(item) for item in value] if isinstance(value, Iterable) else float(value)


def as_numbers(value: Any) -> Floats | None:
    """A number or any nesting of numbers, however it is written; None for anything else."""
    try:
        return np.squeeze(np.array(_plain(value), dtype=float))
    except (TypeError, ValueError, ArithmeticError):
        return None


def agrees(given: Floats | None, expected: Any, scale: float = 1) -> bool:
    """Equal to within 0.001, or equal to the expected value rounded to two decimals."""
    target = np.squeeze(np.asarray(expected, dtype=float))
    if given is None or given.shape != target.shape:
        return False
    given = given / scale
    rounded = np.isclose(given, given.round(2), rtol=0, atol=1e-7)
    return bool(np.isclose(given, target, rtol=0, atol=np.where(rounded, 0.00501, 0.001)).all())


@dataclass(frozen=True)
class Numbers:
    """One number or a list. Each mistake maps its message to the answer that it leads to."""

    right: Any
    mistakes: Mapping[str, Any]

    def judge(self, answer: Any) -> str:
        if untouched(answer):
            return UNTOUCHED
        given, count = as_numbers(answer), np.size(self.right)
        if given is None or given.size != count:
            return wrong("Give one number." if count == 1 else f"Give a list of {count} numbers.")
        given = given.reshape(np.shape(self.right))
        if agrees(given, self.right):
            return CORRECT
        if message := named(self.mistakes, lambda value: agrees(given, value)):
            return wrong(message)
        if np.max(self.right) <= 1 and agrees(given, self.right, scale=100):
            return wrong(PERCENTAGE)
        roughly = np.round(self.right, 1), np.floor(np.multiply(self.right, 100)) / 100
        if any(np.allclose(given, value) for value in roughly):
            return wrong("This is rounded too roughly. Round to the nearest two decimals.")
        return wrong("This matches no common mistake. Open the hint and check each step.")


@dataclass(frozen=True)
class Choice:
    """A letter. Each mistake maps its message to a wrong option's letter."""

    right: str
    mistakes: Mapping[str, str]

    def judge(self, answer: Any) -> str:
        if untouched(answer):
            return UNTOUCHED
        letter = str(answer).strip("()[]'\". ").lower()
        if letter == self.right:
            return CORRECT
        letters = ", ".join(f'"{x}"' for x in sorted([self.right, *self.mistakes.values()]))
        return wrong(named(self.mistakes, letter.__eq__) or f"Answer with one of {letters}.")


@dataclass(frozen=True)
class Ranking:
    """A line-up such as "PNNP" whose curve meets a goal. Mistakes are tests on that curve."""

    positives: int
    negatives: int
    goal: Callable[[Curve], bool]
    mistakes: Mapping[str, Callable[[Curve], bool]]
    describe: Callable[[Curve], str]

    def judge(self, answer: Any) -> str:
        if untouched(answer):
            return UNTOUCHED
        letters = "".join(_letters(answer))
        if sorted(letters) != ["N"] * self.negatives + ["P"] * self.positives:
            return wrong(
                f"Give {self.positives} P and {self.negatives} N in one string, highest score "
                'first, like "PNNP".'
            )
        curve = roc(*ranking(letters))
        if self.goal(curve):
            return CORRECT
        return wrong(named(self.mistakes, lambda fits: fits(curve)), self.describe(curve))


def _letters(answer: Any) -> Iterator[str]:
    spellings = {"1": "P", "1.0": "P", "TRUE": "P", "0": "N", "0.0": "N", "FALSE": "N"}
    for item in answer if isinstance(answer, Iterable) else [answer]:
        word = str(item).strip(", ").upper()
        yield spellings.get(word, word)
