"""An explorer as HTML that holds a frame for each state. static/live.js swaps them."""

import json
import re
from html import escape
from itertools import product

from IPython.core.getipython import get_ipython
from IPython.display import display

from rocteach.explore import layers
from rocteach.explore.live import Explorer
from rocteach.language import _
from tools.web.stops import thin


def _ticks(labels: list[str]) -> str:
    """A mark for each stop, with its number if there is room."""
    shown = labels if len("  ".join(labels)) <= 30 else [""] * len(labels)
    marks = "".join(f'<i data-label="{escape(label)}"></i>' for label in shown)
    return f'<span aria-hidden="true" class="ticks">{marks}</span>'


def _slider(name: str, labels: list[str], start: int, *, thinned: bool) -> str:
    # The longest labels lie unseen in the readout, or the track would shift during a drag.
    longest = "".join(f"<i>{escape(label)}</i>" for label in sorted(labels, key=len)[-3:])
    ticks = _ticks(labels) if thinned else ""
    return (
        f"<label><span>{escape(name)}</span>"
        f'<span aria-hidden="true" class="readout"><b>{escape(labels[start])}</b>{longest}</span>'
        f'<span class="track"><input type="range" max="{len(labels) - 1}" value="{start}" '
        f'autocomplete="off" aria-valuetext="{escape(labels[start])}">{ticks}</span></label>'
    )


def as_html(explorer: Explorer, prose: str = "") -> str:
    """`prose` is the text around the explorer, which says what stops it cannot do without."""
    controls = [
        (control.description, [label for label, _value in control.options], control.index)
        for control in explorer.controls
    ]
    stops = thin(controls, prose)
    thinned = sum(map(len, stops)) < sum(len(every) for _name, every, _start in controls)
    labels, sliders = [], []
    for (name, every, start), kept in zip(controls, stops, strict=True):
        labels.append([every[stop] for stop in kept])
        sliders.append(_slider(name, labels[-1], kept.index(start), thinned=thinned))

    pieces: dict[str, int] = {}  # most artists look the same in many frames, so each is kept once

    def packed(svg: str) -> list[int]:
        return [pieces.setdefault(piece, len(pieces)) for piece in re.split(r"(?=\n <g)", svg)]

    frames = [
        [frame.summary, *map(packed, frame.fronts)]
        for frame in map(explorer.frame, product(*stops))
    ]
    data = {"labels": labels, "frames": frames, "pieces": list(pieces)}
    # Within a script, only "</script" and "<!--" are more than text.
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    text = re.sub(r"<(?=/script|!--)", r"\\u003c", text, flags=re.IGNORECASE)
    back = layers.back_html(explorer.figure, explorer.backs, explorer.about)
    front = layers.front_html(explorer.figure, explorer.frame(explorer.state), 'aria-live="polite"')
    note = ""
    if thinned:
        words = _("The sliders stop at their marks. In the notebook they take every value.")
        note = f'<p class="stops-note">{escape(words)}</p>'
    return (
        f'<div class="explorer"><div class="sliders" data-prevent-swipe>{"".join(sliders)}</div>'
        f'<div class="rocteach-explorer"><div class="rocteach-stack">{back}{front}</div></div>'
        f'{note}<script type="application/json">{text}</script></div>'
    )


def watch(prose: str) -> None:
    """In a kernel: from here on, show each explorer as HTML."""

    def show(explorer: Explorer) -> None:
        display({"text/html": as_html(explorer, prose)}, raw=True)

    shell = get_ipython()
    assert shell is not None and shell.display_formatter is not None
    shell.display_formatter.ipython_display_formatter.for_type(Explorer, show)
