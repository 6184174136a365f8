"""Published tables against the answers of pROC and scikit-learn."""

import json
from pathlib import Path

import pandas as pd
import pytest

import rocteach as rt

FOLDER = Path(__file__).parent / "reference"


def load(name):
    expected = json.loads((FOLDER / f"{name}.expected.json").read_text())
    return pd.read_csv(FOLDER / f"{name}.csv"), expected


def close(value):
    return pytest.approx(value, abs=1e-12, rel=0)


@pytest.mark.parametrize("name", ["fawcett2006_fig3", "hanley_mcneil1982", "wdbc_markers"])
def test_markers(name):
    table, answers = load(name)
    for column, expected in answers["markers"].items():
        curve = rt.roc(table["label"], table[column])
        assert curve.auc == close(expected["auc"])
        assert curve.average_precision == close(expected["average_precision"])
        for cap, areas in expected["partial_auc"].items():
            assert curve.partial_auc(float(cap)) == close(areas["raw"])
            assert curve.partial_auc(float(cap), standardized=True) == close(areas["mcclish"])
        assert [vars(curve.at(curve.best_threshold("youden")))] == expected["youden_best"]
        interval = rt.auc_interval(table["label"], table[column], method="delong")
        assert [interval.low, interval.high] == close(expected["delong_ci95"])


def test_paired_delong():
    table, answers = load("wdbc_markers")
    assert len(answers["paired_delong"]) == 10
    for pair in answers["paired_delong"]:
        found = rt.compare_auc(table["label"], table[pair["a"]], table[pair["b"]], method="delong")
        assert [found.difference, found.z] == close([pair["auc_a_minus_b"], pair["z"]])
        assert found.p_value == pytest.approx(pair["p_two_sided"], rel=1e-9, abs=0)


def test_wine():
    table, expected = load("wine_multiclass")
    y_true, proba = table.pop("label"), table
    for key in ["ovo_macro", "ovo_weighted", "ovr_macro", "ovr_weighted", "ovr_micro"]:
        scheme, average = key.split("_")
        found = rt.multiclass_auc(y_true, proba, multi_class=scheme, average=average)
        assert found == close(expected[key])
    curves = rt.multiclass_curves(y_true, proba)
    assert {name: curve.auc for name, curve in curves.items()} == close(expected["ovr_per_class"])
