"""The whole idea of the course: four counts at one threshold, and the counts at every threshold.

Lesson 02's five samples run through the examples. Three are positive, and two are negative.

>>> y_true = [1, 0, 1, 0, 1]
>>> five = Curve.from_scores(y_true, [0.9, 0.4, 0.6, 0.3, 0.8])
>>> five.at(0.8)
Confusion(tp=2, fn=1, fp=0, tn=2)
>>> five.auc
1.0

A perfect ranking shows little, so some examples exchange the scores 0.4 and 0.6:

>>> mixed = Curve.from_scores(y_true, [0.9, 0.6, 0.4, 0.3, 0.8])

After `import rocteach as rt`, `rt.Confusion` and `rt.Curve` are these two classes, with checks on
labels and scores, and with tables and words to show. Counting the rows and counting the pairs must
be quick, so they are in `sweep.py`, which shows a plain loop before each fast version.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from rocteach.errors import InputError
from rocteach.inputs import Counts, Floats, number
from rocteach.language import _
from rocteach.rules import check_rule
from rocteach.sweep import pairs_in_order, sweep


def _share(part: float, whole: float) -> float:
    """A share of nothing is undefined: NaN."""
    return part / whole if whole else math.nan


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """The confusion matrix: what one threshold does with the cases (lesson 01).

    A case is flagged if the model calls it positive. At the threshold 0.4, all three positives
    of the five samples are flagged, and so is one of the two negatives:

    >>> counts = Confusion(tp=3, fn=0, fp=1, tn=1)
    >>> counts == five.at(0.4)
    True
    """

    tp: int  # true positives: positive, and flagged
    fn: int  # false negatives, or misses: positive, but not flagged
    fp: int  # false positives, or false alarms: negative, but flagged
    tn: int  # true negatives: negative, and not flagged

    @property
    def recall(self) -> float:
        """The share of positives that are flagged. Also called TPR and sensitivity (lesson 01).

        >>> five.at(0.8).recall == 2 / 3
        True
        """
        return _share(self.tp, self.tp + self.fn)

    tpr = sensitivity = recall

    @property
    def fpr(self) -> float:
        """The false positive rate: the share of negatives that are flagged (lesson 01).

        >>> five.at(0.4).fpr
        0.5
        """
        return _share(self.fp, self.fp + self.tn)

    @property
    def specificity(self) -> float:
        """The share of negatives that are not flagged (lesson 01).

        >>> five.at(0.8).specificity
        1.0
        """
        return _share(self.tn, self.fp + self.tn)

    @property
    def precision(self) -> float:
        """The share of flagged cases that are positive. Also called PPV (lesson 01).

        >>> five.at(0.4).precision
        0.75
        >>> five.at(1).precision  # nobody is flagged
        nan
        """
        return _share(self.tp, self.tp + self.fp)

    ppv = precision

    @property
    def npv(self) -> float:
        """Negative predictive value: the share of unflagged cases that are negative (lesson 01).

        >>> five.at(0.9).npv
        0.5
        """
        return _share(self.tn, self.fn + self.tn)

    @property
    def accuracy(self) -> float:
        """The share of all cases that are decided correctly (lesson 01).

        >>> five.at(0.4).accuracy
        0.8
        """
        return _share(self.tp + self.tn, self.tp + self.fn + self.fp + self.tn)

    @property
    def balanced_accuracy(self) -> float:
        """The mean of recall and specificity, so that both classes weigh the same (lesson 01).

        >>> five.at(0.4).balanced_accuracy
        0.75
        """
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall (lesson 01).

        >>> five.at(0.8).f1
        0.8
        """
        return self.fbeta(1)

    def fbeta(self, beta: float) -> float:
        """Like F1, but nearer to recall for a beta above 1, and to precision below (lesson 01).

        >>> five.at(0.4).fbeta(2)  # recall is 1, and precision 0.75
        0.9375
        """
        alarm_weight = 1 / (1 + number(beta, "beta", low=0) ** 2)
        miss_weight = 1 - alarm_weight
        return _share(self.tp, self.tp + miss_weight * self.fn + alarm_weight * self.fp)


@dataclass(frozen=True, eq=False)
class Curve:
    """The threshold table (lesson 02), whose rows are the points of the ROC curve (lesson 03).

    A case is flagged when its score is at least the threshold. The first row's threshold is
    infinity, and flags nobody. Then each different score has a row, from the highest down.

    >>> print(five.thresholds, five.tp, five.fp, sep="\\n")
    [inf 0.9 0.8 0.6 0.4 0.3]
    [0 1 2 3 3 3]
    [0 0 0 0 1 2]
    """

    thresholds: Floats
    tp: Counts  # how many positives each threshold flags
    fp: Counts  # how many negatives
    lower_is_positive: bool = False  # if so, "at least" and "higher" turn round, here and below

    def __post_init__(self) -> None:
        for column in (self.thresholds, self.tp, self.fp):
            column.flags.writeable = False  # an edit would leave a remembered AUC out of date

    @classmethod
    def from_scores(cls, is_positive: ArrayLike, scores: ArrayLike) -> Self:
        """Count the flagged positives and negatives at every threshold (lesson 02).

        No threshold can part two equal scores, so they share a row. Here a positive and a
        negative tie at 0.6, and in that row both counts rise at once:

        >>> tied = Curve.from_scores(y_true, [0.9, 0.6, 0.6, 0.3, 0.8])
        >>> print(tied.thresholds, tied.tp, tied.fp, sep="\\n")
        [inf 0.9 0.8 0.6 0.3]
        [0 1 2 3 3]
        [0 0 0 1 2]

        It checks nothing: for your own labels and scores, call `rt.roc`.
        """
        floats = np.asarray(scores) * 1.0  # 32-bit scores stay 32-bit
        thresholds, tp, fp = sweep(np.asarray(is_positive, bool), floats)
        return cls(thresholds, tp, fp)

    # Counts and rates

    @property
    def positives(self) -> int:
        """How many cases are positive. The last row flags them all (lesson 02).

        >>> five.positives
        3
        """
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        """How many cases are negative (lesson 02).

        >>> five.negatives
        2
        """
        return int(self.fp[-1])

    @property
    def prevalence(self) -> float:
        """The share of cases that are positive (lesson 01).

        >>> five.prevalence
        0.6
        """
        return self.positives / (self.positives + self.negatives)

    @property
    def tpr(self) -> Floats:
        """The true positive rate in each row: how high its point is (lesson 03).

        >>> five.tpr.round(2).tolist()
        [0.0, 0.33, 0.67, 1.0, 1.0, 1.0]
        """
        return self.tp / self.positives

    @property
    def fpr(self) -> Floats:
        """The false positive rate in each row: how far right its point is (lesson 03).

        >>> five.fpr.tolist()
        [0.0, 0.0, 0.0, 0.0, 0.5, 1.0]
        """
        return self.fp / self.negatives

    @property
    def precision(self) -> Floats:
        """The precision in each row; NaN in the first, where nobody is flagged (lesson 06).

        >>> five.precision.tolist()
        [nan, 1.0, 1.0, 1.0, 0.75, 0.6]
        """
        with np.errstate(invalid="ignore"):
            return self.tp / (self.tp + self.fp)

    def row(self, threshold: float) -> int:
        """The last row whose threshold is at least this one: it flags the same cases (lesson 02).

        >>> five.row(0.8), five.row(0.7)  # rows count from 0, and no score lies between these
        (2, 2)
        """
        # In the scores' own precision, or a 32-bit score of 0.9 would fall short of 0.9.
        with np.errstate(over="ignore"):
            value = self.thresholds.dtype.type(number(threshold, "threshold"))
        # bisect_right counts the entries up to a value. They must rise, so negate falling ones.
        if self.lower_is_positive:
            return bisect_right(self.thresholds, value) - 1
        return bisect_right(self.thresholds, -value, key=np.negative) - 1

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix at a threshold, which need not be a score (lesson 02).

        >>> five.at(0.5)
        Confusion(tp=3, fn=0, fp=0, tn=2)
        """
        row = self.row(threshold)
        tp, fp = int(self.tp[row]), int(self.fp[row])
        return Confusion(tp=tp, fn=self.positives - tp, fp=fp, tn=self.negatives - fp)

    # Areas

    @cached_property
    def auc(self) -> float:
        """The area under the curve: the share of pairs that are in the right order (lesson 04).

        A pair is one positive and one negative, and is in order if the positive scores higher.
        Of the six pairs in `mixed`, only the positive at 0.4 and the negative at 0.6 are not.

        >>> mixed.auc == 5 / 6
        True

        Cut the square into a grid, with a box for each pair. A tied pair shares a row of the
        table, so the curve goes up and right at once, and half of its box lies under the curve.
        So each row adds its new negatives × (the positives before it + half of its new ones).

        >>> Curve.from_scores(y_true, [0.9, 0.6, 0.6, 0.3, 0.8]).auc == 5.5 / 6
        True
        """
        return pairs_in_order(self.tp, self.fp) / (self.positives * self.negatives)

    def partial_auc(self, max_fpr: float, *, standardized: bool = False) -> float:
        """The area left of `max_fpr` (lesson 07).

        If `standardized`, it is rescaled so that chance gets 0.5 and a perfect ranking 1.

        >>> five.partial_auc(0.5), five.partial_auc(0.5, standardized=True)
        (0.5, 1.0)
        """
        if number(max_fpr, "max_fpr", low=0, high=1) == 0:
            raise InputError(_("max_fpr must be above 0: there is no area left of FPR 0."))
        fpr, tpr = self.fpr, self.tpr
        inside = int(np.searchsorted(fpr, max_fpr, side="right"))  # points up to the limit
        crossing = slice(inside - 1, inside + 1)  # the step that crosses the limit
        tpr_at_limit = np.interp(max_fpr, fpr[crossing], tpr[crossing])
        x, y = np.append(fpr[:inside], max_fpr), np.append(tpr[:inside], tpr_at_limit)
        area = float(np.trapezoid(y, x))
        if not standardized:
            return area
        chance, perfect = max_fpr**2 / 2, max_fpr
        return 0.5 + 0.5 * (area - chance) / (perfect - chance)

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at which each is flagged (lesson 06).

        >>> mixed.average_precision == (1 + 1 + 3 / 4) / 3
        True
        """
        new_positives = np.diff(self.tp)
        return float((new_positives * self.precision[1:]).sum() / self.positives)

    # Choosing a threshold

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
        """The best threshold by one rule (lesson 07).

        Give "youden" (the default) or "f1"; or both costs, with the prevalence expected in use
        if it differs from the data's; or `max_fpr`; or `min_recall`.

        >>> mixed.best_threshold("youden"), mixed.best_threshold("f1")
        (0.8, 0.4)
        >>> mixed.best_threshold(cost_fp=1, cost_fn=5)  # one false alarm is cheaper than one miss
        0.4
        >>> mixed.best_threshold(max_fpr=0)
        0.8

        Among equally good rows it takes the fewest false alarms, and then the most true
        positives. So 0.9 would find a third of them, but 0.6 finds them all at no extra cost:

        >>> five.best_threshold(min_recall=1 / 3)
        0.6
        """
        check_rule(criterion, cost_fp, cost_fn, prevalence, max_fpr, min_recall)
        # Each rule marks the rows that it would accept. Floats are inexact, hence the slack:
        # 3 × 0.1 must tie with 0.3, and 1 - 0.9 must allow 0.1.
        if cost_fp is not None and cost_fn is not None:
            cost = self._cost(cost_fp, cost_fn, prevalence)
            accepted = cost <= cost.min() * (1 + 1e-13)
        elif max_fpr is not None:
            allowed = self.fpr <= max_fpr + 1e-15
            accepted = self.tp == self.tp[allowed].max()
        elif min_recall is not None:
            accepted = self.tpr >= min_recall - 1e-15
        elif criterion == "f1":
            f1 = 2 * self.tp / (self.tp + self.fp + self.positives)
            accepted = f1 == f1.max()
        else:
            # Youden's J is TPR - FPR. Scaled to whole numbers, its ties are exact.
            j = self.tp * self.negatives - self.fp * self.positives
            if j.max() <= 0:
                raise InputError(
                    _(
                        "No threshold beats chance: TPR never exceeds FPR. Check the positive "
                        "class (pos_label) and whether low scores mean positive "
                        "(lower_is_positive)."
                    )
                )
            accepted = j == j.max()
        fewest_alarms = self.fp[accepted.argmax()]  # the first True, since fp never falls
        most_positives = self.tp[self.fp == fewest_alarms].max()
        row = np.argmax(accepted & (self.tp == most_positives))
        return float(str(self.thresholds[row]))  # by way of text, a 32-bit 0.9 stays 0.9

    def _cost(self, cost_fp: float, cost_fn: float, prevalence: float | None) -> Floats:
        """The cost of each row's mistakes: in these cases, or for one case at this prevalence."""
        fn = self.positives - self.tp
        if prevalence is None:
            return float(cost_fp) * self.fp + float(cost_fn) * fn
        return cost_fp * (1 - prevalence) * self.fpr + cost_fn * prevalence * fn / self.positives
