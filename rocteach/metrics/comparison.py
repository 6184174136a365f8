"""Whether two scores on the same cases differ in AUC."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach import inputs
from rocteach.errors import InputError
from rocteach.inputs import Floats
from rocteach.language import _
from rocteach.metrics import uncertainty
from rocteach.metrics.curve import Curve, Sample, checked
from rocteach.text import rate_text

Z95 = uncertainty.z_of(0.95)


@dataclass(frozen=True, repr=False)
class Comparison:
    """AUC of a minus AUC of b on the same cases, with its 95% interval and two-sided test."""

    auc_a: float
    auc_b: float
    difference: float
    low: float
    high: float
    z: float
    p_value: float
    method: str

    def __repr__(self) -> str:
        difference, low, high = difference_texts(self.difference, self.low, self.high)
        return _(
            "AUC {a} against {b}: difference {difference}, 95% interval {low} to {high}, "
            "z = {z:.2f}, {p} ({method})",
            a=rate_text(self.auc_a, 3),
            b=rate_text(self.auc_b, 3),
            difference=difference,
            low=low,
            high=high,
            z=self.z,
            p=p_text(self.p_value),
            method=_("paired DeLong test") if self.method == "delong" else _("cautious"),
        )


def difference_texts(difference: float, low: float, high: float) -> list[str]:
    """A difference and its limits, with enough digits to tell them apart."""
    form = ".3f" if high - low > 0.005 else ".2g"
    return [format(value, form) for value in (difference, low, high)]


def p_text(p: float) -> str:
    digits = 3 if 0.045 < p < 0.055 else 2  # where readers look closest
    return "p < 0.0001" if p < 1e-4 else f"p = {p:.{digits}g}"


def _case_placements(sample: Sample) -> list[Floats]:
    """Each positive's and each negative's placement, in the order of the cases."""
    curve, is_positive, scores = sample
    order = np.argsort(scores)
    rows = np.empty_like(order)
    rows[order if curve.lower_is_positive else order[::-1]] = np.repeat(
        np.arange(len(curve.tp) - 1), np.diff(curve.tp + curve.fp)
    )
    of_positives, of_negatives = uncertainty.placements(curve)
    return [of_positives[rows.compress(is_positive)], of_negatives[rows.compress(~is_positive)]]


def joint_margin(x: Any, y: Any, r: Any, error: Any, sizes: Sequence[int], z: float) -> Any:
    """How far a difference may be off, if one AUC may fall by x and the other rise by y (MOVER).

    With a high correlation r, x and y can cancel, so the margin has two floors. One is DeLong's
    `error`, enlarged because few cases measure it poorly. The other is one case in each class
    with half of its pairs changed, because two scores can agree by luck on a whole sample.
    It takes numbers or arrays.
    """
    one_case = math.hypot(0.5 / sizes[0], 0.5 / sizes[1])
    least_error = np.maximum(error * (1 + 1 / min(sizes)), one_case)
    return np.sqrt(np.maximum(x**2 + y**2 - 2 * r * x * y, (z * least_error) ** 2))


def _cautious(a: Curve, b: Curve, error: float) -> tuple[float, float, float]:
    """The 95% limits of a minus b, and the z at which a limit reaches 0."""
    from scipy.optimize import brentq  # slow to import

    sizes, difference = (a.positives, a.negatives), a.auc - b.auc
    error_a, error_b = uncertainty.delong_error(a), uncertainty.delong_error(b)
    twice_covariance = error_a**2 + error_b**2 - error**2
    r = twice_covariance / (2 * error_a * error_b) if min(error_a, error_b) > 1e-14 else 0

    def limits(z: float) -> tuple[float, float]:
        low_a, high_a = uncertainty.cautious_limits(a.auc, error_a, *sizes, z)
        low_b, high_b = uncertainty.cautious_limits(b.auc, error_b, *sizes, z)
        down = joint_margin(a.auc - low_a, high_b - b.auc, r, error, sizes, z)
        up = joint_margin(high_a - a.auc, b.auc - low_b, r, error, sizes, z)
        return float(difference - down), float(difference + up)

    low, high = limits(Z95)
    if difference == 0:
        return low, high, 0
    # Searching on one side of Z95 keeps p < 0.05 in step with an interval that excludes 0.
    # By z = 2 × the smaller class, the floor alone spans any difference.
    span = (0, Z95) if low <= 0 <= high else (Z95, 2 * min(sizes))
    nearer_to_zero = 0 if difference > 0 else 1
    z = brentq(lambda z: limits(z)[nearer_to_zero], *span)
    return low, high, math.copysign(z, difference)


def compare_samples(a: Sample, b: Sample, method: str) -> Comparison:
    uncertainty.need_two_of_each(a.curve)
    gaps = map(np.subtract, _case_placements(a), _case_placements(b))
    error = math.sqrt(sum(gap.var(ddof=1) / len(gap) for gap in gaps))
    difference = a.curve.auc - b.curve.auc
    if method == "cautious":
        low, high, z = _cautious(a.curve, b.curve, error)
    elif difference and error < 1e-14:
        raise InputError(
            _(
                "DeLong's test has no spread to judge this difference by, as when one score ranks "
                'every pair correctly and the other none. Use method="cautious".'
            )
        )
    else:
        low, high = difference - Z95 * error, difference + Z95 * error
        z = difference / error if difference else 0
    low, high, p_value = max(-1.0, low), min(1.0, high), math.erfc(abs(z) / math.sqrt(2))
    return Comparison(a.curve.auc, b.curve.auc, difference, low, high, float(z), p_value, method)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    method: str = "cautious",
    pos_label: object = None,
    lower_is_positive: bool | tuple[bool, bool] = False,
) -> Comparison:
    """A paired comparison of two scores on the same cases (lesson 09).

    "cautious" keeps close to its level on small samples; "delong", as in R's pROC, does not.
    `lower_is_positive` is one value for both scores, or a pair.

    >>> a, b = [0.9, 0.4, 0.6, 0.3, 0.8], [0.9, 0.6, 0.4, 0.3, 0.8]
    >>> round(compare_auc([1, 0, 1, 0, 1], a, b).difference, 3)  # one pair in six
    0.167
    """
    inputs.one_of(method, "method", "cautious", "delong")
    is_pair = isinstance(lower_is_positive, tuple | list)
    lower: Any = lower_is_positive if is_pair else (lower_is_positive, lower_is_positive)
    if len(lower) != 2:
        raise InputError(
            _("lower_is_positive must be True, False or a pair such as (True, False).")
        )
    a = checked(y_true, score_a, pos_label, lower[0], "score_a")
    b = checked(y_true, score_b, pos_label, lower[1], "score_b")
    inputs.check_aligned(score_a=score_a, score_b=score_b)
    comparison = compare_samples(a, b, method)
    uncertainty.warn_if_empty(comparison.low, comparison.high, method)
    return comparison
