"""The reader's guesses about encodings, summaries and codes, and the remedies that it offers."""

import ast
import re
from pathlib import Path

import pandas as pd
import pytest

import rocteach as rt
from rocteach.files import read_cases
from tests.workbooks import saved

pytestmark = pytest.mark.filterwarnings("error")

INPUTS = Path(__file__).parent / "inputs"
OPTION = re.compile(
    r"""(na_values|keep_rows|missing|decimal|sheet|encoding|pos_label)=
    (\{.*?\}|\[.*?\]|".*?"|'.*?'|\d+)""",
    re.VERBOSE,
)


def column(*scores):
    return "y,s\n" + "".join(f"{i % 2},{score}\n" for i, score in enumerate(scores))


def read(path, scores=("s",), **options):
    return read_cases(path, "y", scores, **options)


def refusal(path, **options):
    with pytest.raises(rt.InputError) as caught:
        read(path, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("language", "content", "labels"),
    [
        ("en", INPUTS / "gbk_traditional.csv", ["惡性", "良性"]),
        ("zh", INPUTS / "gbk_traditional.csv", ["惡性", "良性"]),
        ("zh", INPUTS / "gbk_rare_name.csv", ["是", "否"]),
        ("zh", ("y,s\n" + "阳性,0.5\n阴性,0.25\n" * 300).encode("gbk"), ["阳性", "阴性"]),
        ("en", ("y,s\n" + "患病,0.5\n健康,0.25\n" * 300).encode("gbk"), ["患病", "健康"]),
        ("zh", "y,s\nbénin,1\nmalin,2\n", ["bénin", "malin"]),
        ("en", "y,s\nill,1\nwell,2\n".encode("utf-16-le"), ["ill", "well"]),
    ],
    ids=range(7),
)
def test_labels_come_out_as_written(tmp_path, language, content, labels):
    rt.set_language(language)
    assert read(saved(tmp_path, content)).labels.unique().tolist() == labels


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_cut_character_in_a_file_marked_as_utf8(tmp_path, end):
    whole = end.join(["y,s", "阳性,1", "阴性,2", "阳性,3"]).encode("utf-8-sig")
    cut = whole.replace("阴".encode(), "阴".encode()[:2])
    assert "mine.csv, line 3" in refusal(saved(tmp_path, cut))


@pytest.mark.parametrize(
    ("content", "row"),
    [
        (INPUTS / "summary_third_column.csv", 4),
        (INPUTS / "summary_unlisted.csv", 8),
        *(
            (f"id,y,s\nAnn,ill,1\nBo,ill,2\n{cell},ill,3\nCy,ok,4\n", 4)
            for cell in [
                *["Total", "Grand total", "SUM:", "Std. error", "Variance", "IQR", "Count", "例数"],
                *["Mean ± SD", "Total (n = 2)", "Total ill", "Mean of group ill", "合 计："],
            ]
        ),
        ("id,y,s\n甲,阳性,1\n乙,阳性,2\n阳性组均数,阳性,1.5\n", 4),
        ("id,y,s\nAnn,1,1\nBo,1,2\nMean of group 1,1,1.5\n", 4),
        ("y,s,remark\n0,1,\n1,2,\n1,1.5,mean\n", 4),
        ("id,y,s\na,0,1\nb,1,2\nMean,,1.5\n", 4),
        # These break a column of identifiers.
        ("id,y,s\n1,a,1\n2,b,2\n3,a,1\nSEM,a,1\nSEM,b,2\n", 5),
        ("y,mouse,s\na,1,1\na,2,3\na,Max,3\nb,1,4\nb,2,6\n", 4),
        ("id,y,s\nP1,a,1\nP2,b,2\nP3,a,3\n,a,2\n", 5),
        ("id,y,s\n1,a,1\n2,a,3\nMean,a,2\n3,b,2\n4,a,2\nMean,a,2\n5,b,1\n", 4),
    ],
)
def test_summary_rows_are_refused(tmp_path, content, row):
    message = refusal(saved(tmp_path, content), missing="drop")
    assert re.search(rf"row {row}: .* marks a summary.*keep_rows=\[{row}\b", message)


@pytest.mark.parametrize(
    "cells",
    [
        ["SD", "ND", "CA", "NY"],
        ["Totally agree", "Meanwood", "Total knee", "Agree"],
        ["Ann", "Max", "Max", "Sem", "Li"],
        ["Max", "Ann", "Max", "Li"],
        ["TOTAL-017", "TOTAL-018", "TOTAL-011", "TOTAL-010"],
        ["Total", "Partial", "Subtotal", "Partial", "Total", "Partial", "Subtotal", "Total"],
        ["Average", "Average", "Average", "Good", "Good"],
        ["Basic", "Plus", "Basic", "Maximum"],
        ["P1", "P2", "unknown", "P4", "P5"],  # closes nothing
        ["P1", "P2", "P3", "NA"],
        ["5 mg", "5 mg", "5 mg", "placebo"],
    ],
    ids=" ".join,
)
def test_ordinary_words_are_read(tmp_path, cells):
    content = "first,y,s\n" + "".join(f"{cell},{i % 2},{i}\n" for i, cell in enumerate(cells))
    assert read(saved(tmp_path, content)).scores["s"].tolist() == list(range(len(cells)))


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("word_in_text.csv", [0.9, 0.3, 0.4, 0.5]),
        ("two_line_note.csv", [7, 3, 2, 1]),
        ("last_is_the_mean.csv", [1, 3, 1, 3, 2, 3, 5, 3, 5, 4]),
    ],
)
def test_sound_files_are_read(name, scores):
    assert read(INPUTS / name).scores["s"].tolist() == scores


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("y,s\n0,1\n1,2\n0,3\n1,4\nTotal,10\n", "Rows with 'Total': 6"),
        ("y,s\n0,1\n1,2\n0,3\n1,4\n2,10\n", "Rows with 2: 6"),
        ("y,s\nsick,1\nwell,2\nsick.,3\nsick,4\nwell,5\n", r"Rows with 'sick\.': 4"),
        ("y,s\n1.2,3.1\n2.0,4.5\n2.8,2.4\n", "stack them"),
        ("y,s\n1,3\n1,4\n", "two cases or more of each class"),
    ],
)
def test_a_stray_in_the_label_column_is_one_class_too_many(tmp_path, content, message):
    cases = read(saved(tmp_path, content))
    with pytest.raises(rt.InputError, match=f"mine.csv, column 'y'.*{message}"):
        cases.classes(None)
    with pytest.raises(rt.InputError):
        rt.roc(cases.labels, cases.scores["s"])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (INPUTS / "two_codes.csv", 99),
        (INPUTS / "code_in_wide_range.csv", 999),
        *((column(1, 5, 3, code), code) for code in [9999999, 97, 998, 99.9, 77, 888, -1, -9]),
        (column(0.1, 530, -99), -99),
        (column(-3, 2, -9999), -9999),
        (column(0, 0.4, 1, -1), -1),
    ],
)
def test_codes_are_refused(tmp_path, content, code):
    assert f"na_values={{'s': [{code}]}}" in refusal(saved(tmp_path, content), missing="drop")


@pytest.mark.parametrize(
    "scores",
    [
        [20, 80, 99],
        [95, 96, 97, 98, 99, 99],
        [5, 700, 999],
        [5, 999, 999, 1200],
        [99, 99],
        [-90, -99],
        [-2, -1, 0, 1],
        [-1, 0, 1],
        [1, 2, 9],
    ],
    ids=str,
)
def test_numbers_like_codes_among_their_like_are_scores(tmp_path, scores):
    assert read(saved(tmp_path, column(*scores))).scores["s"].tolist() == scores


@pytest.mark.parametrize("cell", ["12.5↑", "12.5 H", "*12.5", "12.5 mg"])
def test_a_marked_result_is_not_offered_as_missing(tmp_path, cell):
    message = refusal(saved(tmp_path, column(1, 2, cell)))
    assert "Write the plain number" in message and "na_values" not in message


GBK_LABELS = "y,s\n是,4\n否,1\n是,2\n否,3\n".encode("gbk")
GBK_NAME = "y,浓度\n1,4\n0,1\n1,2\n0,3\n".encode("gbk")
WESTERN = "y,s\nbénin,4\nmalin,1\nbénin,2\nmalin,3\n".encode("cp1252")
FOUR = "1,4\n0,1\n1,2\n0,3\n"  # of the four pairs, only 2 against 3 is lost: an AUC of 3/4
ROWS = [["y", "s"], [1, 4], [0, 1], [1, 2], [0, 3]]
PULSE = {"scores": ["s", "pulse"]}
DROP = "na_values missing"

# A file, the options to start from, and what to take from each refusal in turn: an option's name,
# with a 2 for the second time that the message offers it. Then the cases, and each score's AUC.
REMEDIES = {
    "two codes": (INPUTS / "two_codes.csv", {}, [DROP, DROP], 5, [1]),
    "a code in a wide range": (INPUTS / "code_in_wide_range.csv", {}, [DROP], 6, [8 / 9]),
    "a real 999": (INPUTS / "code_in_wide_range.csv", {}, ["na_values2"], 9, [12 / 20]),
    "a code with a decimal": (INPUTS / "code_decimal.csv", {}, [DROP], 5, [5 / 6]),
    "a code, and a real 99": (INPUTS / "code_and_real_99.csv", {}, [DROP, "keep_rows"], 5, [1]),
    "a real 99 after na_values": (
        INPUTS / "code_and_real_99.csv",
        {"na_values": [999], "missing": "drop"},
        ["keep_rows"],
        5,
        [1],
    ),
    "a real 999, and a code": (
        INPUTS / "code_and_real_99.csv",
        {},
        ["keep_rows", DROP],
        5,
        [4 / 6],
    ),
    "a code in one column": (INPUTS / "code_in_one_column.csv", PULSE, [DROP], 6, [8 / 9, 7.5 / 9]),
    "a real 99 beside a code": (
        "y,s,pulse\n1,4,70\n0,1,60\n1,2,80\n0,3,75\n0,999,65\n0,99,999\n",
        PULSE,
        [DROP, "keep_rows", DROP],
        4,
        [3 / 4, 3 / 4],
    ),
    "a code of 99.9": (f"y,s\n{FOUR}0,99.9\n", {}, [DROP], 4, [3 / 4]),
    "a word, then a code": (f"y,s\n{FOUR}0,n.d.\n0,999\n", {}, [DROP, DROP], 4, [3 / 4]),
    "a long word": (f"y,s\n{FOUR}0,{'not done ' * 9}\n", {}, [DROP], 4, [3 / 4]),
    "a gap": (f"y,s\n{FOUR}0,\n", {}, ["missing"], 4, [3 / 4]),
    "a common 999 among the labels": (
        "y,s\n1,999\n0,100\n1,200\n0,900\n999,1\n999,2\n999,3\n",
        {},
        [DROP],
        4,
        [3 / 4],
    ),
    "a ? among the labels": (f"y,s\n{FOUR}?,5\n", {}, [DROP], 4, [3 / 4]),
    "a class called NA": (
        "y,s\nNA,4\nEU,1\nNA,2\nEU,3\n",
        {},
        ["na_values", "pos_label"],
        4,
        [3 / 4],
    ),
    "a misspelt class": (
        "y,s\nill,4\nok,1\nill,2\nok,3\n",
        {"pos_label": "sick"},
        ["pos_label"],
        4,
        [3 / 4],
    ),
    "a class in quotes": (f"y,s\n{FOUR}", {"pos_label": "1"}, ["pos_label"], 4, [3 / 4]),
    "cases like summaries": (
        "plan,y,s\nAverage,1,4\nGood,0,1\nTotal,1,2\nAverage,0,3\n",
        {},
        ["keep_rows", "keep_rows"],
        4,
        [3 / 4],
    ),
    "a case like a summary, with a code": (
        "plan,y,s\nA,1,4\nB,0,1\nC,1,2\nD,0,3\nTotal,0,999\n",
        {},
        [DROP, "keep_rows"],
        4,
        [3 / 4],
    ),
    "a case with no identifier": (
        "id,y,s\n1,1,4\n2,0,1\n3,1,2\n,0,3\n",
        {},
        ["keep_rows"],
        4,
        [3 / 4],
    ),
    "a formula over its column": ([*ROWS, [1, "=AVERAGE(B2:B5)"]], {}, ["keep_rows"], 5, [4 / 6]),
    "a title like a case": (f"Cut-off,2.5\ny,s\n{FOUR}", {}, ["keep_rows"], 4, [3 / 4]),
    "a note like a case": (
        'y,s,note\n1,4,"Before:\n0,7,well"\n0,1,\n1,2,\n0,3,\n',
        {},
        ["keep_rows"],
        4,
        [3 / 4],
    ),
    "short rows": ("y,s,kg\n1,4,70\n0,1\n1,2,80\n0,3\n", {}, ["keep_rows"], 4, [3 / 4]),
    "spare separators": (
        "y,s,kg\n1,4,70,\n0,1,60,\n1,2,80,\n0,3,75,\n",
        {},
        ["decimal"],
        4,
        [3 / 4],
    ),
    "a decimal point": ("y;s\n1;4\n0;1\n1;2\n0;3.125\n", {}, ["decimal"], 4, [3 / 4]),
    "a decimal comma": ("y;s\n1;4\n0;1\n1;2\n0;3.125\n", {}, ["decimal2"], 4, [2 / 4]),
    "two sheets": ({"Test": ROWS, "Train": ROWS[:3]}, {}, ["sheet"], 4, [3 / 4]),
    # In each language one of these needs no remedy, so both start from the wrong encoding.
    "GBK labels": (GBK_LABELS, {"encoding": "cp1252", "pos_label": "是"}, ["encoding"], 4, [3 / 4]),
    "a GBK name": (GBK_NAME, {"encoding": "cp1252", "scores": ["浓度"]}, ["encoding"], 4, [3 / 4]),
    "Western labels": (
        WESTERN,
        {"encoding": "gb18030", "pos_label": "bénin"},
        ["encoding2"],
        4,
        [3 / 4],
    ),
    "control characters": (f"y,s,\x1a\x1a\x1a\n{FOUR}", {}, ["encoding"], 4, [3 / 4]),
    "a bad byte": (WESTERN, {"encoding": "utf-8", "pos_label": "bénin"}, ["encoding2"], 4, [3 / 4]),
    "a DataFrame": (
        pd.DataFrame({"y": [1, 0, 1, 0, 0], "s": [99, 1, 2, 3, 999.0]}, index=[7, 7, 3, 1, 0]),
        {},
        [DROP, "keep_rows"],
        4,
        [3 / 4],
    ),
}


def taken(message, wanted):
    """The options as a user would copy them from a message, in whichever language."""
    offered = {}
    for name, code in OPTION.findall(message):
        offered[f"{name}2" if name in offered else name] = ast.literal_eval(code)
    return {name.rstrip("2"): offered[name] for name in wanted.split()}


def measure(source, pos_label=None, **options):
    cases = read(source, **options)
    positive, _ = cases.classes(pos_label)
    aucs = [rt.roc(cases.labels, s, pos_label=positive).auc for _, s in cases.scores.items()]
    return len(cases.rows), aucs


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", REMEDIES)
def test_every_remedy_works_as_typed(tmp_path, language, kind):
    rt.set_language(language)
    source, options, steps, n, aucs = REMEDIES[kind]
    if not isinstance(source, pd.DataFrame):
        source = saved(tmp_path, source, xml=(r"<v ?/>|<v></v>", "<v>2.5</v>"))
    for wanted in steps:
        with pytest.raises(rt.InputError) as caught:
            measure(source, **options)
        options = options | taken(str(caught.value), wanted)
    assert measure(source, **options) == (n, pytest.approx(aucs))


def test_gbk_taken_for_western_text_offers_both_encodings():
    path = INPUTS / "gbk_rare_name.csv"
    with pytest.raises(rt.InputError, match=r'encoding="gb18030".*encoding="cp1252"'):
        read(path).classes("是")
    assert read(path, encoding="gb18030").classes("是") == ("是", "否")
    with pytest.raises(rt.InputError) as caught:
        read(INPUTS / "two_line_note.csv").classes("是")
    assert "encoding" not in str(caught.value)


def test_unlabelled_rows_under_each_label_can_be_dropped(tmp_path):
    path = saved(tmp_path, "y,s\nill,1\n,2\n,3\nwell,4\n,5\n")
    assert read(path, **taken(refusal(path), "keep_rows missing")).rows.tolist() == [2, 5]


def test_no_remedy_takes_back_that_na_is_a_class(tmp_path):
    path = saved(tmp_path, "y,s\nNA,4\nEU,1\nNA,2\nEU,3\n?,5\n")
    with pytest.raises(rt.InputError, match=r"'\?' \(1×\)") as caught:
        measure(path, **taken(refusal(path), "na_values"))
    assert "na_values" not in str(caught.value)


def test_read_scores_keeps_rows():
    path = INPUTS / "summary_unlisted.csv"
    assert len(rt.read_scores(path, label="y", score="s", keep_rows=[8, 9])[0]) == 8
    with pytest.raises(rt.InputError, match="row 9"):
        rt.read_scores(path, label="y", score="s", keep_rows=8)
