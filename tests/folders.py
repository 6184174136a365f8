"""Learners' folders, for the tests of the `rocteach` command."""

import csv
import shutil

import nbformat

from rocteach.cli import main
from tests.examples import ROOT, read, tagged

L02, L04 = "notebooks/02_threshold_table.ipynb", "notebooks/04_auc_as_ranking.ipynb"
HELP = "docs/troubleshooting.md"
RELEASED = ROOT / "tests/released"


def run(*arguments):
    return main(list(map(str, arguments)))


def start(folder, *options):
    assert run("start", "--no-launch", *options, folder) == 0
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def edit(path, change):
    notebook = read(path)
    change(notebook)
    nbformat.write(notebook, path)


def drop_solutions(notebook):
    notebook.cells = [cell for cell in notebook.cells if cell not in tagged(notebook, "solution")]


def exercise(notebook, name):
    return next(cell for cell in tagged(notebook, "exercise") if f'check("{name}"' in cell.source)


def released(folder, release, homework=False):
    """A folder as an earlier release made it. The data has not changed since."""
    shutil.copytree(RELEASED / release, folder)
    shutil.copytree(ROOT / "data", folder / "data", ignore=shutil.ignore_patterns("*.md"))
    for path in [*folder.glob("notebooks/*"), folder / HELP] if homework else ():
        path.write_bytes(path.read_bytes().replace(b", full, ", b", homework, "))
        if path.suffix == ".ipynb":
            edit(path, drop_solutions)
    return folder


def table(folder, file):
    """The rows that `progress` writes: file, exercise, status and student."""
    assert run("progress", folder, "--csv", file, "--language", "en") == 0
    assert file.read_bytes().startswith(b"\xef\xbb\xbffile,exercise,status,student\r\n")
    with file.open(encoding="utf-8-sig", newline="") as text:
        return [tuple(row) for row in csv.reader(text)][1:]
