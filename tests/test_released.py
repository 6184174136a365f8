"""A learner's folder from release 0.1.0 keeps running, and its solutions stay right."""

import re
import shutil

import pytest

from tests.examples import ROOT, output_text, read, run, tagged, with_solutions

RELEASED = sorted((ROOT / "tests/released").glob("*.ipynb"))


@pytest.fixture
def notebooks(tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    (tmp_path / "notebooks").mkdir()
    return tmp_path / "notebooks"


@pytest.mark.parametrize("path", RELEASED[:10], ids=lambda path: path.stem)
def test_a_released_lesson_runs_and_its_solutions_are_right(path, notebooks):
    lesson = read(path)
    names = [re.search(r'check\("(.*?)"', cell.source)[1] for cell in tagged(lesson, "exercise")]
    shown = output_text(run(with_solutions(lesson), notebooks))
    assert names and re.findall(r"Exercise ([\d.]+): ✓", shown) == names


def test_the_released_lesson_10_reports_and_saves(notebooks):
    sources = with_solutions(read(RELEASED[10]))
    sources[0] += "\nSAVE = True"
    assert "T3 had an AUC of 0.773" in output_text(run(sources, notebooks))
    saved = {path.name for path in notebooks.glob("results-*/*")}
    assert saved == {"curves.svg", "curves.png", "table.csv"}
