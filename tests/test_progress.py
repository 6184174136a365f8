"""`rocteach progress`, on cells that a real kernel has run."""

import os
import shutil
from collections import Counter

import nbformat
import pytest
from jupyter_client.manager import run_kernel
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rocteach.exercises import catalogue
from rocteach.exercises.record import fingerprint
from tests.examples import LESSONS, read
from tests.folders import L02, L04, contents, edit, exercise, released, run, start, table

ANSWERS = {"right": "6 + 2", "wrong": "6", "blank": "...", "raises": "1 / 0", "odd": "'many'"}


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


@pytest.fixture
def pile(tmp_path):
    (tmp_path / "pile").mkdir()
    return tmp_path / "pile"


def marks(folder):
    (folder.parent / "marks.csv").unlink(missing_ok=True)
    return table(folder, folder.parent / "marks.csv")


def checked(name, status):
    """A cell as a check leaves it."""
    code = f'check("{name}", answer)'
    record = {"exercise": name, "status": status, "source": fingerprint(code)}
    return new_code_cell(code, outputs=[new_output("display_data", metadata={"rocteach": record})])


def answer(path, name, status="right"):
    edit(path, lambda lesson: exercise(lesson, name).update(checked(name, status)))


def printed(verdict):
    return [new_output("stream", name="stdout", text=f"Exercise 0.1: {verdict}\n")]


def test_each_thing_that_can_happen_to_an_answer(pile, ran):
    right, wrong, blank, raises, odd = ran.values()
    edited = "edited since checked"
    cases = [
        ([right], "right"),
        ([wrong], "wrong"),
        ([blank], "not attempted"),
        ([raises], "error"),
        ([odd], "not understood"),
        ([right | {"source": right.source.replace("\n", "\r\n")}], "right"),
        ([right | {"source": source("9")}], edited),
        ([wrong | {"source": right.source}], edited),
        ([blank | {"source": right.source}], edited),
        ([right | {"source": blank.source}], edited),
        ([right | {"source": "# " + right.source.replace("\n", "\n# ")}], edited),
        ([right | {"outputs": []}], "not run"),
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
        save(pile / f"{i:02}/a.ipynb", *cells)
    assert [row[1:3] for row in marks(pile)] == [("0.1", status) for _, status in cases]


def test_run_all_passes_a_failing_cell():
    with run_kernel() as client:
        # All at once, as JupyterLab sends them. A kernel drops those queued behind an error.
        for code in "import rocteach.exercises", "prnt(1)", "1":
            client.execute(code, stop_on_error=True)
        messages = iter(lambda: client.get_shell_msg(timeout=120), None)
        executed = (each for each in messages if each["msg_type"] == "execute_reply")
        replies = [next(executed)["content"]["status"] for _ in range(3)]
    assert replies == ["ok", "error", "ok"]


def test_a_cell_that_never_ran_names_the_cell_that_failed(pile, ran, capsys):
    typo = ran["raises"] | {"source": "prnt(flagged)\nflagged", "execution_count": 7}
    save(pile / "ada.ipynb", typo, ran["right"] | {"outputs": [], "execution_count": None})
    run("progress", pile)
    told = capsys.readouterr().out
    assert "not run: 0.1\n        The last cell that failed: [7] prnt(flagged)\n" in told


def test_a_deleted_exercise_is_missing(pile):
    notebook = read(LESSONS[2])
    save(pile / "ada.ipynb", *(x for x in notebook.cells if x is not exercise(notebook, "2.2")))
    expected = [("2.1", "not attempted"), ("2.2", "missing"), ("2.3", "not attempted")]
    assert [row[1:3] for row in marks(pile)[:3]] == expected


@pytest.mark.parametrize(
    "naming",
    [
        "{student}/{lesson}.ipynb",
        "{student}/week {lesson:.2}/homework/notebooks/{lesson}.ipynb",
        "{student}_{lesson}.ipynb",
        "{lesson} - {student}.ipynb",
        "{student}-{lesson:.2}.ipynb",
        "{lesson:.2}_{student}.ipynb",
    ],
)
def test_three_students_hand_in_two_lessons_each(pile, capsys, naming):
    results = {
        "ada": ["right", "right", "right"],
        "s02": ["right", "wrong", "right"],
        "张三": ["wrong", "wrong", "not attempted"],
    }
    for student, statuses in results.items():
        cells = list(map(checked, ["2.1", "2.2", "4.1"], statuses))
        save(pile / naming.format(student=student, lesson=LESSONS[2].stem), *cells[:2])
        save(pile / naming.format(student=student, lesson=LESSONS[4].stem), cells[2])
    pivot = Counter((student, status) for _, _, status, student in marks(pile))
    assert pivot == Counter((name, status) for name in results for status in results[name])
    assert "ada: 3 right of 3\ns02: 2 right of 3\n张三: 0 right of 3\n" in capsys.readouterr().out


def test_a_loose_file_that_gives_no_marks_stays_with_its_student(pile):
    save(pile / "ada_02.ipynb", checked("2.1", "right"))
    for name in "ada_03.pdf", "ada_04.ipynb":
        (pile / name).write_bytes(b"%PDF")
    assert [row[2:] for row in marks(pile)] == [
        (status, "ada") for status in ("right", "not a notebook", "damaged")
    ]


@pytest.mark.parametrize("place", ["ada/{}", "{}"])
@pytest.mark.parametrize("copy", ["(my copy 1) ada", "ada (my copy 1)", "ada（我的副本 1）"])
def test_an_exercise_counts_once_beside_a_copy(pile, place, copy):
    names = [place.format(f"{name}.ipynb") for name in ("ada", copy, copy.replace("1", "2"))]
    results = [
        ["not attempted", "right", "right", "not attempted"],
        ["right", "wrong", "right", "wrong"],
        ["not attempted"] * 4,
    ]
    for name, statuses in zip(names, results, strict=True):
        save(pile / name, *map(checked, ["2.1", "2.2", "2.3", "2.4"], statuses))
    assert sorted(marks(pile), key=lambda row: row[1]) == [
        (names[2], "", "counted in another file", "ada"),
        (names[1], "2.1", "right", "ada"),
        (names[0], "2.2", "right", "ada"),
        (names[0], "2.3", "right", "ada"),
        (names[1], "2.4", "wrong", "ada"),
    ]


def test_a_pile_of_submissions(pile, ran):
    names = ["=1+1.ipynb", "a/b/ben (1).IPYNB", "c,d.ipynb.txt", "dan.json", "张三/作业.ipynb"]
    for name in [*names, "a/.ipynb_checkpoints/x.ipynb", "__MACOSX/._x.ipynb"]:
        save(pile / name, ran["right"])
    whole = (pile / names[0]).read_bytes()
    (pile / names[1]).write_bytes(whole.decode().encode("utf-8-sig"))
    damaged = [b"", whole[:200], b"[]", b'{"cells": [3]}', b"\xff\x00\x81", b"[" * 100_000]
    for i, content in enumerate(damaged):
        (pile / f"damaged{i}.ipynb").write_bytes(content)
    for name in "fay", "gus/data", "hal":
        (pile / name).mkdir(parents=True)
    strays = ["eve.7z", "eve.html", "eve.rar", "fay/work.pdf", "fay/work.py"]
    for name in [*strays, "eve.zip", "gus/data/yeast.csv"]:
        (pile / name).write_bytes(b"PK")
    save(pile / "notes.ipynb", new_markdown_cell(source("8")))
    before = contents(pile)
    assert marks(pile) == [
        ("'=1+1.ipynb", "0.1", "right", "'=1+1"),
        (names[1], "0.1", "right", "a"),
        (names[2], "0.1", "right", "c,d"),
        *((f"damaged{i}.ipynb", "", "damaged", f"damaged{i}") for i in range(len(damaged))),
        ("dan.json", "0.1", "right", "dan"),
        *((name, "", "not a notebook", "eve") for name in strays[:3]),
        ("eve.zip", "", "zip file, not read", "eve"),
        *((name, "", "not a notebook", "fay") for name in strays[3:]),
        ("gus", "", "no files", "gus"),
        ("hal", "", "no files", "hal"),
        ("notes.ipynb", "", "no exercises", "notes"),
        (names[4], "0.1", "right", "张三"),
    ]
    assert contents(pile) == before


@pytest.mark.skipif(os.name != "posix", reason="Windows lets few users make links")
def test_linked_folders(tmp_path, pile, ran):
    save(tmp_path / "elsewhere/a.ipynb", ran["right"])
    (tmp_path / "elsewhere/loop").symlink_to(pile)
    (pile / "ada").symlink_to(tmp_path / "elsewhere")
    (pile / "ben").symlink_to(tmp_path / "gone")
    expected = [("ada/a.ipynb", "0.1", "right", "ada"), ("ben", "", "not a notebook", "ben")]
    assert marks(pile) == expected


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname != "Linux", reason="needs Linux")
def test_names_in_gbk(pile, ran, capsys):  # as a zip file from Chinese Windows leaves them
    for name in (
        "张三.ipynb".encode("gbk"),
        "李四/".encode() + "作业.ipynb".encode("gbk"),
        b"\xff.ipynb",
    ):
        save(pile / os.fsdecode(name), ran["right"])
    rows = marks(pile)
    assert [row[::3] for row in rows[:2]] == [("张三.ipynb", "张三"), ("李四/作业.ipynb", "李四")]
    assert [row[2] for row in rows] == ["right"] * 3
    assert "张三: 1 right of 1" in capsys.readouterr().out


def test_an_earlier_table_is_kept(pile, ran):
    save(pile / "ada.ipynb", ran["right"])
    for _ in range(2):  # the same table is no loss, and no student's file either
        assert run("progress", pile, "--csv", pile / "marks.csv") == 0
    (pile / "marks.csv").write_bytes(b"my marks")
    assert run("progress", pile, "--csv", pile / "marks.csv") == 1
    assert (pile / "marks.csv").read_bytes() == b"my marks"


def test_one_notebook_a_mistyped_folder_and_an_empty_one(pile, ran, capsys):
    assert run("progress", pile / "nowhere") == run("progress", pile) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert "nowhere does not exist" in first and "no notebooks" in second
    for name in "ada", "ben":
        save(pile / f"{name}.ipynb", ran["right"])
    assert table(pile / "ada.ipynb", pile / "marks.csv") == [("ada.ipynb", "0.1", "right", "ada")]


def test_an_untouched_course_and_a_deleted_lesson(pile):
    rows = marks(start(pile))
    assert [row[1:] for row in rows if row[1]] == [
        (x, "not attempted", "pile") for x in catalogue()
    ]
    assert [row[2] for row in rows if not row[1]] == ["no exercises"]
    (pile / L04).unlink()
    assert (L04, "", "missing", "pile") in marks(pile)


def test_students_who_hand_in_their_whole_folders(pile):
    answer(start(pile / "ada") / L02, "2.1")
    shutil.copytree(pile / "ada", pile / "ben")
    pivot = Counter((student, status) for _, _, status, student in marks(pile))
    each = {"right": 1, "not attempted": len(catalogue()) - 1, "no exercises": 1}
    assert pivot == {(name, status): each[status] for name in ("ada", "ben") for status in each}


@pytest.mark.parametrize("release", [None, "0.2.0"])
def test_a_learner_is_told_where_to_go_on(tmp_path, monkeypatch, capsys, release):
    folder = released(tmp_path / "mine", release) if release else start(tmp_path / "mine")
    monkeypatch.chdir(folder / "notebooks")

    def advice():
        run("progress")
        return capsys.readouterr().out.splitlines()[-1]

    def finish(*lessons):
        for lesson in lessons:
            names = [name for name in catalogue() if name.startswith(f"{lesson}.")]
            save(folder / "notebooks" / LESSONS[lesson].name, *(checked(x, "right") for x in names))

    assert advice() == "Go on with exercise 0.1 in notebooks/00_start_here.ipynb."
    finish(1)
    assert advice() == f"Go on with exercise 2.1 in {L02}."
    answer(folder / L02, "2.1")
    answer(folder / L02, "2.2", "wrong")
    assert advice() == f"Go on with exercise 2.2 in {L02}."
    finish(11)
    assert advice() == f"Go on with exercise 2.2 in {L02}."
    finish(*range(2, 10))
    assert advice() == "No lesson has an exercise left to go on with."
