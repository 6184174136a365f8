"""The hardest cells of docs/intervals.md, with fewer runs."""

import numpy as np
import pytest
from scipy import stats

import rocteach as rt
from benchmarks.coverage import Studies, pooled_coverage, simulate
from benchmarks.populations import EVERY_SHAPE, study


@pytest.mark.parametrize("shape", EVERY_SHAPE)
def test_a_population_has_its_auc(shape):
    y, s = study(shape, 0.9, [stats.norm.ppf((np.arange(4000) + 0.5) / 4000)] * 2)
    found = stats.mannwhitneyu(s[y == 1], s[y == 0]).statistic / 4000**2
    assert found == pytest.approx(0.9, abs=5e-4)


@pytest.mark.filterwarnings("ignore:.*(only two values|no width)")
@pytest.mark.parametrize("model", [("Mixture", 0.97), ("Ratings", 0.7), ("Binary", 0.9)])
def test_the_simulation_gives_the_public_functions_limits(model):
    rng, other = np.random.default_rng(0), ("Spread 3", 0.9)
    draws = [rng.normal(size=(20, n)) for n in (8, 30)]
    related = [z + rng.normal(0, 0.3, z.shape) for z in draws]
    first = Studies([model], draws)
    intervals, comparisons = (
        first.intervals(),
        first.comparisons(Studies([other], related)).clip(-1, 1),
    )
    for run in range(20):
        y, a = study(*model, [z[run] for z in draws])
        _, b = study(*other, [z[run] for z in related])
        for i, method in enumerate(["cautious", "delong"]):
            alone, paired = (
                rt.auc_interval(y, a, method=method),
                rt.compare_auc(y, a, b, method=method),
            )
            assert intervals[i, :, run, 0] == pytest.approx([alone.low, alone.high], abs=1e-6)
            assert comparisons[i, :, run, 0, 0] == pytest.approx(
                [paired.low, paired.high], abs=1e-6
            )


@pytest.mark.parametrize(
    ("sizes", "models", "correlation"),
    [
        ((5, 5), [("Normal", 0.97), ("Spread 3", 0.6)], 0),
        ((10, 200), [("Spread 3", 0.7), ("Spread 2", 0.7)], 0),
        ((10, 200), [("Spread 3", 0.7), ("Binary", 0.6)], 0.9),
        ((30, 300), [("Spread 3", 0.9), ("Normal", 0.97)], 0.9),
        ((40, 400), [("Spread 3", 0.97), ("Mixture", 0.97)], 0.5),
    ],
)
def test_the_defaults_hold_their_level_where_delong_does_not(sizes, models, correlation):
    coverage, _, covers, _ = simulate(sizes, models, [correlation], runs=2000)
    assert coverage[0].min() >= 0.93 > coverage[1].min()
    assert covers[0].min() >= 0.93  # for equal AUCs, that is at most 0.07 false rejections


def test_mislabelled_positives_take_the_default_under_its_level():
    (default, delong), *_ = simulate((150, 150), [("Mislabelled", 0.979)], [], runs=2000)
    assert delong < 0.88 < default < 0.935


def test_pooled_cross_validation_scores_do_too():
    pooled, fixed = pooled_coverage(runs=600)
    assert pooled < 0.91 < 0.93 < fixed


def test_power_is_lost_on_similar_models():
    *_, rejects = simulate((200, 200), [("Normal", 0.95), ("Normal", 0.945)], [0.99], runs=500)
    default, delong = rejects[:, 0, 0, 1]
    assert default < 0.1 and delong > 0.6


def test_little_power_is_lost_on_a_clear_gap():
    *_, rejects = simulate((30, 30), [("Normal", 0.7), ("Normal", 0.9)], runs=1000)
    default, delong = rejects[:, :, 0, 1].mean(axis=1)
    assert default > delong - 0.1 > 0.5
