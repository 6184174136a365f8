"""Exercises whose answer is a function, tried on many small inputs from the smallest up."""

import copy
import io
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from rocteach.exercises import answers
from rocteach.exercises.answers import agrees, as_numbers, named, wrong
from rocteach.inputs import listing

Case = dict[str, Any]


def small_samples(scores: tuple[float, ...] = (0.2, 0.5, 0.8)) -> Iterator[Case]:
    """Every sample of two or three cases with both classes, ties included; then larger ones."""
    for size in (2, 3):
        for y_score, y_true in product(product(scores, repeat=size), product([1, 0], repeat=size)):
            if 0 < sum(y_true) < size:
                yield {"y_true": list(y_true), "y_score": list(y_score)}
    rng = np.random.default_rng(0)
    for size in range(4, 12):
        labels = [0, 1, *rng.integers(2, size=size - 2).tolist()]
        yield {"y_true": labels, "y_score": rng.choice(scores, size).tolist()}


def _attempt(function: Callable[..., Any], values: Iterable[Any]) -> Any:
    """What the function returns or raises, with its prints and warnings kept quiet."""
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            result = function(*values)
            return list(result) if isinstance(result, Iterator) else result
    except (Exception, SystemExit) as error:
        return error


def _as_arrays(case: Case) -> list[Any]:
    return [np.array(value) if isinstance(value, list) else value for value in case.values()]


def _results(function: Callable[..., Any], case: Case) -> Iterator[Any]:
    """The result for arrays, then for lists: code written for either is welcome."""
    yield _attempt(function, _as_arrays(case))
    yield _attempt(function, copy.deepcopy(list(case.values())))


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{listing(map(_shown, value), most=12)}]"
    return f"{value:.4g}" if isinstance(value, float) else f"{value!r:.200}"


def _their_error(function: Any, error: BaseException) -> str:
    """The exception, with the last line of the learner's own code that it passed through."""
    source = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == source]
    place = f"\n    {frames[-1].line}" if frames and frames[-1].line else ""
    return f"Your function raised {type(error).__name__}: {error}{place}"


@dataclass(frozen=True)
class Function:
    """Each mistake maps its message to a function that makes it."""

    right: Callable[..., Any]
    cases: Callable[[], Iterable[Case]]
    mistakes: Mapping[str, Any]
    ties: str | None = None  # the message for a function that fails only on tied scores

    def judge(self, answer: Any) -> str:
        if answers.untouched(answer):
            return answers.UNTOUCHED
        if not callable(answer):
            return wrong("Give check the function itself: its name, with no brackets after it.")
        runs, failures = [], []
        for case in self.cases():
            expected = self.right(*_as_arrays(case))
            tried = []
            for result in _results(answer, case):
                if answers.untouched(result):
                    return answers.UNTOUCHED
                tried.append(result)
                if agrees(as_numbers(result), expected):
                    break
            else:
                result = min(tried, key=lambda outcome: isinstance(outcome, BaseException))
                failures.append((case, result, expected))
            runs.append((case, as_numbers(result), expected))
        if not failures:
            return answers.CORRECT

        case, result, expected = failures[0]
        given = ", ".join(f"{name}={_shown(value)}" for name, value in case.items())
        smallest = f"Smallest input on which it fails: {given}"
        if isinstance(result, BaseException):
            return wrong(_their_error(answer, result), smallest)
        if result is None:
            return wrong("Your function returned None. Does it end with a return line?", smallest)
        return wrong(
            self._diagnose(runs, [case for case, *_ in failures])
            or (None if as_numbers(result) is not None else "Your function must return numbers."),
            smallest,
            f"There it returns {_shown(result)}, not {_shown(expected)}.",
        )

    def _diagnose(self, runs: list[tuple[Case, Any, Any]], failed: list[Case]) -> str | None:
        def fits(mistake: Callable[..., Any]) -> bool:
            return all(
                agrees(given, expected)
                for case, given, _ in runs
                if not isinstance(expected := _attempt(mistake, _as_arrays(case)), BaseException)
            )

        if message := named(self.mistakes, fits):
            return message
        if all(agrees(given, expected, scale=100) for _, given, expected in runs):
            return answers.PERCENTAGE
        if self.ties and all(len(set(c["y_score"])) < len(c["y_score"]) for c in failed):
            return self.ties
        return None
