"""The two classes' scores along one axis: positives above it, negatives below."""

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from rocteach.inputs import Counts, Floats, number
from rocteach.language import _
from rocteach.metrics.curve import Curve
from rocteach.plots import style
from rocteach.plots.curves import need_curve
from rocteach.plots.fonts import fit, literal

MOST_DOTS, MOST_RATINGS, BINS = 40, 12, 36
FARTHEST = 1e305  # matplotlib overflows on a longer axis; scores beyond are drawn at its end
SIDES = ((1, style.POSITIVE), (-1, style.NEGATIVE))


@np.errstate(over="ignore")
def _fit_axis(ax: Axes, curve: Curve) -> None:
    """Span the scores; on a log scale if most of them would crowd into a sliver."""
    rows = np.r_[1, curve.spread_rows(21)[1:]]
    typical = np.sort(curve.thresholds[rows].astype(float)).clip(-FARTHEST, FARTHEST)
    low, high = typical[[0, -1]]
    first, last = np.quantile(typical, [0.25, 0.75])
    # The middle half fills under a twelfth of the axis. Positive scores must also span a factor
    # of 30, or a log scale would not spread them.
    if len(typical) > 6 and last - first < (high - low) / 12 and not 0 < high / 30 < low:
        if low > 0:
            ax.set_xscale("log")
        else:
            small = np.quantile(np.abs(typical[typical != 0]), 0.15)
            ax.set_xscale("symlog", linthresh=10.0 ** math.floor(math.log10(small)))
    scale = ax.xaxis.get_transform()
    start, end = scale.transform(np.array([low, high]))
    pad = 0.07 * (end - start)
    limits = scale.inverted().transform(np.array([start - pad, end + pad]))
    # On a log scale the lower limit can underflow to 0, which that scale cannot show.
    ax.set_xlim(max(limits[0] or low, -2 * FARTHEST), min(limits[1], 2 * FARTHEST))
    if ax.get_xscale() == "linear":
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3))
    else:
        _space_ticks(ax)


def _space_ticks(ax: Axes) -> None:
    """Keep the powers of ten that have room for their labels, nearest to 0 first."""
    (low, high), scale = ax.get_xlim(), ax.xaxis.get_transform()
    room = np.ptp(scale.transform(np.array([low, high]))) * 60 / style.size(ax)[0]
    kept: list[float] = []
    for tick in sorted(ax.get_xticks(), key=abs):
        if low <= tick <= high:
            at, *others = scale.transform(np.array([tick, *kept]))
            if all(abs(at - other) > room for other in others):
                kept.append(tick)
    ax.set_xticks(kept, [f"{tick:g}" for tick in kept])
    ax.minorticks_off()


class Scores(ABC):
    """What the three pictures share: the axis, the classes' names and a threshold."""

    def __init__(self, ax: Axes, curve: Curve, height: str) -> None:
        self.ax, self.curve = ax, curve
        ax.set(ylim=(-1.4, 1.4), yticks=[])
        ax.axhline(0, color=style.CHANCE, linewidth=1)
        style.name_axes(ax, "", height)
        look: Any = {"ha": "left", "weight": "bold", "transform": ax.transAxes}
        self.names = [style.write(ax, 0.02, 0.5 + 0.445 * y, color=c, **look) for y, c in SIDES]
        self.classes: list[Any] = []
        self.moving: list[Artist] = []

    @abstractmethod
    def _draw(self) -> None: ...

    def show(self, curve: Curve) -> None:
        """Draw this curve's scores, on the axis as it is."""
        self.curve = curve
        letters = int(style.size(self.ax)[0] / 7.5)
        literal(self.ax.xaxis.label, fit(curve.score_name, letters))
        for text, name, n in zip(self.names, curve.class_names, (curve.tp, curve.fp), strict=True):
            count = f" ({n[-1]:,})"
            literal(text, fit(name, max(9, letters - len(count)), 1) + count)
        self._draw()

    def add_threshold(self) -> None:
        """Make the threshold's line and the shading of the flagged side, for `flag` to place."""
        self.zone = self.ax.axvspan(1, 1, color=style.THRESHOLD, alpha=0.09, linewidth=0)
        self.line = self.ax.plot([], [], color=style.THRESHOLD, linestyle="-", linewidth=2.5)[0]
        self.moving = [self.zone, self.line, *self.moving]

    def flag(self, threshold: float) -> None:
        low, high = self.ax.get_xlim()
        x = min(max(threshold, low), high)
        self.line.set_data([x, x], [-1.05, 1.05])
        self.zone.set_x(x)
        self.zone.set_width((low if self.curve.lower_is_positive else high) - x)


class Dots(Scores):
    """A dot for each case, filled if it is flagged."""

    def __init__(self, ax: Axes, curve: Curve) -> None:
        super().__init__(ax, curve, _("one dot per case"))
        look: Any = {"marker": "o", "ls": "", "ms": 10, "mew": 2, "zorder": 3}
        for colour in (style.POSITIVE, style.NEGATIVE):
            self.classes += [ax.plot([], [], c=colour, mfc=c, **look)[0] for c in ("w", colour)]
        self.moving += self.classes

    def _draw(self) -> None:
        self.stacks = [self._stack(self.curve.tp, 1), self._stack(self.curve.fp, -1)]
        self._fill(-1)

    def _stack(self, running: Counts, side: int) -> Floats:
        """Each case's (x, y), in flagging order, lifted clear of any dot that it would cover."""
        x = np.repeat(self.curve.thresholds[1:], np.diff(running)).astype(float)
        x = x.clip(*self.ax.get_xlim())
        scale = self.ax.xaxis.get_transform()
        room = 0.065 * np.ptp(scale.transform(np.array(self.ax.get_xlim())))
        latest: dict[int, float] = {}
        levels = []
        for at in scale.transform(x):
            levels.append(next(i for i in range(99) if abs(at - latest.get(i, math.inf)) > room))
            latest[levels[-1]] = at
        return np.column_stack([x, side * (np.array(levels) + 1) * min(0.2, 1 / len(latest))])

    def _fill(self, row: int) -> None:
        for index, flagged in enumerate((self.curve.tp[row], self.curve.fp[row])):
            self.classes[2 * index].set_data(self.stacks[index][flagged:].T)
            self.classes[2 * index + 1].set_data(self.stacks[index][:flagged].T)

    def flag(self, threshold: float) -> None:
        super().flag(threshold)
        self._fill(self.curve.row(threshold))


class Histograms(Scores):
    """Each class's share in each bin. Bins are whole multiples of `step`, if scores are rounded."""

    def __init__(self, ax: Axes, curve: Curve, step: float = 0) -> None:
        super().__init__(ax, curve, _("share of each class"))
        self.step = step
        self.classes = [ax.add_patch(Polygon([(1, 0)], color=c, lw=0)) for y, c in SIDES]

    def _bars(self) -> tuple[Floats, Floats, list[int]]:
        """Each bar's left and right, and the curve's row at each edge."""
        scale = self.ax.xaxis.get_transform()
        start, end = scale.transform(np.array(self.ax.get_xlim()))
        edges = scale.inverted().transform(np.linspace(start, end, BINS + 1))
        if self.step > (end - start) / BINS / 10:  # or rounded scores would give false gaps
            width = math.ceil((end - start) / BINS / self.step) * self.step
            edges = np.arange(self.curve.thresholds[1:].min() - self.step / 2, end + width, width)
        return edges[:-1], edges[1:], list(map(self.curve.row, [-np.inf, *edges[1:-1], np.inf]))

    def _draw(self) -> None:
        curve, (left, right, rows) = self.curve, self._bars()
        shares = abs(np.diff([curve.tp[rows] / curve.positives, curve.fp[rows] / curve.negatives]))
        x = np.column_stack([left, left, right, right]).ravel()
        for shape, share in zip(self.classes, shares / shares.max() * [[1], [-1]], strict=True):
            shape.set_xy(np.column_stack([x, np.outer(share, [0, 1, 1, 0]).ravel()]))


class Ratings(Histograms):
    """A bar for each distinct score, evenly spaced."""

    def __init__(self, ax: Axes, curve: Curve) -> None:
        super().__init__(ax, curve)
        names = [curve.threshold_text(rating) for rating in np.sort(curve.thresholds[1:])]
        ax.set_xticks(range(len(names)), names, rotation=90 if len("".join(names)) > 16 else 0)
        ax.set_xlim(-0.7, len(names) - 0.3)
        # The curve's row at each gap between bars, from left to right.
        self.rows = list(range(len(curve.tp)))[:: 1 if curve.lower_is_positive else -1]

    def _bars(self) -> tuple[Floats, Floats, list[int]]:
        at = np.arange(len(self.rows) - 1.0)
        return at - 0.4, at + 0.4, self.rows

    def flag(self, threshold: float) -> None:
        """Between two bars, so that it is plain which are flagged."""
        super().flag(self.rows.index(self.curve.row(threshold)) - 0.5)


def draw_scores(ax: Axes, curve: Curve, limits: tuple[float, float] | None = None) -> Scores:
    """The picture that suits the scores. Give `limits` if other curves are to be shown later."""
    distinct, few = len(curve.tp) - 1, curve.positives + curve.negatives <= MOST_DOTS
    panel: Scores
    if limits:
        ax.set_xlim(limits)
        panel = Dots(ax, curve) if few else Histograms(ax, curve)
    elif distinct <= (1 if few else MOST_RATINGS):
        panel = Ratings(ax, curve)
    else:
        _fit_axis(ax, curve)
        rounded = distinct < 10 * BINS and ax.get_xscale() == "linear"
        step = np.abs(np.diff(curve.thresholds[1:])).min() if rounded and not few else 0
        panel = Dots(ax, curve) if few else Histograms(ax, curve, step)
    panel.show(curve)
    return panel


def scores(curve: Curve, *, threshold: float | None = None, ax: Axes | None = None) -> Axes:
    """Both classes' scores, and optionally a threshold with its flagged side shaded."""
    need_curve(curve)
    ax = style.given_or_new(ax, width=7, height=3.6)
    panel = draw_scores(ax, curve)
    if threshold is not None:
        panel.add_threshold()
        panel.flag(number(threshold, "threshold"))
    return ax
