"""Explorers of AUC as the share of pairs in the right order."""

import numpy as np
from numpy.typing import ArrayLike

from rocteach.explore.live import Explorer, canvas, slider
from rocteach.inputs import number
from rocteach.language import _
from rocteach.metrics.curve import Curve, checked
from rocteach.plots import curves, style
from rocteach.plots.counts import PairGrid
from rocteach.plots.distributions import Dots
from rocteach.sweep import sweep
from rocteach.text import rate_text, score_text


def ranking(
    y_true: ArrayLike, y_score: ArrayLike, *, case: int = 0, pos_label: object = None
) -> Explorer:
    """Move the score of the case at position `case`; the pair grid and the curve follow."""
    sample = checked(y_true, y_score, pos_label, False)
    start, values = sample.curve, sample.scores.copy()
    case = int(number(case, "case", 0, len(values) - 1))
    low, high = min(0, float(values.min())), max(1, float(values.max()))
    grid = [float(f"{value:.3g}") for value in np.linspace(low, high, 21)]
    stops = np.unique(np.concatenate([np.array(grid, values.dtype), values]))

    figure, (left, middle, right) = canvas(185, 220, 220)
    pad = 0.06 * (high - low)
    left.set_xlim(low - pad, high + pad)
    pairs, scores = PairGrid(middle, start), Dots(left, start)
    line = curves.line(curves.square(right))
    ring = left.plot([], [], "o", ms=19, mfc="none", color=style.THRESHOLD, mew=2)[0]

    def update(score: float) -> str:
        values[case] = score
        # A score of exactly 0 or 1 on the slider is not predict() output, so skip roc's checks.
        curve = Curve(*sweep(sample.is_positive, values), class_names=start.class_names)
        scores.show(curve)
        pairs.show(curve)
        line.set_data(curve.fpr, curve.tpr)
        stack = scores.stacks[0 if sample.is_positive[case] else 1]
        ring.set_data(stack[stack[:, 0] == score][-1:].T)
        total = curve.positives * curve.negatives
        return _(
            "Score {score}: {right:g} of {total} pairs in the right order, AUC {auc}",
            score=label(score),
            right=curve.auc * total,
            total=total,
            auc=rate_text(curve.auc),
        )

    def label(score: float) -> str:
        return score_text(values.dtype.type(score))

    return Explorer(
        figure,
        [*scores.classes, ring, *pairs.moving, line],
        update,
        [slider(_("the ringed score"), stops.tolist(), values[case].item(), label)],
        about=_("The cases' scores, the grid of pairs, and the ROC curve that has the same shape."),
    )


def random_pairs(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None) -> Explorer:
    """Draw positive-negative pairs at random; the share in the right order settles on the AUC."""
    sample = checked(y_true, y_score, pos_label, False)
    auc, is_positive = sample.curve.auc, sample.is_positive
    stops = [step * 10**power for power in range(4) for step in (1, 2, 3, 5, 7)] + [10_000]
    rng = np.random.default_rng(0)
    high, low = (rng.choice(sample.scores[side], stops[-1]) for side in (is_positive, ~is_positive))
    wins = np.cumsum((high > low) + (high == low) / 2)
    drawn = np.union1d(np.geomspace(1, stops[-1], 250).astype(int), stops)

    figure, (ax,) = canvas(400, height=270)
    ax.set(xscale="log", xlim=(0.9, 12_000), ylim=(-0.04, 1.04))
    ax.set_xticks([1, 10, 100, 1000, 10_000], ["1", "10", "100", "1,000", "10,000"])
    style.name_axes(ax, _("pairs drawn"), _("share in the right order"))
    curves.reference(ax, ax.get_xlim(), [auc] * 2).set_label(f"AUC {rate_text(auc, 3)}")
    style.legend(ax, "lower right")
    line = curves.line(ax, marker="o", markevery=[-1], markersize=11)

    def update(count: int) -> str:
        so_far = drawn[drawn <= count]
        line.set_data(so_far, wins[so_far - 1] / so_far)
        won = wins[count - 1]
        return _(
            "{won:,g} of {count:,} pairs in the right order: {share}",
            won=won,
            count=count,
            share=rate_text(won / count, 3),
        )

    return Explorer(
        figure,
        [line],
        update,
        [slider(_("pairs drawn"), stops, 10)],
        about=_("The running share of random pairs in the right order, beside the AUC."),
    )
