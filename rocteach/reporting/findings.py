"""The report's numbers: a row for each score, and one for each pair of scores."""

import math
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from rocteach.inputs import Floats
from rocteach.metrics.comparison import compare_samples
from rocteach.metrics.confusion import CELLS, Confusion
from rocteach.metrics.curve import Curve, Sample
from rocteach.metrics.uncertainty import curve_interval, exact_limits
from rocteach.metrics.validation import rates_on_new_cases
from rocteach.reporting.rules import Rule

RATES = {"sensitivity": "recall", "specificity": "specificity", "ppv": "precision", "npv": "npv"}
ENDS = ("", "_low", "_high")
COLUMNS = [
    *("positive_if", "auc", "auc_low", "auc_high", "threshold"),
    *(rate + end for rate in RATES for end in ENDS),
    *("new_sensitivity", "new_specificity", *CELLS),
]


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
    return {rate + end: rates[rate][i] for rate in RATES for i, end in enumerate(ENDS)}


def score_row(curve: Curve, rule: Rule, method: str) -> dict[str, Any]:
    interval = curve_interval(curve, method)
    side = "low" if curve.lower_is_positive else "high"
    row = {
        "positive_if": side,
        "auc": curve.auc,
        "auc_low": interval.low,
        "auc_high": interval.high,
    }
    if curve.auc <= 0.5:
        return row
    threshold = rule.choose(curve)
    counts = curve.at(threshold)
    repeats = 10 if curve.positives + curve.negatives <= 100_000 else 1
    sensitivity, specificity = rates_on_new_cases(curve, rule.choose, repeats)
    new = {"new_sensitivity": sensitivity, "new_specificity": specificity}
    return row | {"threshold": threshold} | _rates(counts, rule.prevalence) | new | vars(counts)


def holm(p_values: Floats) -> Floats:
    """Holm's (1979) correction: the smallest of m is multiplied by m, the next by m − 1, ..."""
    order = np.argsort(p_values)
    corrected = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)[np.argsort(order)]


def pair_rows(samples: dict[str, Sample], method: str) -> pd.DataFrame:
    rows = [
        {"a": a, "b": b} | vars(compare_samples(samples[a], samples[b], method))
        for a, b in combinations(samples, 2)
    ]
    pairs = pd.DataFrame(rows, columns=["a", "b", "difference", "low", "high", "z", "p_value"])
    return pairs.assign(p_holm=holm(pairs["p_value"].to_numpy(float)))
