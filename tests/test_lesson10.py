"""Lesson 10 as a learner edits it: refusals, their remedies, and no stale result."""

import re

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from rocteach import InputError, datasets
from tests.examples import LESSONS, read, tagged

SAMPLE = pd.read_csv(datasets.THYROID_TESTS)
LESSON = read(LESSONS[10])
(SETTINGS,) = tagged(LESSON, "settings")
PROSE = "\n".join(cell.source for cell in LESSON.cells if cell.cell_type == "markdown")
# The lesson's own table: by a setting's name, the text to change, and what to change it into.
CHANGES = {
    name: (old, new) for old, name, new in re.findall(r"\| `((\w+) = .*)` \| `(.*)` \|", PROSE)
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where a downloaded lesson lies: with no data beside it or above it."""
    return tmp_path_factory.mktemp("downloads")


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


def edited(*settings, file=None, option=""):
    """The cell, with these settings changed and an option added, as the lesson says to."""
    source = SETTINGS.source
    for name in [*settings, "file"] if file else settings:
        source = source.replace(*CHANGES[name])
    source = source.replace("patients.xlsx", file or "patients.xlsx")
    return re.sub(r"(# Options go here.*)", rf"\1\n{option}," if option else r"\1", source)


def is_short_refusal(shown):
    return shown.startswith("InputError: ") and "Traceback" not in shown and len(shown) < 500


def test_the_lesson_runs_alone_in_a_folder(run):
    shown = "".join(run(cell.source) for cell in LESSON.cells if cell.cell_type == "code")
    assert "Error" not in shown and "Read 2,340 cases" in shown
    assert "recall (TPR) 0.925" in shown and "was 92.5% on the validation data" in PROSE
    assert re.search(r"Sensitivity +88\.7%", shown) and "is 88.7% here" in PROSE


def test_the_conditions_name_pooled_scores_and_what_the_sample_lacks():
    assert "one fixed model" in PROSE and "`cross_val_predict`" in PROSE
    everybody = len(datasets.thyroid()[1])
    assert f"{everybody - len(SAMPLE)} of the {everybody:,} patients were left out" in PROSE


def test_a_web_page_says_that_editing_needs_the_notebook():
    on_the_site = [cell for cell in LESSON.cells if cell not in tagged(LESSON, "notebook-only")]
    assert "you need this lesson as a notebook" in on_the_site[-2].source
    assert on_the_site[-1:] == tagged(LESSON, "needs-notebook") == [SETTINGS]


def test_run_all_ends_just_under_the_cell_to_edit():
    # JupyterLab scrolls to the last cell. A line of prose there brings a refusal into view.
    *_, edited_cell, last = LESSON.cells
    assert edited_cell == SETTINGS and last.cell_type == "markdown" and len(last.source) < 120


def test_a_score_marked_backwards_stops(run, folder):
    shown = run(edited("save_to").replace('"T3": "low"', '"T3": "high"'))
    assert is_short_refusal(shown) and not list(folder.glob("results*"))
    mended = re.sub(r"scores=\{.*\}", re.search(r"scores=\{.*\}", shown)[0], edited())
    assert "0.773 (0.720 to 0.818)" in run(mended)


def test_a_refused_file_leaves_nothing_of_the_one_before(run, folder):
    assert "0.773 (0.720 to 0.818)" in run(edited())
    assert is_short_refusal(run(edited("save_to", file="absent.csv")))
    assert "0.773" not in run("print(report)\nreport.save('results')")
    assert not list(folder.glob("results*"))


def test_a_refusal_breaks_between_words_and_keeps_an_option_whole():
    refusal = InputError("Two of the sheets have it. Pass sheet='Ward A and B' to pick one.")
    assert refusal._render_traceback_() == [
        "InputError: Two of the sheets have it. Pass",
        "sheet='Ward A and B' to pick one.",
    ]
    chinese = InputError("两个工作表都有。请传入 sheet='A B'。")._render_traceback_()
    assert chinese == ["InputError: 两个工作表都有。", "请传入 sheet='A B'。"]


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

    refusal = run(edited(file=file))
    assert is_short_refusal(refusal)
    shown = run(edited(file=file, option=re.search(rf"""{option}=(["']).*?\1""", refusal)[0]))
    assert shown.startswith(file) and "Sensitivity on new cases" in shown


def test_each_listed_option_works(run):
    options = re.findall(r"\| `(.*),` \|", PROSE)
    assert len(options) == 7
    for option in options:
        assert "Read 2,340 cases" in run(edited(option=option))


def test_reading_saving_and_exploring(run, folder):
    SAMPLE.groupby("diagnosis").head(20).to_excel(folder / "patients.xlsx", index=False)
    shown = run(edited(*CHANGES).replace('"results"', '"kept"'))
    assert len(CHANGES) == 3 and shown.startswith("patients.xlsx") and "Read 40 cases" in shown
    assert f"Saved in {folder / 'kept'}" in shown and "T3 ≤ " in shown and "Path(" not in shown
    assert pd.read_csv(folder / "kept/summary.csv").score.tolist() == ["T3", "TSH"]
