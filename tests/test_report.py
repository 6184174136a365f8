import errno
import math
import os
import sys

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from matplotlib.colors import same_color
from PIL import Image
from scipy import stats

import rocteach as rt
from benchmarks.bias import RULES, errors
from rocteach import datasets, reporting
from rocteach.reporting.findings import holm
from tests.test_reference import FOLDER, load

SIX = {"y": [1, 1, 1, 0, 0, 0], "s": [6, 5, 3, 4, 2, 1]}


def report(columns=SIX, **options):
    """The report of some columns: y, and scores for which high means positive."""
    scores = {name: "high" for name in columns if name != "y"}
    return rt.report(pd.DataFrame(columns), label="y", **{"scores": scores} | options)


def thyroid(source=datasets.THYROID_TESTS, **options):
    usual = {"label": "diagnosis", "pos_label": "hypothyroid", "scores": {"T3": "low"}}
    return rt.report(source, **usual | options)


def words(shown):
    return " ".join(str(shown).split())


def limits(row, name):
    return [row[name + end] for end in ("", "_low", "_high")]


def exact(hits, total, level=0.95):
    return np.array([hits / total, *stats.binomtest(hits, total).proportion_ci(level)])


def test_the_numbers_are_those_of_proc_and_scipy():
    table, answers = load("wdbc_markers")
    scores = dict.fromkeys(answers["markers"], "high")
    options = {"label": "label", "scores": scores, "directions_checked": True}
    found = rt.report(FOLDER / "wdbc_markers.csv", method="delong", **options)
    default = rt.report(FOLDER / "wdbc_markers.csv", **options).comparisons.set_index(["a", "b"])
    for name, expected in answers["markers"].items():
        row = found.summary.loc[name]
        assert limits(row, "auc") == pytest.approx(
            [expected["auc"], *expected["delong_ci95"]], 1e-9
        )
        if expected["auc"] <= 0.5:
            assert row["threshold":"tn"].isna().all() and "none: AUC is 0.5 or less" in str(found)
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
        beside = default.p_delong[pair["a"], pair["b"]]
        assert beside == pytest.approx(pair["p_two_sided"], rel=1e-9, abs=0)
    assert pairs.p_holm.min() / pairs.p_value.min() == pytest.approx(10)
    assert "With Holm's correction" in str(found) and "DeLong's paired test" in str(found)


def test_the_defaults_are_the_cautious_ones():
    found = report(SIX | {"t": [1, 2, 4, 3, 6, 5]}, scores={"s": "high", "t": "low"})
    alone = rt.auc_interval(*SIX.values())
    paired = rt.compare_auc(*SIX.values(), [-1, -2, -4, -3, -6, -5])
    assert limits(found.summary.loc["s"], "auc") == [alone.auc, alone.low, alone.high]
    assert found.comparisons[["low", "high"]].values.tolist() == [[paired.low, paired.high]]
    assert found.summary.threshold.tolist() == [5, 2] and "Holm" not in str(found)


def test_one_sentence_says_why_the_two_tests_part(tmp_path):
    y, s = datasets.normal_scores(200, 200, auc=0.95, random_state=0)
    nudged = s + np.random.default_rng(1).normal(0, 0.1, 400) - 0.08 * y
    found = report({"y": y, "new": s, "old": nudged})
    (pair,) = found.comparisons.itertuples()
    assert pair.p_delong == rt.compare_auc(y, s, nudged, method="delong").p_value
    assert pair.p_delong < 0.05 < pair.p_value
    folder = found.save(tmp_path)
    assert pd.read_csv(folder / "comparisons.csv").p_delong[0] == pytest.approx(pair.p_delong)
    for name in ("report.txt", "report.html"):
        shown = BeautifulSoup((folder / name).read_text(encoding="utf-8"), "html.parser").text
        assert "DeLong's test" in shown and f"p = {pair.p_delong:.2g}" in shown
        assert "For new − old, only DeLong's p is under 0.05" in shown
    agreeing = report({"y": y, "new": s, "old": s - 2 * y + nudged}), report(SIX | {"t": SIX["s"]})
    assert not any("only DeLong's" in str(each) for each in agreeing)


def test_a_difference_that_delong_cannot_judge():
    found = report(SIX | {"s": [6, 5, 4, 3, 2, 1], "t": [2] * 6})
    assert np.isnan(found.comparisons.p_delong[0]) and found.comparisons.difference[0] == 0.5
    assert "undefined Methods" in words(found)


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
    assert "this sample's prevalence, 5.5%" in words(thyroid())


def test_no_false_alarm_in_a_sample_is_not_a_ppv_of_100():
    cases = {"y": [1] * 60 + [0] * 60, "s": [3] * 30 + [1] * 30 + [2] * 30 + [0] * 30}
    # By hand: the lower limit for 60 of 60 is the 60th root of the tail.
    sure, half = ((1 - 0.95**0.5) / 2) ** (1 / 60), exact(30, 60, 0.95**0.5)[1]
    low = 0.01 * half / (0.01 * half + 0.99 * (1 - sure))
    found = report(cases, cost_fp=1, cost_fn=20, prevalence=0.01)
    assert limits(found.summary.loc["s"], "ppv") == pytest.approx([np.nan, low, 1], nan_ok=True)
    assert f"PPV {low:.1%} or more NPV 99.5% (" in words(found)

    found = report(cases, min_recall=1, prevalence=0.99)  # the mirror image: no miss
    assert limits(found.summary.loc["s"], "npv") == pytest.approx([np.nan, low, 1], nan_ok=True)
    assert f"NPV {low:.1%} or more" in words(found)
    assert "PPV 100.0% (88.4% to 100.0%)" in words(report(cases))  # a plain count, 30 of 30


def test_a_recall_floor_misses_nobody_for_nothing():
    cases = {"y": [1] * 20 + [0] * 20, "s": [*range(101, 121), *range(1, 21)]}
    row = report(cases, min_recall=0.9).summary.loc["s"]
    assert (row.threshold, row.tp, row.fp) == (101, 20, 0)


def test_costs_use_the_prevalence():
    # By hand: ≥ 5 misses a third, ≥ 3 flags a third; 20 p against 1 - p decides.
    for prevalence, threshold in [(0.04, 5), (0.05, 3)]:
        assert report(cost_fp=1, cost_fn=20, prevalence=prevalence).summary.threshold.s == threshold


def test_f1_uses_a_given_prevalence():
    # By hand: ≥ 5 gives 4/5 at any prevalence; ≥ 3 gives 6/7 at a half, and 2/5 at a tenth.
    assert report(criterion="f1").summary.threshold.s == 3
    assert report(criterion="f1", prevalence=0.1).summary.threshold.s == 5


@pytest.mark.parametrize("prevalence", [None, 0.2])
def test_a_rule_that_flags_nobody(prevalence):
    found = report(SIX | {"s": [5, 4, 3, 6, 2, 1]}, max_fpr=0, prevalence=prevalence)
    row = found.summary.loc["s"]
    assert (row.threshold, row.sensitivity, row.specificity) == (math.inf, 0, 1)
    assert np.isnan(limits(row, "ppv")).all() and row.npv == pytest.approx(1 - (prevalence or 0.5))
    assert "flag nobody" in found._repr_html_() and "undefined" in str(found)


def test_rates_on_new_cases_by_hand():
    # The threshold is the lowest positive, so that one is missed when it is left out.
    found = report({"y": [1] * 5 + [0] * 5, "s": range(10, 0, -1)}).summary.loc["s"]
    assert (found.sensitivity, found.new_sensitivity, found.new_specificity) == (1, 0.8, 1)


def test_rates_on_new_cases_are_in_whole_percents():
    # Of three positives, the lowest is missed when it is left out.
    shown = words(report(SIX | {"s": [6, 5, 4, 3, 2, 1]}))
    assert "Sensitivity on new cases 67% Specificity on new cases 100% " in shown


@pytest.mark.parametrize("rule", RULES)
def test_rates_on_new_cases_are_not_flattered(rule):
    new, counted = abs(errors((10, 10), ("Normal", 0.8), RULES[rule], runs=150).mean(axis=0))
    assert new.max() < 0.04 < counted.max()


def test_a_given_threshold_is_only_counted(monkeypatch):
    monkeypatch.delattr("rocteach.reporting.findings.rates_on_new_cases")
    cases, scores = SIX | {"t": [1, 2, 4, 3, 6, 5]}, {"s": "high", "t": "low"}
    found = report(cases, scores=scores, threshold={"t": 3, "s": 2.5})
    assert found.summary.loc[:, "tp":"tn"].values.tolist() == [[3, 0, 1, 2], [2, 1, 1, 2]]
    assert limits(found.summary.loc["t"], "sensitivity") == pytest.approx(exact(2, 3))
    assert found.summary.new_sensitivity.isna().all()
    assert "Threshold ≥ 2.5 ≤ 3 " in words(found) and "given in advance" in words(found)
    assert not any(text in words(found) for text in ("new cases", "cross-valid", "Youden"))


def test_a_given_threshold_holds_whatever_the_cases_say():
    assert "Threshold ≥ 7 TP / FN / FP / TN 0 / 3 / 0 / 3" in words(report(threshold=7))
    assert report(SIX | {"s": [2] * 6}, threshold=0).summary.fp.s == 3  # at an AUC of 0.5
    assert report(threshold=3, prevalence=0.1).summary.ppv.s == pytest.approx(0.1 / (0.1 + 0.9 / 3))


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_a_models_score_that_equals_the_threshold_is_flagged(kind):
    y, s = np.arange(40) % 2, np.random.default_rng(0).random(40).astype(kind)
    curve = rt.roc(y, s)
    for recall in np.arange(1, 8) / 8:
        chosen = curve.best_threshold(min_recall=recall)
        row = report({"y": y, "s": s}, threshold=chosen, directions_checked=True).summary.loc["s"]
        assert row.tp + row.fp == (s >= kind(chosen)).sum() == curve.row(chosen)


def test_a_dataframe_gives_the_report_of_its_file():
    frame = pd.read_csv(datasets.THYROID_TESTS).set_axis(range(2340, 0, -1))
    before = frame.copy()
    assert str(thyroid(frame)).splitlines()[1:] == str(thyroid()).splitlines()[1:]
    assert frame.equals(before)
    gaps = report({"y": [*SIX["y"], 1], "s": [*SIX["s"], None]}, missing="drop")
    assert "counted from 0" in words(gaps) and "lack a label or a score: 6." in words(gaps)


def test_columns_may_be_numbered():
    frame = pd.DataFrame(SIX).set_axis([0, 1], axis=1)
    assert rt.report(frame, label=0, scores={1: "high"}, threshold={1: 3}).summary.tp["1"] == 3


def test_each_class_shows_its_lowest_median_and_highest_score():
    cases = {"y": [1] * 4 + [0] * 3, "s": [0.1, 0.2, 1234567.89, 0.1, 0.0512345, -3, 250]}
    found = report(cases)
    assert found.summary.loc["s", "positive_lowest":"negative_highest"].tolist() == pytest.approx(
        [0.1, 0.15, 1234567.89, -3, 0.0512345, 250]
    )
    heads = "Positives Negatives" + " lowest median highest" * 2
    assert f"{heads} s 0.1 0.15 1234567.89 -3 0.05123 250 " in words(found)


def test_the_same_cases_give_the_same_report():
    cases = pd.DataFrame({"y": np.arange(60) % 2, "s": np.arange(60) % 7 + np.arange(60) % 2})
    assert report(cases)._repr_html_() == report(cases[::-1])._repr_html_()


def test_nearly_all_is_not_all():
    shown = str(report({"y": [1] * 3000 + [0] * 9, "s": [2] + [5] * 2999 + [3] * 9}))
    assert "99.97% (99.8% to 99.999%)" in shown


def test_every_row_is_accounted_for(tmp_path):
    rows = "Ward 3\ny,s\nill,6\nIll,5\nill,3\nwell,\nwell,2\nwell,4\n"
    (tmp_path / "ward.csv").write_text(rows, encoding="utf-8")
    options = {"label": "y", "pos_label": "ill", "scores": {"s": "high"}, "missing": "drop"}
    shown = words(rt.report(tmp_path / "ward.csv", **options))
    assert shown.startswith(
        "ward.csv Read 5 cases: 3 positive (“ill”) and 2 negative (“well”). Incomplete rows "
        "dropped: 1. Title rows skipped: 1. These rows lack a label or a score: 6. "
        "These rows stand above the header: 1. Counted as “ill”: “Ill”."
    )


def test_chinese_sentences_join_without_a_space(monkeypatch):
    monkeypatch.setattr("rocteach.reporting.words.get_language", lambda: "zh")
    monkeypatch.setattr("rocteach.reporting.words._", lambda message, **values: "句。")
    shown = report({"y": [1, 1, 0, 0], "s": [4, 2, 3, 1]})._repr_html_()
    assert ">句。句。句。<" in shown and "。 句" not in shown


def test_a_yes_or_no_marker_and_an_empty_delong_interval():
    found = report(SIX | {"s": SIX["y"]}, method="delong")
    assert found.summary.threshold.s == 1 and "no width is not certainty" in str(found)


def test_the_figure_shows_the_summary():
    figure = report().figure()
    (ax,) = figure.axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("1 − specificity", "sensitivity")
    curve, mark = (line.get_xydata() * 3 for line in ax.lines[-2:])
    assert curve.tolist() == [[0, 0], [0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [3, 3]]
    assert mark.tolist() == [[0, 2]]
    assert figure.legends[0].get_texts()[0].get_text().startswith("s: AUC 0.889 (0.")


def test_each_dot_has_its_curves_colour():
    lines = report(SIX | {"t": [6, 5, 4, 3, 2, 1]}).figure().axes[0].lines
    first, first_dot, second, second_dot = (line.get_color() for line in lines[-4:])
    assert same_color([first, second], [first_dot, second_dot]) and not same_color(first, second)


def test_added_titles_are_not_cut_off(tmp_path):
    figure = report().figure()
    titles = figure.suptitle("Figure 1"), figure.axes[0].set_title("Two lines\nof title")
    figure.savefig(tmp_path / "mine.png")
    upper, lower = (title.get_window_extent() for title in titles)
    assert lower.y1 <= upper.y0 and upper.y1 <= figure.bbox.y1
    assert figure.legends[0].get_window_extent().y1 <= figure.axes[0].get_tightbbox().y0


def test_many_long_names_fit_and_hide_no_curve():
    names = [f"_Serum thyroid stimulating hormone at the visit of week {i}, mU/L" for i in range(9)]
    figure = report({"y": SIX["y"]} | dict.fromkeys(names, SIX["s"])).figure()
    legend, axes = figure.legends[0].get_window_extent(), figure.axes[0].get_tightbbox()
    assert len({text.get_text() for text in figure.legends[0].get_texts()}) == 10
    assert min(legend.x0, legend.y0) >= 0 and legend.x1 <= figure.bbox.x1 and legend.y1 <= axes.y0
    assert axes.height > 4.5 * figure.dpi


def test_names_stay_text_and_nothing_is_overwritten(tmp_path):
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


def test_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    written = []

    def fill_up(descriptor):
        written.append(descriptor)
        if len(written) > 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(rt.InputError, match=r"No space left on device\. Nothing was saved"):
        report().save(tmp_path / "paper" / "results")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are all Unicode")
def test_a_file_whose_name_is_not_utf8(tmp_path):
    path = tmp_path / os.fsdecode("病人.csv".encode("gbk"))
    pd.DataFrame(SIX).to_csv(path, index=False)
    folder = rt.report(path, label="y", scores={"s": "high"}).save(tmp_path / "results")
    assert len(list(folder.iterdir())) == 8
    assert ".csv\n\nRead 6 cases" in (folder / "report.txt").read_text(encoding="utf-8")


def test_progress_depends_on_size_alone(capsys, monkeypatch):
    thyroid()
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(reporting, "PROGRESS_FROM", 10)
    thyroid()
    assert capsys.readouterr().out == "Measuring T3…\n"
