import math

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from scipy import stats

import rocteach as rt
from benchmarks.bias import RULES, bias
from rocteach import reporting
from rocteach.reporting.findings import holm
from tests.examples import ROOT
from tests.test_reference import FOLDER, load

SIX = {"y": [1, 1, 1, 0, 0, 0], "s": [6, 5, 3, 4, 2, 1]}


@pytest.fixture
def report(tmp_path):
    """The report of some columns: y, and scores for which high means positive."""

    def make(columns=SIX, **options):
        pd.DataFrame(columns).to_csv(tmp_path / "mine.csv", index=False)
        scores = {name: "high" for name in columns if name != "y"}
        return rt.report(tmp_path / "mine.csv", label="y", **{"scores": scores} | options)

    return make


def thyroid(**options):
    path, scores = ROOT / "data/thyroid_tests.csv", {"T3": "low"}
    return rt.report(path, label="diagnosis", pos_label="hypothyroid", scores=scores, **options)


def limits(row, name):
    return [row[name + end] for end in ("", "_low", "_high")]


def exact(hits, total, level=0.95):
    return np.array([hits / total, *stats.binomtest(hits, total).proportion_ci(level)])


def test_the_numbers_are_those_of_proc_and_scipy():
    table, answers = load("wdbc_markers")
    scores = dict.fromkeys(answers["markers"], "high")
    found = rt.report(FOLDER / "wdbc_markers.csv", label="label", scores=scores, method="delong")
    for name, expected in answers["markers"].items():
        row = found.summary.loc[name]
        assert limits(row, "auc") == pytest.approx(
            [expected["auc"], *expected["delong_ci95"]], 1e-9
        )
        if expected["auc"] <= 0.5:
            assert row["threshold":].isna().all() and "none: AUC is 0.5 or less" in str(found)
            continue
        tp, fn, fp, tn = (expected["youden_best"][0][cell] for cell in ("tp", "fn", "fp", "tn"))
        assert (table[name] >= row.threshold).sum() == tp + fp
        rates = {"sensitivity": (tp, fn), "specificity": (tn, fp), "ppv": (tp, fp), "npv": (tn, fn)}
        for rate, (hits, misses) in rates.items():
            assert limits(row, rate) == pytest.approx(exact(hits, hits + misses))
    pairs = found.comparisons.set_index(["a", "b"])
    for pair in answers["paired_delong"]:
        expected = [pair["auc_a_minus_b"], pair["z"], pair["p_two_sided"]]
        row = pairs.loc[pair["a"], pair["b"]]
        assert [row.difference, row.z, row.p_value] == pytest.approx(expected, rel=1e-9, abs=0)
    assert pairs.p_holm.min() / pairs.p_value.min() == pytest.approx(10)
    assert "With Holm's correction" in str(found) and "DeLong's paired test" in str(found)


def test_the_defaults_are_the_cautious_ones(report):
    found = report(SIX | {"t": [1, 2, 4, 3, 6, 5]}, scores={"s": "high", "t": "low"})
    alone = rt.auc_interval(*SIX.values())
    paired = rt.compare_auc(*SIX.values(), [-1, -2, -4, -3, -6, -5])
    assert limits(found.summary.loc["s"], "auc") == [alone.auc, alone.low, alone.high]
    assert found.comparisons[["low", "high"]].values.tolist() == [[paired.low, paired.high]]
    assert found.summary.threshold.tolist() == [5, 2] and "Holm" not in str(found)


def test_holm_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm(np.array([0.6, 0.7])).tolist() == [1, 1]


def test_predictive_values_at_a_given_prevalence():
    found = thyroid(prevalence=0.01)
    sens, spec = exact(80, 128, 0.95**0.5), exact(1810, 2212, 0.95**0.5)
    odds_if_flagged, odds_if_not = sens / (1 - spec) / 99, (1 - sens) / spec / 99
    row = found.summary.loc["T3"]
    assert limits(row, "ppv") == pytest.approx(odds_if_flagged / (1 + odds_if_flagged))
    assert limits(row, "npv") == pytest.approx(1 / (1 + odds_if_not))
    assert "A prevalence of 1% was assumed" in str(found)
    assert "this sample's prevalence, 5.5%" in " ".join(str(thyroid()).split())


def test_costs_ask_for_the_prevalence_and_use_it(report):
    with pytest.raises(rt.InputError, match=r"prevalence=0\.0547"):
        thyroid(cost_fp=1, cost_fn=20)
    # By hand: ≥ 5 misses a third, ≥ 3 flags a third; 20 p against 1 - p decides.
    for prevalence, threshold in [(0.04, 5), (0.05, 3)]:
        assert report(cost_fp=1, cost_fn=20, prevalence=prevalence).summary.threshold.s == threshold


def test_f1_uses_a_given_prevalence(report):
    # By hand: ≥ 5 gives 4/5 at any prevalence; ≥ 3 gives 6/7 at a half, and 2/5 at a tenth.
    assert report(criterion="f1").summary.threshold.s == 3
    assert report(criterion="f1", prevalence=0.1).summary.threshold.s == 5


@pytest.mark.parametrize("prevalence", [None, 0.2])
def test_a_rule_that_flags_nobody(report, prevalence):
    found = report(SIX | {"s": [5, 4, 3, 6, 2, 1]}, max_fpr=0, prevalence=prevalence)
    row = found.summary.loc["s"]
    assert (row.threshold, row.sensitivity, row.specificity) == (math.inf, 0, 1)
    assert np.isnan(limits(row, "ppv")).all() and row.npv == pytest.approx(1 - (prevalence or 0.5))
    assert "flag nobody" in found._repr_html_() and "undefined" in str(found)


def test_rates_on_new_cases_by_hand(report):
    # The threshold is the lowest positive, so that one is missed when it is left out.
    found = report({"y": [1] * 5 + [0] * 5, "s": range(10, 0, -1)}).summary.loc["s"]
    assert (found.sensitivity, found.new_sensitivity, found.new_specificity) == (1, 0.8, 1)


@pytest.mark.parametrize("rule", RULES)
def test_rates_on_new_cases_are_not_flattered(rule):
    new, counted = abs(bias((10, 10), ("Normal", 0.8), RULES[rule], runs=250))
    assert new.max() < 0.04 < counted.max()


def test_the_same_cases_give_the_same_report(report):
    cases = pd.DataFrame({"y": np.arange(60) % 2, "s": np.arange(60) % 7 + np.arange(60) % 2})
    assert report(cases)._repr_html_() == report(cases[::-1])._repr_html_()


def test_nearly_all_is_not_all(report):
    shown = str(report({"y": [1] * 3000 + [0] * 9, "s": [2] + [5] * 2999 + [3] * 9}))
    assert "99.97% (99.8% to 99.999%)" in shown


def test_every_row_is_accounted_for(tmp_path):
    rows = "Ward 3\ny,s\nill,6\nIll,5\nill,3\nwell,\nwell,2\nwell,4\n"
    (tmp_path / "ward.csv").write_text(rows)
    options = {"label": "y", "pos_label": "ill", "scores": {"s": "high"}, "missing": "drop"}
    shown = " ".join(str(rt.report(tmp_path / "ward.csv", **options)).split())
    assert shown.startswith(
        "ward.csv Read 5 cases: 3 positive (“ill”) and 2 negative (“well”). Incomplete rows "
        "dropped: 1. Title rows skipped: 1. These rows lack a label or a score: 6. "
        "These rows stand above the header: 1. Counted as “ill”: “Ill”."
    )


def test_chinese_sentences_join_without_a_space(report, monkeypatch):
    monkeypatch.setattr("rocteach.reporting.words.get_language", lambda: "zh")
    monkeypatch.setattr("rocteach.reporting.words._", lambda message, **values: "句。")
    shown = report({"y": [1, 1, 0, 0], "s": [4, 2, 3, 1]})._repr_html_()
    assert ">句。句。句。<" in shown and "。 句" not in shown


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"y": ["sepsis"] * 3 + ["sepis"] + ["no sepsis"] * 2}, {}, r"mine.csv.*'sepis'.*row 5\."),
        ({"y": [1] * 6}, {}, "mine.csv.*two cases or more of each class"),
        ({"y": [1, 0, 0, 0, 0, 0]}, {}, "two cases or more of each class"),
        ({"y": list("aaabbb")}, {}, "pos_label='a' or pos_label='b'"),
        ({}, {"scores": ["s"]}, '"low" or "high"'),
        ({}, {"scores": {"s": "hi"}}, '"low" or "high"'),
        ({}, {"method": "exact"}, "method must be"),
        ({}, {"prevalence": 5}, "prevalence must be"),
        ({}, {"max_fpr": 0.1, "min_recall": 0.9}, "one rule only"),
        ({"s": [2] * 6}, {"min_recall": 90}, "min_recall must be"),
    ],
)
def test_refusals(report, columns, options, message):
    with pytest.raises(rt.InputError, match=message):
        report(SIX | columns, **options)


def test_a_yes_or_no_marker_and_an_empty_delong_interval(report):
    found = report(SIX | {"s": SIX["y"]}, method="delong")
    assert found.summary.threshold.s == 1 and "no width is not certainty" in str(found)


def test_the_figure_shows_the_summary(report):
    figure = report().figure()
    (ax,) = figure.axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("1 − specificity", "sensitivity")
    curve, mark = (line.get_xydata() * 3 for line in ax.lines[-2:])
    assert curve.tolist() == [[0, 0], [0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [3, 3]]
    assert mark.tolist() == [[0, 2]]
    assert figure.legends[0].get_texts()[0].get_text().startswith("s: AUC 0.889 (0.")


def test_many_long_names_fit_and_hide_no_curve(report):
    names = [f"_Serum thyroid stimulating hormone at the visit of week {i}, mU/L" for i in range(9)]
    figure = report({"y": SIX["y"]} | dict.fromkeys(names, SIX["s"])).figure()
    legend, axes = figure.legends[0].get_window_extent(), figure.axes[0].get_tightbbox()
    assert len({text.get_text() for text in figure.legends[0].get_texts()}) == 10
    assert min(legend.x0, legend.y0) >= 0 and legend.x1 <= figure.bbox.x1 and legend.y1 <= axes.y0
    assert axes.height > 4.5 * figure.dpi


def test_names_stay_text_and_nothing_is_overwritten(report, tmp_path):
    names = ["=1+1", r"<b>$\x$</b>"]
    found = report({"y": ["<i>"] * 3 + ["b"] * 3} | dict.fromkeys(names, SIX["s"]), pos_label="<i>")
    first = found.save(tmp_path / "results")
    page = BeautifulSoup((first / "report.html").read_text(encoding="utf-8"), "html.parser")
    shown = page.select_one(".mathjax_ignore")
    assert names[1] in shown.text and names[1] in shown.img["alt"] and "“<i>”" in shown.text
    summary, pairs, steps = (
        pd.read_csv(first / f"{name}.csv") for name in ("summary", "comparisons", "thresholds")
    )
    assert summary.score[0] == pairs.a[0] == steps.score[0] == "'=1+1"
    assert summary.auc[0] == pytest.approx(8 / 9) and pairs.low[0] < 0
    assert steps.TP[:6].tolist() == [1, 2, 2, 3, 3, 3]
    with Image.open(first / "roc.png") as picture:
        assert round(picture.info["dpi"][0]) == 300

    before = {path: path.read_bytes() for path in first.iterdir()}
    assert report().save(first) == tmp_path / "results-2"
    assert before == {path: path.read_bytes() for path in first.iterdir()}
    with pytest.raises(rt.InputError, match="Name another folder"):
        found.save(tmp_path / "mine.csv")


def test_progress_depends_on_size_alone(report, capsys, monkeypatch):
    report()
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(reporting, "PROGRESS_FROM", 10)
    report()
    assert capsys.readouterr().out == "Reading the file…\nMeasuring s…\n"
