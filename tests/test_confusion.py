import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, fbeta_score

import rocteach as rt


def test_the_hundred_patients():
    cm = rt.Confusion(tp=30, fn=10, fp=5, tn=55)
    assert (cm.tpr, cm.recall, cm.fpr, cm.specificity) == (0.75, 0.75, 5 / 60, 55 / 60)
    assert (cm.precision, cm.accuracy, cm.f1) == (30 / 35, 0.85, 0.8)
    assert cm.balanced_accuracy == pytest.approx(5 / 6)
    assert cm.fbeta(2) == pytest.approx(150 / 195)
    assert "0.750, FPR 0.083, precision 0.857" in repr(cm)


def test_an_empty_denominator_is_undefined():
    cm = rt.Confusion.from_predictions([0, 0], [0, 0])
    assert cm == rt.Confusion(tp=0, fn=0, fp=0, tn=2)
    assert all(map(math.isnan, [cm.recall, cm.precision, cm.f1, cm.balanced_accuracy]))
    assert "precision undefined" in repr(cm)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from("ab"))), st.floats(0.1, 10))
def test_against_scikit_learn(rows, beta):
    y_true, y_pred = zip(*rows, ("a", "b"), strict=True)
    cm = rt.Confusion.from_predictions(y_true, y_pred, pos_label="a")
    assert [[cm.tp, cm.fn], [cm.fp, cm.tn]] == confusion_matrix(y_true, y_pred).tolist()
    assert cm.fbeta(beta) == pytest.approx(fbeta_score(y_true, y_pred, beta=beta, pos_label="a"))


@pytest.mark.parametrize("count", [-1, 2.5, "3", None, math.nan, math.inf])
def test_counts_must_be_counts(count):
    with pytest.raises(rt.InputError, match="fp"):
        rt.Confusion(tp=1, fn=1, fp=count, tn=1)


@pytest.mark.parametrize(
    ("y_true", "y_pred", "message"),
    [
        ([0, 1, 1], [0.1, 0.6, 0.9], "threshold"),
        ([0, 1], [0.1, 0.6], "threshold"),
        (["a", "b"], [0, 1], "same two labels"),
        (["a", "b"], ["a", "a"], "pos_label"),
        ([0, 1], [1], "2 rows"),
    ],
)
def test_bad_predictions_are_refused(y_true, y_pred, message):
    with pytest.raises(rt.InputError, match=message):
        rt.Confusion.from_predictions(y_true, y_pred)


@pytest.mark.parametrize(("label", "typed"), [(1, "1"), ("ill", "Ill"), ("ill", 1)])
def test_a_mistyped_positive_class_is_refused_even_with_one_label(label, typed):
    with pytest.raises(rt.InputError, match="not among the labels"):
        rt.Confusion.from_predictions([label], [label], pos_label=typed)
