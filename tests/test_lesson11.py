"""Lesson 11's explorer, and its by-hand quantities against hand values and brute force."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import ks_2samp, somersd

import rocteach as rt
from rocteach import explore
from rocteach.plots import THRESHOLD
from tests.examples import FIVE, LESSONS, output_text, read
from tests.pictures import bars, curves, marks, names, near, set_to

COUNTS = [40, 40, 15, 5, 2, 8, 30, 60]
ILL, GRADES = np.repeat([1, 1, 1, 1, 0, 0, 0, 0], COUNTS), np.repeat([4, 3, 2, 1] * 2, COUNTS)


def lesson_function(name):
    """One function of the lesson, without the rest of its cell."""
    (source,) = (cell.source for cell in read(LESSONS[11]).cells if f"def {name}(" in cell.source)
    scope = {"np": np}
    exec(source.split("\n\n\n")[0], scope)
    return scope[name]


def tied_samples():
    """Every way to label six cases that share three scores."""
    for labels in product([0, 1], repeat=6):
        if 0 < sum(labels) < 6:
            yield np.array(labels), np.array([5, 4, 4, 4, 2, 2])


@pytest.mark.parametrize("sign", [1, -1])
def test_the_chords_and_the_bars(sign):
    explorer = explore.post_test(ILL, sign * GRADES, lower_is_positive=sign < 0)
    chances, roc = set_to(explorer)
    assert names(roc) == ("false positive rate (FPR)", "true positive rate (TPR)")
    assert curves(roc)[0] == near([(0, 0), (0.02, 0.4), (0.1, 0.8), (0.4, 0.95), (1, 1)])
    assert marks(roc, THRESHOLD) == near([(0.1, 0.8)])
    chords = {x.get_linestyle(): x.get_xydata() for x in roc.lines if x.get_color() == THRESHOLD}
    assert chords["-"] == near([(0, 0), (0.1, 0.8)])
    assert chords[":"] == near([(0.1, 0.8), (1, 1)])
    assert [text.get_text() for text in roc.texts] == ["solid: LR+ 8.00\ndotted: LR− 0.22"]
    assert names(chances) == ("probability", "")
    # Of 1,000 patients, 160 ill and 80 others test positive; 40 ill and 720 others do not.
    assert bars(chances) == {
        "pre-test": (0.2, "0.20"),
        "if positive": (pytest.approx(160 / 240), "0.67"),
        "if negative": (pytest.approx(40 / 760), "0.05"),
    }


def test_the_folded_answer():
    explorer = explore.post_test(ILL, GRADES)
    labels = [label for label, value in explorer.controls[0].options]
    assert labels == ["score ≥ 2", "score ≥ 3", "score ≥ 4"]
    set_to(explorer, 3, 0.01)
    assert explorer.summary.startswith("From 0.01 to 0.07 if positive")  # 8 to 99
    set_to(explorer, 2, 0.2)
    assert "0.02 if negative" in explorer.summary  # 1 to 48
    assert explorer.summary.endswith("LR+ 2.38, LR− 0.08")  # 95 / 40 and 5 / 60


def test_a_perfect_threshold_gives_certainty():
    assert explore.post_test(*FIVE).summary == (
        "From 0.20 to 1.00 if positive, or 0.00 if negative\nscore ≥ 0.6: LR+ ∞, LR− 0.00"
    )


def test_equal_scores_are_refused():
    with pytest.raises(rt.InputError, match="equal"):
        explore.post_test([1, 0], [0.5, 0.5])


def test_the_numbers_in_the_prose_are_shown():
    shown = output_text(read(LESSONS[11]))
    assert shown.count("LR+ 8.00, LR− 0.22\n") >= 2
    assert "grade 2 or more:  2.4    exactly 2:  0.50" in shown  # 95 / 40 and 15 / 30
    assert "LR+ 24," in shown  # 96 / 4
    assert f"clinic: {(160 - 80 / 3) / 1000:.3f}" in shown
    assert f"study:  {(80 - 10 / 3) / 200:.3f}" in shown


def test_precision_in_the_top_is_the_mean_over_all_lots():
    precision_in_top = lesson_function("precision_in_top")
    for (labels, scores), k in product(tied_samples(), range(1, 7)):
        tops = [list(top) for top in combinations(range(6), k)]
        fair = [labels[top].mean() for top in tops if scores[top].sum() == scores[:k].sum()]
        assert precision_in_top(rt.roc(labels, scores), k) == pytest.approx(np.mean(fair))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # SciPy's p-values, on six cases
def test_what_the_lesson_says_of_gini_and_ks_holds_with_ties():
    for labels, scores in tied_samples():
        curve, share = rt.roc(labels, scores), labels.mean()
        gini = somersd(labels, scores).statistic
        area = np.trapezoid(curve.tpr, (curve.tp + curve.fp) / 6)
        assert 2 * curve.auc - 1 == pytest.approx(gini)
        assert 2 * area - 1 == pytest.approx(gini * (1 - share))
        assert (area - 0.5) / (0.5 - share / 2) == pytest.approx(gini)
        ks = ks_2samp(scores[labels == 1], scores[labels == 0]).statistic
        assert abs(curve.tpr - curve.fpr).max() == pytest.approx(ks)
