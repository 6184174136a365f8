"""Exercises whose answer is a value: numbers, a choice or a ranking."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, ValuesView
from dataclasses import dataclass, field
from itertools import combinations
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np

from rocteach import Curve, InputError, roc
from rocteach.datasets import ranking
from rocteach.exercises import typed
from rocteach.exercises.verdict import (
    PERCENTAGE,
    Verdict,
    correct,
    forms,
    unread,
    untouched,
    waiting,
    wrong,
)
from rocteach.inputs import Floats
from rocteach.language import N_, _

EXACT, CLOSE, ROUNDED = 1e-7, 0.001, 0.00501  # tolerances; the last allows two decimals


def _number(entry: Any) -> float:
    if isinstance(entry, str):
        ((entry,),) = typed.readings(entry)  # one way to read it, as one number
    return float(entry)


def as_numbers(value: Any) -> Floats | None:
    """A number or any nesting of numbers, however it is written; None for anything else."""
    if isinstance(value, Iterator | ValuesView):
        value = list(value)
    try:
        return np.squeeze(np.vectorize(_number, otypes=[float])(value))
    except (TypeError, ValueError, ArithmeticError):
        return None


def _flat(value: Any) -> list[float]:
    """Its numbers in a row, or none unless all are finite."""
    numbers = as_numbers(value)
    return [] if numbers is None or not np.isfinite(numbers).all() else numbers.ravel().tolist()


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


class Ruled(ABC):
    """An exercise that the first rule to fit decides, so that a web page can judge it too."""

    @abstractmethod
    def readings(self, answer: Any) -> list[list[Any]]:
        """The answer's entries: once, unless it can be read in two ways."""

    @abstractmethod
    def rules(self) -> Iterator[Rule]:
        """In order. The last fits every answer."""

    def judge(self, answer: Any) -> Verdict:
        if untouched(answer) or (isinstance(answer, str) and not answer.strip()):
            return waiting()
        try:
            readings = self.readings(answer)
        except typed.Unreadable as fault:
            return unread(str(fault))
        verdicts = [next(rule.verdict for rule in self.rules() if rule.fits(x)) for x in readings]
        if correct() in verdicts:
            return correct()
        return verdicts[0] if len(verdicts) == 1 else unread(_(typed.AMBIGUOUS))


def _check_author(right: Any, mistakes: Any, read: Callable[[Any], Any], example: str) -> None:
    """Refuse a slip in writing an exercise. `read` gives nothing for the wrong kind of value."""
    if not isinstance(mistakes, Mapping) or not all(isinstance(key, str) for key in mistakes):
        raise InputError(
            _("Give each mistake's message and then its answer, as in {example}.", example=example)
        )
    for answer in right, *(answer for _message, answer in forms(mistakes)):
        if not read(answer):
            raise InputError(
                _(
                    "{given!r} is not an answer like those in {example}.",
                    given=answer,
                    example=example,
                )
            )
    for message, answer in mistakes.items():
        if read(answer) == read(right):
            raise InputError(_("The mistake {text!r} has the right answer.", text=message))


@dataclass(frozen=True)
class Numbers(Ruled):
    """An exercise whose answer is a number, or a list of numbers.

    `mistakes` maps each message to the answer that the mistake leads to. An answer passes if it
    is right to two decimals; for a very small one, give your own, as in `tolerances=[0.0001]`.

    >>> recall = Numbers(0.75, {"That is the FPR.": 0.25})
    >>> recall.judge("3 / 4").status, recall.judge(0.25).mistake
    ('right', 'That is the FPR.')
    """

    right: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    tolerances: Iterable[float] = (CLOSE, ROUNDED)  # in turn, so that the nearest match wins

    def __post_init__(self) -> None:
        _check_author(self.right, self.mistakes, _flat, 'Numbers(0.75, {"Why not.": 0.25})')

    def readings(self, answer: Any) -> list[list[float]]:
        count = len(_flat(self.right))
        if isinstance(answer, str):
            return typed.readings(answer, count)
        if isinstance(answer, tuple) and len(answer) > count:  # what Python makes of 0,67
            raise typed.Unreadable(
                _('In Python, each "," starts a number. Write 0.25 for 0,25, and 1000 for 1,000.')
            )
        return [_flat(answer)]

    def rules(self) -> Iterator[Rule]:
        right, tolerances = _flat(self.right), _flat(self.tolerances)
        for tolerance in tolerances:
            yield Rule(right, tolerance, correct())
            for mistake, value in forms(self.mistakes):
                yield Rule(_flat(value), tolerance, wrong(mistake, guess=True))
        if max(right) <= 1:
            yield Rule([100 * x for x in right], 100 * ROUNDED, wrong(PERCENTAGE, guess=True))
            rough = N_("Close, but check your rounding. Round to the nearest two decimals.")
            for value in np.round(right, 1), np.floor(np.multiply(right, 100)) / 100:
                yield Rule(value.tolist(), EXACT, wrong(rough, guess=True))
        if (count := len(right)) > 1:
            one_off = N_("The number in place {position} is wrong. The rest is right.")
            for i in range(count):
                others = [*right[:i], None, *right[i + 1 :]]
                yield Rule(others, max(tolerances), wrong(one_off, position=i + 1))
        unknown = _("This matches no common mistake. Check each step again.")
        yield Rule([None] * count, 0, wrong(None, unknown))
        if count == 1:
            form = _("Give one number, like 0.25 or 1/4.")
        else:
            example = ", ".join(str(n) for n in range(1, count + 1))
            form = _(
                "Give a list of {count} numbers, like {example}.", count=count, example=example
            )
        yield Rule(None, 0, unread(form))


def _letter(answer: Any) -> str:
    return str(answer).lower() if re.fullmatch("[a-zA-Z]", str(answer)) else ""


@dataclass(frozen=True)
class Choice(Ruled):
    """An exercise whose answer is a letter. The options run from a to the last one named here.

    `mistakes` maps each message to the wrong option that it answers.

    >>> plan = Choice("b", {"The model has seen those cases.": "a", "That spoils the test.": "c"})
    >>> plan.judge("B").status, plan.judge("c").mistake
    ('right', 'That spoils the test.')
    """

    right: str
    mistakes: Mapping[str, str]

    def __post_init__(self) -> None:
        _check_author(self.right, self.mistakes, _letter, 'Choice("b", {"Why not.": "a"})')

    @property
    def letters(self) -> str:
        last = max(map(_letter, ["b", self.right, *self.mistakes.values()]))
        return ascii_lowercase[: ascii_lowercase.index(last) + 1]

    def readings(self, answer: Any) -> list[list[str]]:
        return [[typed.tidy(str(answer), typed.LETTER)]]

    def rules(self) -> Iterator[Rule]:
        yield Rule([_letter(self.right)], 0, correct())
        reasons = {_letter(letter): mistake for mistake, letter in self.mistakes.items()}
        yield from (Rule([letter], 0, wrong(reasons.get(letter))) for letter in self.letters)
        letters = ", ".join(f'"{letter}"' for letter in self.letters)
        yield Rule(None, 0, unread(_("Answer with one of {letters}.", letters=letters)))


@dataclass(frozen=True)
class Ranking(Ruled):
    """A line-up such as "PNNP" whose curve meets a goal. Mistakes are tests on that curve."""

    positives: int
    negatives: int
    goal: Callable[[Curve], bool]
    mistakes: Mapping[str, Callable[[Curve], bool]]
    description: str  # of a line-up that misses the goal, with fields that `facts` fills
    facts: Callable[[Curve], dict[str, Any]]

    def readings(self, answer: Any) -> list[list[str]]:
        text = "".join(map(str, answer)) if np.iterable(answer) else str(answer)
        return [[typed.tidy(text, typed.LINE_UP)]]

    def rules(self) -> Iterator[Rule]:
        places = range(self.positives + self.negatives)
        for positives in combinations(places, self.positives):
            letters = "".join("p" if place in positives else "n" for place in places)
            yield Rule([letters], 0, self._verdict(roc(*ranking(letters.upper()))))
        form = N_("Use {p} P and {n} N in all, highest score first.")
        yield Rule(None, 0, wrong(form, p=self.positives, n=self.negatives))

    def _verdict(self, curve: Curve) -> Verdict:
        if self.goal(curve):
            return correct()
        mistake = next((text for text, fits in self.mistakes.items() if fits(curve)), None)
        return wrong(mistake, _(self.description, **self.facts(curve)), guess=True)
