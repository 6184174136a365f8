"""The explorer of likelihood ratios."""

import numpy as np
from numpy.typing import ArrayLike

from rocteach.errors import InputError
from rocteach.explore.live import Explorer, canvas, slider
from rocteach.language import _
from rocteach.metrics.curve import roc
from rocteach.plots import curves, style
from rocteach.plots.counts import Bars
from rocteach.text import rate_text

PRE_TEST = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]


def post_test(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    lower_is_positive: bool = False,
) -> Explorer:
    """A threshold's likelihood ratios as slopes, and what they do to a pre-test probability."""
    curve = roc(y_true, y_score, pos_label=pos_label, lower_is_positive=lower_is_positive)
    if len(curve.tp) < 3:
        raise InputError(_("All the scores are equal, so every case gets the same result."))
    # The first and last rows give everybody the same result, and the other ratio is 0 / 0.
    rows = np.unique(curve.spread_rows(25).clip(1, len(curve.tp) - 2))
    cuts = curve.thresholds[rows]
    start = cuts[np.argmax((curve.tpr - curve.fpr)[rows])]

    figure, (left, right) = canvas(355, 265, height=260)
    bars = Bars(left, [_("pre-test"), _("if positive"), _("if negative")], _("probability"))
    curves.line(curves.square(right), *curves.roc_points(curve, 200))
    chords = [right.plot([], [], dash, color=style.THRESHOLD, lw=2)[0] for dash in ("-", ":")]
    dot, slopes = curves.dot(right), style.write(right, 1.02, 0, ha="right", va="bottom")

    def update(threshold: float, before: float) -> str:
        counts = curve.at(threshold)
        chords[0].set_data([0, counts.fpr], [0, counts.tpr])
        chords[1].set_data([counts.fpr, 1], [counts.tpr, 1])
        dot.set_data([counts.fpr], [counts.tpr])
        # In whole numbers, so that a half rounds as it does by hand.
        rise = np.array([counts.tp, counts.fn]) * curve.negatives
        run = np.array([counts.fp, counts.tn]) * curve.positives
        ill = round(100 * before)
        after = ill * rise / (ill * rise + (100 - ill) * run)
        plus, minus = (rate_text(y / x) if x else "∞" for y, x in zip(rise, run, strict=True))
        slopes.set_text(_("solid: LR+ {plus}\ndotted: LR− {minus}", plus=plus, minus=minus))
        bars.show([before, *after])
        return _(
            "From {before} to {positive} if positive, or {negative} if negative\n"
            "{rule}: LR+ {plus}, LR− {minus}",
            before=rate_text(before),
            positive=rate_text(after[0]),
            negative=rate_text(after[1]),
            rule=curve.rule(threshold),
            plus=plus,
            minus=minus,
        )

    return Explorer(
        figure,
        [*chords, dot, slopes, *bars.moving],
        update,
        [
            slider(_("threshold"), np.sort(cuts), start, curve.rule),
            slider(_("pre-test probability"), PRE_TEST, 0.2, rate_text),
        ],
        about=_("The probability before and after each result, beside two chords of an ROC curve."),
    )
