"""How far the report's sensitivity and specificity are from those on new cases, on average."""

import warnings
from itertools import product

import numpy as np
from scipy.special import ndtri

import rocteach as rt
from benchmarks.measure import table
from benchmarks.populations import population, study
from rocteach.metrics.validation import rates_on_new_cases
from rocteach.reporting.rules import Rule

RUNS = 1000
SIZES = [(10, 10), (10, 100), (30, 30)]
MODELS = [("Normal", 0.6), ("Normal", 0.9), ("Spread 3", 0.7), ("Mixture", 0.97), ("Ratings", 0.7)]
RULES = {
    "Youden's J": Rule(),
    "F1": Rule("f1"),
    "Costs 1 and 20, prevalence 0.1": Rule(cost_fp=1, cost_fn=20, prevalence=0.1),
    "FPR at most 0.1": Rule(max_fpr=0.1),
    "Recall at least 0.9": Rule(min_recall=0.9),
}
EVERYONE = ndtri((np.arange(10_000) + 0.5) / 10_000)  # draws that stand for a whole class


def bias(sizes, model, rule, runs=RUNS):
    """The mean error of sensitivity and specificity: on new cases, then as counted in the study."""
    rng, errors = np.random.default_rng(sizes), []
    ill, well = (score(EVERYONE) for score in population(*model))
    while len(errors) < runs:
        with warnings.catch_warnings(action="ignore"):  # ratings may take two values only
            curve = rt.roc(*study(*model, [rng.normal(size=n) for n in sizes]))
        if curve.auc > 0.5:  # or the report gives no threshold
            threshold = rule.choose(curve)
            counts = curve.at(threshold)
            new = rates_on_new_cases(curve, rule.choose, 1)  # repeats would not move the mean
            truth = (ill >= threshold).mean(), (well < threshold).mean()
            errors.append(np.subtract([new, (counts.recall, counts.specificity)], truth))
    return np.mean(errors, axis=0)


def report() -> str:
    rows = []
    for name, rule in RULES.items():
        found = np.abs([bias(sizes, model, rule) for sizes, model in product(SIZES, MODELS)])
        worst = found.reshape(len(SIZES), len(MODELS), 2, 2).max(axis=(1, 3))
        rows.append([name, *(f"{new:.3f} ({counted:.2f})" for new, counted in worst)])
    return table(["Rule", *("{} + {}".format(*sizes) for sizes in SIZES)], rows)
