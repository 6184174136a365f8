"""One palette and one look, set on each figure and never on matplotlib as a whole."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from rocteach.errors import InputError
from rocteach.language import _
from rocteach.plots.fonts import cover, literal

# Okabe and Ito's colours, which stay apart for colour-blind readers. Each has one meaning.
POSITIVE = "#D55E00"
NEGATIVE = "#0072B2"
CURVE = "#009E73"  # a model's curve and the area under it
SECOND = "#CC79A7"  # the curve that it is compared with
THRESHOLD = "#000000"
CHANCE = "#767676"  # reference lines
LIT = "#F0E442"  # what to look at now

CURVE_COLOURS = [CURVE, SECOND, "#E69F00", "#444444"]
CURVE_DASHES = ["-", "--", "-.", ":"]  # so that colour is never the only clue
SIZE = 14


def tint(colour: str, strength: float) -> tuple[float, float, float]:
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue


def dress(ax: Axes) -> Axes:
    """Give new axes the course's look, even in a dark theme, where black text would vanish."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color("black")
    ax.set_facecolor("white")
    ax.tick_params(labelsize=SIZE, colors="black")
    for label in (ax.xaxis.label, ax.yaxis.label, ax.title):
        label.set(fontsize=SIZE, color="black")
    ax.set_prop_cycle(color=CURVE_COLOURS, linestyle=CURVE_DASHES)
    return ax


def lay_out(figure: Figure, widths: Sequence[float], rows: int = 1) -> list[Axes]:
    """Styled axes, row by row."""
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.07)
    figure.set_facecolor("white")
    axes = figure.subplots(rows, len(widths), width_ratios=widths, squeeze=False)
    return list(map(dress, axes.flat))


def settle(figure: Figure) -> None:
    """Fix the fonts and the layout. Square axes take two passes to leave room for labels."""
    cover(figure)
    engine = figure.get_layout_engine() or ConstrainedLayoutEngine()
    engine.execute(figure)
    engine.execute(figure)
    figure.set_layout_engine("none")
    # The solver's last digits vary from run to run, and would flip pixels.
    for panel in figure.subfigs:
        panel.bbox_relative.set_points(panel.bbox_relative.get_points().round(6))
    for ax in figure.axes:
        ax.set_position(Bbox(ax.get_position(original=True).get_points().round(6)))
        ax.set_in_layout(True)


def panels(count: int = 1, *, rows: int = 1, width: float = 5.0, height: float = 4.6) -> Any:
    """A new figure in the course's style: one axes, or a list of them, or a list for each row."""
    figure = plt.figure(figsize=(min(width * count, 12.5), height * rows))
    axes = np.array(lay_out(figure, [1] * count, rows))
    return axes.reshape(rows, count).squeeze().tolist()


def given_or_new(ax: Axes | None, **inches: float) -> Axes:
    if ax is not None and not isinstance(ax, Axes):
        raise InputError(
            _("ax must be one matplotlib Axes, such as axes[0], not {given!r:.60}.", given=ax)
        )
    return ax or panels(1, rows=1, **inches)


def size(ax: Axes) -> tuple[float, float]:
    """Width and height in points; rough until the figure is laid out."""
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def name_axes(ax: Axes, x: str, y: str) -> None:
    literal(ax.set_xlabel(x, fontsize=SIZE))
    literal(ax.set_ylabel(y, fontsize=SIZE))


def name_panel(ax: Axes, title: str) -> None:
    literal(ax.set_title(title, fontsize=SIZE, color="black"))


def write(ax: Axes, x: float, y: float, words: str = "", **style: Any) -> Text:
    defaults: dict[str, Any] = {"fontsize": SIZE, "ha": "center", "va": "center", "color": "black"}
    return literal(ax.text(x, y, words, **defaults | style))


def legend(ax: Axes, where: Any) -> None:
    # Named one by one, because matplotlib would skip a name that starts with "_".
    lines = [line for line in ax.lines if not str(line.get_label()).startswith("_child")]
    names = [str(line.get_label()) for line in lines]
    box = ax.legend(
        lines, names, loc=where, fontsize=SIZE, framealpha=0.9,
        handlelength=1.4, handletextpad=0.4, borderpad=0.25, borderaxespad=0.2, labelspacing=0.25,
        facecolor="white", labelcolor="black", edgecolor="#BBBBBB",
    )  # fmt: skip
    box.set_in_layout(False)
    for text in box.get_texts():
        literal(text)
