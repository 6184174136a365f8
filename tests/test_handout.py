"""docs/your-own.md, followed: an edited clone, a student with the stock wheel, and the marks."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell

from rocteach.exercises import catalogue, find
from tests.examples import ROOT, read, tagged
from tests.folders import L02, L04, RELEASED, contents, edit, exercise, run, table
from tools.web import links
from tools.web.edition import Edition

PAGE = (ROOT / "docs/your-own.md").read_text(encoding="utf-8")
PROMPT, STARTER, CHECKS = re.findall(r"(?s)```(?:markdown|python)\n(.*?)```", PAGE)
L00 = "notebooks/00_start_here.ipynb"


def rocteach(package, folder, line):
    """What the command prints in this folder, when it comes from this copy of the package."""
    command = [sys.executable, "-m", "rocteach", *line.split()]
    environment = os.environ | {"PYTHONPATH": str(package), "PYTHONUTF8": "1"}
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


@pytest.fixture
def wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "wheel", "zip")
    return tmp_path / "wheel"


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "clone"
    for part in "rocteach", "notebooks", "docs", "data", "zh/notebooks":
        shutil.copytree(ROOT / part, clone / part)
    for dropped in [*clone.glob("notebooks/05_*"), *clone.glob("notebooks/11_*")]:
        dropped.unlink()
    edit(clone / L00, lambda lesson: lesson.cells[0].update(source="# Spam"))
    added = [
        new_markdown_cell(PROMPT),
        new_code_cell(STARTER, metadata={"tags": ["exercise"]}),
        new_markdown_cell("It is 30 / 40.", metadata={"tags": ["solution"]}),
    ]
    edit(clone / L02, lambda lesson: lesson.cells.extend(added))
    reworded = 'EXERCISES["2.1"] = Numbers([9, 9], {"Count the spam.": [3, 2]})\n'
    (clone / "notebooks/checks.py").write_text(CHECKS + reworded, encoding="utf-8")
    (clone / "notebooks/inbox.png").write_bytes(b"a picture")
    (clone / "notebooks/.ipynb_checkpoints").mkdir(exist_ok=True)
    shutil.copy(clone / L02, clone / "notebooks/.ipynb_checkpoints")
    return clone


def test_from_an_edited_clone_to_the_marks(tmp_path, clone, wheel, monkeypatch):
    line = re.search(r"rocteach (handout .*)", PAGE)[1]
    assert f"come from {clone}\n" in rocteach(wheel, clone, line)  # whichever package she runs
    handed_out = contents(clone / "homework")
    assert not any(b"30 / 40" in content for content in handed_out.values())
    assert handed_out["notebooks/inbox.png"] == b"a picture"

    ada = tmp_path / "submissions/ada"
    shutil.unpack_archive(shutil.make_archive(tmp_path / "post", "zip", clone, "homework"), ada)
    shutil.rmtree(clone)
    folder = ada / "homework"
    for command in "start", "open":
        told = rocteach(wheel, ada, f"{command} homework --no-launch")
        assert told == f"The course is in {folder}\n"
    (folder / L00).unlink()
    rocteach(wheel, folder, "restore 00")
    assert contents(folder) == handed_out
    assert read(folder / L00).cells[0].source == "# Spam"

    lesson = read(folder / L02)
    for name, answer in {"2.1": "[3, 2]", "2.4": "0.3", "2.5": "30 / 40"}.items():
        cell = exercise(lesson, name)
        cell.source = cell.source.replace("...", answer)
    imports = next(cell for cell in lesson.cells if "import check" in cell.source)
    where = new_code_cell("import rocteach; print(rocteach.__file__)")
    ran = nbformat.v4.new_notebook()
    ran.cells = [where, imports, *tagged(lesson, "exercise")]
    monkeypatch.setenv("PYTHONPATH", str(wheel))
    NotebookClient(ran).execute(cwd=str(folder / "notebooks"))
    assert where.outputs[0].text.startswith(str(wheel))
    assert "Count the spam." in exercise(lesson, "2.1").outputs[0].data["text/plain"]
    nbformat.write(lesson, folder / L02)

    (folder / "notebooks/checks.py").write_text("EXERCISES = 1 / 0", encoding="utf-8")
    assert "missing" not in rocteach(wheel, folder / "notebooks", "progress")
    monkeypatch.chdir(folder / "notebooks")
    rows = table(tmp_path / "submissions", tmp_path / "marks.csv")
    attempted = [row[1:] for row in rows if row[1] and row[2] != "not attempted"]
    assert attempted == [("2.1", "wrong", "ada"), ("2.4", "right", "ada"), ("2.5", "right", "ada")]


def test_a_handout_with_solutions_in_chinese_and_over_an_earlier_one(tmp_path, clone, monkeypatch):
    monkeypatch.chdir(clone / "zh")
    folder = tmp_path / "class"
    assert run("handout", folder, "--solutions", "--language", "zh") == 0
    made = contents(folder)
    assert made[L02] == (clone / "zh" / L02).read_bytes() and "notebooks/checks.py" in made
    assert run("handout", folder, "--solutions", "--language", "zh") == 1
    assert contents(folder) == made


def test_a_handout_is_never_told_to_take_our_lesson(tmp_path, clone, monkeypatch, capsys):
    monkeypatch.chdir(clone)
    shutil.copy(RELEASED / "0.1.0/notebooks/05_multiclass.ipynb", "notebooks")
    run("handout", tmp_path / "class")
    assert run("open", "--no-launch", tmp_path / "class") == 0
    assert "have corrections" not in capsys.readouterr().out


def test_a_damaged_lesson_is_named_and_nothing_is_handed_out(clone, monkeypatch, capsys):
    monkeypatch.chdir(clone)
    (clone / L02).write_bytes(b"<<<<<<< HEAD")
    assert run("handout", "homework") == 1
    assert "02_threshold_table.ipynb is damaged" in capsys.readouterr().err
    assert not (clone / "homework").exists()


def test_what_she_dropped_from_the_real_course_leaves_no_dead_link(clone):
    edition = Edition("en", clone)
    assert "](05_multiclass.ipynb" in links.markdown_of(clone / L04)
    assert "05_multiclass" not in links.relink(links.markdown_of(clone / L04), edition, L04)
    shutil.copy(ROOT / L00, clone / L00)  # other pages link to its headings
    links.check(edition)


def test_some_other_checks_py_is_not_run(tmp_path):
    (tmp_path / "checks.py").write_text("raise SystemExit('not ours')", encoding="utf-8")
    assert find("2.1", tmp_path) is catalogue()["2.1"]
