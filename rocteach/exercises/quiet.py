"""Calling a learner's function hundreds of times, without hundreds of prompts or figures."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any
from unittest.mock import patch

from rocteach.language import N_

MOST_STEPS = 5_000_000  # in one call; a plain double loop over the largest case needs far fewer


class Stopped(BaseException):
    """Holds the reason for giving up. A learner's `except Exception` does not catch it."""


def _no_input(*args: Any) -> str:
    raise Stopped(N_("Your function calls input. Use the values that are passed in instead."))


def _figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


@contextmanager
def _silence() -> Iterator[None]:
    from IPython.utils.capture import capture_output

    before = _figures()
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
        capture_output(stdout=False, stderr=False),  # what it displays
        # Drawing a figure only to throw it away would take minutes.
        patch("IPython.core.formatters.DisplayFormatter.format", lambda *a, **k: ({}, {})),
        warnings.catch_warnings(action="ignore"),
        patch("builtins.input", _no_input),
    ):
        try:
            yield
        finally:
            for number in _figures() - before:
                sys.modules["matplotlib.pyplot"].close(number)


def source_file(function: Any) -> str | None:
    return getattr(getattr(function, "__code__", None), "co_filename", None)


def attempt(function: Callable[..., Any], values: Iterable[Any]) -> Any:
    """What the function returns or raises. Its own steps are counted, to end an endless loop."""
    source, steps, debugger = source_file(function), 0, sys.gettrace()

    def count(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != source:
            return None
        frame.f_trace_opcodes = True  # `while True: pass` never starts a new line
        if (steps := steps + 1) > MOST_STEPS:
            raise Stopped(N_("Your function ran for too long. Does it have a loop with no end?"))
        return count

    with _silence():
        sys.settrace(count)
        try:
            result = function(*values)
            return list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            return error
        finally:
            sys.settrace(debugger)
