"""The ROC curve: counts at every threshold, and what can be read from them."""

import warnings
from bisect import bisect_right
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rocteach import inputs
from rocteach.errors import InputError
from rocteach.inputs import Counts, Floats
from rocteach.language import _
from rocteach.metrics import choice
from rocteach.metrics.confusion import Confusion
from rocteach.sweep import area, sweep, turns
from rocteach.text import rate_text, score_text

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_STEP_ROWS = 1000


def plain_class_names() -> tuple[str, str]:
    return _("positive"), _("negative")


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """One row a threshold, from "nobody flagged" to "everybody flagged". Made by `roc`."""

    thresholds: Floats
    tp: Counts
    fp: Counts
    lower_is_positive: bool = False
    score_name: str = field(default_factory=lambda: _("score"))
    class_names: tuple[str, str] = field(default_factory=plain_class_names)

    def __post_init__(self) -> None:
        for array in (self.thresholds, self.tp, self.fp):
            array.flags.writeable = False  # an edit would leave the cached results stale

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @property
    def prevalence(self) -> float:
        return self.positives / (self.positives + self.negatives)

    @property
    def tpr(self) -> Floats:
        return self.tp / self.positives

    @property
    def fpr(self) -> Floats:
        return self.fp / self.negatives

    @property
    def precision(self) -> Floats:
        """NaN in the first row, where nobody is flagged."""
        with np.errstate(invalid="ignore"):
            return self.tp / (self.tp + self.fp)

    @cached_property
    def auc(self) -> float:
        """The share of positive-negative pairs in the right order. A tie counts half."""
        return area(self.tp, self.fp)

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at which each is first flagged."""
        return float((np.diff(self.tp) * self.precision[1:]).sum() / self.positives)

    def partial_auc(self, max_fpr: float, *, standardized: bool = False) -> float:
        """The area left of `max_fpr`; if standardized, rescaled so chance is 0.5 and best is 1."""
        if inputs.number(max_fpr, "max_fpr", 0, 1) == 0:
            raise InputError("max_fpr must be above 0: there is no area left of FPR 0.")
        fpr, tpr = self.fpr, self.tpr
        end = int(np.searchsorted(fpr, max_fpr, side="right"))
        edge = np.interp(max_fpr, fpr[end - 1 : end + 1], tpr[end - 1 : end + 1])
        raw = float(np.trapezoid(np.append(tpr[:end], edge), np.append(fpr[:end], max_fpr)))
        chance = max_fpr**2 / 2
        return (1 + (raw - chance) / (max_fpr - chance)) / 2 if standardized else raw

    @cached_property
    def corners(self) -> Counts:
        """The rows at which the curve starts, bends or ends."""
        return np.flatnonzero(np.r_[True, turns(self.tp, self.fp) != 0, True])

    @cached_property
    def hull(self) -> Counts:
        """The rows on the convex hull: the only thresholds that some costs make the best."""
        rows = self.corners
        while not (bulges := turns(self.tp[rows], self.fp[rows]) > 0).all():
            rows = rows[np.r_[True, bulges, True]]
        return rows

    def spread_rows(self, most: int) -> Counts:
        """At most `most` rows, evenly spaced along the curve, both ends included."""
        if len(self.tp) <= inputs.number(most, "max_rows", 2):
            return np.arange(len(self.tp))
        distance = self.tpr + self.fpr
        return np.unique(np.searchsorted(distance, np.linspace(0, 2, int(most))))

    def row(self, threshold: float) -> int:
        """The row that flags the same cases as `threshold`."""
        with np.errstate(over="ignore"):
            value = self.thresholds.dtype.type(inputs.number(threshold, "threshold"))
        sign = 1 if self.lower_is_positive else -1
        return bisect_right(self.thresholds, sign * value, key=lambda t: sign * t) - 1

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix at any threshold."""
        row = self.row(threshold)
        tp, fp = self.tp[row], self.fp[row]
        return Confusion(tp=tp, fn=self.positives - tp, fp=fp, tn=self.negatives - fp)

    def best_threshold(
        self,
        criterion: str | None = None,
        *,
        cost_fp: float | None = None,
        cost_fn: float | None = None,
        prevalence: float | None = None,
        max_fpr: float | None = None,
        min_recall: float | None = None,
    ) -> float:
        """The best threshold by one rule; among equals, the one that flags fewest.

        Give "youden" (the default) or "f1"; or both costs, with the prevalence expected in use
        if it differs from the data's; or `max_fpr`; or `min_recall`.
        """
        by_cost = any(option is not None for option in (cost_fp, cost_fn, prevalence))
        if by_cost + sum(option is not None for option in (criterion, max_fpr, min_recall)) > 1:
            raise InputError(
                "Give one rule only: 'youden' or 'f1'; or cost_fp and cost_fn (and prevalence); "
                "or max_fpr; or min_recall."
            )
        if by_cost:
            row = choice.cheapest(self.tp, self.fp, cost_fp, cost_fn, prevalence)
        elif max_fpr is not None:
            row = choice.under_cap(self.tp, self.fp, max_fpr)
        elif min_recall is not None:
            row = choice.over_floor(self.tp, min_recall)
        else:
            inputs.one_of(criterion or "youden", "criterion", "youden", "f1")
            row = (choice.best_f1 if criterion == "f1" else choice.best_youden)(self.tp, self.fp)
        # Take the further positives that cost no false alarm.
        most = self.tp[np.searchsorted(self.fp, self.fp[row], side="right") - 1]
        row = max(row, int(np.searchsorted(self.tp, most)))
        return float(score_text(self.thresholds[row]))  # a float32 0.9 comes back as 0.9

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
        """The decision in words, such as "T3 ≤ 1.2"."""
        sign = "≤" if self.lower_is_positive else "≥"
        return f"{self.score_name} {sign} {self.threshold_text(threshold)}"

    def table(self, *, max_rows: int | None = None) -> "DataFrame":
        """Threshold, TP, FP, FN, TN, TPR and FPR: every row, or `max_rows` along the curve."""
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
    if not isinstance(lower_is_positive, bool | np.bool_):
        raise InputError(f"lower_is_positive must be True or False, not {lower_is_positive!r}.")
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

    With `lower_is_positive` it is flagged when `score <= threshold`.
    """
    return checked(y_true, y_score, pos_label, lower_is_positive).curve


def threshold_table(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    lower_is_positive: bool = False,
) -> "DataFrame":
    """The step-by-step table: each score as the threshold, with the predictions that it gives."""
    sample = checked(y_true, y_score, pos_label, lower_is_positive)
    curve, scores = sample.curve, sample.scores
    if len(scores) > MOST_STEP_ROWS:
        raise InputError(
            f"threshold_table lists every prediction, so it takes at most {MOST_STEP_ROWS:,} "
            f"cases, not {len(scores):,}. Use roc(y_true, y_score).table()."
        )
    flags = np.less_equal if lower_is_positive else np.greater_equal
    steps = curve._table(slice(1, None))
    steps.insert(1, "predictions", flags(scores, curve.thresholds[1:, None]).astype(int).tolist())
    return steps
