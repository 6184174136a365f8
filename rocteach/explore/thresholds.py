"""Explorers that move a threshold along one curve."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from rocteach.errors import InputError
from rocteach.explore.live import Explorer, canvas, slider
from rocteach.inputs import Counts
from rocteach.language import _
from rocteach.metrics.confusion import CELLS, Confusion
from rocteach.metrics.curve import Curve, roc
from rocteach.plots import curves, style
from rocteach.plots.counts import Matrix
from rocteach.plots.distributions import Scores, draw_scores
from rocteach.text import rate_text

MOST_STOPS, MOST_STEPS = 300, 10


def _counts_text(counts: Confusion) -> str:
    return ", ".join(f"{cell.upper()} {getattr(counts, cell):,}" for cell in CELLS)


def _rule(curve: Curve, row: int) -> str:
    return curve.rule(curve.thresholds[row]) if row else _("nobody flagged")


def _summary(curve: Curve, row: int, counts: Confusion) -> str:
    headline = _(
        "{rule}: TPR {tpr}, FPR {fpr}, precision {precision}",
        rule=_rule(curve, row),
        tpr=rate_text(counts.tpr),
        fpr=rate_text(counts.fpr),
        precision=rate_text(counts.precision),
    )
    return f"{headline}\n{_counts_text(counts)}"


def _show_row(scores: Scores, matrix: Matrix, row: int) -> Confusion:
    threshold = scores.curve.thresholds[row]
    counts = scores.curve.at(threshold)
    scores.flag(threshold)
    matrix.show(counts)
    return counts


def _stop_rows(curve: Curve) -> Counts:
    """Every row; or on a long curve, rows spaced by what they flag rather than by score."""
    rows = curve.spread_rows(MOST_STOPS)
    if len(curve.tp) <= MOST_STOPS:
        return rows
    strictest = np.geomspace(1, len(curve.tp) - 1, 40).astype(int)  # where rare classes live
    # The hull holds the best row for every cost, and so Youden's and F1's too.
    return np.unique(np.concatenate([rows, strictest, curve.hull]))


def _in_order(curve: Curve, rows: Iterable[int]) -> list[int]:
    """With low scores on the left, as in the picture."""
    return sorted(map(int, rows), reverse=not curve.lower_is_positive)


def _typed_threshold(curve: Curve, stops: Any) -> Any:
    """A box that reaches the rows between a long curve's stops."""
    box = widgets.Text(description=_("or type one"), continuous_update=False)
    labels, hull = {row: label for label, row in stops.options}, set(curve.hull)

    def jump(change: Any) -> None:
        if not change.new:
            return
        box.value = box.placeholder = ""  # a number left there would outlive the next drag
        try:
            row = curve.row(float(change.new))
        except ValueError:
            box.placeholder = _("a number, like 0.25")
            return
        # It borrows a stop nearby, because a slider that gains one misplaces its End key.
        lent = min(labels, key=lambda stop: (stop != row, stop in hull, abs(stop - row)))
        rows = _in_order(curve, labels.keys() - {lent} | {row})
        stops.options = [(labels.get(stop) or _rule(curve, stop), stop) for stop in rows]
        stops.value = row

    box.observe(jump, "value")
    return box


def threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    lower_is_positive: bool = False,
) -> Explorer:
    """One threshold, linked across the scores, the confusion matrix and the ROC curve."""
    curve = roc(y_true, y_score, pos_label=pos_label, lower_is_positive=lower_is_positive)
    figure, (left, middle, right) = canvas(205, 200, 220)
    scores, matrix = draw_scores(left, curve), Matrix(middle, curve.class_names)
    scores.add_threshold()
    dot = curves.dot(curves.roc(curve, ax=right))

    def update(row: int) -> str:
        counts = _show_row(scores, matrix, row)
        dot.set_data([counts.fpr], [counts.tpr])
        return _summary(curve, row, counts)

    start = int(curve.spread_rows(3)[1])
    rows = _in_order(curve, {start, *_stop_rows(curve)})
    stops = slider(_("threshold"), rows, start, partial(_rule, curve))
    return Explorer(
        figure,
        [*scores.moving, *matrix.moving, dot],
        update,
        [stops],
        helpers=[_typed_threshold(curve, stops)] if len(rows) < len(curve.tp) else [],
        about=_("Both classes' scores cut by a threshold, its confusion matrix and its ROC point."),
    )


def table_steps(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None) -> Explorer:
    """The threshold table, a row at a time."""
    curve = roc(y_true, y_score, pos_label=pos_label)
    last = len(curve.tp) - 1
    if last > MOST_STEPS:
        raise InputError(
            _(
                "table_steps has room for {most} different scores, not {count:,}. Use {other}.",
                most=MOST_STEPS,
                count=last,
                other="explore.threshold",
            )
        )
    figure, (left, middle, right) = canvas(155, 200, 270)
    scores, matrix = draw_scores(left, curve), Matrix(middle, curve.class_names)
    scores.add_threshold()

    table = curve.table()
    right.set(xlim=(-1.3, 6.6), ylim=(last + 0.6, -1.6))
    right.set_axis_off()
    forms: Any = {"threshold": curve.threshold_text, "TPR": rate_text, "FPR": rate_text}
    for x, name in zip([-0.2, 1.4, 2.2, 3, 3.8, 4.8, 6], table.columns, strict=True):
        style.write(right, x, -1, _("threshold") if name == "threshold" else name)
        for row, value in enumerate(table[name].to_numpy()):
            style.write(right, x, row, forms.get(name, str)(value))
    right.axhline(-0.55, color=style.THRESHOLD, linewidth=1)
    # The whole table is drawn once; a white sheet hides the rows still to come.
    sheet = right.axhspan(0, last + 1, color="white", zorder=4)
    current = right.axhspan(0, 1, color=style.LIT, alpha=0.35, linewidth=0, zorder=4)

    def update(row: int) -> str:
        counts = _show_row(scores, matrix, row)
        sheet.set_y(row + 0.5)
        current.set_y(row - 0.5)
        return _summary(curve, row, counts)

    step = slider(_("step"), range(last + 1), 1, partial(_rule, curve))
    play = widgets.Play(min=0, max=last, interval=1500, show_repeat=False)
    widgets.link((step, "value"), (play, "value"))
    return Explorer(
        figure,
        [*scores.moving, *matrix.moving, sheet, current],
        update,
        [step],
        helpers=[play],
        about=_("The flagged cases, their confusion matrix, and the threshold table so far."),
    )


def costs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    lower_is_positive: bool = False,
) -> Explorer:
    """The cheapest threshold, sliding along the convex hull as costs and prevalence change."""
    curve = roc(y_true, y_score, pos_label=pos_label, lower_is_positive=lower_is_positive)
    corners = replace(  # the cheapest row is always one of these few
        curve,
        thresholds=curve.thresholds[curve.hull],
        tp=curve.tp[curve.hull],
        fp=curve.fp[curve.hull],
    )
    figure, (left, right) = canvas(320, 300, height=280)
    curves.hull(curve, ax=left)
    equal_cost = left.plot([], [], "-", color=style.THRESHOLD, lw=1.5, label=_("equal cost"))[0]
    style.legend(left, "lower right")
    dot, matrix = curves.dot(left), Matrix(right, curve.class_names)
    style.name_panel(right, _("expected in 10,000 cases"))

    def update(miss: float, prevalence: float) -> str:
        cut = corners.best_threshold(cost_fp=1, cost_fn=miss, prevalence=prevalence)
        best = corners.at(cut)
        slope = (1 - prevalence) / (miss * prevalence)
        equal_cost.set_data([-1, 2], best.tpr + slope * (np.array([-1, 2]) - best.fpr))
        dot.set_data([best.fpr], [best.tpr])
        ill = round(10_000 * prevalence)
        counts = best.rescaled(ill, 10_000 - ill)
        matrix.show(counts)
        headline = _(
            "Cheapest: {rule}, cost {cost:,.10g} (line's slope {slope:g})",
            rule=_rule(corners, corners.row(cut)),
            cost=counts.fp + miss * counts.fn,
            slope=float(rate_text(round(slope, 9))),
        )
        return f"{headline}\n{_counts_text(counts)}"

    prices = [0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100]
    shares = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    return Explorer(
        figure,
        [equal_cost, dot, *matrix.moving],
        update,
        [
            slider(_("a miss costs"), prices, 1, _("{} × a false alarm").format),
            slider(_("prevalence"), shares, 0.5, "{:.0%}".format),
        ],
        about=_("An equal-cost line touches the ROC curve's hull at the cheapest threshold."),
    )
