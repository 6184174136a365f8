"""Folders of earlier releases: they open, run and are marked, and hear of each correction."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from rocteach.classroom import corrections, course
from tests.examples import ROOT, output_text, read, tagged, with_solutions
from tests.folders import (
    HELP,
    L02,
    L04,
    RELEASED,
    contents,
    drop_solutions,
    edit,
    released,
    run,
    start,
    table,
)

RELEASES = sorted(path.name for path in RELEASED.iterdir() if path.is_dir())


def listed():
    """Each release in the changelog, with the lessons and the help that it says it corrects."""
    parts = re.split(r"(?m)^## ([\d.]+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    return {
        release: set(re.findall(r"(?m)^\| (\d\d|Help) \|", text))
        for release, text in zip(parts[1::2], parts[2::2], strict=True)
    }


def number(release):
    return [int(part) for part in re.findall(r"\d+", release)]


def announced(folder):
    names = corrections.corrected(folder, course.fresh_files(folder))
    return {name.name[:2] if name.suffix == ".ipynb" else "Help" for name in names}


@pytest.mark.parametrize("homework", [False, True])
@pytest.mark.parametrize("release", RELEASES)
def test_the_notices_are_the_changelogs_corrections(tmp_path, release, homework):
    """If this fails, mend the changelog's table or rocteach/classroom/corrections.py."""
    changes = listed()
    later = sorted((each for each in changes if number(each) > number(release)), key=number)
    assert later, "the changelog has no release after this one"
    told = announced(released(tmp_path / "old", release, homework))
    assert changes[later[0]] <= told <= set().union(*(changes[each] for each in later))


def test_all_wrong_words_were_once_released_and_are_gone():
    for key, phrases in corrections.WRONG_WORDS.items():
        old = "".join(x.read_text(encoding="utf-8") for x in RELEASED.glob(f"*/*/{key}*"))
        today = [*ROOT.glob(f"[nd]*/{key}*"), *ROOT.glob(f"zh/*/{key}*")]
        new = "".join(path.read_text(encoding="utf-8") for path in today)
        assert [words for words in phrases if words not in old or words in new] == []


@pytest.mark.parametrize("homework", [False, True])
@pytest.mark.parametrize("release", RELEASES)
def test_it_opens_as_it_is_and_keeps_its_language_and_its_kind(tmp_path, capsys, release, homework):
    folder = released(tmp_path / "old", release, homework)
    edit(folder / L02, drop_solutions)  # one lesson does not make a folder homework
    before = contents(folder)
    assert contents(start(folder)) == before
    told = capsys.readouterr().out
    assert all(part.lower() in told.splitlines()[1] for part in announced(folder))
    assert "    %run -m rocteach restore corrections\n" in told

    language = "zh" if release.endswith("zh") else "en"
    kind = ["--no-solutions"] if homework else []
    today = contents(start(tmp_path / "new", "--language", language, *kind))
    run("restore", "help", folder)
    assert (contents(folder)[HELP], contents(folder)[L04]) == (today[HELP], before[L04])
    for what in "corrections", "04", "11":
        assert run("restore", what, folder) == 0
    changed = contents(folder).items() - before.items()
    assert {name for name, _ in changed} >= {L04, "notebooks/05_multiclass.ipynb"}
    assert all(
        content == today.get(name) or content in before.values() for name, content in changed
    )
    assert set(contents(folder).values()) >= set(before.values())
    capsys.readouterr()
    start(folder)
    assert len(capsys.readouterr().out.splitlines()) == 1


@pytest.mark.parametrize("release", RELEASES)
def test_an_editor_that_drops_the_metadata_changes_nothing(tmp_path, release):
    folder = released(tmp_path / "old", release, homework=True)
    before = course.variant_in(folder), announced(folder)
    for path in folder.glob("notebooks/*"):
        edit(path, lambda notebook: notebook.metadata.clear())
    assert (course.variant_in(folder), announced(folder)) == before


@pytest.mark.parametrize("release", RELEASES)
def test_it_runs_and_its_worked_solutions_are_marked_right(tmp_path, release):
    folder = released(tmp_path / "old", release)
    paths = sorted(folder.glob("notebooks/*"))
    lessons, names, cells = {}, [], []
    for path in paths:
        lesson = read(path)
        names += [re.search(r'check\("(.*?)"', x.source)[1] for x in tagged(lesson, "exercise")]
        sources = [
            source.replace("SAVE = False", "SAVE = True") for source in with_solutions(lesson)
        ]
        lessons[path] = list(map(nbformat.v4.new_code_cell, sources))
        cells += [nbformat.v4.new_code_cell("%reset -f"), *lessons[path]]  # one kernel for all
    whole = nbformat.v4.new_notebook()
    whole.cells = cells
    NotebookClient(whole, coalesce_streams=True).execute(cwd=str(folder / "notebooks"))

    for path, ran in lessons.items():
        edit(path, lambda lesson, ran=ran: lesson.cells.extend(ran))
    rows = table(folder, tmp_path / "marks.csv")
    assert [name for _, name, status, _ in rows if status == "right"] == names
    assert [name for _, name, status, _ in rows if status == "missing" and name] == []
    report = lessons[folder / "notebooks/10_your_own_data.ipynb"]
    assert "0.773" in output_text(nbformat.v4.new_notebook(cells=report))  # T3's AUC
    if release == "0.1.0":
        saved = {path.name for path in folder.glob("notebooks/results-*/*")}
        assert saved == {"curves.svg", "curves.png", "table.csv"}
