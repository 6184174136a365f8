"""The core's curve, as users meet it: made from checked input, and shown in words and tables."""

import warnings
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rocteach import core, inputs
from rocteach.errors import InputError
from rocteach.inputs import Counts, Floats
from rocteach.language import _
from rocteach.metrics.confusion import Confusion
from rocteach.sweep import sweep
from rocteach.text import rate_text, score_text

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_STEP_ROWS = 1000


def plain_class_names() -> tuple[str, str]:
    return _("positive"), _("negative")


def _turns(tp: Counts, fp: Counts) -> Counts:
    """At each inner point: above 0 if the curve turns clockwise, 0 if it runs straight on."""
    up, right = np.diff(tp), np.diff(fp)
    return up[:-1] * right[1:] - right[:-1] * up[1:]


@dataclass(frozen=True, eq=False, repr=False)
class Curve(core.Curve):
    """An ROC curve that knows its names and shows itself (lesson 03). `roc` makes one.

    Its rates, areas and threshold rules are in `rocteach/core.py`.
    """

    score_name: str = field(default_factory=lambda: _("score"))
    class_names: tuple[str, str] = field(default_factory=plain_class_names)

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix at any threshold (lesson 02).

        >>> five.at(0.4).fpr
        0.5
        """
        return Confusion(**vars(super().at(threshold)))

    @cached_property
    def corners(self) -> Counts:
        """The rows at which the curve starts, bends or ends."""
        return np.flatnonzero(np.r_[True, _turns(self.tp, self.fp) != 0, True])

    @cached_property
    def hull(self) -> Counts:
        """The rows on the convex hull: the only thresholds that some costs make the best.

        Lesson 07 draws it.

        >>> five.thresholds[five.hull].tolist()
        [inf, 0.6, 0.3]
        """
        rows = self.corners
        while not (bulges := _turns(self.tp[rows], self.fp[rows]) > 0).all():
            rows = rows[np.r_[True, bulges, True]]
        return rows

    def spread_rows(self, most: int) -> Counts:
        """At most `most` rows, evenly spaced along the curve, both ends included."""
        if len(self.tp) <= inputs.number(most, "max_rows", 2):
            return np.arange(len(self.tp))
        distance = self.tpr + self.fpr
        return np.unique(np.searchsorted(distance, np.linspace(0, 2, int(most))))

    def threshold_text(self, threshold: float) -> str:
        """A threshold in few digits, but enough to flag the same cases if typed back in."""
        row = self.row(threshold)
        exact = Decimal(score_text(threshold))
        if len(exact.normalize().as_tuple().digits) > 6:
            outward = ROUND_CEILING if self.lower_is_positive else ROUND_FLOOR
            for digits in range(max(3, min(exact.adjusted() + 1, 6)), 17):
                short = float(Context(digits, outward).plus(exact))
                if self.row(short) == row:
                    return score_text(short)
        return score_text(threshold)

    def rule(self, threshold: float) -> str:
        """The decision in words (lesson 02).

        >>> five.rule(0.8)
        'score ≥ 0.8'
        """
        sign = "≤" if self.lower_is_positive else "≥"
        return f"{self.score_name} {sign} {self.threshold_text(threshold)}"

    def table(self, *, max_rows: int | None = None) -> "DataFrame":
        """Threshold, TP, FP, FN, TN, TPR and FPR: every row, or `max_rows` along the curve.

        Lesson 02 builds it.

        >>> five.table()["FP"].tolist()
        [0, 0, 0, 0, 1, 2]
        """
        return self._table(slice(None) if max_rows is None else self.spread_rows(max_rows))

    def _table(self, rows: slice | Counts) -> "DataFrame":
        from rocteach.metrics.tables import ThresholdTable  # pandas is slow to import

        tp, fp, positives, negatives = self.tp[rows], self.fp[rows], self.positives, self.negatives
        counts = {"TP": tp, "FP": fp, "FN": positives - tp, "TN": negatives - fp}
        rates = {"TPR": tp / positives, "FPR": fp / negatives}
        frame = ThresholdTable({"threshold": self.thresholds[rows]} | counts | rates)
        threshold = self.rule if self.lower_is_positive else self.threshold_text
        frame._forms = {"threshold": threshold, "TPR": self._rate_text, "FPR": self._rate_text}
        return frame

    def _rate_text(self, rate: float) -> str:
        if self.positives + self.negatives <= 5 and rate == round(rate, 1):
            return f"{rate:.1f}"  # as the five-sample example is written
        return rate_text(rate, 2 if max(self.positives, self.negatives) <= 100 else 3)

    def __repr__(self) -> str:
        summary = _(
            "ROC curve of {positives:,} positives and {negatives:,} negatives: "
            "AUC {auc}, average precision {ap}",
            positives=self.positives,
            negatives=self.negatives,
            auc=rate_text(self.auc, 3),
            ap=rate_text(self.average_precision, 3),
        )
        if self.auc < 0.5:
            summary += "\n" + _(
                "AUC is below 0.5. Check the positive class (pos_label), the predict_proba "
                "column, and whether low scores mean positive (lower_is_positive). "
                "With few cases it can be chance."
            )
        return summary


class Sample(NamedTuple):
    """A curve, with the checked labels and scores for callers that need single cases."""

    curve: Curve
    is_positive: inputs.Mask
    scores: Floats


def checked(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object,
    lower_is_positive: bool,
    name: str = "y_score",
) -> Sample:
    """Refuse bad labels and scores, and make their curve. `name` is the scores' in a message."""
    if not isinstance(lower_is_positive, bool | np.bool_):
        raise InputError(
            _("lower_is_positive must be True or False, not {x!r}.", x=lower_is_positive)
        )
    is_positive, labels = inputs.binary_labels(y_true, pos_label)
    scores = inputs.as_scores(inputs.as_column(y_score, name), name)
    inputs.check_aligned(**{"y_true": y_true, name: y_score})

    thresholds, tp, fp = sweep(is_positive, -scores if lower_is_positive else scores)
    if lower_is_positive:
        thresholds = 0 - thresholds  # unlike -thresholds, this never gives -0.0
    if len(tp) == 3 and set(thresholds[1:].tolist()) in ({0, 1}, set(labels)):
        warnings.warn(
            _(
                "{name} holds only two values, like the output of predict(). That gives one "
                "threshold, not a curve. Use predict_proba(X)[:, 1] or decision_function(X).",
                name=name,
            ),
            stacklevel=3,
        )
    column: Any = getattr(y_score, "name", None)
    plain = labels in ((1, 0), (1, -1))
    class_names = plain_class_names() if plain else (str(labels[0]), str(labels[1]))
    score_name = column if isinstance(column, str) else _("score")
    curve = Curve(thresholds, tp, fp, bool(lower_is_positive), score_name, class_names)
    return Sample(curve, is_positive, scores)


def roc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    lower_is_positive: bool = False,
) -> Curve:
    """Count TP and FP at every threshold. A case is flagged when `score >= threshold`.

    With `lower_is_positive` it is flagged when `score <= threshold`. Lesson 03 draws the curve.

    >>> roc([1, 0, 1, 0, 1], [0.9, 0.4, 0.6, 0.3, 0.8])
    ROC curve of 3 positives and 2 negatives: AUC 1.000, average precision 1.000
    """
    return checked(y_true, y_score, pos_label, lower_is_positive).curve


def threshold_table(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    lower_is_positive: bool = False,
) -> "DataFrame":
    """The step-by-step table: each score as the threshold, with the predictions that it gives.

    Lesson 02 builds it with a plain loop.

    >>> threshold_table([1, 0, 1, 0, 1], [0.9, 0.4, 0.6, 0.3, 0.8])["predictions"][1]
    [1, 0, 0, 0, 1]
    """
    sample = checked(y_true, y_score, pos_label, lower_is_positive)
    curve, scores = sample.curve, sample.scores
    if len(scores) > MOST_STEP_ROWS:
        raise InputError(
            _(
                "threshold_table lists every prediction, so it takes at most {most:,} "
                "cases, not {n:,}. Use roc(y_true, y_score).table().",
                most=MOST_STEP_ROWS,
                n=len(scores),
            )
        )
    flags = np.less_equal if lower_is_positive else np.greater_equal
    steps = curve._table(slice(1, None))
    steps.insert(1, "predictions", flags(scores, curve.thresholds[1:, None]).astype(int).tolist())
    return steps
