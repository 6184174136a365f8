"""Rules for choosing a row of the sweep. Each takes the first best row: it flags fewest."""

import math

import numpy as np

from rocteach.errors import InputError
from rocteach.inputs import Counts, number, share


def best_youden(tp: Counts, fp: Counts) -> int:
    gain = tp * fp[-1] - fp * tp[-1]  # TPR - FPR in whole numbers, so ties are exact
    if gain.max() <= 0:
        raise InputError(
            "No threshold beats chance: TPR never exceeds FPR. Check the positive class "
            "(pos_label) and whether low scores mean positive (lower_is_positive)."
        )
    return int(gain.argmax())


def best_f1(tp: Counts, fp: Counts) -> int:
    return int((tp / (tp + fp + tp[-1])).argmax())  # half of F1


def cheapest(
    tp: Counts, fp: Counts, cost_fp: float | None, cost_fn: float | None, prevalence: float | None
) -> int:
    if cost_fp is None or cost_fn is None:
        raise InputError("Give both costs: cost_fp for a false alarm and cost_fn for a miss.")
    alarm, miss = number(cost_fp, "cost_fp", 0), number(cost_fn, "cost_fn", 0)
    if not 0 < alarm + miss < math.inf:
        raise InputError("The costs must be finite, and at least one must be above 0.")
    if prevalence is not None:
        miss *= share(prevalence, "prevalence") / tp[-1]
        alarm *= (1 - prevalence) / fp[-1]
    cost = alarm * fp + miss * (tp[-1] - tp)
    return int((cost <= cost.min() * (1 + 1e-13)).argmax())  # 3 × 0.1 must tie with 0.3


def under_cap(tp: Counts, fp: Counts, max_fpr: float) -> int:
    allowed = fp / fp[-1] <= number(max_fpr, "max_fpr", 0, 1) + 1e-15  # 1 - 0.9 must allow 0.1
    return int(tp[allowed].argmax())


def over_floor(tp: Counts, min_recall: float) -> int:
    return int(np.argmax(tp / tp[-1] >= number(min_recall, "min_recall", 0, 1) - 1e-15))
