"""What a check leaves in a saved notebook, so that progress can be read without running it."""

import sys
from hashlib import sha256
from typing import Any


def _kernel() -> Any:
    ipython = sys.modules.get("IPython")  # too slow to import only to find no kernel
    return getattr(ipython and ipython.get_ipython(), "kernel", None)


def fingerprint(source: str) -> str:
    """A short name for a cell's code, which changes when the code does."""
    return sha256(source.strip().encode(errors="replace")).hexdigest()[:16]


def show(words: str, exercise: str, status: str) -> None:
    """Show a check's words. In a kernel, its result goes along as the output's metadata."""
    if (kernel := _kernel()) is None:
        print(words)
        return
    from IPython.display import display

    source = kernel.get_parent().get("content", {}).get("code", "")
    result = {"exercise": exercise, "status": status, "source": fingerprint(source)}
    display({"text/plain": words}, metadata={"rocteach": result}, raw=True)


def _go_on_after_errors() -> None:
    """Let Run All pass a failing cell, in a kernel that checks exercises.

    Jupyter clears every cell's output and then stops at the first error, so one typo would wipe
    out the records below it. The `raises-exception` tag asks the kernel for the same as we do
    here, but a learner's own cells have no tags.
    """
    handlers = getattr(_kernel(), "shell_handlers", {})
    if execute := handlers.get("execute_request"):

        def go_on(stream: Any, identity: Any, request: dict[str, Any]) -> Any:
            request["content"]["stop_on_error"] = False
            return execute(stream, identity, request)

        handlers["execute_request"] = go_on


_go_on_after_errors()
