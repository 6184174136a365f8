"""`rocteach start` and `open`, and what all the commands share."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from rocteach import cli, language
from rocteach.classroom import commands, course
from tests.examples import LESSONS, ROOT, read, tagged
from tests.folders import L02, L04, contents, edit, released, run, start, table
from tools.translate.passages import marked


def answer(notebook):
    tagged(notebook, "exercise")[0].source += "\nsolution"
    notebook.cells[0].source += "\n\nMy notes."


@pytest.fixture
def clone(tmp_path):
    """A course that a test may change."""
    clone = tmp_path / "clone"
    for part in ("notebooks", "docs", "data", "zh/notebooks"):
        shutil.copytree(ROOT / part, clone / part)
    (clone / "rocteach").mkdir()
    (clone / "rocteach/cli.py").touch()
    return clone


@pytest.mark.parametrize("command", ["start", "open"])
def test_a_course_is_opened_as_it_is(tmp_path, capsys, command):
    first = contents(start(tmp_path))
    assert {*course.PAGES, "data/thyroid_tests.csv"} < set(first)
    (tmp_path / L02).write_bytes(b"my work")
    (tmp_path / L04).unlink()
    before = contents(tmp_path)
    assert run(command, "--no-launch", tmp_path) == 0
    assert contents(tmp_path) == before
    assert "have corrections" not in capsys.readouterr().out


def test_a_new_course_overwrites_nothing(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/README.md").write_bytes(b"mine")
    made = contents(start(tmp_path))
    assert made["data/README.md"] == b"mine" and L04 in made


def test_a_file_in_the_folders_place(tmp_path, capsys):
    (tmp_path / "course").write_text("mine")
    assert run("start", "--no-launch", tmp_path / "course") == 1
    assert "Nothing has changed" in capsys.readouterr().err
    assert (tmp_path / "course").read_text() == "mine"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_stopped_while_it_copies(tmp_path, name):
    code = f"""
import os, signal
from rocteach.__main__ import main
signal.signal(signal.SIGINT, signal.default_int_handler)
calls = []
def stop(file):  # with the third file half on the disk
    calls.append(file)
    if len(calls) == 3:
        os.ftruncate(file, 1000)
        signal.raise_signal(signal.{name})
os.fsync = stop
raise SystemExit(main())"""
    command = [sys.executable, "-c", code, "start", "--no-launch", "stopped"]
    stopped = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert stopped.returncode and stopped.stderr == b""
    assert list(tmp_path.glob("stopped/notebooks/*.ipynb")) == []
    assert contents(start(tmp_path / "stopped")) == contents(start(tmp_path / "whole"))


@pytest.mark.parametrize("library", ["numpy", "jupyterlab"])
def test_ctrl_c_while_a_library_loads(tmp_path, library):
    code = f"""
import runpy, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0].startswith("{library}"):
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
runpy.run_module("rocteach", run_name="__main__")"""
    stopped = subprocess.run([sys.executable, "-c", code, "start", tmp_path], capture_output=True)
    assert (stopped.returncode, stopped.stderr) == (130, b"")


@pytest.mark.parametrize("where", ["", "notebooks"])
def test_inside_the_course_it_is_reopened(tmp_path, monkeypatch, capsys, where):
    monkeypatch.chdir(tmp_path)
    run("start", "--no-launch")
    before = contents(tmp_path)
    monkeypatch.chdir(tmp_path / "rocteach-course" / where)
    run("start", "--no-launch")
    assert contents(tmp_path) == before
    assert capsys.readouterr().out.count(f"is in {tmp_path / 'rocteach-course'}\n") == 2


def test_the_guides_command_never_makes_a_course(tmp_path, monkeypatch, capsys):
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    line = re.search(r"open it with `rocteach (.*?)`", guide)[1].split()
    monkeypatch.setattr(commands, "launch", lambda *arguments: None)
    monkeypatch.chdir(tmp_path)
    assert run(*line) == 1
    assert "There is no course" in capsys.readouterr().err and contents(tmp_path) == {}
    run(*re.search(r"rocteach (handout .*)", guide)[1].split())
    before = contents(tmp_path)
    for where in "", "homework", "homework/notebooks":
        monkeypatch.chdir(tmp_path / where)
        assert run(*line) == run("start", "homework") == 0
        assert capsys.readouterr().out.count(f"is in {tmp_path / 'homework'}\n") == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize("where", ["", "zh", "zh/notebooks"])
def test_a_clone_is_not_a_learners_folder(clone, monkeypatch, capsys, where):
    before = contents(clone)
    monkeypatch.chdir(clone / where)
    for line in "restore corrections", "restore 04", "open --no-launch":
        assert run(*line.split()) == run(*line.split(), ".") == 1
    assert run("start", "--no-launch", clone) == run("start", "--no-launch", clone / "zh") == 1
    assert run("start", "--no-launch") == 0
    assert "have corrections" not in capsys.readouterr().out
    shutil.rmtree("rocteach-course")
    assert contents(clone) == before


def test_a_reworded_sentence_is_no_correction(tmp_path, capsys):
    folder = start(tmp_path / "mine")
    edit(folder / L04, lambda notebook: notebook.cells[0].update(source="Reworded"))
    edit(folder / L02, lambda notebook: notebook.metadata.clear())
    start(folder)
    assert "have corrections" not in capsys.readouterr().out


@pytest.mark.parametrize("command", [[], ["start"]])
def test_version(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(*command, "--version")
    assert re.fullmatch(r"rocteach \d+\.\d+\.\d+\n", capsys.readouterr().out)


@pytest.mark.parametrize("noted", [True, False], ids=["noted", "hidden folder lost"])
def test_a_chinese_folder_stays_chinese(tmp_path, noted):
    folder = start(tmp_path / "mine", "--language", "zh", "--no-solutions")
    first = contents(folder)
    if not noted:
        shutil.rmtree(folder / ".rocteach")
    (folder / L04).unlink()
    assert run("restore", "04", folder) == run("progress", folder) == 0
    assert contents(folder) == first
    assert read(folder / L04).cells[0].source.startswith("# 04 · AUC 与排序")
    assert language.get_language() == "en"
    assert run("start", "--no-launch", "--language", "en", folder) == 1


REFUSED = [
    "",
    "restor",
    "restore",
    "restore 99",
    "restore 04 a b",
    "progress nowhere",
    "progress --csv",
    "progress --csv docs/glossary.md",
    "progress data",
    "open nowhere",
    "start --no-solutions",
    "start --no",
    "start --no-launch=1",
    "start docs/glossary.md/new",
    "handout docs",
    "worksheet sheets --students many",
    "worksheet sheets --students 0",
]


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    folder = start(tmp_path_factory.mktemp("chinese"), "--language", "zh")
    for path in folder.glob("data/*"):
        path.unlink()
    return folder


@pytest.fixture(scope="module")
def messages():
    sources = [path.read_text(encoding="utf-8") for path in ROOT.glob("rocteach/**/*.py")]
    return {message for source in sources for message in marked(source)}


@pytest.fixture
def wordless(messages, monkeypatch):
    """A Chinese that keeps only each message's fields, so that words left unmarked stand out."""
    fields = re.compile(r"\{.*?}|%(?:\(\w+\))?[sr]")
    catalogue = {message: "文".join(["", *fields.findall(message), ""]) for message in messages}
    monkeypatch.setattr(language, "_translations", {"en": {}, "zh": catalogue}.get)


@pytest.mark.parametrize("line", REFUSED)
def test_a_refusal_is_one_line_in_the_courses_language(
    chinese, wordless, monkeypatch, capsys, line
):
    monkeypatch.chdir(chinese)
    said = []
    for option in [], ["--language", "en"]:
        assert run(*option, *line.split()) == 1
        said += capsys.readouterr().err.splitlines()
    in_chinese, in_english = said
    assert re.search("[一-鿿]", in_chinese) and not re.search("[一-鿿]", in_english)
    if "glossary.md/new" not in line:  # there, the system adds its own words
        assert not re.search("[a-z] [a-z]", re.sub(r"(rocteach|start) [a-z]+", "", in_chinese))


def test_all_that_is_said_about_a_chinese_course_is_chinese(tmp_path, wordless, capsys):
    folder = released(tmp_path / "old", "0.2.0-zh")
    assert run("restore", "05", start(folder)) == run("progress", folder) == 0
    said = capsys.readouterr().out
    assert "文" in said and not re.search("[a-z] [a-z]", said)


def test_the_help_speaks_the_language_of_the_course_that_is_named(chinese, wordless, capsys):
    for command in "start", "open", "restore", "progress", "handout", "worksheet":
        for way in [chinese], ["--language", "zh"]:
            with pytest.raises(SystemExit, match="0"):
                run(command, *way, "--help")
            shown = capsys.readouterr().out
            assert not re.search("usage|options|arguments|default|exit| the ", shown)


def test_a_course_that_is_named_by_a_tilde_keeps_its_language(chinese, monkeypatch):
    for home in "HOME", "USERPROFILE":
        monkeypatch.setenv(home, str(chinese.parent))
    assert cli._language(["open", f"~/{chinese.name}"], usual=ROOT) == "zh"


def test_the_chinese_keeps_the_fields_that_argparse_fills():
    language.set_language("zh")
    for words in cli.ARGPARSE_WORDS:
        english, chinese = (re.findall(r"%(?:\(\w+\))?.", x) for x in (words, language._(words)))
        assert sorted(chinese) == sorted(english)


def test_a_chinese_copy_starts_with_a_label_that_the_marks_know(tmp_path):
    folder = start(tmp_path / "mine", "--language", "zh")
    edit(folder / L04, answer)
    run("restore", "04", folder)
    (folder / L04).write_bytes(b"cut short")
    run("restore", "04", folder)
    (tmp_path / "pile").mkdir()
    for path in folder.glob("notebooks/*04_*"):
        path.rename(tmp_path / "pile" / path.name.replace("04_", "张三_04_"))
    assert len(list(tmp_path.glob("pile/[(（]*"))) == 2
    assert {row[3] for row in table(tmp_path / "pile", tmp_path / "marks.csv")} == {"张三"}


def test_a_chinese_folder_gives_chinese_worksheets(chinese, monkeypatch):
    monkeypatch.chdir(chinese)
    assert run("worksheet", "--students", 1, "sheets") == 0
    assert '<html lang="zh">' in (chinese / "sheets/key.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    return start(tmp_path_factory.mktemp("homework"), "--no-solutions") / "notebooks"


@pytest.mark.parametrize("release", [None, "0.2.0"])
def test_homework_stays_homework_even_if_every_lesson_is_lost(tmp_path, homework, release):
    folder = tmp_path / "mine"
    released(folder, release, homework=True) if release else start(folder, "--no-solutions")
    shutil.rmtree(folder / "notebooks")
    assert run("restore", "04", start(folder)) == 0
    assert contents(folder / "notebooks").items() < contents(homework).items()


def test_a_variable_named_solution_is_no_solution(tmp_path):
    folder = released(tmp_path / "old", "0.1.0", homework=True)
    for path in sorted(folder.glob("notebooks/*"))[1:10]:
        edit(path, answer)
    assert run("start", "--no-launch", "--no-solutions", folder) == 0


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_homework_copy_lacks_the_solutions_and_nothing_else(homework, lesson):
    full, copy = read(lesson), read(homework / lesson.name)
    assert copy.cells == [cell for cell in full.cells if cell not in tagged(full, "solution")]
    assert not any("Worked solution" in cell.source for cell in copy.cells)
    assert [cell for cell in tagged(full, "solution") if cell.cell_type == "code"] == []


def test_homework_is_not_mixed_into_a_copy_with_solutions(tmp_path, capsys):
    before = contents(start(tmp_path))
    assert run("start", "--no-launch", "--no-solutions", tmp_path) == 1
    assert "new folder" in capsys.readouterr().err
    assert contents(tmp_path) == before


@pytest.mark.skipif(os.name != "posix", reason="JupyterHub needs a POSIX server")
def test_the_hub_recipe_passes_its_arguments_on(tmp_path):
    from traitlets.config import Config

    guide, settings = (ROOT / "docs/server.md").read_text(encoding="utf-8"), Config()
    exec(re.search(r"```python\n(.*?)```", guide, flags=re.S)[1], {"c": settings})
    for name in ("rocteach", "jupyterhub-singleuser"):
        (tmp_path / name).write_text('#!/bin/sh\nprintf "[%s]" "$@"', encoding="utf-8")
        (tmp_path / name).chmod(0o755)
    environment = {"PATH": f"{tmp_path}:/bin", "HOME": "/ada"}
    shown = subprocess.check_output([*settings.Spawner.cmd, "--debug", "a b"], env=environment)
    assert shown == b"[start][--no-launch][/ada/rocteach-course][--debug][a b]"
