"""How often the 95% intervals and the band hold the truth, on simulated normal scores."""

import warnings
from itertools import product

import numpy as np
from scipy.special import ndtr, ndtri

import rocteach as rt
from benchmarks.measure import table
from rocteach.datasets import normal_scores

RUNS = 10_000
SIZES = [(5, 5), (10, 10), (10, 200), (30, 30), (50, 500), (200, 200)]
MODELS = list(product([0.7, 0.9, 0.97], [1, 2]))
COLUMNS = [10, 20, 50, 100]  # the band at FPR 0.05, 0.1, 0.25 and 0.5


def simulate(sizes, auc, spread):
    """Coverage of the default and of DeLong, their width ratio, and the band's worst coverage."""
    rng = np.random.default_rng([*sizes, round(100 * auc), spread])
    limits, in_band = [], []
    for _ in range(RUNS):
        study = normal_scores(*sizes, auc=auc, spread=spread, random_state=rng)
        with warnings.catch_warnings(action="ignore"):  # DeLong's interval is often empty
            both = rt.auc_interval(*study), rt.auc_interval(*study, method="delong")
        limits.append([(interval.low, interval.high) for interval in both])
        band = rt.curve_band(rt.roc(*study))
        true_tpr = ndtr((ndtri(auc) * np.hypot(1, spread) + ndtri(band.fpr[COLUMNS])) / spread)
        in_band.append((band.low[COLUMNS] <= true_tpr) & (true_tpr <= band.high[COLUMNS]))
    low, high = np.transpose(limits)
    default, delong = ((low <= auc) & (auc <= high)).mean(axis=1)
    widths = (high - low).mean(axis=1)
    return default, delong, widths[0] / widths[1], np.mean(in_band, axis=0).min()


def report() -> str:
    results = {sizes: [simulate(sizes, *model) for model in MODELS] for sizes in SIZES}
    rows = [
        ["{} + {}".format(*sizes), *(f"{cell[0]:.3f} ({cell[1]:.2f})" for cell in cells)]
        for sizes, cells in results.items()
    ]
    rows.append(["Width ÷ DeLong's, 200 + 200", *(f"{cell[2]:.2f}" for cell in results[200, 200])])
    band = [cell[3] for cells in results.values() for cell in cells]
    head = ["Positives + negatives", *(f"AUC {auc}, spread {spread}" for auc, spread in MODELS)]
    return f"{table(head, rows)}\n\nThe band's lowest coverage: {min(band):.3f}."
