from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import rocteach as rt
from rocteach.datasets import normal_scores
from tests.examples import EXCHANGED, FIVE


def test_two_perfect_scores_may_still_differ():
    found = rt.compare_auc(*FIVE, FIVE[1])
    reach = 1 - rt.auc_interval(*FIVE).low  # neither AUC can rise, so this is all of the margin
    assert (found.low, found.high) == pytest.approx((-reach, reach), abs=0.04)
    assert (found.difference, found.z, found.p_value) == (0, 0, 1)


def test_five_people_prove_nothing():
    study = [1, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.2, 0.1], [0.1, 0.2, 0.9, 0.5, 0.6]
    # By hand: the placements differ by 1, 1, 0 and ⅔, ⅔, so the error is ⅓ and z is 2.
    assert rt.compare_auc(*study, method="delong").p_value == pytest.approx(2 * stats.norm.sf(2))
    found = rt.compare_auc(*study)
    assert found.p_value > 0.1 and found.low < 0 and found.high == 1


def test_placements_that_move_in_step_do_not_cancel():
    # By hand: every placement falls by ½, so only the floor is left: ½ ÷ √(1/16 + 1/16).
    study = [1, 1, 0, 0], [4, 2, 3, 1], [3, 1, 4, 2]
    assert rt.compare_auc(*study).z == pytest.approx(2**0.5)
    with pytest.raises(rt.InputError, match=r'no spread.*method="cautious"'):
        rt.compare_auc(*study, method="delong")


def test_the_limits_are_movers_or_the_floor():
    (y, a), (_, noise) = (normal_scores(20, 60, auc=0.9, random_state=seed) for seed in (0, 1))
    b = a + 3 * noise * (-1) ** np.arange(80)
    wins = np.array([s[:20, None] > s[20:] for s in (a, b)])
    cov = np.cov(wins.mean(axis=2)) / 20 + np.cov(wins.mean(axis=1)) / 60
    r = cov[0, 1] / np.sqrt(cov[0, 0] * cov[1, 1])

    def lower(first, second, level=0.95):
        one, two = (rt.auc_interval(y, s, level=level) for s in (first, second))
        fall, rise = one.auc - one.low, two.high - two.auc
        floor = stats.norm.ppf((1 + level) / 2) * 1.05 * np.sqrt(cov.trace() - 2 * cov[0, 1])
        return one.auc - two.auc - max(np.sqrt(fall**2 + rise**2 - 2 * r * fall * rise), floor)

    found = rt.compare_auc(y, a, b)
    assert (found.low, found.high) == pytest.approx((lower(a, b), -lower(b, a)))
    assert lower(a, b, 1 - found.p_value) == pytest.approx(0, abs=1e-9)


@given(st.integers(2, 12), st.lists(st.tuples(*[st.integers(2, 9)] * 2), min_size=14, max_size=30))
def test_the_interval_and_p_agree_whichever_score_comes_first(positives, rows):
    y, (a, b) = np.arange(len(rows)) < positives, np.transpose(rows)
    found, back = rt.compare_auc(y, a, b), rt.compare_auc(y, b, a)
    assert -1 <= found.low <= found.difference <= found.high <= 1 and found.low < found.high
    assert (found.p_value < 0.05) == (not found.low <= 0 <= found.high)
    assert (back.low, back.high, back.z) == pytest.approx((-found.high, -found.low, -found.z))


def test_two_useless_scores_on_four_people_are_rarely_told_apart():
    orders = list(permutations(range(4)))
    found = [rt.compare_auc([1, 1, 0, 0], a, b).p_value for a in orders for b in orders]
    assert np.mean(np.less(found, 0.05)) <= 0.07


def test_a_huge_difference_has_a_finite_z():
    y, a = normal_scores(20_000, 20_000, auc=0.99, random_state=0)
    found, delong = (rt.compare_auc(y, a, -a, method=method) for method in ("cautious", "delong"))
    assert 100 < found.z < delong.z and found.p_value == 0


def test_delong_warns_of_an_empty_interval():
    with pytest.warns(UserWarning, match="no width"):
        rt.compare_auc(*EXCHANGED, EXCHANGED[1], method="delong")


def test_an_unknown_method_is_named():
    with pytest.raises(rt.InputError, match="method must be one of 'cautious', 'delong'"):
        rt.compare_auc(*FIVE, FIVE[1], method="bootstrap")
