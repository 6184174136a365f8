"""`rocteach progress`, on cells that a real kernel has run."""

import csv
import os
from copy import deepcopy

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rocteach.exercises import catalogue
from tests.examples import LESSONS, read, tagged
from tests.folders import contents, edit, released, run, start

ANSWERS = {"right": "6 + 2", "wrong": "6", "blank": "...", "raises": "1 / 0"}


def source(answer):
    return f'flagged = {answer}\ncheck("0.1", flagged)'


@pytest.fixture(scope="module")
def ran():
    cells = {name: new_code_cell(source(answer)) for name, answer in ANSWERS.items()}
    imports = new_code_cell("from rocteach.exercises import check")
    NotebookClient(new_notebook(cells=[imports, *cells.values()]), allow_errors=True).execute()
    return cells


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    copies = [dict(cell, id=f"cell{i}") for i, cell in enumerate(cells)]
    nbformat.write(new_notebook(cells=nbformat.from_dict(copies)), path)


def table(folder):
    assert run("progress", folder, "--csv", folder / "marks.csv") == 0
    assert (folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbffile,exercise,status\r\n")
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row) for row in csv.reader(file)][1:]


def printed(verdict):
    return [new_output("stream", name="stdout", text=f"Exercise 0.1: {verdict}\n")]


def test_each_thing_that_can_happen_to_an_answer(tmp_path, ran):
    right, wrong, blank, raises = ran.values()
    edited = "edited since checked"
    cases = [
        ([right], "right"),
        ([wrong], "wrong"),
        ([blank], "not attempted"),
        ([raises], "error"),
        ([right | {"source": source("9")}], edited),
        ([wrong | {"source": right.source}], edited),
        ([blank | {"source": right.source}], edited),
        ([right | {"source": blank.source}], edited),
        ([right | {"source": "# " + right.source.replace("\n", "\n# ")}], edited),
        ([right | {"outputs": []}], edited),
        ([blank | {"outputs": []}], "not attempted"),
        ([blank | {"outputs": raises.outputs}], "not attempted"),  # run before the imports
        ([right, right], "right"),
        ([right, blank], "right"),
        ([wrong, right], "answers differ"),
        ([right, right | {"source": source("9")}], "answers differ"),
        ([right | {"outputs": printed("✓ correct.")}], "unconfirmed tick"),
        ([wrong | {"outputs": printed("✗ not yet.")}], "unconfirmed cross"),
        ([blank | {"outputs": printed("not attempted yet.")}], "not attempted"),
        ([right | {"outputs": printed("not attempted yet.")}], edited),
    ]
    for i, (cells, _) in enumerate(cases):
        save(tmp_path / f"{i:02}.ipynb", *cells)
    assert table(tmp_path) == [(f"{i:02}.ipynb", "0.1", case[1]) for i, case in enumerate(cases)]


def test_a_deleted_exercise_is_missing(tmp_path):
    notebook = read(LESSONS[2])
    deleted = tagged(notebook, "exercise")[1]
    save(tmp_path / "ada.ipynb", *(cell for cell in notebook.cells if cell is not deleted))
    assert table(tmp_path)[:3] == [
        ("ada.ipynb", "2.1", "not attempted"),
        ("ada.ipynb", "2.2", "missing"),
        ("ada.ipynb", "2.3", "not attempted"),
    ]


def test_a_pile_of_submissions(tmp_path, ran):
    names = ["=1+1.ipynb", "a/b/ben (1).IPYNB", "c,d.ipynb.txt", "张三/作业.ipynb"]
    for name in [*names, "a/.ipynb_checkpoints/x.ipynb", "__MACOSX/._x.ipynb"]:
        save(tmp_path / name, ran["right"])
    whole = (tmp_path / names[0]).read_bytes()
    (tmp_path / names[1]).write_bytes(whole.decode().encode("utf-8-sig"))
    damaged = [b"", whole[:200], b"[]", b'{"cells": [3]}', b"\xff\x00\x81", b"[" * 100_000]
    for i, content in enumerate(damaged):
        (tmp_path / f"damaged{i}.ipynb").write_bytes(content)
    (tmp_path / "eve.zip").write_bytes(b"PK")
    save(tmp_path / "notes.ipynb", new_markdown_cell(source("8")))
    before = contents(tmp_path)
    assert table(tmp_path) == [
        ("'=1+1.ipynb", "0.1", "right"),
        (names[1], "0.1", "right"),
        (names[2], "0.1", "right"),
        *((f"damaged{i}.ipynb", "", "damaged") for i in range(len(damaged))),
        ("eve.zip", "", "zip file, not read"),
        ("notes.ipynb", "", "no exercises"),
        (names[3], "0.1", "right"),
    ]
    assert contents(tmp_path).items() > before.items()


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname != "Linux", reason="needs Linux")
def test_a_name_that_is_not_text(tmp_path, ran):
    save(tmp_path / os.fsdecode(b"\xd5\xc5\xff.ipynb"), ran["right"])  # as from a Windows zip
    assert [row[1:] for row in table(tmp_path)] == [("0.1", "right")]


def test_an_earlier_table_is_kept(tmp_path, ran):
    save(tmp_path / "ada.ipynb", ran["right"])
    (tmp_path / "marks.csv").write_text("my marks")
    assert run("progress", tmp_path, "--csv", tmp_path / "marks.csv") == 1
    assert (tmp_path / "marks.csv").read_text() == "my marks"


def test_a_folder_with_no_notebooks(tmp_path, capsys):
    assert run("progress", tmp_path / "nowhere") == 1
    assert "no notebooks" in capsys.readouterr().err


def test_an_untouched_course(tmp_path):
    rows = [row[1:] for row in table(start(tmp_path)) if row[1]]
    assert len(rows) == sum(len(tagged(read(lesson), "exercise")) for lesson in LESSONS)
    assert rows == [(name, "not attempted") for name in catalogue()]


@pytest.mark.parametrize("make", [start, released])
def test_a_learner_is_told_where_to_go_on(tmp_path, monkeypatch, capsys, ran, make):
    monkeypatch.chdir(make(tmp_path) / "notebooks")
    run("progress")
    assert "exercise 0.1 in notebooks/00_start_here.ipynb" in capsys.readouterr().out
    done = deepcopy(ran["right"])
    edit(LESSONS[0].name, lambda notebook: tagged(notebook, "exercise")[0].update(done))
    run("progress")
    told = capsys.readouterr().out
    assert "00_start_here.ipynb\n    right: 0.1\n" in told and "trusts what was saved" in told
    assert "exercise 1.1 in notebooks/01_confusion_matrix.ipynb" in told
