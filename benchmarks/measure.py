"""Timing, and tables of results."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence


def race(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each work's median seconds. They take turns, so that a busy moment hits all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, found in zip(works, times, strict=True):
            calls, started = 0, time.perf_counter()
            while (spent := time.perf_counter() - started) < 0.05 or not calls:
                work()
                calls += 1
            found.append(spent / calls)
    return [statistics.median(found) for found in times]


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if seconds * scale >= 1 or unit == "µs":
            break
    return f"{seconds * scale:.{0 if seconds * scale >= 10 else 1}f} {unit}"


def ratio(value: float) -> str:
    return f"{value:.{0 if value >= 10 else 1}f}×"


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])
