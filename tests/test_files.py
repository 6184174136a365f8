import csv
import os
import re
import sys
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import rocteach as rt
from rocteach.errors import InputError
from rocteach.files import read_cases, read_scores, sheets
from tests.workbooks import saved, write_workbook

pytestmark = pytest.mark.filterwarnings("error")

INPUTS = Path(__file__).parent / "inputs"
LABELS, SCORES = ["sick", "well", "sick"], [0.9, 0.25, 0.5]
CLEAN = "y,s\nsick,0.9\nwell,0.25\nsick,0.5\n"
SHEET = [["y", "s"], ["sick", 0.9], ["well", 0.25], ["sick", 0.5]]


@pytest.fixture
def read(tmp_path):
    """Read columns y and s from a path, text, bytes, a sheet's rows or a dict of sheets."""

    def run(content, *, xml=None, **options):
        return read_scores(saved(tmp_path, content, xml), **{"label": "y", "score": "s"} | options)

    return run


def column(*cells, sep=";"):
    return f"y{sep}s\n" + "".join(f'{i % 2}{sep}"{cell}"\n' for i, cell in enumerate(cells))


def lists(result):
    return tuple(part.to_numpy().tolist() for part in result)


def refusal(read, content, **options):
    with pytest.raises(InputError) as caught:
        read(content, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        *(CLEAN.replace(",", sep) for sep in [";", "\t", "|", ", ", " ; "]),
        *(CLEAN.replace("\n", end) for end in ["\r\n", "\r", "\r\r\n", ",\n", "\n,\n \n"]),
        *(CLEAN.encode(encoding) for encoding in ["utf-8-sig", "utf-16"]),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("y,s", " Y , S "),
        "sep=:\n" + CLEAN.replace(",", ":"),
        '\n"Trial 7;\nfinal"\n\nRows,3\n' + CLEAN,
        "Rows,3\n" + CLEAN,
        "Version,1.2\n\n" + CLEAN,
        "y,s\nsick,0.9,\nwell,0.25,\nsick,0.5,\n",
        "y,s\nsick,90%\nwell,25 %\nsick,50.0%\n",
        "y,s\nsick,9e-1\nwell,.25\nsick,+0.5\n",
        "y,s\nsick,０．９\nwell,0.25\nsick,0.5\n",
        'n,s,y,n\n"a, b",0.9,sick,\n"c\nd, e",0.25,well,\n5" nail,0.5,sick,\n',
        'n, y, s\n"a", "sick", "0.9"\n"b", "well", "0.25"\n"c", "sick", "0.5"\n',
        SHEET,
        [["Title"], [], *([None, *row] for row in SHEET[:2]), [], *([None, *r] for r in SHEET[2:])],
        [["y", "s"], ["sick", "0.9"], ["well", 0.25], ["sick", " 0,5"]],
        {"Notes": [["About y"]], "Blank": [], "Data": SHEET},
    ],
)
def test_layouts_give_the_clean_result(read, content):
    labels, scores = read(content)
    assert lists((labels, scores)) == (LABELS, SCORES)
    assert (labels.name, scores.name, scores.dtype) == ("y", "s", np.float64)
    assert labels.index.tolist() == scores.index.tolist() == [0, 1, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_chinese(read, encoding):
    content = "检验结果\n诊断,风险\n阳性,0.9\n阴性,0.25\n阳 性,0.5\n阳性,1\n".encode(encoding)
    result = read(content, label="诊断", score="风险")
    assert lists(result) == (["阳性", "阴性", "阳性", "阳性"], [*SCORES, 1])


@pytest.mark.parametrize("copies", [1, 30])
@pytest.mark.parametrize(
    ("name", "word", "encoding"),
    [
        *(("s", w, e) for w in ["décédé", "√", "✓", "да"] for e in ["utf-8", "utf-8-sig"]),
        *(("s", word, "cp1252") for word in ["bénin", "não", "décédé", "don’t", "sì"]),
        *((name, "ill", "cp1252") for name in ["Temp °C", "µg/L", "kg/m²", "Coût €", "Año"]),
        ("风险评分", "张堃患病", "gb18030"),
    ],
)
def test_text_is_read_as_written(read, name, word, encoding, copies):
    content = f"y,{name}\n" + f"{word},0.9\nno,0.2\n" * copies
    assert read(content.encode(encoding), score=name)[0].tolist() == [word, "no"] * copies


def test_naming_the_encoding(read):
    content = "y,балл\nда,0.9\nнет,0.2\n".encode("cp1251")
    assert "encoding=" in refusal(read, content, score="балл")
    assert read(content, score="балл", encoding="cp1251")[0].tolist() == ["да", "нет"]
    assert "line 1: a character cannot be read as utf-8" in refusal(read, content, encoding="utf-8")
    assert "no encoding 'no such'" in refusal(read, content, encoding="no such")


def test_a_list_gives_a_frame_named_as_the_caller_spelled_it(read):
    labels, scores = read("Y;Model A;b\n0;1,5;2.5\n1;3;4\n", score=["B", "model a"])
    assert scores.to_dict("list") == {"B": [2.5, 4], "model a": [1.5, 3]}
    assert scores.index.equals(labels.index)
    assert read(CLEAN, score=["s"])[1].shape == (3, 1)


def test_numbers_as_column_names(read):
    assert lists(read([["y", 0, 1], [1, 0.25, 0.75]], score=["0", "1"])) == ([1], [[0.25, 0.75]])


def test_an_exact_name_wins(read):
    assert lists(read("y,S,s\n0,1,2\n")) == ([0], [2])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["sick", " Sick ", "SICK", "Sick", "ｓｉｃｋ"], ["Sick"] * 5),
        (["bénin", "be\u0301nin", "bénin"], ["bénin"] * 3),
        (["0", "1.0", " 1", "-1"], [0, 1, 1, -1]),
        (["0,5", "1"], [0.5, 1.0]),
        (["TRUE", "false", "True "], [True, False, True]),
        (["None", "Mild", "None"], ["None", "Mild", "None"]),
        (["Good", "Average", "average", "Average"], ["Good", "Average", "Average", "Average"]),
        (["+", "-", "="], ["+", "-", "="]),
    ],
)
def test_labels(read, cells, expected):
    rows = [["y", "s"], *([cell, "0.5"] for cell in cells)]
    for content in rows, "\n".join(map(";".join, rows)):
        assert repr(read(content)[0].tolist()) == repr(expected)


def test_workbook_labels_keep_their_type(read):
    assert read([["y", "s"], [True, 1], ["false", 2]])[0].tolist() == [True, False]
    assert repr(read([["y", "s"], [1, 1], [], ["0", 2]])[0].tolist()) == "[1, 0]"


@pytest.mark.parametrize(
    ("content", "decimal", "expected"),
    [
        (column("1,234", "0,5"), None, [1.234, 0.5]),
        (column("1.234", "12.5"), None, [1.234, 12.5]),
        (column("1,234", "2,345.5"), None, [1234, 2345.5]),
        (column("1.234", "2.345,5", "1.000.000"), None, [1234, 2345.5, 1e6]),
        (column("1\xa0234,5", "2 000", "3'000,5"), None, [1234.5, 2000, 3000.5]),
        (column("1.234", "987", sep=","), None, [1.234, 987]),
        (column("1,234", "987"), ",", [1.234, 987]),
        (column("1,234", "987"), ".", [1234, 987]),
        (column("1.234", "987", sep=","), ",", [1234, 987]),
        (column("−1.5", "－２"), None, [-1.5, -2]),
        (column("0,7%", "0", "14,1％", "7E-5%"), None, [0.007, 0, 0.141, 7e-7]),
        (column("1", "5"), None, [1, 5]),
        (column(*["1"] * 1200, "2,5", "1,234"), None, [1] * 1200 + [2.5, 1.234]),
    ],
)
def test_numbers(read, content, decimal, expected):
    assert read(content, decimal=decimal)[1].tolist() == expected


@pytest.mark.parametrize(("mark", "last"), [(".", "1"), (",", "1"), (".", "１")])
def test_long_decimals_match_float_bit_for_bit(read, mark, last):
    rng = np.random.default_rng(0)
    values = rng.random(500) * 10.0 ** rng.integers(-20, 20, 500)
    cells = ["0.000000000000000011", "9007199254740993.0001"]
    cells += [*map(repr, values[::2].tolist()), *map("{:.40f}".format, values[1::2].tolist())]
    scores = read(column(*(cell.replace(".", mark) for cell in cells), last))[1]
    assert scores.tolist() == [*map(float, cells), 1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (column("0.5", "<0.01"), ["row 3", "B3", "'<0.01'", "limit"]),
        (column("0.5", "#DIV/0!"), ["B3", "spreadsheet error"]),
        (column("0.5", "inf"), ["B3", "infinite"]),
        (column("5%", "-Inf"), ["B3", "infinite"]),
        (column("0.5", "10²"), ["B3", "not a number"]),
        (column("0.5", "1_000"), ["B3", "not a number"]),
        (column("0.5", "1,23,4"), ["B3", "not a number"]),
        (column("TRUE", "FALSE"), ["B2", "not a number"]),
        (column("0.5", "01.02.2024"), ["B3", "date"]),
        (column("987", "1.234"), ["B3", "two ways", "decimal="]),
        (column("987", "-1,234", sep=","), ["B3", "two ways"]),
        (column(*["1"] * 1200, "1.234"), ["B1202", "two ways"]),
        (column("0,5", "1.234"), ["B3", "two ways"]),
        (column("0.5", "1,234"), ["B3", "two ways"]),
        (column("0,5", "1.234", sep=","), ["B3", "two ways"]),
        (column("45%", "0.45"), ["B3", "% sign"]),
        ("y,s\na,1\n#REF!,2\n", ["A3", "spreadsheet error"]),
        (CLEAN + CLEAN, ["row 5", "repeats the header"]),
        ("sick,0.1\n" + CLEAN, ["row 1", "above the header"]),
        ("ill,1\nill,2\n\ny,s\nok,3\nwell,4\n", ["row 1", "above the header"]),
        (CLEAN + "well,0,5\n", ["row 5", "3 cells", "decimal commas"]),
        ("y,s\nwell,0,5\nsick,0,7\n", ["row 2", "3 cells"]),
        ("y,s,note\nwell,0,5,\nsick,0,7,\n", ["row 2", "4 cells"]),
        ("y,age,s,kg\na,30,0.5,70\nb,0.7,80\n", ["row 3", "fewer cells"]),
        ('y,s,n\na,0.5,"\nb,0.7,"\nc,0.1,\n', ["row 2", "quote"]),
        ('n,y,s\n"Al,a,0.5\nBo,b,0.7\n', ["quote"]),
        ("Title\ny,age,risk\na,1,2\n", ["no column 's'", "'y', 'age', 'risk'"]),
        ("a;b\n1,5;2,5\n", ["no column 'y', 's'", "'a', 'b'"]),
        (column(1, "5\x7f"), ["B3", "not a number"]),
        ("y,s\nill,1\n,2\n,3\nwell,4\n,5\n", ["row 2", "fill down"]),
        ("y,s\nill,1\n,2\nwell,3\n,4\nill,5\n,6\n", ["row 2", "fill down"]),
        ('y,s,n\na,1,"big\nb,,x\nb,2,5"\nb,3,y\n', ["row 2", "quote"]),
        ('n,y,s,m\n"Li, J,a,1,x\nBo",b,2,y\nAl,a,3,z\n', ["row 2", "quote"]),
        ('y,s,"n\na,1,x\nb,2,5"\na,3,y\nb,4,z\n', ["row 1", "quote"]),
        (column(2**53, 2**53 + 1), ["B3", "2**53"]),
        (column(1, 10**30, 10**30 + 1), ["B4", "2**53"]),
        (column(1, "1e999"), ["B3", "infinite"]),
        ("y,s,s\na,1,2\n", ["two columns called 's'", "Rename"]),
        ("\n1,2\n", ["no column"]),
        ("", ["empty"]),
        (" \n,,\n", ["empty"]),
        ("y,s\n", ["no rows"]),
        ("y,s\na,\nb,\n", ["B2", "missing score"]),
        ("y,s\n,1\n,2\n", ["A2", "missing label"]),
        ('sep=,\n"Two\nlines"\n\nn,y,s\n"a\nb",x,1\n\nc,x,?\n', ["row 6", "C6"]),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", [".xls", "Save it"]),
        (b"PK\x03\x04 cut short", ["damaged"]),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(255)), ["not text"]),
        ([], ["empty"]),
        ([["y", "s"]], ["no rows"]),
        ([[], *SHEET, [], ["well", date(2024, 1, 5)]], ["sheet 'Data'", "B7", "date"]),
        ([*SHEET, ["well", True]], ["B5", "not a number"]),
        ([*SHEET, ["well", "#DIV/0!"]], ["B5", "spreadsheet error"]),
        ([*SHEET, ["=A2", "=B2"]], ["B5", "no saved result"]),
        ([*SHEET, ["=A2", 1]], ["A5", "no saved result"]),
        ({"Train": SHEET, "Test": SHEET}, ["'Train', 'Test'", "sheet="]),
    ],
)
def test_refusals_name_the_file_place_and_cause(read, content, words):
    for missing in "refuse", "drop":
        message = refusal(read, content, missing=missing)
        assert [word for word in ["mine.", *words] if word not in message] == [], message


@pytest.mark.parametrize(
    "extra",
    [
        *(["well", gap] for gap in ["", "NA", "n/a", "#N/A", "NaN", "null", "None", ".", ".a"]),
        *([gap, "0.7"] for gap in ["", "\xa0", "NA", "nan", "#NULL!", "."]),
        ["* from the lab"],
    ],
)
def test_incomplete_rows_are_refused_or_counted(read, capsys, extra):
    for content in CLEAN + ",".join(extra), [*SHEET, extra]:
        assert re.search(r'row 5.*missing="drop"', refusal(read, content))
        assert lists(read(content, missing="drop")) == (LABELS, SCORES)
        assert capsys.readouterr().out == "Dropped 1 of 4 rows with a missing label or score.\n"


def test_dropped_rows_do_not_decide_the_label_type(read):
    assert lists(read("y,s\n0,1\n1,2\nA footnote\n", missing="drop")) == ([0, 1], [1, 2])


def test_a_row_shifted_out_of_the_table_is_not_empty(read):
    assert "row 5" in refusal(read, [*SHEET, [None, None, None, "well", 0.1]])


def test_empty_rows_are_not_reported(read, capsys):
    read(CLEAN + "\n,\n", missing="drop")
    assert capsys.readouterr().out == ""


def test_oddities_far_down_a_long_file(read):
    start = "y,s\n" + "a,0.5\nb,0.25\n" * 20_000  # longer than chardet reads unless told to
    labels, scores = read(start + "A,−2\n" + "\n" * 5000)
    assert (len(labels), labels.iloc[-1], scores.sum()) == (40_001, "a", 14_998)
    assert "B40002" in refusal(read, start + "a,<1\n")
    assert read((start + "bénin,1\n").encode("cp1252"))[0].iloc[-1] == "bénin"


def test_formulas(read):
    rows = [*SHEET, ["well", "=B2*2"], ["well", "=B3*2"]]
    assert read(rows, xml=(r"<v ?/>|<v></v>", "<v>1.5</v>"))[1].tolist() == [*SCORES, 1.5, 1.5]
    assert "no saved result" in refusal(read, rows, xml=(r"<v ?/>|<v></v>", "<v>0</v>"))
    assert lists(read([*SHEET, ['=""', '=""']], xml=("><f>", ' t="str"><f>'))) == (LABELS, SCORES)


def test_a_formula_over_its_own_column_is_a_summary(read):
    saved = (r"<v ?/>|<v></v>", "<v>0.7</v>")
    message = refusal(read, [*SHEET, ["sick", "=AVERAGE($B$2:B4)"]], xml=saved)
    assert "row 5: the score is a formula that sums up its column" in message
    for formula in "=AVERAGE(C5:E5)", "=SUM(Visits!B2:B4)":
        assert read([*SHEET, ["sick", formula]], xml=saved)[1].tolist() == [*SCORES, 0.7]


def test_a_sheet_that_understates_its_size(read):
    assert lists(read(SHEET, xml=('ref="A1:B4"', 'ref="A1:B2"'))) == (LABELS, SCORES)


def test_choosing_a_sheet(read):
    book = {"Train": SHEET[:2], "Test": SHEET}
    assert lists(read(book, sheet="Test")) == (LABELS, SCORES)
    assert "'Train', 'Test'" in refusal(read, book, sheet="Other")


def test_size_limit(read, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_BYTES", 30_000)
    assert "limit" in refusal(read, CLEAN * 1000)
    assert "limit" in refusal(read, SHEET + SHEET[1:] * 200)  # small until unpacked


def test_paths_that_are_not_files(tmp_path):
    for path, words in (tmp_path, "Cannot open"), (tmp_path / "a.csv", "Cannot open"), (1, "int"):
        with pytest.raises(InputError, match=words):
            read_scores(path, label="y", score="s")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"missing": "skip"}, "missing must"),
        ({"decimal": ";"}, "decimal must"),
        ({"sheet": "Data"}, "no sheets"),
        ({"na_values": {"z": [9]}}, "column 'z'"),
        ({"score": []}, "at least one"),
        ({"score": "Y"}, "twice"),
    ],
)
def test_bad_options(read, options, words):
    assert words in refusal(read, CLEAN, **options)


def test_a_stray_quote_in_a_windows_file(tmp_path):
    path = tmp_path / "quote.csv"
    path.write_bytes(b'label,score\r\na,0.1\r\n"b,0.2\r\na",0.3\r\nb,0.4\r\n')
    with pytest.raises(InputError, match="row 3: a quote mark"):
        read_scores(path, label="label", score="score")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("group_totals.csv", {}, "row 14: 'Total'"),
        ("group_mean_sd.csv", {}, "row 8: 'Mean'"),
        ("stray_quote.csv", {}, "row 2: a quote mark"),
        ("header_sorted_in.csv", {"label": "diagnosis"}, "row 1: there is data above the header"),
        ("code_999.csv", {}, "na_values={'s': [999]}"),
        ("code_999.csv", {"na_values": 999}, "row 16"),
        ("percent_mixed.xlsx", {}, "B3 (column 's'), '20' has no % sign"),
        ("merged_labels.xlsx", {}, "Unmerge"),
        ("column_per_group.csv", {}, "one row for each case"),
    ],
)
@pytest.mark.parametrize("missing", ["refuse", "drop"])
def test_files_that_would_give_a_wrong_auc(read, name, options, words, missing):
    assert words in refusal(read, INPUTS / name, missing=missing, **options)


@pytest.mark.parametrize(
    ("name", "options", "auc"),
    [
        ("ordinary_word.csv", {}, 3 / 4),
        ("short_rows.csv", {}, 3 / 4),
        ("utf8_labels.csv", {}, 3 / 4),
        ("r_na_label.csv", {"missing": "drop"}, 3 / 4),
        ("spss_null.xlsx", {"missing": "drop"}, 3 / 4),
        ("code_999.csv", {"missing": "drop", "na_values": [999, "-999"]}, 31 / 36),
        ("code_999.csv", {"na_values": []}, 31 / 56),
        ("code_999.csv", {"na_values": {"s": []}}, 31 / 56),
    ],
)
def test_files_that_give_the_right_auc(read, name, options, auc):
    y_true, y_score = read(INPUTS / name, **options)
    assert rt.roc(y_true, y_score, pos_label="да" if "utf8" in name else 1).auc == auc


def test_na_values(read):
    content = "y,s\nNA,1\nEU,NA\n9.0,3\nEU,n.d.\nEU,9\nEU,6\n"
    assert "na_values={'s': ['n.d.']}" in refusal(read, content)
    assert lists(read(content, na_values=["N.D.", 9], missing="drop")) == (["EU"], [6])
    by_column = read(content, na_values={"Y": [], "s": "n.d."}, missing="drop")
    assert lists(by_column) == (["NA", "9.0", "EU", "EU"], [1, 3, 9, 6])
    assert read(column("0,5", "99,9"), na_values="99,9", missing="drop")[1].tolist() == [0.5]
    assert "na_values={'y': []}" in refusal(read, "y,s\nNA,1\nEU,2\n")
    assert read("y,s\nNA,1\nEU,2\n", na_values=[])[0].tolist() == ["NA", "EU"]


@pytest.mark.parametrize("note", ["Seen Jan 5, 2024\nBP 120, 80", "a\n\nb, c, d", "x" * 150_000])
def test_true_notes(read, note):
    content = f'y,s,note\nsick,0.9,"{note}"\nwell,0.25,"first\n{note}"\nsick,0.5,\n'
    assert lists(read(content)) == (LABELS, SCORES)


def test_the_csv_module_is_left_as_it_was(read):
    before = csv.field_size_limit()
    read(CLEAN)
    refusal(read, "a,b\n")
    assert csv.field_size_limit() == before < sheets.MAX_BYTES


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only text in a name")
def test_a_name_that_is_not_text(tmp_path):
    (path := tmp_path / os.fsdecode(b"\xb2\xa1.csv")).write_text(CLEAN, encoding="utf-8")
    assert read_cases(path, "y", ["s"]).source == "??.csv"


def test_an_account_of_every_row(tmp_path, capsys):
    path = tmp_path / "trial.xlsx"
    rows = [["Trial"], [], ["y", "s"], ["ill", 1], ["Ill", 2], [], ["ok"], ["ill", 3], ["ok", 4]]
    write_workbook(path, {"Data": rows})
    cases = read_cases(path, label="y", scores=["s"], missing="drop")
    assert (cases.rows.tolist(), cases.dropped, cases.skipped) == ([4, 5, 8, 9], [7], [1])
    assert (cases.source, cases.merged) == ("trial.xlsx, sheet 'Data'", {"ill": ["Ill"]})
    assert capsys.readouterr().out == ""
    read_scores(path, label="y", score="s", missing="drop")
    assert capsys.readouterr().out.startswith("Rows skipped above the header: 1.\nDropped 1 of 5")


def test_a_workbook_with_formulas_saved_by_libreoffice():
    """y is =IF(stage>0, ...), s is =after/before or "", and share is =before/40 shown as a %."""
    cases = read_cases(
        INPUTS / "libreoffice.xlsx", label="y", scores=["s", "share"], missing="drop"
    )
    assert cases.labels.tolist() == ["ill", "well", "ill", "well", "well"]
    assert cases.scores["s"].tolist() == [10 / 4, 6 / 5, 10 / 8, 3 / 2, 4 / 10]
    assert cases.scores["share"].tolist() == [4 / 40, 5 / 40, 8 / 40, 2 / 40, 10 / 40]
    assert cases.source.endswith("sheet 'Results'") and (cases.skipped, cases.dropped) == ([1], [8])


def test_numbers_that_a_workbook_stores_need_no_decimal_mark(read):
    rows = [["y", "s"], ["a", 1.234], ["b", "1.234"]]
    assert read(rows, decimal=",")[1].tolist() == [1.234, 1234]
    assert "B3" in refusal(read, rows)


def test_far_off_cells(read, tmp_path):
    book = openpyxl.Workbook()
    for number, row in enumerate([SHEET[0], *SHEET[1:] * 1000], 1):
        book.active.append(row)
        book.active[f"XFD{number}"] = "x"
    book.active["C1048576"] = "a note"
    book.save(path := tmp_path / "far.xlsx")
    assert "A1048576" in refusal(read, path)
    assert lists(read(path, missing="drop")) == (LABELS * 1000, SCORES * 1000)


def test_a_mistyped_name_among_many(read):
    names = [f"gene{i}" for i in range(20_000)]
    content = f"y,{','.join(names)},marker\n1{',2' * 20_001}\n"
    message = refusal(read, content, score="markre")
    assert "Columns found: 'marker'" in message
    assert len(message) < 500
