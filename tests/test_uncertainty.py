import numpy as np
import pytest
from scipy import stats

import rocteach as rt
from rocteach.datasets import normal_scores, ranking
from rocteach.metrics import bootstrap
from tests.examples import EXCHANGED, FIVE


def larger_variance(t, *sizes):
    """Hanley and McNeil's (1982) formula as printed, for the class sizes in either order."""
    q1, q2 = t / (2 - t), 2 * t**2 / (1 + t)
    return max(
        (t * (1 - t) + (m - 1) * (q1 - t**2) + (n - 1) * (q2 - t**2)) / (m * n)
        for m, n in (sizes, sizes[::-1])
    )


def test_perfect_separation_gets_a_wide_interval():
    interval = rt.auc_interval(*FIVE)
    # By hand: Newcombe's lower limit t solves (1 - t)² = z² V(t) for 3 + 2 cases.
    t = interval.low
    assert (1 - t) ** 2 == pytest.approx(1.959964**2 * larger_variance(t, 3, 2))
    assert (round(t, 2), interval.high) == (0.44, 1)


@pytest.mark.parametrize("sizes", [(10, 200), (200, 10)])
def test_either_class_may_be_the_widely_spread_one(sizes):
    y_true, y_score = ranking("P" * sizes[0] + "N" * sizes[1])
    t = rt.auc_interval(y_true, y_score).low
    assert (1 - t) ** 2 == pytest.approx(1.959964**2 * larger_variance(t, *sizes))
    assert rt.auc_interval(y_true, -y_score).high == pytest.approx(1 - t)


def test_the_logit_limit_is_used_where_it_reaches_further():
    # By hand: the placements 1, 1, ½ and ⅔, 1 each add 1/36 to the variance.
    margin = 1.959964 * (1 / 18) ** 0.5 / (5 / 36)
    interval = rt.auc_interval(*EXCHANGED)
    assert interval.low == pytest.approx(1 / (1 + np.exp(margin) / 5))
    assert interval.high == pytest.approx(1 / (1 + np.exp(-margin) / 5))


@pytest.mark.parametrize("method", ["delong", "bootstrap"])
def test_an_empty_interval_comes_with_a_warning(method):
    with pytest.warns(UserWarning, match="no width"):
        interval = rt.auc_interval(*FIVE, method=method)
    assert (interval.low, interval.high) == (1, 1)


@pytest.mark.parametrize("digits", [0, 6])  # heavy ties take the multinomial route
def test_bootstrap_against_scipy(digits):
    y, s = normal_scores(150, 250, auc=0.8, random_state=0)
    s = s.round(digits)
    expected = stats.bootstrap(
        (s[y == 1], s[y == 0]),
        lambda a, b, axis: stats.mannwhitneyu(a, b, axis=axis).statistic / (150 * 250),
        n_resamples=3000,
        method="percentile",
        confidence_level=0.9,
        random_state=0,
    ).confidence_interval
    found = rt.auc_interval(y, s, method="bootstrap", level=0.9, random_state=0)
    assert (found.low, found.high) == pytest.approx(expected, abs=0.004)
    assert found == rt.auc_interval(y, s, method="bootstrap", level=0.9, random_state=0)
    assert found != rt.auc_interval(y, s, method="bootstrap", level=0.9, random_state=1)


def test_progress_depends_on_size_alone(capsys):
    for rows, expected in [(100, ""), (bootstrap.PROGRESS_FROM // 2000, "Bootstrap: 100%\n")]:
        rt.auc_interval(np.arange(rows) % 2, np.arange(rows) % 7, method="bootstrap")
        assert capsys.readouterr().out.split("\r")[-1] == expected


@pytest.mark.parametrize("method", ["cautious", "delong", "bootstrap"])
def test_one_positive_is_too_few(method):
    with pytest.raises(rt.InputError, match="two cases of each"):
        rt.auc_interval([0, 0, 0, 1], [1, 2, 3, 4], method=method)


@pytest.mark.parametrize(
    "option", [{"level": 95}, {"level": 1}, {"n_resamples": 5}, {"random_state": "x"}]
)
def test_bad_options_are_named(option):
    with pytest.raises(rt.InputError, match=next(iter(option))):
        rt.auc_interval(*EXCHANGED, method="bootstrap", **option)


def test_the_band_of_a_perfect_curve_is_the_exact_binomial_interval():
    band = rt.curve_band(rt.roc(*ranking("P" * 10 + "N" * 20)))
    all_found = stats.binomtest(10, 10).proportion_ci()
    no_alarm = stats.binomtest(0, 20).proportion_ci()
    assert band.low[band.fpr > no_alarm.high] == pytest.approx(all_found.low)
    assert not band.low[band.fpr < no_alarm.high].any()
    assert (band.high == 1).all()
