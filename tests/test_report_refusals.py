"""What the report refuses. Each remedy is copied from its own message, in either language."""

import re

import numpy as np
import pandas as pd
import pytest

import rocteach as rt
from tests.examples import ROOT
from tests.test_report import SIX, report, thyroid, words

MARKERS = ["CRP (mg/L)", "Albumin", "Lactate"]
TWO = SIX | {"t": [6, 5, 4, 3, 2, 1]}


@pytest.fixture(params=["en", "zh"])
def language(request):
    rt.set_language(request.param)


def refusal(make, *arguments, **options):
    with pytest.raises(rt.InputError) as caught:
        make(*arguments, **options)
    return str(caught.value)


def offers(message, name):
    """Each way in which the message sets this option, as Python reads it."""
    typed = re.findall(rf"""{name}=(?:\{{.*?\}}|\[.*?\]|'.*?'|".*?"|True|[\d.]*\d)""", message)
    return [eval(f"dict({text})") for text in typed]


def sepsis(**options):
    usual = {"label": "Outcome", "pos_label": "Sepsis", "scores": dict.fromkeys(MARKERS, "high")}
    return rt.report(ROOT / "tests/inputs/backwards_small.csv", **usual | options)


def test_a_backwards_score_in_a_small_study(language):
    message = refusal(sepsis)
    assert "Albumin (0.360)" in message and "Lactate (" not in message

    # By hand, of the 12 × 14 pairs, albumin is lower in the sepsis patient in 107.5.
    turned = sepsis(**offers(message, "scores")[0])
    assert turned.summary.positive_if.tolist() == ["high", "low", "high"]
    assert turned.summary.auc.Albumin == pytest.approx(107.5 / 168)
    assert turned.comparisons.p_holm[0] == pytest.approx(0.28, abs=0.005)

    kept = sepsis(**offers(message, "directions_checked")[0])
    assert kept.summary.auc.Albumin == pytest.approx(60.5 / 168)
    assert kept.summary.threshold.isna().tolist() == [False, True, False]


def test_just_under_a_half_does_not_read_as_a_half():
    cases = {"y": [1] * 40 + [0] * 40, "s": [0, *range(2, 41), *range(1, 41)]}  # 799.5 of 1,600
    assert "s (0.499)" in refusal(report, cases)


def test_each_direction_is_in_the_table():
    shown = words(sepsis(scores={"Lactate": "high", "Albumin": "low"}))
    assert "Lactate Albumin Direction high is positive low is positive AUC" in shown


@pytest.mark.parametrize(("ill", "well"), [(1, 0), (True, False), ("ill", "well")])
def test_the_wrong_class_taken_as_positive(language, ill, well):
    cases = SIX | {"y": [ill] * 3 + [well] * 3}
    (offer,) = offers(refusal(report, cases, pos_label=well), "pos_label")
    assert report(cases, **offer).summary.auc.s == pytest.approx(8 / 9)


def test_useless_markers_are_all_named_and_need_no_flipping(language):
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    markers = {f"m{i}": rng.normal(size=40) for i in range(10)}
    aucs = {name: (s[y == 1, None] > s[y == 0]).mean() for name, s in markers.items()}
    message = refusal(report, {"y": y} | markers, threshold=dict.fromkeys(markers, 0))
    assert re.findall(r"(m\d) \(", message) == [name for name in aucs if aucs[name] < 0.5]
    found = report({"y": y} | markers, **offers(message, "directions_checked")[0])
    assert found.summary.auc.to_dict() == pytest.approx(aucs)


def test_scores_without_directions(language):
    for scores in (["T3", "TSH"], {"T3": "lo"}):
        offer = offers(refusal(thyroid, scores=scores), "scores")[0]
    assert thyroid(**offer).summary.threshold.tolist() == [1.2, 6.4]


def test_costs_without_a_prevalence(language):
    costs = {"cost_fp": 1, "cost_fn": 20}
    rare, own = offers(refusal(report, **costs), "prevalence")
    assert (rare, own) == ({"prevalence": 0.01}, {"prevalence": 0.5})
    assert [report(**costs, **offer).summary.threshold.s for offer in (rare, own)] == [5, 3]
    assert offers(refusal(thyroid, **costs), "prevalence")[1] == {"prevalence": 0.0547}


@pytest.mark.parametrize("threshold", [4, {}, {"s": 4}, {"s": 4, "t": 4, "u": 4}])
def test_a_threshold_for_only_some_scores(language, threshold):
    (offer,) = offers(refusal(report, TWO, threshold=threshold).replace("...", "4"), "threshold")
    assert report(TWO, **offer).summary.tp.tolist() == [2, 3]


@pytest.mark.parametrize("rule", [{"min_recall": 0}, {"cost_fp": 1, "cost_fn": 2}])
def test_a_threshold_beside_a_rule(language, rule):
    options = {"threshold": 4, "prevalence": 0.1} | rule
    for name in set(re.findall(r"([a-z_]+)=", refusal(report, **options))) - {"threshold"}:
        del options[name]
    assert options == {"threshold": 4, "prevalence": 0.1}
    assert report(**options).summary.tp.s == 2


def test_delong_with_nothing_to_judge_by(language):
    cases = TWO | {"s": [2] * 6}
    (offer,) = offers(refusal(report, cases, method="delong"), "method")
    assert report(cases, **offer).comparisons.difference[0] == -0.5


@pytest.mark.parametrize(
    ("name", "last_row", "cases"),
    [
        ("missing", ["Gus", 0, None], 6),
        ("na_values", ["Gus", 0, 999], 6),
        ("keep_rows", ["Total", 0, 3], 7),
    ],
)
def test_a_dataframe_meets_the_checks_of_a_file(language, name, last_row, cases):
    frame = pd.DataFrame({"name": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]} | SIX)
    frame = pd.DataFrame([*frame.to_numpy().tolist(), last_row], columns=frame.columns)
    options = {"scores": {"s": "high"}} | ({} if name == "missing" else {"missing": "drop"})
    offer = offers(refusal(report, frame, **options), name)[0]
    assert report(frame, **options | offer).summary.loc["s", "tp":"tn"].sum() == cases


def test_a_folder_that_cannot_be_one(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").touch()
    found = report()
    assert str(tmp_path / "taken") in refusal(found.save, "taken")
    folder = found.save(eval(re.search('"[a-z]+"', refusal(found.save, True))[0]))
    assert pd.read_csv(folder / "summary.csv").tp[0] == 2


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"y": ["sepsis"] * 3 + ["sepis"] + ["no sepsis"] * 2}, {}, r"two classes.*'sepis'.* 3\."),
        ({"y": [1] * 6}, {}, "two cases or more"),
        ({"y": [1, 0, 0, 0, 0, 0]}, {}, "two cases or more"),
        ({"y": list("aaabbb")}, {}, "pos_label='a' or pos_label='b'"),
        ({}, {"scores": {}, "threshold": 1}, "at least one score"),
        ({}, {"method": "exact"}, "method must be"),
        ({}, {"prevalence": 5}, "prevalence must be"),
        ({}, {"max_fpr": 0.1, "min_recall": 0.9}, "one rule only"),
        ({}, {"threshold": "4"}, "threshold must be a number"),
        ({}, {"threshold": float("nan")}, "threshold must be a number"),
        ({}, {"scores": {"s": "low"}, "directions_checked": "no"}, "backwards"),
        ({"s": [2] * 6}, {"min_recall": 90}, "min_recall must be"),
    ],
)
def test_refusals(columns, options, message):
    assert re.search(message, refusal(report, SIX | columns, **options))
