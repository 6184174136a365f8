"""The package against scikit-learn and brute force, on heavily tied and on extreme scores."""

import doctest
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from sklearn import metrics

import rocteach as rt
from rocteach.sweep import pairs_in_order, sweep

TIED = st.sampled_from([-2.5, -0.5, -0.0, 0.0, 0.25, 0.5, 3.5])
ANY = st.floats(allow_nan=False, allow_infinity=False)
pytestmark = pytest.mark.filterwarnings("ignore:.*like the output of predict")


@st.composite
def samples(draw, scores=TIED):
    labels = draw(st.permutations([0, 0, 1, 1, *draw(st.lists(st.integers(0, 1), max_size=30))]))
    return np.array(labels), np.array([draw(scores) for _ in labels])


def credits(y, s):
    positives, negatives = s[y == 1, None], s[y == 0]
    return (positives > negatives) + (positives == negatives) / 2


@given(samples() | samples(ANY), st.booleans())
def test_counts_and_pairs_by_brute_force(sample, lower):
    y, s = sample
    curve = rt.roc(y, s, lower_is_positive=lower)
    assert curve.auc == pytest.approx(credits(y, -s if lower else s).mean(), abs=1e-12)
    assert curve.thresholds[1:].tolist() == sorted(set(s), reverse=not lower)
    for threshold in [*curve.thresholds, 0.1]:
        flagged = s <= threshold if lower else s >= threshold
        cm = curve.at(threshold)
        assert (cm.tp, cm.fp) == (flagged[y == 1].sum(), flagged[y == 0].sum())


@given(samples(), st.floats(0.01, 0.99))
def test_against_scikit_learn(sample, max_fpr):
    curve = rt.roc(*sample)
    expected = metrics.roc_curve(*sample, drop_intermediate=False)
    np.testing.assert_array_equal([curve.fpr, curve.tpr, curve.thresholds], expected)
    ours = curve.auc, curve.average_precision, curve.partial_auc(max_fpr, standardized=True)
    theirs = (
        metrics.roc_auc_score(*sample),
        metrics.average_precision_score(*sample),
        metrics.roc_auc_score(*sample, max_fpr=max_fpr),
    )
    assert ours == pytest.approx(theirs, abs=1e-12)
    assert curve.partial_auc(1) == pytest.approx(curve.auc, abs=1e-12)


@given(samples(ANY) | samples(st.floats(0.00559, 0.0056)), st.booleans(), st.booleans())
def test_a_shown_threshold_typed_back_flags_the_same_cases(sample, lower, single):
    y, s = sample
    s = s.clip(-1e30, 1e30).astype(np.float32) if single else s
    curve = rt.roc(y, s, lower_is_positive=lower)
    flags = np.less_equal if lower else np.greater_equal
    for threshold in curve.thresholds:
        typed = float(curve.threshold_text(threshold))
        assert flags(s, typed).tolist() == flags(s, threshold).tolist()


@given(samples(), st.integers(1, 30), st.integers(1, 30))
def test_best_thresholds_in_exact_arithmetic(sample, alarm, miss):
    curve = rt.roc(*sample)
    rows = {threshold: curve.at(threshold) for threshold in curve.thresholds}
    cheapest = min(rows, key=lambda t: alarm * rows[t].fp + miss * rows[t].fn)
    best_f1 = max(
        rows, key=lambda t: Fraction(rows[t].tp, 2 * rows[t].tp + rows[t].fp + rows[t].fn)
    )
    assert curve.best_threshold(cost_fp=alarm / 10, cost_fn=miss / 10) == cheapest
    assert curve.best_threshold("f1") == best_f1
    assert {cheapest, best_f1} <= set(curve.thresholds[curve.hull])


@given(samples(st.floats(0, 1)) | samples())
def test_hull_against_qhull(sample):
    curve = rt.roc(*sample)
    below = [curve.negatives + 1, -1]  # closes the shape under the curve
    vertices = ConvexHull(np.vstack([np.column_stack([curve.fp, curve.tp]), below])).vertices
    assert curve.hull.tolist() == sorted(vertices)[:-1]


@given(samples(), st.randoms())
def test_delong_against_the_table_of_pairs(sample, random):
    y, a = sample
    b = np.array([random.choice([0.1, 0.2, 0.3, score]) for score in a])
    gap = credits(y, a) - credits(y, b)
    error = np.sqrt(sum(gap.mean(axis).var(ddof=1) / gap.shape[1 - axis] for axis in (0, 1)))
    if error > 1e-9:
        assert rt.compare_auc(y, a, b, method="delong").z == pytest.approx(
            gap.mean() / error, abs=1e-9
        )
        flipped = rt.compare_auc(y, a, -b, method="delong", lower_is_positive=(False, True))
        assert flipped.z == pytest.approx(gap.mean() / error, abs=1e-9)


@given(samples())
def test_the_default_interval_is_never_empty_and_mirrors(sample):
    found, mirrored = rt.auc_interval(*sample), rt.auc_interval(*sample, lower_is_positive=True)
    assert 0 <= found.low <= found.auc <= found.high <= 1
    assert found.high - found.low > 0.05
    assert (found.low, found.high) == pytest.approx((1 - mirrored.high, 1 - mirrored.low))


@given(st.integers(0, 10_000), st.integers(3, 5))
def test_multiclass_against_scikit_learn(seed, classes):
    rng = np.random.default_rng(seed)
    y = np.append(np.arange(classes), rng.integers(classes, size=20))
    proba = rng.multinomial(4, np.full(classes, 1 / classes), len(y)) / 4
    for scheme, average in [*product(["ovr", "ovo"], ["macro", "weighted"]), ("ovr", "micro")]:
        options = {"multi_class": scheme, "average": average}
        expected = metrics.roc_auc_score(y, proba, **options)
        assert rt.multiclass_auc(y, proba, **options) == pytest.approx(expected, abs=1e-12)


@given(samples() | samples(ANY))
def test_the_quick_sums_agree_with_the_plain_loops_in_their_docstrings(sample):
    plain = {"np": np}
    for function in (sweep, pairs_in_order):
        exec(doctest.DocTestParser().get_examples(function.__doc__)[0].source, plain)
    thresholds, tp, fp = sweep(sample[0] == 1, sample[1])
    np.testing.assert_array_equal(
        (thresholds, tp, fp), plain["plain_sweep"](sample[0] == 1, sample[1])
    )
    assert pairs_in_order(tp, fp) == plain["plain_pairs"](tp, fp)


RULES = [
    {"criterion": "f1"},
    *({"min_recall": floor} for floor in (0, 0.3, 0.9)),
    *({"max_fpr": cap} for cap in (0, 0.3, 1)),
    *({"cost_fp": fp, "cost_fn": fn} for fp, fn in [(1, 0), (0, 1), (1, 3)]),
    {"cost_fp": 1, "cost_fn": 0, "prevalence": 0.1},
]


@given(samples())
def test_no_rule_picks_a_point_that_another_beats_on_one_count_and_ties_on_the_other(sample):
    y_true, scores = sample
    curve = rt.roc(y_true, scores)
    points = {(sum(y_true[scores >= t]), sum(1 - y_true[scores >= t])) for t in scores}
    for rule in RULES:
        chosen = curve.at(curve.best_threshold(**rule))
        as_good = {(tp, fp) for tp, fp in points if tp >= chosen.tp and fp <= chosen.fp}
        assert as_good <= {(chosen.tp, chosen.fp)}, rule
