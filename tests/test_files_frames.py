"""A DataFrame meets the same checks as a file."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from rocteach import InputError
from rocteach.files import read_cases

pytestmark = pytest.mark.filterwarnings("error")

FRAME = pd.DataFrame({"y": [1, 0, 1, 0], "s": [4.0, 1, 2, 3]}, index=[9, 9, 5, 2])


def read(frame, **options):
    return read_cases(frame, "y", ["s"], **options)


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float64", "Float32", object])
def test_floats_arrive_bit_for_bit(dtype):
    rng = np.random.default_rng(0)
    given = pd.Series(rng.normal(size=500) * 10.0 ** rng.integers(-30, 30, 500)).astype(dtype)
    scores = read(pd.DataFrame({"y": np.arange(500) % 2, "s": given})).scores["s"]
    assert scores.tolist() == given.tolist()
    assert scores.dtype == (np.float32 if "32" in str(dtype) else np.float64)


@pytest.mark.parametrize(
    "scores",
    [
        [4, 1, 2, 3],
        pd.array([4, 1, 2, 3], "Int64"),
        ["4", " 1", "2,0", 3.0],
        pd.Categorical([4, 1, 2, 3]),
        np.array([4, 1, 2, 3], np.float16),
    ],
)
def test_other_kinds_of_score(scores):
    assert read(FRAME.assign(s=scores)).scores["s"].tolist() == [4, 1, 2, 3]


def test_a_databases_decimals_need_no_decimal_mark():
    scores = [Decimal(text) for text in ("4.125", "1.500", "2.000", "3.250")]
    assert read(FRAME.assign(s=scores)).scores["s"].tolist() == [4.125, 1.5, 2, 3.25]


def test_a_yes_or_no_marker():
    assert read(FRAME.assign(s=FRAME.s > 2)).scores["s"].tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("labels", "positive", "negative"),
    [
        ([True, False, True, False], True, False),
        ([1.0, 0.0, 1.0, 0.0], 1, 0),
        (["1", "0", "1", "0"], "1", "0"),
        (pd.Categorical(["1", "0", "1", "0"]), "1", "0"),
        (["ill", "well", "Ill ", "well"], "ill", "well"),
    ],
)
def test_labels_keep_their_type(labels, positive, negative):
    cases = read(FRAME.assign(y=labels))
    assert repr(cases.classes(positive)) == repr((positive, negative))
    assert cases.labels.tolist() == [positive, negative] * 2


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (FRAME.assign(s=[4, 1, np.nan, 3]), "row 2: in column 's'.*missing score"),
        (FRAME.assign(s=[4, 1, np.inf, 3]), "row 2.*infinite"),
        (FRAME.assign(s=[4, 1, 999, 3]), "row 2.*na_values"),
        (FRAME.assign(s=np.float32([4, 1, 99.9, 3])), r"row 2.*\[99\.9\]"),
        (FRAME.assign(s=[4, 1, "<2", 3]), "row 2.*limit"),
        (FRAME.assign(s=[4, 2**60, 2**60 + 1, 3]), r"row 2.*2\*\*53"),
        (FRAME.assign(y=pd.array([True, False, None, False])), "row 2.*missing label"),
        (FRAME.assign(y=[1, 0, 7, 0]), "Rows with 7: 2"),
        (FRAME.assign(name=["Ann", "Bo", "Mean", "Cy"]), r"row 2.*keep_rows=\[2\]"),
        (FRAME.set_axis(["Ann", "Bo", "Mean", "Cy"]), r"row 2.*keep_rows=\[2\]"),
        (FRAME.rename(columns={"s": "risk"}), "no column 's'.*'risk'"),
        (FRAME[["y", "s", "s"]], "two columns"),
    ],
)
def test_refusals_count_rows_as_iloc_does(frame, message):
    with pytest.raises(InputError, match=rf"DataFrame \(rows counted from 0.*iloc\).*{message}"):
        read(frame).classes(1)


def test_an_empty_frame():
    with pytest.raises(InputError, match="no rows"):
        read(FRAME[:0])
    with pytest.raises(InputError, match="empty"):
        read(pd.DataFrame())


def test_the_frame_is_left_as_it_was():
    frame = FRAME.assign(
        s=[4, 999, np.nan, 3], when=pd.Timestamp(2024, 1, 1), tags=[[1], [], [], []]
    )
    frame = frame.set_index(["when", "y"], drop=False)
    before = frame.copy()
    cases = read(frame, na_values=999, missing="drop")
    assert (cases.rows.tolist(), cases.dropped) == ([0, 3], [1, 2])
    pd.testing.assert_frame_equal(frame, before)
