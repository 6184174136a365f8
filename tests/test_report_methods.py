"""A referee follows the methods paragraph, with no code of the package's, and gets its numbers."""

import math
import re
import tomllib
from fractions import Fraction

import numpy as np
import pytest
from scipy import special, stats
from scipy.optimize import brentq

from tests.examples import ROOT
from tests.test_report import exact, limits, report

Z = stats.norm.ppf(0.975)


def methods(found):
    return str(found).partition("Methods:")[2]


def says(found, *phrases):
    assert [phrase for phrase in phrases if phrase not in methods(found)] == []


def study(positives, negatives, gaps, noise, seed=0):
    """Labels, and two scores that share their luck but for some noise."""
    rng, y = np.random.default_rng(seed), np.repeat([1, 0], [positives, negatives])
    luck = rng.normal(size=len(y)) * (1 + y)
    a, b = (luck + gap * y + rng.normal(0, noise, len(y)) for gap in gaps)
    return {"y": y, "a": a.round(1), "b": b.round(1)}


STUDIES = {
    "few negatives": study(300, 30, (3.5, 2.5), 1),
    "few positives": study(12, 150, (3, 1.5), 1),
    "a weak pair": study(40, 40, (1.5, 0.8), 0.2),
    "twins": study(40, 40, (0.7, 0.65), 0.01),
    "one is perfect": study(10, 15, (20, 2), 1),
}


def delong(cases):
    """The AUCs of a and b, and their covariance matrix (DeLong et al., 1988)."""
    ill = cases["y"] == 1
    wins = np.array([np.sign(cases[s][ill, None] - cases[s][~ill]) / 2 + 0.5 for s in "ab"])
    covariance = np.cov(wins.mean(axis=2)) / ill.sum() + np.cov(wins.mean(axis=1)) / (~ill).sum()
    return wins.mean(axis=(1, 2)), covariance


def hanley_mcneil(auc, p, n):
    q1, q2 = auc / (2 - auc), 2 * auc**2 / (1 + auc)
    return (auc * (1 - auc) + (p - 1) * (q1 - auc**2) + (n - 1) * (q2 - auc**2)) / (p * n)


def interval(auc, variance, p, n, z):
    def outside(true):
        return (
            abs(true - auc) - z * max(hanley_mcneil(true, p, n), hanley_mcneil(true, n, p)) ** 0.5
        )

    if auc == 1:
        return brentq(outside, 0, 1 - 1e-9), 1
    margin = z * variance**0.5 / (auc * (1 - auc))
    low, high = special.expit(special.logit(auc) + np.array([-margin, margin]))
    return min(low, brentq(outside, 0, auc)), max(high, brentq(outside, auc, 1))


def comparison(cases, z):
    """The limits of a minus b, and which of MOVER and the two floors set each."""
    (a, b), covariance = delong(cases)
    p, n = cases["y"].sum(), (1 - cases["y"]).sum()
    (var_a, shared), (_, var_b) = covariance
    r = shared / (var_a * var_b) ** 0.5 if var_a * var_b else 0
    (low_a, high_a), (low_b, high_b) = interval(a, var_a, p, n, z), interval(b, var_b, p, n, z)
    error = (var_a + var_b - 2 * shared) ** 0.5
    floors = z * error * (1 + 1 / min(p, n)), z * (1 / p**2 + 1 / n**2) ** 0.5 / 2
    down, up = (
        [(x**2 + y**2 - 2 * r * x * y) ** 0.5, *floors]
        for x, y in [(a - low_a, high_b - b), (high_a - a, b - low_b)]
    )
    return a - b - max(down), a - b + max(up), {np.argmax(down), np.argmax(up)}


def test_it_names_the_software_and_what_is_its_own():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found = report(STUDIES["twins"])
    says(found, f"rocteach {project['version']}.", "own “cautious” one", "own “cautious” test")
    assert "cautious" not in methods(report(STUDIES["twins"], method="delong"))


@pytest.mark.parametrize("name", STUDIES)
def test_the_intervals_and_the_tests(name):
    cases = STUDIES[name]
    found, (aucs, covariance) = report(cases), delong(cases)
    says(
        found, "outer limits", "on the logit scale", "with the classes exchanged if that is larger"
    )
    sizes = cases["y"].sum(), (1 - cases["y"]).sum()
    for score, auc, variance in zip("ab", aucs, covariance.diagonal(), strict=True):
        expected = [auc, *interval(auc, variance, *sizes, Z)]
        assert limits(found.summary.loc[score], "auc") == pytest.approx(expected)

    says(found, "MOVER", "times 1 + 1/min(P, N)", "√(1/P² + 1/N²)/2", "at which a limit reaches 0")
    (pair,) = found.comparisons.itertuples()
    assert (pair.low, pair.high) == pytest.approx(comparison(cases, Z)[:2])
    z = brentq(lambda z: math.prod(comparison(cases, z)[:2]), 0.01, 8)
    assert pair.p_value == pytest.approx(2 * stats.norm.sf(z), rel=1e-5)
    z = abs(aucs[0] - aucs[1]) / ([1, -1] @ covariance @ [1, -1]) ** 0.5
    assert pair.p_delong == pytest.approx(2 * stats.norm.sf(z))


def test_those_studies_reach_mover_and_both_floors():
    assert set().union(*(comparison(cases, Z)[2] for cases in STUDIES.values())) == {0, 1, 2}


# Each rule's words, its options, and how good it finds a sensitivity and a specificity.
RULES = {
    "the highest Youden's J": ({}, lambda sens, spec: sens + spec),
    "the highest F1": (
        {"criterion": "f1", "prevalence": 0.25},
        lambda sens, spec: 2 * sens / (sens + 1 + 3 * (1 - spec)),
    ),
    "if a false alarm costs 1 and a miss 2": (
        {"cost_fp": 1, "cost_fn": 2, "prevalence": 0.25},
        lambda sens, spec: -3 * (1 - spec) - 2 * (1 - sens),
    ),
    "the highest sensitivity at a specificity of 75% or more": (
        {"max_fpr": 0.25},
        lambda sens, spec: (spec >= 0.75, sens),
    ),
    "the highest specificity at a sensitivity of 75% or more": (
        {"min_recall": 0.75},
        lambda sens, spec: (sens >= 0.75, spec),
    ),
}


def choose(ill, well, merit):
    def rank(threshold):
        sens = Fraction(int((ill >= threshold).sum()), len(ill))
        spec = Fraction(int((well < threshold).sum()), len(well))
        return merit(sens, spec), spec, sens

    return max({*ill, *well, math.inf}, key=rank)


@pytest.mark.parametrize("rule", RULES)
def test_the_threshold_and_its_rates(rule):
    options, merit = RULES[rule]
    cases = {"y": np.repeat([1, 0], 8)}
    for seed in range(1, 7):  # few values, so that thresholds tie
        cases[f"s{seed}"] = np.random.default_rng(seed).integers(6, size=16) + 2 * cases["y"]
    found = report(cases, **options)
    says(found, rule, "ties going to the higher specificity and then the higher sensitivity")
    for name, row in found.summary.iterrows():
        ill, well = cases[name][:8], cases[name][8:]
        assert row.threshold == choose(ill, well, merit)
        tp, tn = (ill >= row.threshold).sum(), (well < row.threshold).sum()
        assert limits(row, "sensitivity") == pytest.approx(exact(tp, 8))
        assert limits(row, "specificity") == pytest.approx(exact(tn, 8))
        if "prevalence" in options and tp:
            says(found, "Bayes' rule", "at the level √0.95 each", "A prevalence of 25%")
            sens, spec = exact(tp, 8, 0.95**0.5), exact(tn, 8, 0.95**0.5)
            ppv = 0.25 * sens / (0.25 * sens + 0.75 * (1 - spec))
            ppv[0] = np.nan if tn == 8 else ppv[0]
            assert limits(row, "ppv") == pytest.approx(ppv, nan_ok=True)


def test_the_cross_validation():
    # Without the copies, a sensitivity of 90% would allow no miss among nine, and give about 0.9.
    ill, well = np.arange(1, 20, 2), np.arange(-18, 21, 2)
    found = report({"y": [1] * 10 + [0] * 20, "s": [*ill, *well]}, min_recall=0.9)
    says(found, "(repeats: 10)", "replaced by a random copy of a remaining case of its class")
    folds = int(re.search(r"stratified (\d+)-fold", methods(found))[1])
    rng, right = np.random.default_rng(1), [[], []]
    for _ in range(30):
        classes = rng.permutation(ill), rng.permutation(well)
        for fold in range(folds):
            held = [scores[fold::folds] for scores in classes]
            rest = [np.setdiff1d(*pair) for pair in zip(classes, held, strict=True)]
            filled = (np.r_[r, rng.choice(r, len(h))] for r, h in zip(rest, held, strict=True))
            threshold = choose(*filled, lambda sens, spec: (sens >= Fraction(9, 10), spec))
            right[0] += list(held[0] >= threshold)
            right[1] += list(held[1] < threshold)
    row = found.summary.loc["s"]
    expected = [np.mean(each) for each in right]
    assert [row.new_sensitivity, row.new_specificity] == pytest.approx(expected, abs=0.035)
