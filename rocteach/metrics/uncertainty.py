"""How far an AUC or a curve can be trusted."""

import math
import warnings
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from rocteach import inputs
from rocteach.inputs import Counts, Floats, InputError
from rocteach.metrics.bootstrap import bootstrap_aucs
from rocteach.metrics.curve import Curve, checked
from rocteach.text import rate_text


@dataclass(frozen=True, repr=False)
class Interval:
    """An AUC and its confidence interval."""

    auc: float
    low: float
    high: float
    level: float
    method: str

    def __repr__(self) -> str:
        auc, low, high = (rate_text(value, 3) for value in (self.auc, self.low, self.high))
        return f"AUC {auc}, {self.level * 100:g}% interval {low} to {high} ({self.method})"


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

    def __repr__(self) -> str:
        form = ".3f" if self.high - self.low > 0.005 else ".2g"
        p = "p < 0.0001" if self.p_value < 1e-4 else f"p = {self.p_value:.2g}"
        return (
            f"AUC {rate_text(self.auc_a, 3)} against {rate_text(self.auc_b, 3)}: "
            f"difference {self.difference:{form}}, "
            f"95% interval {self.low:{form}} to {self.high:{form}}, "
            f"z = {self.z:.2f}, {p} (paired DeLong test)"
        )


@dataclass(frozen=True, eq=False)
class Band:
    """The lowest and highest plausible TPR at each FPR."""

    fpr: Floats = field(repr=False)
    low: Floats = field(repr=False)
    high: Floats = field(repr=False)
    level: float


def _z(level: float) -> float:
    return NormalDist().inv_cdf((1 + inputs.share(level, "level")) / 2)


def _need_two_of_each(curve: Curve) -> None:
    if min(curve.positives, curve.negatives) < 2:
        raise InputError(
            "Measuring uncertainty needs at least two cases of each class; positives: "
            f"{curve.positives}, negatives: {curve.negatives}. Collect more cases."
        )


def _placements(curve: Curve) -> tuple[Floats, Floats]:
    """At each score: the share of its pairs in the right order, for a positive and a negative."""
    tp, fp = curve.tp, curve.fp
    return 1 - (fp[1:] + fp[:-1]) / (2 * fp[-1]), (tp[1:] + tp[:-1]) / (2 * tp[-1])


def _delong_error(curve: Curve) -> float:
    variance = sum(
        (np.diff(count) * (placement - curve.auc) ** 2).sum() / (count[-1] * (count[-1] - 1))
        for count, placement in zip((curve.tp, curve.fp), _placements(curve), strict=True)
    )
    return math.sqrt(variance)


def _newcombe(curve: Curve, z: float) -> tuple[float, float]:
    """Every true AUC that has the estimate within z of its own standard errors."""
    from scipy.optimize import brentq  # slow to import

    auc, pairs = curve.auc, curve.positives * curve.negatives
    half = (curve.positives + curve.negatives) / 2

    def miss(true: float) -> float:
        shape = (1 - true) / (2 - true) + true / (1 + true)
        variance = true * (1 - true) * (1 + (half - 1) * shape) / pairs
        return abs(true - auc) - z * math.sqrt(variance)

    inside = min(max(auc, 1e-15), 1 - 1e-15)  # at 0 and 1 the estimate itself is a root
    return brentq(miss, 0, inside) if auc > 0 else 0, brentq(miss, inside, 1) if auc < 1 else 1


def _cautious(curve: Curve, z: float) -> tuple[float, float]:
    """The outer limits of Newcombe's interval and DeLong's on the logit scale."""
    (low, high), auc = _newcombe(curve, z), curve.auc
    if 0 < auc < 1:
        shrink = math.exp(-z * _delong_error(curve) / (auc * (1 - auc)))
        low = min(low, auc * shrink / (auc * shrink + 1 - auc))
        high = max(high, auc / (auc + (1 - auc) * shrink))
    return low, high


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    level: float = 0.95,
    method: str = "cautious",
    n_resamples: int = 2000,
    random_state: int | np.random.Generator | None = None,
    pos_label: object = None,
    lower_is_positive: bool = False,
) -> Interval:
    """A confidence interval for the AUC, from independent cases.

    "cautious" keeps close to its level on small samples; "delong" and "bootstrap" do not.
    """
    inputs.one_of(method, "method", "cautious", "delong", "bootstrap")
    z = _z(level)
    curve, _, _ = checked(y_true, y_score, pos_label, lower_is_positive)
    _need_two_of_each(curve)
    if method == "cautious":
        low, high = _cautious(curve, z)
    elif method == "delong":
        margin = z * _delong_error(curve)
        low, high = max(0, curve.auc - margin), min(1, curve.auc + margin)
    else:
        aucs = bootstrap_aucs(curve, n_resamples, random_state)
        low, high = np.quantile(aucs, [(1 - level) / 2, (1 + level) / 2])
    if low == high:
        warnings.warn(
            f"The {method} interval has no width, because every pair in this sample comes out "
            "the same way. That is not certainty: use the default method.",
            stacklevel=2,
        )
    return Interval(curve.auc, float(low), float(high), level, method)


def _case_placements(curve: Curve, is_positive: inputs.Mask, scores: Floats) -> list[Floats]:
    """Each positive's and each negative's placement, in the order of the cases."""
    order = np.argsort(scores)
    rows = np.empty_like(order)
    rows[order if curve.lower_is_positive else order[::-1]] = np.repeat(
        np.arange(len(curve.tp) - 1), np.diff(curve.tp + curve.fp)
    )
    of_positives, of_negatives = _placements(curve)
    return [of_positives[rows.compress(is_positive)], of_negatives[rows.compress(~is_positive)]]


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: object = None,
    lower_is_positive: bool | tuple[bool, bool] = False,
) -> Comparison:
    """DeLong's paired test of two scores on the same cases.

    `lower_is_positive` is one value for both scores, or a pair.
    """
    lower = lower_is_positive
    lower = lower if isinstance(lower, tuple | list) else (lower, lower)
    if len(lower) != 2:
        raise InputError("lower_is_positive must be True, False or a pair such as (True, False).")
    a = checked(y_true, score_a, pos_label, lower[0], "score_a")
    b = checked(y_true, score_b, pos_label, lower[1], "score_b")
    inputs.check_aligned(score_a=score_a, score_b=score_b)
    _need_two_of_each(a[0])
    gaps = map(np.subtract, _case_placements(*a), _case_placements(*b))
    error = math.sqrt(sum(gap.var(ddof=1) / len(gap) for gap in gaps))
    difference = a[0].auc - b[0].auc
    if difference and error < 1e-14:
        raise InputError(
            "DeLong's test has no spread to judge this difference by, as when one score ranks "
            "every pair correctly and the other none. Check the scores, or collect more cases."
        )
    z, margin = difference / error if difference else 0.0, _z(0.95) * error
    low, high = max(-1, difference - margin), min(1, difference + margin)
    return Comparison(a[0].auc, b[0].auc, difference, low, high, z, math.erfc(abs(z) / 2**0.5))


def _share_limits(hits: Counts, level: float) -> tuple[Floats, Floats]:
    """Clopper and Pearson's exact interval for each running count, as a share of the last."""
    from scipy.special import betaincinv

    misses, tail = hits[-1] - hits, (1 - inputs.share(level, "level")) / 2
    low, high = betaincinv(hits, misses + 1, tail), betaincinv(hits + 1, misses, 1 - tail)
    return np.where(hits > 0, low, 0), np.where(misses > 0, high, 1)


def curve_band(curve: Curve, *, level: float = 0.95) -> Band:
    """A cautious band for the true TPR at any one FPR; not for the whole curve at once.

    Each point of the curve gets an interval for its TPR and one for its FPR, which make a box.
    The band joins the boxes' outer corners, so unlike a bootstrap band it never collapses.
    """
    if not isinstance(curve, Curve):
        raise InputError("curve_band takes a curve: curve_band(roc(y_true, y_score)).")
    rows = np.union1d(curve.spread_rows(200), curve.hull)  # the rows between add nothing visible
    tpr_low, tpr_high = _share_limits(curve.tp[rows], level)
    fpr_low, fpr_high = _share_limits(curve.fp[rows], level)
    fpr = np.linspace(0, 1, 201)
    low, high = np.interp(fpr, fpr_high, tpr_low), np.interp(fpr, fpr_low, tpr_high)
    return Band(fpr, low, high, level)
