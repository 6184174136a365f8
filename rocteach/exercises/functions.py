"""Exercises whose answer is a function, tried on many small inputs from the smallest up."""

import dis
import re
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rocteach.exercises.answers import CLOSE, ROUNDED, as_numbers
from rocteach.exercises.quiet import Stopped, attempt, source_file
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

Case = dict[str, Any]

# Libraries' errors that a beginner cannot read, or that suggest the wrong repair.
_OBSCURE = {
    "value of an array|arrays can be converted": N_(
        "A whole array stands where Python needs one value. Take each entry in turn."
    ),
    "multi_class must be": N_(
        "You need no multi_class here. Give two-class labels, and one column of scores."
    ),
    "y should be a 1d array": N_(
        "predict_proba gives a column for each class. Pass only the positive class's column."
    ),
    "features as input": N_(
        "Your function gives the model other data. Use the values that are passed in."
    ),
}


class Run(NamedTuple):
    case: Case
    result: Any
    given: Floats | None  # the result as numbers
    expected: Any


def agrees(given: Floats | None, expected: Any, scale: float = 1) -> bool:
    """Close to the expected value, or equal to it when that is rounded to two decimals."""
    target = np.squeeze(np.asarray(expected, dtype=float))
    if given is None or given.shape != target.shape:
        return False
    given = given / scale
    rounded = np.isclose(given, given.round(2), rtol=0, atol=1e-7)
    return bool(np.isclose(given, target, rtol=0, atol=np.where(rounded, ROUNDED, CLOSE)).all())


def _as_arrays(case: Case) -> list[Any]:
    return [np.array(x) if isinstance(x, list) else deepcopy(x) for x in case.values()]


def _is_starter(function: Any) -> bool:
    """Does it do nothing but return a constant?"""
    idle = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
    return hasattr(function, "__code__") and {x.opname for x in dis.Bytecode(function)} <= idle


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = [_shown(item) for item in list(value)[:12]]
        if len(value) > len(items):
            items.append("…")
        return f"[{', '.join(items)}]"
    return f"{value:.7g}" if isinstance(value, float) else f"{value!r:.200}"


def _shuffled(run: Run) -> bool:
    """Are these the right entries in another order?"""
    if run.given is None or not run.given.ndim or run.given.shape != np.shape(run.expected):
        return False
    return agrees(np.array(sorted(run.given.tolist())), sorted(np.array(run.expected).tolist()))


def _failure(function: Any, run: Run) -> tuple[str | None, list[str]]:
    """For a run that gave no numbers: the mistake, if it has a name, and what happened."""
    result = run.result
    if isinstance(result, BaseException):
        frames = traceback.extract_tb(result.__traceback__)
        own = [f"    {f.line}" for f in frames if f.filename == source_file(function) and f.line]
        raised = _("Your function raised {error}", error=f"{type(result).__name__}: {result}")
        plain = (text for words, text in _OBSCURE.items() if re.search(words, str(result)))
        return next(plain, None), [raised, *own[-1:]]
    if untouched(result):
        return N_("Your function still returns `...`. Return your result in its place."), []
    if result is None:
        return N_("Your function returned None. Does it end with a return line?"), []
    if isinstance(result, set):
        return N_("Your function returns a set, which has no order. Return a list."), []
    returned = _("It returned {result}.", result=_shown(result))
    return N_("Your function must return numbers."), [returned]


def _smallest(run: Run) -> str:
    given = ", ".join(f"{name}={_shown(value)}" for name, value in run.case.items())
    return _("Smallest input on which it fails: {given}", given=given)


@dataclass(frozen=True)
class Function:
    """`mistakes` maps each message to a function that makes the mistake.

    `symptoms` is for mistakes with too many forms to list: a test that every failed run meets.
    `tidy` gives the standard form of a result that has several right ones.
    """

    right: Callable[..., Any]
    cases: Callable[[], Iterable[Case]]
    mistakes: Mapping[str, Any]
    symptoms: Mapping[str, Callable[[Run], bool]] = field(default_factory=dict)
    tidy: Callable[[Floats, Case], Floats] = lambda given, case: given

    def judge(self, answer: Any) -> Verdict:
        if untouched(answer):
            return waiting()
        if not callable(answer):
            return unread(_("Give check the function itself: its name, with no brackets after it."))
        runs, failed = [], list[Run]()
        for case in self.cases():
            try:
                run = self._run(answer, case)
            except Stopped as reason:
                return wrong(str(reason))
            if untouched(run.result) and _is_starter(answer):
                return waiting()
            if run.given is None and not failed:
                mistake, details = _failure(answer, run)
                return wrong(mistake, *details, _smallest(run))
            runs.append(run)
            if not agrees(run.given, run.expected):
                failed.append(run)
        if not failed:
            return correct()
        run = failed[0]
        example = _(
            "There it returns {result}, not {expected}.",
            result=_shown(run.result),
            expected=_shown(run.expected),
        )
        return wrong(next(self._causes(runs, failed), None), _smallest(run), example, guess=True)

    def _run(self, function: Callable[..., Any], case: Case) -> Run:
        """Try arrays, then lists: code written for either is welcome."""
        expected, runs = self.right(*_as_arrays(case)), []
        for values in _as_arrays(case), deepcopy(list(case.values())):
            result = attempt(function, values)
            given = as_numbers(result)
            run = Run(case, result, given if given is None else self.tidy(given, case), expected)
            if agrees(run.given, expected):
                return run
            runs.append(run)
        return min(runs, key=lambda run: isinstance(run.result, BaseException))

    def _causes(self, runs: list[Run], failed: list[Run]) -> Iterator[str]:
        for mistake, function in forms(self.mistakes):
            outcomes = ((run.given, attempt(function, _as_arrays(run.case))) for run in runs)
            if all(isinstance(x, Exception) or agrees(given, x) for given, x in outcomes):
                yield mistake
        if all(agrees(run.given, run.expected, scale=100) for run in runs):
            yield PERCENTAGE
        if all(map(_shuffled, failed)):
            yield N_("The right entries are in the wrong order. If you use a set, sort it last.")
        if len({_shown(run.result) for run in runs}) == 1:
            yield N_("The result is the same for every input. Does it use what is passed in?")
        yield from (mistake for mistake, shows in self.symptoms.items() if all(map(shows, failed)))
