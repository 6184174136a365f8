"""Figures of things counted: the confusion matrix, the grid of pairs, and bars of rates."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rocteach.errors import InputError
from rocteach.language import _
from rocteach.metrics.confusion import CELLS, RATES, Confusion
from rocteach.metrics.curve import Curve, plain_class_names
from rocteach.plots import style
from rocteach.plots.curves import need_curve, roc_points
from rocteach.plots.fonts import fit, length, literal
from rocteach.text import rate_text


def need_confusion(counts: object) -> None:
    if not isinstance(counts, Confusion):
        raise InputError(
            _("Give an rt.Confusion, such as curve.at(0.5), not {given!r:.60}.", given=counts)
        )


class Matrix:
    """Truth in rows, positive first. A row has its class's colour, stronger where flagged."""

    def __init__(self, ax: Axes, class_names: tuple[str, str] | None = None) -> None:
        self.side = min(style.size(ax)) / 2  # of a cell
        letters = max(9, int(self.side / 9))
        ax.set(xlim=(0, 2), ylim=(2, 0), aspect="equal")
        rows = [str(name) for name in class_names or plain_class_names()]
        if length("".join(rows)) > 2 * letters + 1:  # or a long name can borrow from a short one
            rows = [fit(name, letters) for name in rows]
        columns = [_("flagged"), _("not flagged")]
        if "\n" in "".join(rows):  # the cells are narrower by a line
            columns = [fit(name, letters) for name in columns]
        ax.set_xticks([0.5, 1.5], columns)
        ax.set_yticks([0.5, 1.5], rows, rotation=90, va="center", ma="center")
        for name in [*ax.get_xticklabels(), *ax.get_yticklabels()]:
            literal(name)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        style.name_axes(ax, _("prediction"), _("truth"))
        self.boxes, self.names, self.counts = {}, {}, {}
        for index, cell in enumerate(CELLS):
            row, column = divmod(index, 2)
            fill = style.tint((style.POSITIVE, style.NEGATIVE)[row], (0.42, 0.13)[column])
            box = Rectangle((column + 0.02, row + 0.02), 0.96, 0.96, fc=fill, lw=4, clip_on=False)
            self.boxes[cell] = ax.add_patch(box)
            self.names[cell] = style.write(ax, column + 0.5, row + 0.25, cell.upper())
            self.counts[cell] = style.write(ax, column + 0.5, row + 0.62, weight="bold")
        self.fills = {cell: box.get_facecolor() for cell, box in self.boxes.items()}
        self.moving: list[Artist] = list(self.counts.values())

    def show(self, counts: Confusion) -> None:
        words = {cell: f"{getattr(counts, cell):,}" for cell in CELLS}
        size = min(26, int(1.3 * self.side / max(map(len, words.values()))))
        for cell, text in self.counts.items():
            text.set_text(words[cell])
            text.set_fontsize(size)

    def light(self, rate: str) -> None:
        """Fill the cells of a rate's numerator, and outline those of its denominator."""
        numerator, denominator = RATES[rate]
        for cell, box in self.boxes.items():
            box.set_facecolor(style.LIT if cell in numerator else self.fills[cell])
            box.set_edgecolor("black" if cell in denominator else "none")


def matrix(
    counts: Confusion, *, ax: Axes | None = None, class_names: tuple[str, str] | None = None
) -> Axes:
    """The confusion matrix."""
    need_confusion(counts)
    ax = style.given_or_new(ax, width=4.2, height=4)
    Matrix(ax, class_names).show(counts)
    return ax


class PairGrid:
    """A square for each positive-negative pair, shaded if the pair is in the right order."""

    MOST = 12

    def __init__(self, ax: Axes, curve: Curve) -> None:
        rows, columns = curve.positives, curve.negatives
        if max(rows, columns) > self.MOST:
            raise InputError(
                _(
                    "The pair grid has room for {most} cases of each class, not {count:,}. "
                    "For more, use {code}.",
                    most=self.MOST,
                    count=max(rows, columns),
                    code="plots.roc(curve, shade=True)",
                )
            )
        ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xticks=[], yticks=[])
        style.name_axes(ax, _("negatives' scores"), _("positives' scores"))
        longest = max(4, *(len(curve.threshold_text(score)) for score in curve.thresholds))
        turn = 90 if columns * longest > 20 else 0  # or the columns' scores would touch
        ax.yaxis.labelpad = 9 * longest + 6
        ax.xaxis.labelpad = ax.yaxis.labelpad if turn else 24
        ax.hlines(np.linspace(0, 1, rows + 1), 0, 1, color=style.CHANCE, lw=1, clip_on=False)
        ax.vlines(np.linspace(0, 1, columns + 1), 0, 1, color=style.CHANCE, lw=1, clip_on=False)
        (self.area,) = ax.fill([0], [0], color=style.CURVE, alpha=0.3, linewidth=0)
        self.scores = [
            style.write(ax, -0.02, (row + 0.5) / rows, ha="right", color=style.POSITIVE)
            for row in range(rows)
        ] + [
            style.write(
                ax, (column + 0.5) / columns, -0.03, va="top", rotation=turn, color=style.NEGATIVE
            )
            for column in range(columns)
        ]
        self.moving: list[Artist] = [self.area, *self.scores]

    def show(self, curve: Curve) -> None:
        self.area.set_xy(np.vstack([np.column_stack(roc_points(curve)), (1, 0)]))
        in_order = [np.repeat(curve.thresholds[1:], np.diff(n)) for n in (curve.tp, curve.fp)]
        for text, score in zip(self.scores, np.concatenate(in_order), strict=True):
            text.set_text(curve.threshold_text(score))


def pair_grid(curve: Curve, *, ax: Axes | None = None) -> Axes:
    """Every positive against every negative. The shaded share is the AUC."""
    need_curve(curve)
    ax = style.given_or_new(ax)
    PairGrid(ax, curve).show(curve)
    return ax


class Bars:
    """Named rates from 0 to 1."""

    def __init__(self, ax: Axes, names: Sequence[str], measure: str) -> None:
        self.bars = ax.barh(range(len(names)), 0, height=0.62, color=style.CURVE, tick_label=names)
        self.values = [style.write(ax, 0, row, ha="left") for row in range(len(names))]
        ax.set(xlim=(0, 1.3), xticks=[0, 0.5, 1], ylim=(len(names) - 0.5, -0.5))
        ax.spines["bottom"].set_bounds(0, 1)
        style.name_axes(ax, measure, "")
        self.moving: list[Artist] = [*self.bars, *self.values]

    def show(self, rates: Sequence[float]) -> None:
        for bar, text, rate in zip(self.bars, self.values, rates, strict=True):
            bar.set_width(np.nan_to_num(rate))
            text.set_x(bar.get_width() + 0.02)
            text.set_text(rate_text(rate))
