"""The report's numbers: a row for each score, and one for each pair of scores."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from rocteach.errors import InputError
from rocteach.files import Cases
from rocteach.inputs import Floats
from rocteach.metrics.comparison import compare_samples
from rocteach.metrics.confusion import CELLS, Confusion
from rocteach.metrics.curve import Curve, Sample
from rocteach.metrics.uncertainty import curve_interval, exact_limits
from rocteach.metrics.validation import rates_on_new_cases
from rocteach.reporting.rules import Rule

RATES = {"sensitivity": "recall", "specificity": "specificity", "ppv": "precision", "npv": "npv"}
ENDS = ("", "_low", "_high")
SPREAD = [
    f"{side}_{point}"
    for side in ("positive", "negative")
    for point in ("lowest", "median", "highest")
]
COLUMNS = [
    *("positive_if", "auc", "auc_low", "auc_high", "threshold"),
    *(rate + end for rate in RATES for end in ENDS),
    *("new_sensitivity", "new_specificity", *CELLS, *SPREAD),
]


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """What a report has to say. `summary` has a row for each score, `comparisons` for each pair."""

    summary: pd.DataFrame
    comparisons: pd.DataFrame
    curves: dict[str, Curve]
    cases: Cases
    classes: tuple[Any, Any]  # the positive label, then the negative
    rule: Rule
    method: str
    thresholds_given: bool  # if so, `rule` holds nothing but the prevalence


def _exact(counts: Confusion, rate: str, level: float = 0.95) -> Floats:
    """A rate and its limits, all NaN if it has no cases."""
    hits, total = counts.fraction(RATES[rate])
    return np.r_[hits / total, *exact_limits(hits, total, level)] if total else np.full(3, np.nan)


def _rates(counts: Confusion, prevalence: float | None) -> dict[str, float]:
    rates = {rate: _exact(counts, rate) for rate in RATES}
    if prevalence is not None:
        # PPV and NPV rise with both rates, whose limits at this level hold jointly at 95%.
        sens, spec = (
            _exact(counts, rate, math.sqrt(0.95)) for rate in ("sensitivity", "specificity")
        )
        ill, well = prevalence, 1 - prevalence
        if counts.tp + counts.fp:
            rates["ppv"] = ill * sens / (ill * sens + well * (1 - spec))
        if counts.tn + counts.fn:
            rates["npv"] = well * spec / (well * spec + ill * (1 - sens))
        # No false alarm in a sample would make PPV 100% however rare the positives, when the
        # truth may be near 10%. Only the limits mean anything then. So too with no miss.
        for rate, errors in (("ppv", counts.fp), ("npv", counts.fn)):
            if errors == 0:
                rates[rate][0] = math.nan
    return {rate + end: rates[rate][i] for rate in RATES for i, end in enumerate(ENDS)}


def _spread(sample: Sample) -> dict[str, float]:
    """The lowest, median and highest score in each class."""
    classes = sample.scores[sample.is_positive], sample.scores[~sample.is_positive]
    points = np.ravel([(scores.min(), np.median(scores), scores.max()) for scores in classes])
    return dict(zip(SPREAD, points, strict=True))


def score_row(sample: Sample, rule: Rule, method: str, threshold: float | None) -> dict[str, Any]:
    """One score's row of the summary, at `threshold`, or else at the one that `rule` chooses."""
    curve = sample.curve
    interval = curve_interval(curve, method)
    row = {
        "positive_if": "low" if curve.lower_is_positive else "high",
        "auc": curve.auc,
        "auc_low": interval.low,
        "auc_high": interval.high,
        **_spread(sample),
    }
    if threshold is None:
        if curve.auc <= 0.5:
            return row
        threshold = rule.choose(curve)
        row["new_sensitivity"], row["new_specificity"] = rates_on_new_cases(curve, rule.choose)
    counts = curve.at(threshold)
    return row | {"threshold": threshold} | _rates(counts, rule.prevalence) | vars(counts)


def holm(p_values: Floats) -> Floats:
    """Holm's (1979) correction: the smallest of m is multiplied by m, the next by m − 1, ..."""
    order = np.argsort(p_values)
    corrected = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)[np.argsort(order)]


def _p_delong(a: Sample, b: Sample) -> float:
    try:
        return compare_samples(a, b, "delong").p_value
    except InputError:  # the difference has no spread for DeLong's test to judge it by
        return math.nan


def pair_rows(samples: dict[str, Sample], method: str) -> pd.DataFrame:
    """The comparison of each pair of scores."""
    rows = [
        vars(compare_samples(a, b, method)) | {"a": first, "b": second, "p_delong": _p_delong(a, b)}
        for (first, a), (second, b) in combinations(samples.items(), 2)
    ]
    pairs = pd.DataFrame(
        rows, columns=["a", "b", "difference", "low", "high", "z", "p_value", "p_holm", "p_delong"]
    )
    return pairs.assign(p_holm=holm(pairs["p_value"].to_numpy(float)))
