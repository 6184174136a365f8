"""ROC and precision-recall curves, and what is drawn on them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from rocteach.errors import InputError
from rocteach.inputs import Floats
from rocteach.language import N_, _
from rocteach.metrics.curve import Curve
from rocteach.metrics.uncertainty import curve_band
from rocteach.plots import style
from rocteach.plots.fonts import fit
from rocteach.text import labelled, rate_text

MOST_POINTS = 1500  # a finer line looks the same
AXES = {
    "roc": (N_("false positive rate (FPR)"), N_("true positive rate (TPR)")),
    "pr": (N_("recall (TPR)"), N_("precision")),
}


def need_curve(curve: object) -> None:
    if not isinstance(curve, Curve):
        raise InputError(
            _("Plots take a curve. Make one first: {code}.", code="curve = rt.roc(y_true, y_score)")
        )


def square(ax: Axes | None, kind: str = "roc") -> Axes:
    """Unit-square axes, with the diagonal if they are for ROC curves. Set up only once."""
    ax = style.given_or_new(ax)
    if ax.get_gid() != kind:
        ticks, labels = [0, 0.25, 0.5, 0.75, 1], ["0", "", "0.5", "", "1"]
        ax.set(gid=kind, xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), aspect="equal", axisbelow=True)
        ax.set_xticks(ticks, labels)
        ax.set_yticks(ticks, labels)
        ax.grid(color="#E8E8E8")
        style.name_axes(ax, *map(_, AXES[kind]))
        if kind == "roc":
            reference(ax, [0, 1], [0, 1])
    return ax


def reference(ax: Axes, x: Any, y: Any) -> Line2D:
    return ax.plot(x, y, color=style.CHANCE, linestyle=(0, (4, 3)), linewidth=1.5)[0]


def line(ax: Axes, x: Any = (), y: Any = (), **look: Any) -> Line2D:
    """A model's line, in the next curve colour."""
    drawn = sum(other.get_gid() == "curve" for other in ax.lines)
    rounds, place = divmod(drawn, len(style.CURVE_COLOURS))
    usual: dict[str, Any] = {
        "color": style.CURVE_COLOURS[place],
        "linestyle": style.CURVE_DASHES[(place + rounds) % len(style.CURVE_DASHES)],
        "linewidth": 3,
    }
    return ax.plot(x, y, gid="curve", **usual | look)[0]


def dot(ax: Axes, x: Any = (), y: Any = (), colour: Any = style.THRESHOLD) -> Line2D:
    """The marker of a threshold."""
    return ax.plot(x, y, "o", color=colour, ms=13, mec="white", mew=1.5, zorder=5)[0]


def roc_points(curve: Curve, most: int = MOST_POINTS) -> tuple[Floats, Floats]:
    rows = curve.spread_rows(most)
    return curve.fp[rows] / curve.negatives, curve.tp[rows] / curve.positives


def pr_points(curve: Curve, most: int = MOST_POINTS) -> tuple[Floats, Floats]:
    """For steps: each precision holds back to the recall before it."""
    rows = curve.spread_rows(most)
    precision = curve.precision[rows]
    precision[0] = precision[1]
    return curve.tp[rows] / curve.positives, precision


def _entry(label: str | None, measure: str, value: float) -> str:
    figure = f"{measure} {rate_text(value)}"
    return figure if label is None else labelled(fit(str(label), 22, 3), figure)


def roc(
    curve: Curve, *, ax: Axes | None = None, label: str | None = None, shade: bool = False
) -> Axes:
    """The ROC curve. Call again with the same `ax` to compare models."""
    need_curve(curve)
    ax = square(ax)
    fpr, tpr = roc_points(curve)
    marker = "o" if len(fpr) <= 25 else ""
    drawn = line(ax, fpr, tpr, marker=marker, markersize=7, label=_entry(label, "AUC", curve.auc))
    if shade:
        ax.fill_between(fpr, tpr, color=drawn.get_color(), alpha=0.2, linewidth=0)
    style.legend(ax, "lower right" if curve.auc >= 0.4 else "upper left")
    return ax


def precision_recall(curve: Curve, *, ax: Axes | None = None, label: str | None = None) -> Axes:
    """Precision against recall. The dashed baseline is the share of positives."""
    need_curve(curve)
    ax = square(ax, "pr")
    reference(ax, [0, 1], [curve.prevalence] * 2)
    entry = _entry(label, "AP", curve.average_precision)
    line(ax, *pr_points(curve), drawstyle="steps-pre", label=entry)
    style.legend(ax, "best")
    return ax


def point(curve: Curve, threshold: float, *, ax: Axes | None = None) -> Axes:
    """Mark one threshold's point in ROC space, and write the threshold beside it."""
    need_curve(curve)
    ax, counts = square(ax), curve.at(threshold)
    dot(ax, [counts.fpr], [counts.tpr])
    # Level with the point, unless the curve may run on to the right there.
    beside = counts.fpr < 0.85
    level = curve.fp[min(curve.row(threshold) + 1, len(curve.fp) - 1)] == counts.fp
    ax.annotate(
        curve.threshold_text(threshold),
        (counts.fpr, counts.tpr),
        (14, 0 if level else -18) if beside else (0, -24),
        textcoords="offset points",
        ha="left" if beside else "center",
        va="center",
        fontsize=style.SIZE,
        color="black",
        bbox={"facecolor": "white", "edgecolor": style.THRESHOLD, "boxstyle": "round,pad=0.15"},
    )
    return ax


def hull(curve: Curve, *, ax: Axes | None = None) -> Axes:
    """The curve with its convex hull."""
    ax = roc(curve, ax=ax)
    line(ax, curve.fpr[curve.hull], curve.tpr[curve.hull], linewidth=2, label=_("convex hull"))
    style.legend(ax, "lower right")
    return ax


def band_outline(curve: Curve, level: float = 0.95) -> Floats:
    limits = curve_band(curve, level=level)
    there_and_back = np.r_[limits.fpr, limits.fpr[::-1]], np.r_[limits.low, limits.high[::-1]]
    return np.column_stack(there_and_back)


def band(
    curve: Curve, *, ax: Axes | None = None, label: str | None = None, level: float = 0.95
) -> Axes:
    """The curve inside its confidence band."""
    ax = roc(curve, ax=ax, label=label)
    colour = ax.lines[-1].get_color()
    ax.add_patch(Polygon(band_outline(curve, level), color=colour, alpha=0.2, linewidth=0))
    return ax
