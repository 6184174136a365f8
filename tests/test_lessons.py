"""What nbval does not see: the shape of the lessons, their links, and lesson 10's other paths."""

import re
import shutil

import pandas as pd
import pytest
from nbclient import NotebookClient
from PIL import Image

import rocteach as rt
from rocteach import explore
from tests.examples import FIVE, LESSONS, ROOT, output_text, read, tagged

PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_saved_clean(path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    assert not re.search(r"nbval[-_]|/home/|/tmp/", path.read_text(encoding="utf-8"), flags=re.I)
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        if "image/png" in output.get("data", {}):
            assert re.search(r'alt="[^"]{30,}"', output.data["text/html"])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_explorer_has_a_question_a_still_and_an_answer(path):
    cells = read(path).cells
    places = [i for i, cell in enumerate(cells) if re.search(r"^explore\.", cell.source, re.M)]
    assert places
    for i in places:
        assert "**Predict.**" in cells[i - 1].source
        assert "image/png" in cells[i].outputs[-1].data
        assert cells[i + 1].metadata.tags == ["answer"]


def test_every_explorer_is_in_a_lesson():
    sources = "".join(cell.source for path in LESSONS for cell in read(path).cells)
    assert set(re.findall(r"explore\.(\w+)\(", sources)) == set(explore.__all__)


def test_the_worked_examples_are_shown():
    patients = output_text(read(LESSONS[1]))
    assert all(text in patients for text in ("\n0.75\n", "FPR 0.083", "precision 0.857"))
    five = output_text(read(LESSONS[2]))
    assert repr(rt.threshold_table(*FIVE)) in five and "\nTrue\n" in five


@pytest.mark.parametrize("path", PAGES + LESSONS, ids=lambda path: path.name)
def test_no_dead_links(path):
    text = path.read_text(encoding="utf-8")
    dead = []
    for target, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", text):
        page = path.parent / target if target else path
        if not page.exists():
            dead.append(target)
        elif anchor:
            headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.M)
            if anchor.lower() not in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]:
                dead.append(anchor)
    assert dead == []


def test_the_readme_example_prints_the_readme_table(capsys):
    readme = PAGES[0].read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", readme, flags=re.S)[1], {})
    assert f"```text\n{capsys.readouterr().out}```" in readme


def test_lesson_10_on_a_learners_own_file(tmp_path):
    rows = [
        "化验结果",
        "",
        "诊断;=T3",
        "患病;0,6",
        "患病;1,2",
        "患病;2,5",
        "健康;2",
        "健康;3",
        "健康;",
    ]
    (tmp_path / "mine.csv").write_text("\n".join(rows), encoding="utf-8-sig")
    notebook = read(shutil.copy(LESSONS[10], tmp_path))
    tagged(notebook, "settings")[0].source += (
        '\nFILE, LABEL, POSITIVE, SCORES = "mine.csv", "诊断", "患病", {"=T3": "low"}'
        '\nMISSING, SAVE = "drop", True'
    )
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    shown = output_text(notebook)
    assert "Dropped 1 of 6 rows" in shown and "AUC of 0.833" in shown
    assert "The rule =T3 ≤ 1.2 gave a sensitivity of 66.7% (2/3)" in shown
    (results,) = tmp_path.glob("results-*")
    table = pd.read_csv(results / "table.csv")
    assert (table.columns[0], table["TP"].tolist()) == ("flag if =T3 ≤", [1, 2, 2, 3, 3])
    with Image.open(results / "curves.png") as picture:
        assert round(picture.info["dpi"][0]) == 300
    assert "<svg" in (results / "curves.svg").read_text(encoding="utf-8")
