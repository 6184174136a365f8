"""`rocteach start` and `rocteach restore`."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from nbclient import NotebookClient

from rocteach import language
from rocteach.classroom import course, launch
from tests.examples import LESSONS, ROOT, output_text, read, tagged
from tests.folders import HELP, L02, L04, contents, drop_solutions, edit, released, run, start

KEPT = "notebooks/04_auc_as_ranking (my copy {}).ipynb"


def answer(notebook):
    tagged(notebook, "exercise")[0].source += "\nsolution"
    notebook.cells[0].source += "\n\nMy notes."


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A course that a test may correct."""
    source = tmp_path / "source"
    for part in ("notebooks", "docs", "data"):
        shutil.copytree(ROOT / part, source / part)
    monkeypatch.setattr(course, "COURSE", source)
    return source


def test_a_second_start_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    first = contents(start(tmp_path))
    assert {*course.PAGES, "data/thyroid_tests.csv"} < set(first)
    (tmp_path / L02).write_bytes(b"my work")
    (tmp_path / L04).unlink()
    assert contents(start(tmp_path)) == first | {L02: b"my work"}


def test_a_file_in_the_folders_place(tmp_path, capsys):
    (tmp_path / "course").write_text("mine")
    assert run("start", "--no-launch", tmp_path / "course") == 1
    assert "cannot write" in capsys.readouterr().err
    assert (tmp_path / "course").read_text() == "mine"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGKILL"])
def test_stopped_while_it_copies(tmp_path, name):
    code = f"""
import os, signal
from rocteach.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
calls = []
def stop(file):  # with the third lesson half on the disk
    calls.append(file)
    if len(calls) == 3:
        os.ftruncate(file, 1000)
        signal.raise_signal(signal.{name})
os.fsync = stop
raise SystemExit(main(["start", "--no-launch", "stopped"]))"""
    stopped = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert stopped.returncode and stopped.stderr == b""
    assert len(list(tmp_path.glob("stopped/notebooks/*.ipynb"))) == 2
    assert contents(start(tmp_path / "stopped")) == contents(start(tmp_path / "whole"))


@pytest.mark.parametrize("where", ["", "notebooks"])
def test_inside_the_course_it_is_reopened(tmp_path, monkeypatch, capsys, where):
    monkeypatch.chdir(tmp_path)
    run("start", "--no-launch")
    before = contents(tmp_path)
    monkeypatch.chdir(tmp_path / "rocteach-course" / where)
    run("start", "--no-launch")
    assert contents(tmp_path) == before
    assert capsys.readouterr().out.count(f"is in {tmp_path / 'rocteach-course'}\n") == 2


def test_a_clone_is_not_a_learners_folder():
    assert course.variant_in(ROOT) is None


@pytest.mark.parametrize("command", [[], ["start"]])
def test_version(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(*command, "--version")
    assert re.fullmatch(r"rocteach \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_on_windows_ctrl_c_waits_for_jupyterlab(tmp_path, monkeypatch):
    def jupyterlab(command, env):
        signal.raise_signal(signal.SIGINT)
        return 7

    monkeypatch.setattr(launch.subprocess, "call", jupyterlab)
    monkeypatch.setattr(launch.sys, "platform", "win32")
    handler = signal.getsignal(signal.SIGINT)
    try:
        assert run("start", tmp_path) == 7
    finally:
        signal.signal(signal.SIGINT, handler)


def test_corrections_are_told_but_edits_and_new_outputs_are_not(tmp_path, source, capsys):
    folder = start(tmp_path / "mine")
    edit(folder / L02, answer)
    edit(folder / L04, answer)
    (folder / HELP).write_bytes(b"My notes\n" + (folder / HELP).read_bytes())
    edit(source / L02, lambda notebook: tagged(notebook, "exercise")[0].outputs.clear())
    start(folder)
    assert "have corrections" not in capsys.readouterr().out

    edit(source / L04, lambda notebook: notebook.cells[0].update(source="Corrected"))
    for _ in range(2):
        start(folder)
        told = capsys.readouterr().out
        assert "have corrections: 04.\n" in told and "restore 04" in told and "help" not in told

    before = contents(folder)
    run("restore", "corrections", folder)
    assert {name for name, _ in contents(folder).items() - before.items()} == {L04, KEPT.format(1)}
    assert read(folder / L04).cells[0].source == "Corrected"
    start(folder)
    assert "have corrections" not in capsys.readouterr().out


@pytest.mark.parametrize("links", [True, False], ids=["hard links", "no hard links"])
def test_restore_keeps_every_copy_of_the_learners(tmp_path, monkeypatch, links):
    def refuse(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not links:
        monkeypatch.setattr(os, "link", refuse)
    fresh = contents(start(tmp_path))
    for lesson, work in (("04", b"first"), ("4", b"second"), (L04, fresh[L04])):
        (tmp_path / L04).write_bytes(work)
        assert run("restore", lesson, tmp_path) == 0
    assert contents(tmp_path) == fresh | {KEPT.format(1): b"first", KEPT.format(2): b"second"}


@pytest.mark.parametrize("lesson", ["99", "4.2", "-4", "four", ""])
def test_restoring_no_lesson_changes_nothing(tmp_path, capsys, lesson):
    before = contents(start(tmp_path))
    assert run("restore", lesson, tmp_path) == 1
    assert "There is no lesson" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_restoring_into_a_folder_that_is_no_course(tmp_path, capsys):
    assert run("restore", "04", tmp_path) == 1
    assert "There is no course" in capsys.readouterr().err
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("homework", [False, True])
def test_a_folder_from_the_first_release(tmp_path, capsys, homework):
    folder = released(tmp_path / "old", homework)
    edit(folder / L04, answer)
    edit(folder / L02, drop_solutions)  # one lesson does not make a folder homework
    before = contents(folder)
    assert contents(start(folder)).items() >= before.items()
    told = capsys.readouterr().out
    assert "corrections: 00, 01, 02, 03, 04, 05, 06, 07, 08, 09, 10." in told
    assert "restore help" in told

    today = contents(start(tmp_path / "new", *["--no-solutions"] * homework))
    run("restore", "help", folder)
    assert (contents(folder)[HELP], contents(folder)[L04]) == (today[HELP], before[L04])
    run("restore", "corrections", folder)
    assert contents(folder).items() >= today.items()
    assert set(contents(folder).values()) >= set(before.values())


def test_a_chinese_folder_stays_chinese(tmp_path, capsys):
    folder = start(tmp_path / "mine", "--language", "zh")
    for command in (["restore", "04"], ["start", "--no-launch"]):
        (folder / L04).unlink()
        assert run(*command, folder) == 0
        assert read(folder / L04).cells[0].source.startswith("# 04 · AUC 与排序")
    run("progress", folder)
    lines = capsys.readouterr().out.splitlines()
    english = [line for line in lines if line and not re.search("[一-鿿]|^notebooks/", line)]
    assert lines and english == []
    assert language.get_language() == "en"
    assert run("start", "--no-launch", "--language", "en", folder) == 1


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    return start(tmp_path_factory.mktemp("homework"), "--no-solutions") / "notebooks"


@pytest.mark.parametrize("command", [["restore", "04"], ["start", "--no-launch"]])
def test_homework_stays_homework_even_if_every_lesson_is_lost(tmp_path, command):
    before = contents(start(tmp_path, "--no-solutions"))
    shutil.rmtree(tmp_path / "notebooks")
    assert run(*command, tmp_path) == 0
    assert contents(tmp_path)[L04] == before[L04]


@pytest.mark.parametrize("old", [False, True])
def test_a_variable_named_solution_is_no_solution(tmp_path, old):
    folder = released(tmp_path, homework=True) if old else start(tmp_path, "--no-solutions")
    for path in sorted(folder.glob("notebooks/*"))[:10]:
        edit(path, answer)
    assert run("start", "--no-launch", "--no-solutions", folder) == 0


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_homework_copy_lacks_the_solutions_and_nothing_else(homework, lesson):
    full, copy = read(lesson), read(homework / lesson.name)
    assert copy.cells == [cell for cell in full.cells if cell not in tagged(full, "solution")]
    assert not any("Worked solution" in cell.source for cell in copy.cells)


@pytest.mark.parametrize("lesson", [LESSONS[6], LESSONS[10]], ids=lambda path: path.stem)
def test_the_homework_copy_runs(homework, lesson):  # these two read data; the code is nbval's
    copy = read(homework / lesson.name)
    NotebookClient(
        copy, coalesce_streams=True, resources={"metadata": {"path": homework}}
    ).execute()
    assert output_text(copy) == output_text(read(lesson))


def test_homework_is_not_mixed_into_a_copy_with_solutions(tmp_path, capsys):
    before = contents(start(tmp_path))
    assert run("start", "--no-launch", "--no-solutions", tmp_path) == 1
    assert "new folder" in capsys.readouterr().err
    assert contents(tmp_path) == before
