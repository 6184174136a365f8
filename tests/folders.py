"""Learners' folders, for the tests of the `rocteach` command."""

import shutil

import nbformat

from rocteach.cli import main
from tests.examples import ROOT, read, tagged

L02, L04 = "notebooks/02_threshold_table.ipynb", "notebooks/04_auc_as_ranking.ipynb"
HELP = "docs/troubleshooting.md"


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


def released(folder, homework=False):
    """A folder as release 0.1.0 made it, with no stamps."""
    ignore = shutil.ignore_patterns("*.md")
    shutil.copytree(ROOT / "tests/released", folder / "notebooks", ignore=ignore)
    for path in folder.glob("notebooks/*") if homework else ():
        edit(path, drop_solutions)
    (folder / "docs").mkdir()
    (folder / HELP).write_text("Rename your copy and run `rocteach start` again.")
    return folder
