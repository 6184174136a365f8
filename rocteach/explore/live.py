"""What every explorer shares: controls, a picture that follows them, and a still copy."""

import gc
import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rocteach.explore import layers
from rocteach.plots import style
from rocteach.plots.fonts import literal
from rocteach.plots.output import picture

_CSS = """<style>
.jp-OutputArea-child:has(.rocteach-live) + .jp-OutputArea-child:has(.rocteach-still) {display:none}
.rocteach-live .widget-label, .rocteach-live .widget-readout, .rocteach-live select {font-size:16px}
.rocteach-stops .widget-readout {flex:none; width:auto; max-width:none; min-width:11em;
    text-align:left; margin-left:12px; white-space:nowrap;
    pointer-events:none; -webkit-user-modify:read-only !important; box-shadow:none !important}
.rocteach-live .noUi-handle {background:var(--jp-ui-font-color1) !important}
.rocteach-live .noUi-handle:focus {outline:3px solid var(--jp-brand-color1); outline-offset:2px}
</style>"""

# For each notebook cell: its latest run, and the explorers which that run made.
_made: dict[str, tuple[str, list["Explorer"]]] = {}


def canvas(*widths: float, height: float = 4.3) -> tuple[Figure, list[Axes]]:
    """A figure that pyplot does not track, at 72 dpi as SVG needs."""
    figure = Figure(figsize=(12, height), dpi=72)
    return figure, style.lay_out(figure, widths)


def control(kind: Any, description: str, width: str = "700px", **options: Any) -> Any:
    made = kind(
        description=description,
        style={"description_width": "170px"},
        layout={"width": width, "max_width": "98%"},
        **options,
    )
    # A selection's readout looks like a box to type in, but ignores typing. The CSS locks it.
    return made.add_class("rocteach-stops") if kind is widgets.SelectionSlider else made


def slider(description: str, values: Iterable[Any], start: Any, form: str = "{:,}") -> Any:
    stops = [(form.format(value), value) for value in values]
    return control(widgets.SelectionSlider, description, options=stops, value=start)


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Calls `update` with the controls' values, then redraws the `moving` artists.

    `update` returns a summary in words. Its first line becomes the headline.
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
        self.figure, self.controls, self._update, self._about = figure, controls, update, about
        self._headline = figure.suptitle("", weight="bold", color="black")
        self._moving = [*moving, self._headline]
        self._step()
        style.settle(figure)
        cell = {"grid_area": "1 / 1", "margin": "0"}
        back = layers.image(layers.background(figure, self._moving), about)
        self.front = widgets.HTML(self._front(), layout=cell)
        stack = widgets.GridBox(
            [widgets.HTML(_CSS + back, layout=cell), self.front],
            layout={"grid_template_columns": "minmax(0, 1fr)", "max_width": "1200px"},
        )
        row = widgets.Box([*controls, *helpers], layout={"flex_flow": "row wrap"})
        super().__init__([row, stack])
        self.add_class("rocteach-live")
        for each in controls:
            each.observe(self._redraw, "value")
        _replace_earlier_run(self)

    def _step(self) -> None:
        self.summary = self._update(*(each.value for each in self.controls))
        headline = self.summary.split("\n")[0]
        literal(self._headline, headline).set_fontsize(min(17, 1300 // len(headline)))

    def _front(self) -> str:
        return layers.image(layers.foreground(self.figure, self._moving), self.summary)

    def _redraw(self, _: object) -> None:
        try:
            self._step()
            self.front.value = self._front()
        except Exception as error:  # JupyterLab hides it, and would leave a stale picture
            self.front.value = f"<mark>Could not redraw: {html.escape(repr(error))}</mark>"
            raise

    def release(self) -> None:
        """Close every part, and let go of the figure: IPython's Out keeps this object for good."""
        for part in list(_parts(self)):
            part.close()
        self.children, self.controls, self._moving = (), (), []
        del self.figure, self._update, self._headline, self.front

    def __repr__(self) -> str:
        return str(self.summary)

    def _ipython_display_(self) -> None:
        # The still is an output of its own because a reopened notebook shows only "model not
        # found" for the widget's. The live widget's CSS hides it.
        words = f"{self.summary}\n(A still picture. Run the cells to get the controls.)"
        display(self._repr_mimebundle_() | {"text/plain": words}, raw=True)
        data, metadata = picture(self.figure, f"{self._about} {self.summary}", "rocteach-still")
        display(data, metadata=metadata, raw=True)


def _parts(widget: Any) -> Iterator[Any]:
    """The widget and all that it owns; ipywidgets keeps each alive until it is closed."""
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, owned)]:
        yield from _parts(part)
    yield widget


def _replace_earlier_run(explorer: Explorer) -> None:
    """Free the explorers that this cell made last time, so that re-running it costs no memory."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    if _made.setdefault(cell, (run, []))[0] != run:
        for old in _made[cell][1]:
            old.release()
        _made[cell] = (run, [])
        gc.collect()  # figures are full of reference cycles
    _made[cell][1].append(explorer)
