"""How far an AUC or a curve can be trusted."""

import math
import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from rocteach import inputs
from rocteach.errors import InputError
from rocteach.inputs import Counts, Floats
from rocteach.language import _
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
        return _(
            "AUC {auc}, {level:g}% interval {low} to {high} ({method})",
            auc=auc,
            level=self.level * 100,
            low=low,
            high=high,
            method=_("cautious") if self.method == "cautious" else self.method,
        )


@dataclass(frozen=True, eq=False)
class Band:
    """The lowest and highest plausible TPR at each FPR."""

    fpr: Floats = field(repr=False)
    low: Floats = field(repr=False)
    high: Floats = field(repr=False)
    level: float


def z_of(level: float) -> float:
    return NormalDist().inv_cdf((1 + inputs.share(level, "level")) / 2)


def need_two_of_each(curve: Curve) -> None:
    if min(curve.positives, curve.negatives) < 2:
        raise InputError(
            _(
                "Measuring uncertainty needs at least two cases of each class; positives: "
                "{positives}, negatives: {negatives}. Collect more cases.",
                positives=curve.positives,
                negatives=curve.negatives,
            )
        )


def placements(curve: Curve) -> tuple[Floats, Floats]:
    """At each score: the share of its pairs in the right order, for a positive and a negative."""
    tp, fp = curve.tp, curve.fp
    return 1 - (fp[1:] + fp[:-1]) / (2 * fp[-1]), (tp[1:] + tp[:-1]) / (2 * tp[-1])


def delong_error(curve: Curve) -> float:
    variance = sum(
        (np.diff(count) * (placement - curve.auc) ** 2).sum() / (count[-1] * (count[-1] - 1))
        for count, placement in zip((curve.tp, curve.fp), placements(curve), strict=True)
    )
    return math.sqrt(variance)


@lru_cache(2**16)  # a simulation meets the same few AUCs again and again
def _newcombe(auc: float, positives: int, negatives: int, z: float) -> tuple[float, float]:
    """The true AUCs that have the estimate within z of their own standard errors."""
    from scipy.optimize import brentq  # slow to import

    fewer, more = sorted((positives - 1, negatives - 1))

    def miss(true: float) -> float:
        # Hanley and McNeil's variance, with the smaller class as the more widely spread one.
        narrow, wide = sorted(((1 - true) / (2 - true), true / (1 + true)))
        variance = true * (1 - true) * (1 + fewer * narrow + more * wide) / (positives * negatives)
        return abs(true - auc) - z * math.sqrt(variance)

    inside = min(max(auc, 1e-15), 1 - 1e-15)  # at 0 and 1 the estimate itself is a root
    if miss(inside) >= 0:  # z is all but 0
        return auc, auc
    low = brentq(miss, 0, inside) if auc > 0 else 0
    high = brentq(miss, inside, 1) if auc < 1 else 1
    return low, high


def cautious_limits(
    auc: float, error: float, positives: int, negatives: int, z: float
) -> tuple[float, float]:
    """The outer limits of Newcombe's interval and DeLong's on the logit scale."""
    low, high = _newcombe(auc, positives, negatives, z)
    if 0 < auc < 1:
        shrink = math.exp(-z * error / (auc * (1 - auc)))
        low = min(low, auc * shrink / (auc * shrink + 1 - auc))
        high = max(high, auc / (auc + (1 - auc) * shrink))
    return low, high


def curve_interval(curve: Curve, method: str, level: float = 0.95) -> Interval:
    """The "cautious" or the "delong" interval of a curve."""
    need_two_of_each(curve)
    auc, error, z = curve.auc, delong_error(curve), z_of(level)
    if method == "cautious":
        low, high = cautious_limits(auc, error, curve.positives, curve.negatives, z)
    else:
        low, high = max(0, auc - z * error), min(1, auc + z * error)
    return Interval(auc, float(low), float(high), level, method)


def warn_if_empty(low: float, high: float, method: str) -> None:
    if low == high:
        message = _(
            "The {method} interval has no width, because every pair in this sample comes out "
            "the same way. That is not certainty: use the default method.",
            method=method,
        )
        warnings.warn(message, stacklevel=3)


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
    """A confidence interval for the AUC, from independent cases (lesson 09).

    "cautious" keeps close to its level on small samples; "delong" and "bootstrap" do not.

    >>> interval = auc_interval([1, 0, 1, 0, 1], [0.9, 0.4, 0.6, 0.3, 0.8])
    >>> interval.auc, interval.low < 0.5  # five cases cannot rule out guessing
    (1.0, True)
    """
    inputs.one_of(method, "method", "cautious", "delong", "bootstrap")
    inputs.share(level, "level")
    curve = checked(y_true, y_score, pos_label, lower_is_positive).curve
    if method == "bootstrap":
        need_two_of_each(curve)
        aucs = bootstrap_aucs(curve, n_resamples, random_state)
        low, high = np.quantile(aucs, [(1 - level) / 2, (1 + level) / 2])
        interval = Interval(curve.auc, float(low), float(high), level, method)
    else:
        interval = curve_interval(curve, method, level)
    warn_if_empty(interval.low, interval.high, method)
    return interval


def exact_limits(hits: Counts | int, total: int, level: float = 0.95) -> tuple[Floats, Floats]:
    """Clopper and Pearson's interval for each count, as a share of its total."""
    from scipy.special import betaincinv

    misses, tail = total - hits, (1 - inputs.share(level, "level")) / 2
    low, high = betaincinv(hits, misses + 1, tail), betaincinv(hits + 1, misses, 1 - tail)
    return np.where(hits > 0, low, 0), np.where(misses > 0, high, 1)


def curve_band(curve: Curve, *, level: float = 0.95) -> Band:
    """A cautious band for the true TPR at any one FPR; not for the whole curve at once.

    Each point of the curve gets an interval for its TPR and one for its FPR, which make a box.
    The band joins the boxes' outer corners, so unlike a bootstrap band it never collapses.
    Lesson 09 draws it.

    >>> float(curve_band(five).low[-1].round(2))  # three positives of three prove little
    0.29
    """
    if not isinstance(curve, Curve):
        raise InputError(_("curve_band takes a curve: curve_band(roc(y_true, y_score))."))
    rows = np.union1d(curve.spread_rows(200), curve.hull)  # the rows between add nothing visible
    tpr_low, tpr_high = exact_limits(curve.tp[rows], curve.positives, level)
    fpr_low, fpr_high = exact_limits(curve.fp[rows], curve.negatives, level)
    fpr = np.linspace(0, 1, 201)
    low, high = np.interp(fpr, fpr_high, tpr_low), np.interp(fpr, fpr_low, tpr_high)
    return Band(fpr, low, high, level)
