"""The four counts at one threshold, and the rates made from them."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from rocteach import inputs
from rocteach.errors import InputError
from rocteach.language import _
from rocteach.text import rate_text

CELLS = ("tp", "fn", "fp", "tn")

# By its attribute's name: each rate's numerator and denominator, as cells of the matrix.
RATES = {
    "recall": (("tp",), ("tp", "fn")),
    "fpr": (("fp",), ("fp", "tn")),
    "specificity": (("tn",), ("fp", "tn")),
    "precision": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("fn", "tn")),
    "accuracy": (("tp", "tn"), CELLS),
}


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


@dataclass(frozen=True, kw_only=True, repr=False)
class Confusion:
    """A confusion matrix. A rate whose denominator is empty is NaN."""

    tp: int
    fn: int
    fp: int
    tn: int

    def __post_init__(self) -> None:
        for cell in CELLS:
            count = getattr(self, cell)
            if not inputs.number(count, cell, 0).is_integer():
                raise InputError(f"{cell} counts cases, so it must be whole, not {count}.")
            object.__setattr__(self, cell, int(count))

    @classmethod
    def from_predictions(
        cls, y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: object = None
    ) -> Self:
        """Count true labels against predicted labels."""
        truth, guess = inputs.as_column(y_true, "y_true"), inputs.as_column(y_pred, "y_pred")
        inputs.check_aligned(y_true=y_true, y_pred=y_pred)
        in_truth = inputs.distinct_labels(truth, "y_true")
        in_guess = inputs.distinct_labels(guess, "y_pred")
        found = list(dict.fromkeys(in_truth + in_guess))
        if len(found) > 2:
            raise InputError(
                f"y_true has the labels {in_truth} but y_pred has {in_guess}. "
                "Use the same two labels in both; turn scores into labels with a threshold."
            )
        positive = inputs.positive_label(found, pos_label)
        is_positive, flagged = truth == positive, guess == positive
        tp = int(np.count_nonzero(is_positive & flagged))
        fn, fp = int(np.count_nonzero(is_positive)) - tp, int(np.count_nonzero(flagged)) - tp
        return cls(tp=tp, fn=fn, fp=fp, tn=len(truth) - tp - fn - fp)

    def fraction(self, rate: str) -> tuple[int, int]:
        """The numerator and denominator of one of the RATES."""
        part, whole = (sum(getattr(self, cell) for cell in cells) for cells in RATES[rate])
        return part, whole

    def rescaled(self, positives: int, negatives: int) -> Self:
        """The counts that the same TPR and FPR would give for classes of other sizes."""
        tp, fp = round(positives * self.tpr), round(negatives * self.fpr)
        return type(self)(tp=tp, fn=positives - tp, fp=fp, tn=negatives - fp)

    @property
    def recall(self) -> float:
        """The share of positives that are flagged. Also called TPR and sensitivity."""
        return _ratio(*self.fraction("recall"))

    tpr = sensitivity = recall

    @property
    def fpr(self) -> float:
        """The share of negatives that are flagged."""
        return _ratio(*self.fraction("fpr"))

    @property
    def specificity(self) -> float:
        """The share of negatives that are not flagged."""
        return _ratio(*self.fraction("specificity"))

    @property
    def precision(self) -> float:
        """The share of flagged cases that are positive. Also called PPV."""
        return _ratio(*self.fraction("precision"))

    ppv = precision

    @property
    def npv(self) -> float:
        """The share of unflagged cases that are negative."""
        return _ratio(*self.fraction("npv"))

    @property
    def accuracy(self) -> float:
        """The share of all cases that are decided correctly."""
        return _ratio(*self.fraction("accuracy"))

    @property
    def balanced_accuracy(self) -> float:
        """The mean of recall and specificity."""
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return self.fbeta(1)

    def fbeta(self, beta: float) -> float:
        """Like F1, but nearer to recall for a beta above 1, and to precision below."""
        alarm_weight = 1 / (1 + inputs.number(beta, "beta", 0) ** 2)
        return _ratio(self.tp, self.tp + (1 - alarm_weight) * self.fn + alarm_weight * self.fp)

    def __repr__(self) -> str:
        counts = {cell: f"{cell.upper()} {getattr(self, cell):,}" for cell in CELLS}
        rates = {rate: rate_text(getattr(self, rate), 3) for rate in RATES}
        return _(
            "                        flagged     not flagged\n"
            "truly positive   {tp:>14}{fn:>16}\n"
            "truly negative   {fp:>14}{tn:>16}\n"
            "recall (TPR) {recall}, FPR {fpr}, precision {precision}, accuracy {accuracy}",
            **counts | rates,
        )
