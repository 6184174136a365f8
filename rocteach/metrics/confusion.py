"""The core's confusion matrix, as users meet it: counted from predictions, and shown."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from rocteach import core, inputs
from rocteach.errors import InputError
from rocteach.language import _
from rocteach.text import rate_text

CELLS = ("tp", "fn", "fp", "tn")

# The cells above and below the line in each rate, for a figure to light up or an interval to use.
RATES = {
    "recall": (("tp",), ("tp", "fn")),
    "fpr": (("fp",), ("fp", "tn")),
    "specificity": (("tn",), ("fp", "tn")),
    "precision": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("fn", "tn")),
    "accuracy": (("tp", "tn"), CELLS),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Confusion(core.Confusion):
    """A confusion matrix that checks its counts and shows itself (lesson 01).

    Its rates are in `rocteach/core.py`. A rate whose denominator is empty is NaN.

    >>> Confusion(tp=3, fn=0, fp=1, tn=1).precision
    0.75
    """

    def __post_init__(self) -> None:
        for cell in CELLS:
            count = getattr(self, cell)
            if not inputs.number(count, cell, 0).is_integer():
                raise InputError(
                    _("{cell} counts cases, so it must be whole, not {n}.", cell=cell, n=count)
                )
            object.__setattr__(self, cell, int(count))

    @classmethod
    def from_predictions(
        cls, y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: object = None
    ) -> Self:
        """Count true labels against predicted labels (lesson 01).

        >>> Confusion.from_predictions([1, 0, 1, 0, 1], [1, 1, 1, 0, 1]).fp
        1
        """
        truth, guess = inputs.as_column(y_true, "y_true"), inputs.as_column(y_pred, "y_pred")
        inputs.check_aligned(y_true=y_true, y_pred=y_pred)
        in_truth = inputs.distinct_labels(truth, "y_true")
        in_guess = inputs.distinct_labels(guess, "y_pred")
        found = list(dict.fromkeys(in_truth + in_guess))
        if len(found) > 2:
            raise InputError(
                _(
                    "y_true has the labels {true} but y_pred has {predicted}. "
                    "Use the same two labels in both; turn scores into labels with a threshold.",
                    true=in_truth,
                    predicted=in_guess,
                )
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
