import math
import re
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import rocteach as rt
from rocteach.datasets import ranking
from rocteach.text import rate_text
from tests.examples import EXCHANGED, FIVE

FIVE_TABLE = [
    ["0.9", "[1,0,0,0,0]", "1", "0", "2", "2", "0.33", "0.0"],
    ["0.8", "[1,0,0,0,1]", "2", "0", "1", "2", "0.67", "0.0"],
    ["0.6", "[1,0,1,0,1]", "3", "0", "0", "2", "1.0", "0.0"],
    ["0.4", "[1,1,1,0,1]", "3", "1", "0", "1", "1.0", "0.5"],
    ["0.3", "[1,1,1,1,1]", "3", "2", "0", "0", "1.0", "1.0"],
]


def shown(table):
    rows = re.findall(r"<tr>(.*?)</tr>", table._repr_html_(), flags=re.S)
    return [re.findall(r"<td>(.*?)</td>", row) for row in rows]


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16])
def test_the_five_sample_table_cell_for_cell(dtype):
    table = rt.threshold_table(FIVE[0], np.array(FIVE[1], dtype=dtype))
    assert " ".join(table.columns) == "threshold predictions TP FP FN TN TPR FPR"
    assert shown(table) == FIVE_TABLE
    assert [line.split()[1:] for line in repr(table).splitlines()[1:]] == FIVE_TABLE
    assert table["TPR"][0] == 1 / 3  # only the display is rounded


def test_the_first_row_flags_nobody():
    curve = rt.roc(*EXCHANGED)
    assert curve.table().iloc[0].tolist() == [math.inf, 0, 0, 3, 2, 0, 0]
    assert math.isnan(curve.precision[0])
    assert curve.auc == 5 / 6


def test_reversed_scores_are_never_flipped():
    curve = rt.roc([0, 0, 0, 0, 1, 1, 1], 1 - np.array([0.05, 0.2, 0.3, 0.6, 0.4, 0.45, 0.9]))
    assert curve.auc == 1 / 6
    assert "pos_label" in repr(curve)


def test_ties_in_any_row_order():
    for rows in set(permutations(zip([1, 0, 1, 0, 1, 0], [0.7] * 3 + [0.2] * 3, strict=True))):
        curve = rt.roc(*zip(*rows, strict=True))
        assert (len(curve.tp), curve.auc) == (3, 2 / 3)
        assert curve.average_precision == pytest.approx(2 / 3 * 2 / 3 + 1 / 3 * 1 / 2)


def test_tiny_gaps_stay_apart():
    curve = rt.roc([0, 1, 0, 1], [1e-14, 4e-14, 2e-14, 3e-14])
    assert curve.auc == 1
    assert [row[0] for row in shown(curve.table()[1:])] == ["4e-14", "3e-14", "2e-14", "1e-14"]
    assert rt.roc([0, 1], [0.3, np.nextafter(0.3, 1)]).auc == 1


def test_both_zeros_are_one_score():
    assert rt.roc([0, 1], [0.0, -0.0]).auc == 0.5


def test_a_score_equal_to_the_threshold_is_flagged():
    cm = rt.roc([0, 0, 1, 1, 1], [0.2, 0.5, 0.5, 0.5, 0.8]).at(0.5)
    assert (cm.tp, cm.fp) == (3, 1)


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_thresholds_are_compared_in_the_scores_precision(dtype):
    curve = rt.roc(FIVE[0], np.array(FIVE[1], dtype=dtype))
    assert (curve.at(0.9).tp, curve.at(np.float64(0.9)).tp, curve.at(1e300).tp) == (1, 1, 0)
    assert curve.best_threshold("youden") == 0.6


def test_narrow_types_count_exactly():
    curve = rt.roc(np.repeat([1, 0], 6000).astype(np.float16), np.ones(12_000, np.float16))
    assert (curve.tp.tolist(), curve.fp.tolist()) == ([0, 6000], [0, 6000])


def test_constant_scores():
    curve = rt.roc([1] + [0] * 9, [0.3] * 10)
    assert (curve.auc, curve.average_precision) == (0.5, 0.1)


def test_low_scores_mean_positive_in_the_users_units():
    curve = rt.roc([1, 1, 0, 0], pd.Series([0, 1.2, 2, 3], name="T3"), lower_is_positive=True)
    assert curve.thresholds.tolist() == [-math.inf, 0, 1.2, 2, 3]
    assert curve.rule(curve.best_threshold()) == "T3 ≤ 1.2"
    assert [row[0] for row in shown(curve.table())][1:3] == ["T3 ≤ 0", "T3 ≤ 1.2"]
    table = rt.threshold_table([1, 0, 0], [1, 3, 2], lower_is_positive=True)
    assert table["predictions"].tolist() == [[1, 0, 0], [1, 0, 1], [1, 1, 1]]


def test_a_name_in_a_table_stays_text():
    curve = rt.roc([1, 0], pd.Series([1, 2.5], name="<b>"), lower_is_positive=True)
    assert shown(curve.table())[1][0] == "&lt;b&gt; ≤ 1"


def test_a_table_survives_what_users_do_to_dataframes():
    table = rt.threshold_table(*FIVE)
    for other in (table.T, table.describe(), table[:1].reindex([0, 9]), table.set_index("TP")):
        assert "threshold" in repr(other)
        assert "threshold" in other._repr_html_()


def test_a_long_table_can_be_shortened():
    table = rt.roc(*ranking("PN" * 500)).table(max_rows=5)
    assert table["TP"].tolist() == [0, 125, 250, 375, 500]
    with pytest.raises(rt.InputError, match=r"\.table\(\)"):
        rt.threshold_table(*ranking("PN" * 501))


@pytest.mark.parametrize(
    ("sample", "rule", "expected"),
    [
        (([0, 0, 1, 0, 1, 1], range(1, 7)), {"criterion": "youden"}, 5),
        (ranking("PPNNNNNPNN"), {"criterion": "f1"}, 9),
        (ranking("PPNNNNNPNN"), {"cost_fp": 1, "cost_fn": 10}, 3),
        (ranking("NNNP"), {"cost_fp": 0.1, "cost_fn": 0.3}, math.inf),
        (ranking("NNNP"), {"cost_fp": 0.7, "cost_fn": 2.1}, math.inf),
        (EXCHANGED, {"cost_fp": 1, "cost_fn": 5}, 0.4),
        (EXCHANGED, {"cost_fp": 1, "cost_fn": 5, "prevalence": 0.01}, 0.8),
        (EXCHANGED, {"max_fpr": 0.49}, 0.8),
        (EXCHANGED, {"max_fpr": 1}, 0.4),
        (ranking("NP" + "N" * 9), {"max_fpr": 1 - 0.9}, 10),
        (ranking("NP"), {"max_fpr": 0}, math.inf),
        (EXCHANGED, {"min_recall": 2 / 3}, 0.8),
        (EXCHANGED, {"min_recall": 0.67}, 0.4),
        (([1] * 20 + [0] * 20, [*range(101, 121), *range(1, 21)]), {"min_recall": 0.9}, 101),
    ],
)
def test_best_threshold(sample, rule, expected):
    assert rt.roc(*sample).best_threshold(**rule) == expected


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"criterion": "youden"}, "No threshold beats chance"),
        ({"criterion": "auc"}, "'youden', 'f1'"),
        ({"criterion": "f1", "max_fpr": 0.1}, "one rule"),
        ({"cost_fn": 5}, "both costs"),
        ({"cost_fp": -1, "cost_fn": 5}, "cost_fp"),
        ({"cost_fp": 0, "cost_fn": 0}, "above 0"),
        ({"cost_fp": 1, "cost_fn": 1, "prevalence": 0}, "prevalence"),
        ({"min_recall": 80}, "fraction"),
    ],
)
def test_bad_rules_are_refused(rule, message):
    with pytest.raises(rt.InputError, match=message):
        rt.roc([1, 1, 0, 0], [0.1, 0.3, 0.6, 0.8]).best_threshold(**rule)


@pytest.mark.parametrize("threshold", [math.nan, "0.5", None])
def test_a_threshold_must_be_a_number(threshold):
    with pytest.raises(rt.InputError, match="threshold"):
        rt.roc(*FIVE).at(threshold)


@pytest.mark.parametrize(
    ("rate", "text"),
    [(2 / 3, "0.67"), (0.0012, "0.0012"), (0.9998, "0.9998"), (0.995, "0.995"), (1, "1.00")],
)
def test_a_rate_near_an_end_is_not_rounded_onto_it(rate, text):
    assert rate_text(rate) == text


def test_a_row_or_column_of_a_table_prints_thresholds_in_full():
    table = rt.roc([1, 0], [0.99999994, 0.99999991]).table()
    assert "0.99999994" in repr(table.loc[1])
    assert "0.99999991" in repr(table["threshold"].tail(2))
