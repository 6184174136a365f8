"""Lesson 10 as a learner edits it: refusals, their remedies, and no stale result."""

import re
import shutil

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from rocteach import InputError
from tests.examples import LESSONS, ROOT, read, tagged

SAMPLE = pd.read_csv(ROOT / "data/thyroid_tests.csv")
(SETTINGS,) = tagged(read(LESSONS[10]), "settings")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    shutil.copytree(ROOT / "data", course / "data")
    (course / "notebooks").mkdir()
    return course / "notebooks"


@pytest.fixture(scope="module")
def run(folder):
    """Runs a cell in one lasting kernel, and gives the text that it shows."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    client = NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}})

    def shown(source):
        outputs = client.execute_cell(nbformat.v4.new_code_cell(source), 0).outputs
        return "\n".join(
            "\n".join(o.get("traceback", [])) or o.get("text") or o.data["text/plain"]
            for o in outputs
        )

    with client.setup_kernel():
        yield shown


def edited(file="../data/thyroid_tests.csv", option="", save=False):
    source = SETTINGS.source.replace("../data/thyroid_tests.csv", file)
    source = re.sub(r"# Options go here.*", option and f"{option},", source)
    return source.replace("# saved =", "saved =") if save else source


def is_short_refusal(shown):
    return shown.startswith("InputError: ") and "Traceback" not in shown and len(shown) < 500


def test_run_all_ends_just_under_the_cell_to_edit():
    # JupyterLab scrolls to the last cell. A line of prose there brings a refusal into view.
    *_, edited_cell, last = read(LESSONS[10]).cells
    assert edited_cell == SETTINGS and last.cell_type == "markdown" and len(last.source) < 120


def test_a_score_marked_backwards_stops(run, folder):
    shown = run(edited(save=True).replace('"T3": "low"', '"T3": "high"'))
    assert is_short_refusal(shown) and not list(folder.glob("results*"))
    shown = shown.replace("\n", " ")
    assert """should 'T3' be "low\"""" in shown and "should pos_label be 'negative'" in shown


def test_a_refused_file_leaves_nothing_of_the_one_before(run, folder):
    assert "0.773 (0.720 to 0.818)" in run(edited())
    assert is_short_refusal(run(edited("absent.csv", save=True)))
    assert "0.773" not in run("print(report)\nreport.save('results')")
    assert not list(folder.glob("results*"))


def test_a_refusal_breaks_between_words_and_keeps_an_option_whole():
    refusal = InputError("Two of the sheets have it. Pass sheet='Ward A and B' to pick one.")
    assert refusal._render_traceback_() == [
        "InputError: Two of the sheets have it. Pass",
        "sheet='Ward A and B' to pick one.",
    ]


@pytest.mark.parametrize(
    ("file", "option"),
    [("sheets.xlsx", "sheet"), ("marks.tsv", "decimal"), ("blanks.csv", "missing")],
)
def test_typing_what_the_message_says_works(run, folder, file, option):
    cases = SAMPLE.groupby("diagnosis").head(20)
    with pd.ExcelWriter(folder / "sheets.xlsx") as book:
        for sheet in ("Before", "After"):
            cases.to_excel(book, sheet_name=sheet, index=False)
    marks = cases.assign(T3=cases.T3 + 30.827, TSH=cases.TSH + 1)
    marks.to_csv(folder / "marks.tsv", sep="\t", index=False, float_format="%.3f")
    cases.assign(T3=[None, *cases.T3[1:]]).to_csv(folder / "blanks.csv", index=False)

    refusal = run(edited(file))
    assert is_short_refusal(refusal)
    shown = run(edited(file, re.search(rf"""{option}=(["']).*?\1""", refusal)[0]))
    assert shown.startswith(file) and "Sensitivity on new cases" in shown


def test_each_listed_option_works(run):
    prose = "".join(cell.source for cell in read(LESSONS[10]).cells)
    options = re.findall(r"\| `(.*),` \|", prose)
    assert len(options) == 6
    for option in options:
        assert "Read 2,340 cases" in run(edited(option=option))


def test_saving_and_exploring(run, folder):
    shown = run(edited(save=True).replace("# display(", "display(").replace('"results"', '"kept"'))
    assert f"Saved in {folder / 'kept'}" in shown and "T3 ≤ 1.5" in shown
    assert "Path(" not in run(edited(save=True).replace('"results"', '"again"'))
    assert pd.read_csv(folder / "kept/summary.csv").threshold.tolist() == [1.2, 6.4]
