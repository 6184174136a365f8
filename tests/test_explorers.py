import base64
import re
from itertools import product
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import rocteach as rt
from rocteach import datasets, explore
from tests.examples import FIVE
from tools.samples import ARGUMENTS, NORMAL


def values(control):
    if hasattr(control, "options"):
        return list(control._options_values)
    return list(range(control.min, control.max + 1))


def svg(explorer):
    return base64.b64decode(re.search(r'base64,([^"]*)', explorer.front.value)[1]).decode()


def words(explorer):
    return [text.text for text in ElementTree.fromstring(svg(explorer)).findall(".//{*}text")]


def drawing(explorer):
    """The moving layer without its headline, so that a change of words alone does not count."""
    return svg(explorer).rpartition("<text")[0]


@pytest.mark.parametrize("name", explore.__all__)
def test_every_control_moves_the_picture_across_its_range(name):
    explorer = getattr(explore, name)(*ARGUMENTS.get(name, ()))
    assert isinstance(explorer, widgets.Widget)
    for control in explorer.controls:
        start, pictures = control.value, []
        for value in values(control):
            control.value = value
            pictures.append(drawing(explorer))
            assert "nan" not in explorer.summary
        assert len(set(pictures)) == len(pictures)
        control.value = start
    for corner in product(*([values(c)[0], values(c)[-1]] for c in explorer.controls)):
        for control, value in zip(explorer.controls, corner, strict=True):
            control.value = value
        assert words(explorer)[-1] == explorer.summary.split("\n")[0]


@pytest.mark.parametrize("lower", [False, True])
def test_the_threshold_explorer_shows_the_counts_of_its_rule(lower):
    y_true, y_score = NORMAL
    explorer = explore.threshold(y_true, pd.Series(y_score, name="T3"), lower_is_positive=lower)
    (slider,) = explorer.controls
    for label, row in slider.options[1:-1:7]:
        slider.value = row
        name, sign, threshold = label.split()
        assert (name, sign) == ("T3", "≤" if lower else "≥")
        flagged = y_score <= float(threshold) if lower else y_score >= float(threshold)
        expected = confusion_matrix(y_true, flagged).ravel()[::-1]
        assert words(explorer)[:4] == list(map(str, expected))


def test_a_million_skewed_scores():
    y_true, y_score = datasets.normal_scores(200, 1_000_000, auc=0.95, random_state=0)
    y_score = 10**y_score
    explorer, curve = explore.threshold(y_true, y_score), rt.roc(y_true, y_score)
    slider, box = explorer.children[0].children
    rows = np.sort(values(slider))
    assert len(rows) < 500
    assert max(np.diff(curve.tpr[rows]).max(), np.diff(curve.fpr[rows]).max()) < 0.011
    assert {curve.row(curve.best_threshold(rule)) for rule in ("f1", "youden")} <= set(rows)

    box.value = "1.2345"
    assert f"FP {np.sum(y_score[y_true == 0] >= 1.2345):,}," in explorer.summary
    before, box.value = explorer.summary, "high"
    assert (explorer.summary, box.value) == (before, "")


@pytest.mark.parametrize("y_score", [[0.3] * 50, [1, 2, 3, 4, 5] * 10, [0.3] * 4])
def test_few_distinct_scores(y_score):
    explorer = explore.threshold(np.arange(len(y_score)) % 2, y_score)
    (slider,) = explorer.controls
    assert len(slider.options) == len(set(y_score)) + 1
    slider.index = 0
    assert "TPR 1.00, FPR 1.00" in explorer.summary


def test_users_words_stay_text():
    name = '<b>$5$"&'
    explorer = explore.threshold(FIVE[0], pd.Series(FIVE[1], name=name))
    assert words(explorer)[-1].startswith(f"{name} ≥ ")
    assert "<b>" not in explorer.front.value


def test_play_steps_through_the_table():
    explorer = explore.table_steps(*FIVE)
    _, play = explorer.children[0].children
    play.value = 4
    assert explorer.summary.endswith("TP 3, FN 0, FP 1, TN 1")


@pytest.mark.parametrize(
    ("name", "options", "settings", "expected"),
    [
        ("confusion", {}, [30, 10, 60, 55, "precision"], "30 / 90 = 0.33"),
        ("confusion", {}, [0, 10, 0, 55, "precision"], "undefined"),
        ("fbeta", {}, [2], "careful 0.77, eager 0.85"),
        ("ranking", {"case": 2}, [0.55], "5 of 6"),
        ("ranking", {"case": 2}, [0.6], "5.5 of 6"),
        ("separation", {}, [0, 2], "AUC 0.50"),
        ("class_sizes", {}, [900], "macro 0.97, weighted 0.99, micro 0.99"),
        ("prevalence", {}, [10_000], "AUC 0.95, AP 0.04, precision 0.0012"),
        ("costs", {}, [10, 0.1], "slope 0.9"),
    ],
)
def test_the_folded_answers(name, options, settings, expected):
    explorer = getattr(explore, name)(*ARGUMENTS.get(name, ()), **options)
    for control, value in zip(explorer.controls, settings, strict=False):
        control.value = value
    assert expected in explorer.summary


def test_a_ranking_that_starts_all_tied():
    assert "0.5 of 1 pairs" in explore.ranking([1, 0], [0.5, 0.5]).summary
