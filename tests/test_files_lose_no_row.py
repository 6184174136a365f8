"""Whatever is wrong with a file, each filled row is read, reported or refused."""

import csv
import io

from hypothesis import event, given, seed, settings
from hypothesis import strategies as st

from rocteach import InputError
from rocteach.files import read_cases
from tests.workbooks import write_workbook

SCORES = st.integers(-500, 500).map(lambda n: n / 16)
NOTES = st.sampled_from(["", "fine", "red, big", "a;b", '5" nail', "two\nlines, 3", "阳性"])
CASE = st.fixed_dictionaries({"y": st.sampled_from(["ill", "well"]), "s": SCORES, "note": NOTES})
OTHER = st.sampled_from([{}, {"y": "ill"}, {"y": "NA", "s": 0.5}, {"note": "A footnote"}])
TABLES = {
    "titles": st.lists(st.sampled_from([[], ["A trial"], ["", "Ward 3"]]), max_size=3),
    "header": st.permutations(["y", "s", "note"]),
    "body": st.lists(st.one_of(CASE, CASE, OTHER), max_size=12),
    "sep": st.sampled_from(",;\t|"),
}
ENDS = [{"y": label, "s": 1.5, "note": "x"} for label in ("ill", "well")]


def read(path):
    return read_cases(path, label="y", scores=["s"], missing="drop")


def found(cases):
    return list(zip(cases.labels, cases.scores["s"], strict=True))


@seed(9)
@settings(max_examples=100, deadline=None, database=None)
@given(**TABLES, end=st.sampled_from(["\n", "\r\n", "xlsx"]))
def test_every_row_of_a_sound_file_is_accounted_for(
    tmp_path_factory, titles, header, body, sep, end
):
    body = [*ENDS, *body, *ENDS]
    rows = [*titles, header, *([row.get(name, "") for name in header] for row in body)]
    path = tmp_path_factory.getbasetemp() / "sound"
    if end == "xlsx":
        write_workbook(path, {"Data": rows})
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=sep, lineterminator=end).writerows(rows)
        path.write_bytes(text.getvalue().encode())
    numbered = dict(enumerate(body, len(titles) + 2))
    whole = {n: (row["y"], row["s"]) for n, row in numbered.items() if len(row) == 3}

    cases = read(path)
    assert dict(zip(cases.rows, found(cases), strict=True)) == whole
    assert cases.dropped == [n for n, row in numbered.items() if row and n not in whole]
    assert cases.skipped == [n for n, row in enumerate(titles, 1) if row]


@seed(9)
@settings(max_examples=300, deadline=None, database=None)
@given(
    header=TABLES["header"],
    sep=TABLES["sep"],
    body=st.lists(
        st.fixed_dictionaries(
            {
                "y": st.sampled_from(["ill", "well"]),
                "s": SCORES,
                "note": st.sampled_from(["", "fine", '"open', 'close"', '"', '""', '"both"']),
            }
        ),
        min_size=1,
        max_size=8,
    ),
)
def test_stray_quotes_lose_no_case(tmp_path_factory, header, sep, body):
    body = [*ENDS, *body]
    lines = [header, *([str(row[name]) for name in header] for row in body)]
    path = tmp_path_factory.getbasetemp() / "quotes"
    path.write_text("\n".join(map(sep.join, lines)))
    try:
        cases = read(path)
    except InputError:
        event("refused")
        assert any(row["note"] in ('"open', '"') for row in body)
    else:
        assert len(cases.rows) + len(cases.dropped) == len(body)
        assert found(cases) == [(body[n - 2]["y"], body[n - 2]["s"]) for n in cases.rows]
