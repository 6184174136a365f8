import numpy as np
import pandas as pd
import pytest

import rocteach as rt

Y = ["low", "mid", "high", "low"]
PERFECT = np.array([[0.8, 0.1, 0.1], [0.1, 0.8, 0.1], [0.1, 0.1, 0.8], [0.6, 0.3, 0.1]])
NAMED = pd.DataFrame(PERFECT, columns=["low", "mid", "high"])


@pytest.mark.parametrize(
    ("y_true", "y_score", "labels"),
    [
        (Y, NAMED, None),
        (Y, NAMED[["mid", "high", "low"]], None),
        (Y, NAMED, ["high", "low", "mid"]),
        (Y, PERFECT, ["low", "mid", "high"]),
        (Y, NAMED.add_prefix("p_"), ["low", "mid", "high"]),
        (Y, PERFECT[:, [2, 0, 1]], None),
        ([1, 2, 3, 1], pd.DataFrame(PERFECT), None),
        ([2, 1, 0, 2], pd.DataFrame(PERFECT), [2, 1, 0]),
        ([2.0, 1.0, 0.0, 2.0], NAMED.set_axis(["2", "1", "0"], axis=1), None),
        ([10, 2, 1, 10], NAMED.set_axis(["10", "2", "1"], axis=1), None),
    ],
)
def test_columns_meet_their_classes(y_true, y_score, labels):
    assert rt.multiclass_auc(y_true, y_score, labels=labels) == 1


@pytest.mark.parametrize("form", ["{}", "grade {}"])
def test_numbered_text_labels_leave_the_order_open(form):
    labels, perfect = [form.format(i) for i in range(12)], np.eye(12)
    with pytest.raises(rt.InputError, match="labels="):
        rt.multiclass_auc(labels, perfect)
    assert rt.multiclass_auc(labels, perfect, labels=labels) == 1
    assert rt.multiclass_auc(labels, pd.DataFrame(perfect, columns=labels)) == 1
    assert rt.multiclass_auc(labels[:10], np.eye(10)) == 1


@pytest.mark.parametrize("third", [0.33, 0.333, 0.3])
def test_rounded_probabilities_are_accepted(third):
    assert rt.multiclass_auc(Y, np.full((4, 3), third)) == 0.5


@pytest.mark.parametrize(
    ("y_true", "y_score", "options", "message"),
    [
        (Y, np.log(PERFECT), {}, "softmax"),
        (Y, PERFECT * 0.97, {}, "softmax"),
        (Y, PERFECT + np.array([1, -1, 0]), {}, "softmax"),
        (["low", "mid", "mid", "low"], NAMED, {}, "no case of class 'high'"),
        (["low", "mid", "mid", "low"], PERFECT, {}, "3 columns.*labels="),
        (Y, NAMED.add_prefix("p_"), {}, "no column for 'low'"),
        (Y, NAMED.rename(columns={"low": "Low"}), {"labels": sorted(set(Y))}, "no column for"),
        (Y, PERFECT, {"labels": set(Y)}, "columns' order"),
        (Y, PERFECT[:, 0], {}, "one column a class"),
        (["low", None, "mid", "high"], PERFECT, {}, "no label in row 1"),
        (Y, NAMED.mask(NAMED == 0.6), {}, "missing or infinite in row 3"),
        (pd.Series(Y, index=[3, 2, 1, 0]), NAMED, {}, "indexes"),
        (Y, NAMED, {"multi_class": "ovo", "average": "micro"}, "'macro', 'weighted'; got"),
        (Y, NAMED, {"multi_class": "ova"}, "'ovr', 'ovo'"),
    ],
)
def test_refusals(y_true, y_score, options, message):
    with pytest.raises(rt.InputError, match=message):
        rt.multiclass_auc(y_true, y_score, **options)


@pytest.mark.parametrize("wrap", [lambda labels: labels, pd.Series])
def test_categories_in_another_order_than_the_sorted_one_need_labels(wrap):
    order = ["low", "mid", "high"]
    labels = wrap(pd.Categorical(order, categories=order, ordered=True))
    with pytest.raises(rt.InputError, match="labels="):
        rt.multiclass_auc(labels, np.eye(3))
    assert rt.multiclass_auc(labels, np.eye(3), labels=order) == 1
    assert rt.multiclass_auc(wrap(pd.Categorical(sorted(order))), np.eye(3)) == 1


def test_numbered_categories_in_another_order_need_labels_too():
    labels = pd.Categorical([2, 1, 0], categories=[2, 1, 0], ordered=True)
    with pytest.raises(rt.InputError, match="labels="):
        rt.multiclass_auc(labels, np.eye(3))
