import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import rocteach as rt
from rocteach import explore
from tests.examples import FIVE

S = [0.05, 0.2, 0.3, 0.6, 0.4, 0.45, 0.9]
Y = [0, 0, 0, 0, 1, 1, 1]

ENTRANCES = {
    "roc": rt.roc,
    "threshold_table": rt.threshold_table,
    "auc_interval": rt.auc_interval,
    "compare_auc": lambda y, s, **options: rt.compare_auc(y, s, s, **options),
    "explore": explore.threshold,
}


class NeedsDetach:
    def __array__(self, *args, **options):
        raise RuntimeError("Use tensor.detach().numpy() instead.")


REFUSALS = {
    "text labels": (["ok"] * 4 + ["fraud"] * 3, S, {}, "'ok' and 'fraud'.*pos_label='fraud'"),
    "labels 1 and 2": ([1] * 4 + [2] * 3, S, {}, "1 and 2.*pos_label=2"),
    "digits as text": (list("0000111"), S, {}, "'0' and '1'"),
    "unknown pos_label": (Y, S, {"pos_label": "1"}, "'1' is not among.*0 and 1"),
    "third label": ([0, 1, 2, 1], S[:4], {"pos_label": 1}, r"1 \(2×\), 0 \(1×\).*multiclass"),
    "continuous target": ([0.3, 1.7, 2.2], S[:3], {}, "0.3.*choose a cut"),
    "no positives": ([0, 0, 0], S[:3], {}, "no positives"),
    "no negatives": ([True, True], S[:2], {}, "no negatives"),
    "two columns": (Y, np.column_stack([S, S]), {}, r"\(7, 2\).*\[:, 1\]"),
    "cells that are rows": (Y, pd.Series(list(np.column_stack([S, S]))), {}, r"\(7, 2\)"),
    "NA as text": (["1", "NA", "0"], S[:3], {}, "'NA' means that the label is missing"),
    "one-hot labels": (np.eye(2)[Y], S, {}, "argmax"),
    "nan score": (FIVE[0], [0.1, np.nan, 0.6, 0.4, 0.8], {}, "missing or infinite in row 1 "),
    "infinite scores": (FIVE[0], [np.inf, 0, 1, 2, -np.inf], {}, "rows 0, 4 "),
    "None score": (FIVE[0], [0.1, 0.2, None, 0.4, 0.8], {}, "row 2 "),
    "NA score": (FIVE[0], pd.Series([1, 2, 3, None, 5], dtype="Int64"), {}, "row 3 "),
    "masked score": (FIVE[0], np.ma.masked_equal(FIVE[1], 0.6), {}, "row 2 "),
    "text score": (FIVE[0], [0.1, 0.2, "<0.01", 0.4, 0.8], {}, "'<0.01', in row 2 "),
    "dates": ([0, 1], pd.to_datetime(["2020-01-01", "2021-01-01"]), {}, "other than a number"),
    "complex": ([0, 1], np.array([1j, 2]), {}, "other than a number"),
    "huge integers": ([0, 1], [2**60, 2**60 + 1], {}, "beyond 2"),
    "integers past int64": ([0, 1], [2**70, 2**70 + 1], {}, "beyond 2"),
    "huge integers beside a float": ([0, 1, 0], [2**60, 2**60 + 1, 0.5], {}, "beyond 2"),
    "huge integers as objects": ([0, 1], pd.Series([2**53, 2**53 + 1], dtype=object), {}, "beyond"),
    "long decimals": ([0, 1], [Decimal(1), Decimal("1.00000000000000000001")], {}, "tell apart"),
    "too large for a float": ([0, 1], [1, 10**400], {}, "too large"),
    "a tensor": ([0, 1], NeedsDetach(), {}, r"NeedsDetach.*detach\(\)"),
    "records as labels": ([{"a": 1}, {"a": 2}, {}], S[:3], {}, "words or numbers"),
    "nan label": ([1, np.nan, 0], S[:3], {}, "no label in row 1 "),
    "nan as the other label": (["a", np.nan, "a"], S[:3], {"pos_label": "a"}, "no label in row 1"),
    "None as the other label": ([1, None, 1], S[:3], {}, "no label in row 1 "),
    "empty label": (["a", "", "a"], S[:3], {"pos_label": "a"}, "no label in row 1 "),
    "NA label": (pd.Series([True, False, None], dtype="boolean"), S[:3], {}, "no label in row 2"),
    "lengths": (Y, S[:5], {}, "7 rows.*has 5"),
    "empty": ([], [], {}, "empty"),
    "not a sequence": (Y, 0.5, {}, "list, array or Series"),
    "ragged": ([0, 1], [[1], [2, 3]], {}, "differ in length"),
    "indexes": (
        pd.Series([0, 1, 0, 1], index=[3, 0, 2, 1]),
        pd.Series(S[:4]),
        {},
        r"\.loc\[y_true\.index\].*to_numpy\(\)",
    ),
    "direction as text": (Y, S, {"lower_is_positive": "no"}, "True or False"),
}


@pytest.mark.parametrize("entrance", ENTRANCES)
@pytest.mark.parametrize("kind", REFUSALS)
def test_every_entrance_refuses_and_says_why(entrance, kind):
    y_true, y_score, options, message = REFUSALS[kind]
    with pytest.raises(rt.InputError, match=message):
        ENTRANCES[entrance](y_true, y_score, **options)


@pytest.mark.parametrize(
    ("y_true", "pos_label"),
    [
        (["ok"] * 4 + ["fraud"] * 3, "fraud"),
        (pd.Series(["ok"] * 4 + ["fraud"] * 3, dtype="category"), "fraud"),
        ([1] * 4 + [2] * 3, 2),
        ([1] * 4 + [0] * 3, 0),
        ([-1] * 4 + [1] * 3, None),
        (np.array(Y, dtype=bool), None),
        (np.array(Y, dtype=float)[:, None], None),
        (pd.DataFrame({"y": Y}), None),
    ],
)
def test_all_spellings_of_the_labels_agree(y_true, pos_label):
    curve = rt.roc(y_true, S, pos_label=pos_label)
    assert curve.auc == 5 / 6
    assert curve.average_precision == pytest.approx((1 + 2 / 3 + 3 / 4) / 3)
    assert rt.auc_interval(y_true, S, pos_label=pos_label) == rt.auc_interval(Y, S)
    assert rt.compare_auc(y_true, S, S[::-1], pos_label=pos_label) == rt.compare_auc(Y, S, S[::-1])
    assert rt.threshold_table(y_true, S, pos_label=pos_label).equals(rt.threshold_table(Y, S))


@pytest.mark.parametrize(
    "y_score",
    [
        tuple(S),
        [Decimal(str(score)) for score in S],
        np.array(S, dtype=">f8"),
        np.repeat(S, 2)[::2],
        np.array([5, 20, 30, 60, 40, 45, 90], dtype=np.uint8),
        pd.Series(S, dtype="Float64"),
    ],
)
def test_all_spellings_of_the_scores_agree(y_score):
    assert rt.roc(Y, y_score).auc == 5 / 6
    assert rt.roc(Y, y_score, lower_is_positive=True).auc == 1 / 6


def test_huge_scores_that_floats_tell_apart():
    assert rt.roc([0, 1, 1, 0], [2**70, 1e300, 2**71, 0.5]).auc == 1
    assert rt.roc([0, 1, 1], [1e299, 1e300, 2e300]).auc == 1


def test_inputs_are_left_as_they_were():
    y_true, y_score = np.array(Y, dtype=bool), np.array(S)
    rt.roc(y_true, y_score)
    assert (y_true.tolist(), y_score.tolist()) == (Y, S)


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (-1, 1), (1, 2)])
def test_hard_predictions_draw_a_warning(no, yes):
    with pytest.warns(UserWarning, match="predict"):
        curve = rt.roc([no] * 4 + [yes] * 3, [no, no, no, yes, no, no, yes], pos_label=yes)
    assert curve.auc == pytest.approx((1 / 3 + 3 / 4) / 2)


def test_import_is_light():
    heavy = "{'matplotlib', 'ipywidgets', 'sklearn', 'pandas', 'scipy'}"
    code = f"import sys, rocteach; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
