"""Exercises whose answer is a value: numbers, a choice or a ranking."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from rocteach.datasets import ranking
from rocteach.exercises.verdict import (
    PERCENTAGE,
    Verdict,
    correct,
    forms,
    untouched,
    waiting,
    wrong,
)
from rocteach.inputs import Floats
from rocteach.language import N_, _
from rocteach.metrics.curve import Curve, roc

EXACT, CLOSE, ROUNDED = 1e-7, 0.001, 0.00501  # tolerances; the last allows two decimals


def _words(text: str) -> list[str]:
    """The items in typed text. NFKC turns a Chinese keyboard's wide characters into ASCII."""
    return re.findall(r"""[^][(),;'"\s、。【】“”‘’]+""", normalize("NFKC", text))


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        words = _words(re.sub(r"\s*([/／])\s*|\s+(?=[%％])", r"\1", value))
        numbers = [float(Fraction(x.rstrip("%"))) / (100 if "%" in x else 1) for x in words]
        return numbers[0] if len(numbers) == 1 else numbers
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


class Rule(NamedTuple):
    """The verdict on entries that match `expected`, in which None matches anything."""

    expected: list[Any] | None
    tolerance: float
    verdict: Verdict

    def fits(self, entries: list[Any]) -> bool:
        if self.expected is None:
            return True
        return len(entries) == len(self.expected) and all(
            want in (None, got) or (self.tolerance and abs(got - want) <= self.tolerance)
            for got, want in zip(entries, self.expected, strict=True)
        )


@dataclass(frozen=True)
class Ruled(ABC):
    """An exercise that the first rule to fit decides, so that a web page can judge it too."""

    right: Any
    mistakes: Mapping[str, Any]  # each message, with the answer that the mistake leads to

    @abstractmethod
    def entries(self, answer: Any) -> list[Any]: ...

    @abstractmethod
    def rules(self) -> Iterator[Rule]: ...

    def judge(self, answer: Any) -> Verdict:
        if untouched(answer):
            return waiting()
        entries = self.entries(answer)
        return next(rule.verdict for rule in self.rules() if rule.fits(entries))

    def export(self) -> list[dict[str, Any]]:
        """The rules as plain data, in the current language."""
        return [
            {"expected": expected, "tolerance": tolerance, "status": v.status, "message": v.message}
            for expected, tolerance, v in self.rules()
        ]

    def messages(self) -> Iterable[str]:
        return self.mistakes


@dataclass(frozen=True)
class Numbers(Ruled):
    """One number or a list."""

    tolerances: tuple[float, ...] = (CLOSE, ROUNDED)  # in turn, so that the nearest match wins

    def entries(self, answer: Any) -> list[float]:
        numbers = as_numbers(answer)
        return [] if numbers is None else numbers.ravel().tolist()

    def rules(self) -> Iterator[Rule]:
        right = self.entries(self.right)
        for tolerance in self.tolerances:
            yield Rule(right, tolerance, correct())
            for mistake, value in forms(self.mistakes):
                yield Rule(self.entries(value), tolerance, wrong(mistake, guess=True))
        if max(right) <= 1:
            yield Rule([100 * x for x in right], 100 * ROUNDED, wrong(PERCENTAGE, guess=True))
            rough = N_("Close, but check your rounding. Round to the nearest two decimals.")
            for value in np.round(right, 1), np.floor(np.multiply(right, 100)) / 100:
                yield Rule(value.tolist(), EXACT, wrong(rough, guess=True))
        if (count := len(right)) > 1:
            one_off = N_("Entry {position} is wrong, counting from 1. The rest is right.")
            for i in range(count):
                others = [*right[:i], None, *right[i + 1 :]]
                yield Rule(others, max(self.tolerances), wrong(one_off, position=i + 1))
        unknown = _("This matches no common mistake. Open the hint and check each step.")
        yield Rule([None] * count, 0, wrong(None, unknown))
        form = N_("Give one number.") if count == 1 else N_("Give a list of {count} numbers.")
        yield Rule(None, 0, wrong(form, count=count))


class Choice(Ruled):
    """A letter."""

    def entries(self, answer: Any) -> list[str]:
        return _words(str(answer).lower().replace(".", " "))

    def rules(self) -> Iterator[Rule]:
        yield Rule([self.right], 0, correct())
        for mistake, letter in self.mistakes.items():
            yield Rule([letter], 0, wrong(mistake))
        letters = ", ".join(f'"{x}"' for x in sorted([self.right, *self.mistakes.values()]))
        yield Rule(None, 0, wrong(N_("Answer with one of {letters}."), letters=letters))


@dataclass(frozen=True)
class Ranking:
    """A line-up such as "PNNP" whose curve meets a goal. Mistakes are tests on that curve."""

    positives: int
    negatives: int
    goal: Callable[[Curve], bool]
    mistakes: Mapping[str, Callable[[Curve], bool]]
    description: str  # of a line-up that misses the goal, with fields that `facts` fills
    facts: Callable[[Curve], dict[str, Any]]

    def judge(self, answer: Any) -> Verdict:
        if untouched(answer):
            return waiting()
        letters = _letters(answer)
        if sorted(letters) != ["N"] * self.negatives + ["P"] * self.positives:
            form = N_('Give {p} P and {n} N in one string, highest score first, like "PNNP".')
            return wrong(form, p=self.positives, n=self.negatives)
        curve = roc(*ranking(letters))
        if self.goal(curve):
            return correct()
        mistake = next((text for text, fits in self.mistakes.items() if fits(curve)), None)
        return wrong(mistake, _(self.description, **self.facts(curve)), guess=True)

    def messages(self) -> Iterable[str]:
        return [*self.mistakes, self.description]


def _letters(answer: Any) -> str:
    spellings = {"1": "P", "1.0": "P", "TRUE": "P", "0": "N", "0.0": "N", "FALSE": "N"}
    items = answer if isinstance(answer, Iterable) else [answer]
    return "".join(spellings.get(x, x) for item in items for x in _words(str(item).upper()))
