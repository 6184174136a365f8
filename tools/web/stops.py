"""Which of a control's stops get a frame, where an explorer has too many states to draw."""

import math
import re
from collections.abc import Sequence

MOST_STATES = 2000  # about 20 s of drawing
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"


def _numbers(text: str) -> set[float]:
    return {float(found.replace(",", "")) for found in re.findall(_NUMBER, text)}


def _asked_for(name: str, labels: Sequence[str], prose: str) -> set[int]:
    """The stops whose number stands in a sentence that names the control."""
    named = re.compile(rf"(?<![a-z]){re.escape(name)}(?![a-z])", re.IGNORECASE)
    sentences = re.split(r"[.?!]\s|[。？！\n]", prose)
    asked = _numbers(" ".join(filter(named.search, sentences)))
    return {stop for stop, label in enumerate(labels) if _numbers(label) & asked}


def _next_stop(kept: set[int], labels: Sequence[str]) -> int:
    """The roundest number that lies well inside one of the wider gaps."""
    room = [min(abs(stop - other) for other in kept) for stop in range(len(labels))]
    enough = max(room) * 0.6
    digits = [len(re.sub(r"\D", "", label).strip("0")) for label in labels]
    roomy = [stop for stop in range(len(labels)) if room[stop] >= enough]
    return min(roomy, key=lambda stop: (digits[stop], -room[stop]))


def thin(controls: Sequence[tuple[str, Sequence[str], int]], prose: str) -> list[list[int]]:
    """The stops to keep, for controls given as their name, their stops' labels and their start."""
    counts = [len(labels) for _, labels, _ in controls]
    if math.prod(counts) <= MOST_STATES:
        return [list(range(count)) for count in counts]
    kept = []
    for name, labels, start in controls:
        words = {stop for stop, label in enumerate(labels) if not label[-1].isdigit()}
        kept.append({0, start} | words | _asked_for(name, labels, prose))
    while unfinished := [i for i, count in enumerate(counts) if len(kept[i]) < count]:
        i = min(unfinished, key=lambda i: len(kept[i]))
        states = math.prod(map(len, kept))
        if states + states // len(kept[i]) > MOST_STATES:
            break
        kept[i].add(_next_stop(kept[i], controls[i][1]))
    return [sorted(stops) for stops in kept]
