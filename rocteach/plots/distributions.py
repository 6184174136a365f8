"""The two classes' scores along one axis: positives above it, negatives below."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from rocteach.inputs import Counts, Floats
from rocteach.metrics.curve import Curve
from rocteach.plots import style
from rocteach.plots.curves import need_curve
from rocteach.plots.fonts import fit, literal

MOST_DOTS, MOST_RATINGS, BINS = 40, 12, 36
SIDES = ((1, style.POSITIVE), (-1, style.NEGATIVE))


def _fit_axis(ax: Axes, curve: Curve) -> None:
    """Span the scores; on a log scale if most of them would crowd into a sliver."""
    low, high = sorted(curve.thresholds[[1, -1]].tolist())
    typical = np.sort(curve.thresholds[curve.spread_rows(21)[1:]].astype(float))
    first, last = np.quantile(typical, [0.25, 0.75])
    if len(typical) > 5 and last - first < (high - low) / 12 and not 0 < high / 30 < low:
        if low > 0:
            ax.set_xscale("log")
        else:
            small = np.quantile(np.abs(typical[typical != 0]), 0.15)
            ax.set_xscale("symlog", linthresh=10.0 ** math.floor(math.log10(small)))
        ax.xaxis.get_major_locator().set_params(numticks=6)  # type: ignore[call-arg]
        ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        ax.xaxis.set_minor_locator(NullLocator())
    else:
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    scale = ax.xaxis.get_transform()
    start, end = scale.transform(np.array([low, high]))
    pad = 0.07 * (end - start)
    ax.set_xlim(*scale.inverted().transform(np.array([start - pad, end + pad])))


class Scores:
    """Dots for a few cases, a bar each for a few ratings, and otherwise histograms."""

    def __init__(self, ax: Axes, curve: Curve, limits: tuple[float, float] | None = None) -> None:
        self.ax, self.curve = ax, curve
        distinct = len(curve.tp) - 1
        self.dotted = curve.positives + curve.negatives <= MOST_DOTS and bool(
            limits or distinct > 1
        )
        self.rated = not self.dotted and distinct <= MOST_RATINGS and limits is None
        self.step = 0.0  # the smallest gap between scores, if they are few enough to be rounded
        if limits:
            ax.set_xlim(limits)
        elif self.rated:
            ratings = [curve.threshold_text(t) for t in np.sort(curve.thresholds[1:])]
            ax.set_xticks(range(distinct), ratings, rotation=45 * (len("".join(ratings)) > 24))
            ax.set_xlim(-0.7, distinct - 0.3)
        else:
            _fit_axis(ax, curve)
            if distinct < 10 * BINS and ax.get_xscale() == "linear":
                self.step = float(np.abs(np.diff(curve.thresholds[1:])).min())
        ax.set(ylim=(-1.3, 1.3), yticks=[])
        ax.axhline(0, color=style.CHANCE, linewidth=1)
        style.name_axes(ax, "", "one dot per case" if self.dotted else "share of each class")
        self.dots, self.shapes, self.names = [], [], []
        for side, colour in SIDES:
            name = style.write(ax, 0.02, 0.5 + 0.45 * side, ha="left", color=colour, weight="bold")
            name.set_transform(ax.transAxes)
            self.names.append(name)
            if self.dotted:
                look: Any = {"marker": "o", "ls": "", "c": colour, "ms": 12, "mew": 2, "zorder": 3}
                self.dots += [ax.plot([], [], mfc=fill, **look)[0] for fill in ("white", colour)]
            else:
                self.shapes.append(Polygon([(1, 0)], color=colour, linewidth=0))
                ax.add_patch(self.shapes[-1])
        self.classes: list[Artist] = [*self.dots, *self.shapes]
        self.moving: list[Artist] = []
        self.show(curve)

    def show(self, curve: Curve) -> None:
        """Draw this curve's scores, on the axis as it is."""
        self.curve = curve
        literal(self.ax.xaxis.label, fit(curve.score_name, 36))
        for text, name, n in zip(self.names, curve.class_names, (curve.tp, curve.fp), strict=True):
            literal(text, f"{fit(name, 22, 1)} ({n[-1]:,})")
        if self.dotted:
            self.stacks = [self._stack(curve.tp, 1), self._stack(curve.fp, -1)]
            self._fill_dots(len(curve.tp) - 1)
            return
        left, right, shares = self._rating_bars() if self.rated else self._histogram_bars()
        x = np.column_stack([left, left, right, right]).ravel()
        for shape, share, (side, _) in zip(self.shapes, shares / shares.max(), SIDES, strict=True):
            shape.set_xy(np.column_stack([x, np.outer(side * share, [0, 1, 1, 0]).ravel()]))

    def _stack(self, running: Counts, side: int) -> Floats:
        """Each case's (x, y), in flagging order, lifted clear of any dot that it would cover."""
        x = np.repeat(self.curve.thresholds[1:], np.diff(running)).astype(float)
        scale = self.ax.xaxis.get_transform()
        room = 0.055 * np.ptp(scale.transform(np.array(self.ax.get_xlim())))
        latest: dict[int, float] = {}
        levels = []
        for at in scale.transform(x):
            levels.append(next(i for i in range(99) if abs(at - latest.get(i, math.inf)) > room))
            latest[levels[-1]] = at
        return np.column_stack([x, side * (np.array(levels) + 1) * min(0.2, 1 / len(latest))])

    def _fill_dots(self, row: int) -> None:
        for index, flagged in enumerate((self.curve.tp[row], self.curve.fp[row])):
            self.dots[2 * index].set_data(self.stacks[index][flagged:].T)
            self.dots[2 * index + 1].set_data(self.stacks[index][:flagged].T)

    def _shares(self, rows: Counts) -> Floats:
        curve = self.curve
        return np.abs(np.diff([curve.tp[rows] / curve.positives, curve.fp[rows] / curve.negatives]))

    def _rating_bars(self) -> tuple[Floats, Floats, Floats]:
        rows = np.arange(len(self.curve.tp))
        at = rows[:-1].astype(float)
        return at - 0.4, at + 0.4, self._shares(rows[:: 1 if self.curve.lower_is_positive else -1])

    def _histogram_bars(self) -> tuple[Floats, Floats, Floats]:
        scale = self.ax.xaxis.get_transform()
        start, end = scale.transform(np.array(self.ax.get_xlim()))
        edges = scale.inverted().transform(np.linspace(start, end, BINS + 1))
        if self.step > (end - start) / BINS / 10:  # or rounded scores would give false gaps
            width = math.ceil((end - start) / BINS / self.step) * self.step
            edges = np.arange(self.curve.thresholds[1:].min() - self.step / 2, end + width, width)
        sign = 1 if self.curve.lower_is_positive else -1
        rows = np.searchsorted(sign * self.curve.thresholds, sign * edges, side="right") - 1
        return edges[:-1], edges[1:], self._shares(rows)

    def add_threshold(self) -> None:
        """Make the threshold's line and the shading of the flagged side, for `flag` to place."""
        ax = self.ax
        self.zone = Rectangle((1, -1.3), 0, 2.6, color=style.THRESHOLD, alpha=0.09, linewidth=0)
        ax.add_patch(self.zone)
        self.line = ax.plot([], [], color=style.THRESHOLD, linestyle="-", linewidth=2.5)[0]
        self.moving = [self.zone, self.line, *self.dots]

    def flag(self, threshold: float) -> None:
        low, high = self.ax.get_xlim()
        row, lower = self.curve.row(threshold), self.curve.lower_is_positive
        x = threshold
        if self.rated:  # between two bars, so that it is plain which are flagged
            x = row - 0.5 if lower else len(self.curve.tp) - 1.5 - row
        x = min(max(x, low), high)
        self.line.set_data([x, x], [-1.05, 1.05])
        self.zone.set_x(low if lower else x)
        self.zone.set_width(x - low if lower else high - x)
        if self.dotted:
            self._fill_dots(row)


def scores(curve: Curve, *, threshold: float | None = None, ax: Axes | None = None) -> Axes:
    """Both classes' scores, and optionally a threshold with its flagged side shaded."""
    need_curve(curve)
    ax = style.given_or_new(ax, width=7, height=3.6)
    panel = Scores(ax, curve)
    if threshold is not None:
        panel.add_threshold()
        panel.flag(threshold)
    return ax
