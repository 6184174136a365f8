"""What every explorer shares: sliders, a picture that follows them, and a still copy."""

import gc
import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rocteach.explore import layers
from rocteach.language import _
from rocteach.plots import fonts, style
from rocteach.plots.output import picture

_CSS, _SCRIPT = (Path(__file__).with_name(n).read_text("utf-8") for n in ("lab.css", "lab.js"))
# A saved notebook has lost the widget, and would show "model not found" above the still.
_HIDE_LOST_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .rocteach-still):not(:has(.rocteach-live))"
    "{display:none}</style>"
)
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MOST_AHEAD = 40  # frames

# For each open explorer: the notebook cell that made it, and in which run.
_made: dict["Explorer", tuple[str, str]] = {}


def canvas(*widths: int, height: int = 240) -> tuple[Figure, list[Axes]]:
    """Panels of these sizes in points. 400 fit across a phone, and 625 across a small laptop."""
    figure = Figure(figsize=(sum(widths) / 72, height / 72), dpi=72, facecolor="white")
    figure.set_layout_engine("constrained", wspace=0)
    panels = figure.subfigures(1, len(widths), width_ratios=widths, squeeze=False).flat
    return figure, [style.dress(panel.subplots()) for panel in panels]


def slider(
    name: str, values: Iterable[Any], start: Any, label: Callable[[Any], str] = "{:,}".format
) -> Any:
    stops = [(label(value), value) for value in values]
    return widgets.SelectionSlider(description=name, options=stops, value=start)


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Calls `update` with the sliders' values, then redraws the `moving` artists.

    `update` returns a summary in words, whose first line is the headline. It must depend on
    its arguments alone, because frames are drawn ahead and remembered.
    """

    def __init__(
        self,
        figure: Figure,
        moving: Sequence[Artist],
        update: Callable[..., str],
        controls: Sequence[Any],
        *,
        about: str,
        helpers: Sequence[Any] = (),
    ) -> None:
        self.figure, self.controls, self.about = figure, controls, about
        self.update, self._moving = update, moving
        self._drawn = lru_cache(16)(self._draw)
        self.pose()
        style.settle(figure)
        self.backs = layers.backs(figure, moving)

        # If there are few frames, all go at once. Otherwise each step brings its neighbours.
        sizes = [len(each.options) for each in controls]
        ahead = list(np.ndindex(*sizes)) if math.prod(sizes) <= MOST_AHEAD else []
        self._neighbours = () if ahead else (-1, 1)
        self._front = widgets.HTML()
        self._show(0, self._neighbours)

        # A readout keeps the width of its longest label, or the track would shift in a drag.
        readouts = [min(1 + max(map(fonts.length, dict(c.options))), 24) for c in controls]
        # Each front end wraps its outputs in its own way, so the still is found by a name.
        hide_still = f'[data-of="{self._front.model_id}"] {{display: none}}'
        back = widgets.HTML(
            f"<style>{layers.CSS}{_CSS}{hide_still}</style>"
            f"{layers.back_html(figure, self.backs, about)}"
            f'<div class="rocteach-script" data-readouts="{readouts}" '
            f'onanimationstart="{escape(_SCRIPT)}"></div>'
        )
        stack = widgets.Box([back, widgets.HTML("".join(map(self._html, ahead))), self._front])
        row = widgets.Box([*controls, *helpers]).add_class("rocteach-controls")
        super().__init__([row, stack.add_class("rocteach-stack")])
        self.add_class("rocteach-explorer").add_class("rocteach-live")
        for each in controls:
            each.observe(self._follow, "index")
        _replace_earlier_run(self)

    @property
    def state(self) -> list[int]:
        """The stop at which each slider stands."""
        return [each.index for each in self.controls]

    def frame(self, state: Sequence[int]) -> layers.Frame:
        """The picture at these stops. The sliders stay where they are."""
        return self._drawn(*(c.options[i][1] for c, i in zip(self.controls, state, strict=True)))

    def pose(self) -> str:
        """Set `figure` to the sliders' values, and return the summary."""
        return self.update(*(each.value for each in self.controls))

    def _draw(self, *values: Any) -> layers.Frame:
        summary = self.update(*values)
        return layers.Frame(summary, layers.fronts(self.figure, self._moving))

    def _html(self, state: Sequence[int], hidden: bool = True) -> str:
        marks = f'data-state="{",".join(map(str, state))}"{" hidden" if hidden else ""}'
        return layers.front_html(self.figure, self.frame(state), marks)

    def _show(self, moved: int, steps: Sequence[int]) -> None:
        """Send the frame, and hidden behind it those `steps` away on the slider that moved."""
        self.summary, parts = self.frame(self.state).summary, []
        for step in (0, *steps):
            state = self.state
            state[moved] += step
            if 0 <= state[moved] < len(self.controls[moved].options):
                parts.append(self._html(state, hidden=step != 0))
        self._front.value = "".join(parts)

    def _follow(self, change: Any) -> None:
        moved = self.controls.index(change.owner)
        stepped = abs(change.new - change.old) == 1
        try:
            self._show(moved, self._neighbours if stepped else ())  # a quick drag would waste them
        except Exception as error:  # JupyterLab hides it, and would leave a stale picture
            words = _("Could not redraw: {error}", error=repr(error))
            self._front.value = f"<mark>{escape(words)}</mark>"
            raise

    def release(self) -> None:
        """Close every part, and let go of the figure: IPython's Out keeps this object for good."""
        _close(self)
        self.children, self.controls = (), ()
        del self.figure, self.update, self.backs, self._moving, self._drawn, self._front

    def __repr__(self) -> str:
        return str(self.summary)

    def _ipython_display_(self) -> None:
        """Show the widget, then a still for wherever the widget cannot be shown."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({_WIDGET_VIEW: view, "text/plain": self.summary}, raw=True)
        headline = self.pose().split("\n")[0]
        title = self.figure.text(0.5, 1.02, "", ha="center", va="bottom", weight="bold")
        fonts.literal(title, fonts.fit(headline, 72, 3)).set(size=style.SIZE + 1, color="black")
        data, metadata = picture(self.figure, f"{self.about} {self.summary}")
        title.remove()
        note = _("A still picture. Run the cells to get the controls.")
        still = (
            f'<div class="rocteach-still" data-of="{self._front.model_id}">'
            f"{data['text/html']}<p><em>{note}</em></p></div>"
        )
        display(data | {"text/html": _HIDE_LOST_WIDGET + still}, metadata=metadata, raw=True)


def _close(widget: Any) -> None:
    """Close the widget and all that it owns; ipywidgets keeps each alive until then."""
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, owned)]:
        _close(part)
    widget.close()


def _replace_earlier_run(explorer: Explorer) -> None:
    """Free the explorers that this cell made last time, so that re-running it costs no memory."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    for old, (its_cell, its_run) in list(_made.items()):
        if its_cell == cell and its_run != run:
            del _made[old]
            old.release()
            gc.collect()  # figures are full of reference cycles
    _made[explorer] = cell, run
