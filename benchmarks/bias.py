"""How far the report's sensitivity and specificity are from those on new cases."""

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


def errors(sizes, model, rule, runs=RUNS, repeats=1):
    """Each study's error in sensitivity and specificity: on new cases, then as counted."""
    rng, found = np.random.default_rng(sizes), []
    ill, well = (score(EVERYONE) for score in population(*model))
    while len(found) < runs:
        with warnings.catch_warnings(action="ignore"):  # ratings may take two values only
            curve = rt.roc(*study(*model, [rng.normal(size=n) for n in sizes]))
        if curve.auc > 0.5:  # or the report gives no threshold
            threshold = rule.choose(curve)
            counts = curve.at(threshold)
            new = rates_on_new_cases(curve, rule.choose, repeats)
            truth = (ill >= threshold).mean(), (well < threshold).mean()
            found.append(np.subtract([new, (counts.recall, counts.specificity)], truth))
    return np.array(found)


def _cell(new, counted):
    return f"{new:.3f} ({counted:.2f})"


def mean_row(rule):
    """For each size, the largest mean error. Repeats would not move a mean."""
    means = [errors(sizes, model, rule).mean(axis=0) for sizes, model in product(SIZES, MODELS)]
    worst = np.abs(means).reshape(len(SIZES), len(MODELS), 2, 2).max(axis=(1, 3))
    return [_cell(*pair) for pair in worst]


def one_study_table():
    """The error in sensitivity by Youden's J, with the report's ten repeats."""
    rows = []
    for sizes in [(10, 10), (30, 30), (100, 100)]:
        found = errors(sizes, ("Normal", 0.8), Rule(), runs=500, repeats=10)[:, :, 0]
        mean, typical = found.mean(axis=0), np.sqrt((found**2).mean(axis=0))
        rows.append(["{} + {}".format(*sizes), _cell(*mean), _cell(*typical)])
    return table(["Positives + negatives", "Mean error", "One study's error"], rows)


def report() -> str:
    rows = [[name, *mean_row(rule)] for name, rule in RULES.items()]
    means = table(["Rule", *("{} + {}".format(*sizes) for sizes in SIZES)], rows)
    return f"{means}\n\n{one_study_table()}"
