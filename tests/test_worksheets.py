import re
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from rocteach.classroom.worksheet import _answers, _page
from rocteach.cli import main
from rocteach.exercises.problems import problems
from tools.lab import blank_page, find_browser


def make(folder, *options):
    return main(["worksheet", "--students", "30", "--seed", "7", *options, str(folder)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    assert make(folder) == 0
    return folder


def sections(path):
    return path.read_text(encoding="utf-8").split("<section")[1:]


def tables(section):
    found = map(ElementTree.fromstring, re.findall(r"<table.*?</table>", section))
    return [[["".join(cell.itertext()) for cell in row] for row in table] for table in found]


def sample(sheet):
    _, truth, scores = tables(sheet)[0]
    return np.array(truth[1:]) == "ill", np.array(scores[1:], dtype=float)


def test_every_key_against_scikit_learn(folder):
    sheets, keys = sections(folder / "worksheets.html"), sections(folder / "key.html")
    for sheet, key in zip(sheets, keys, strict=True):
        y_true, y_score = sample(sheet)
        (_, *rows), (head, *pairs) = tables(key)
        assert len(tables(sheet)[1]) == len(rows) + 1
        expected = roc_curve(y_true, y_score, drop_intermediate=False)
        for row, fpr, tpr, threshold in zip(rows, *expected, strict=True):
            tn, fp, fn, tp = confusion_matrix(y_true, y_score >= threshold).ravel()
            printed = [float(cell.replace("above all", "inf")) for cell in row]
            assert printed == pytest.approx([threshold, tp, fp, fn, tn, tpr, fpr])
        corners = re.search(r'<polyline points="(.*?)"', key)[1].split()
        drawn = np.array([corner.split(",") for corner in corners], dtype=float) / [200, -200]
        np.testing.assert_allclose(drawn.T, expected[:2])
        assert '<polyline points=""' in sheet
        for positive, *marks in pairs:
            aucs = [roc_auc_score([1, 0], [float(positive), float(n)]) for n in head[1:]]
            assert [float(mark.replace("½", ".5")) for mark in marks] == aucs
        auc = roc_auc_score(y_true, y_score)
        assert f"AUC = {20 * auc:g} / 20 = <b>{auc:g}</b>" in key


def test_the_list_of_answers_and_the_student_number(folder):
    sheets = sections(folder / "worksheets.html")
    assert all("Student number: ____" in sheet for sheet in sheets)
    ((_, *rows),) = tables((folder / "key.html").read_text(encoding="utf-8").split("<section")[0])
    aucs = [roc_auc_score(*sample(sheet)) for sheet in sheets]
    expected = [[number, 20 * auc, auc] for number, auc in enumerate(aucs, start=1)]
    np.testing.assert_allclose(np.array(rows, dtype=float), expected)


def test_thirty_sheets_differ_but_are_equally_hard(folder):
    samples = [sample(sheet) for sheet in sections(folder / "worksheets.html")]
    assert len({str(roc_curve(y, s, drop_intermediate=False)[:2]) for y, s in samples}) == 30
    for y_true, y_score in samples:
        assert (y_true.sum(), len(y_true), len(set(y_score))) == (4, 9, 8)
        assert len(set(y_score[y_true]) & set(y_score[~y_true])) == 1
        assert 0.6 <= roc_auc_score(y_true, y_score) <= 0.9


def test_the_seed_decides_the_sheets(folder, tmp_path):
    make(tmp_path)
    for name in ("worksheets.html", "key.html"):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
    assert problems(500, 7)[:30] == problems(30, 7) != problems(30, -7)
    assert len(set(problems(500, 7))) == 500


def test_nothing_is_overwritten_or_mismatched(tmp_path, capsys):
    (tmp_path / "key.html").write_text("last year's key")
    assert make(tmp_path, "--students", "1") == 1
    assert "key.html exists" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last year's key"]


def test_no_students(tmp_path, capsys):
    assert make(tmp_path, "--students", "0") == 1
    assert "--students" in capsys.readouterr().err


def pages(page, html):
    page.set_content(html)
    return {len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")}


@pytest.fixture(scope="module")
def page():
    with blank_page() as page:
        yield page


@pytest.mark.skipif(not find_browser(), reason="needs Chromium on PATH")
@pytest.mark.parametrize("language", ["en", "zh"])
def test_what_goes_on_a_page(tmp_path, page, language):
    make(tmp_path, "--students", "8", "--language", language)
    sheets, key = (tmp_path / name for name in ("worksheets.html", "key.html"))
    assert f'<html lang="{language}">' in sheets.read_text(encoding="utf-8")
    assert pages(page, sheets.read_text(encoding="utf-8")) == {8}
    assert pages(page, key.read_text(encoding="utf-8")) == {1 + 8 / 4}
    assert pages(page, _page("", [_answers(problems(500, 7), 7)]).decode()) == {1}
