"""`rocteach restore`, and the writer that it shares: nothing of a learner's is lost."""

import errno
import os
import shutil
from pathlib import Path

import nbformat
import pytest

from rocteach import InputError
from rocteach.folders import add_all_or_none
from tests.examples import LESSONS, read
from tests.folders import L04, contents, released, run, start

KEPT = "notebooks/({}) 04_auc_as_ranking.ipynb"
CHECKPOINT = "notebooks/.ipynb_checkpoints/04_auc_as_ranking-checkpoint.ipynb"


def work(*sources):
    cells = [nbformat.v4.new_code_cell(source, id=source) for source in sources]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()


def tree(folder):
    return sorted(folder.rglob("*")), contents(folder)


def fail_at(monkeypatch, function, call):
    """Make one call of a function in `os` find the disk full."""
    calls, real = [], getattr(os, function)

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, function, failing)


def test_restore_keeps_every_copy_of_the_learners(tmp_path):
    fresh = contents(start(tmp_path))
    for lesson, mine in (("04", work("first")), ("4", work("second")), (L04, fresh[L04])):
        (tmp_path / L04).write_bytes(mine)
        assert run("restore", lesson, tmp_path) == 0
    kept = {KEPT.format("my copy 1"): work("first"), KEPT.format("my copy 2"): work("second")}
    assert contents(tmp_path) == fresh | kept


SAVED, LATER = work("a", "b"), work("a", "b", "c")


@pytest.mark.parametrize(
    ("lesson", "checkpoint", "kept"),
    [
        (SAVED[:50], SAVED, {"my copy 1": SAVED, "damaged 1": SAVED[:50]}),
        (b"", SAVED, {"my copy 1": SAVED, "damaged 1": b""}),
        (None, SAVED, {"my copy 1": SAVED}),
        (work("a"), SAVED, {"my copy 1": work("a"), "my copy 2": SAVED}),
        (LATER, SAVED, {"my copy 1": LATER}),
        (SAVED, SAVED[:50], {"my copy 1": SAVED}),
        (None, nbformat.writes(read(LESSONS[4])).encode(), {}),
    ],
    ids=["cut short", "emptied", "deleted", "lost a cell", "newer", "bad spare", "blank spare"],
)
def test_a_checkpoint_is_kept_if_it_holds_more(tmp_path, lesson, checkpoint, kept):
    fresh = contents(start(tmp_path))
    (tmp_path / CHECKPOINT).parent.mkdir()
    (tmp_path / CHECKPOINT).write_bytes(checkpoint)
    (tmp_path / L04).unlink() if lesson is None else (tmp_path / L04).write_bytes(lesson)
    assert run("restore", "04", start(tmp_path)) == 0
    shutil.rmtree((tmp_path / CHECKPOINT).parent)
    assert contents(tmp_path) == fresh | {KEPT.format(name): kept[name] for name in kept}


@pytest.mark.parametrize("call", [1, 3])
def test_on_a_full_disk_nothing_changes(tmp_path, monkeypatch, capsys, call):
    folder = released(tmp_path / "old", "0.1.0")
    before = tree(folder)
    fail_at(monkeypatch, "fsync", call)
    assert run("restore", "corrections", folder) == 1
    assert "disk full" in capsys.readouterr().err
    assert tree(folder) == before


@pytest.mark.parametrize("call", [1, 2, 3])
def test_a_move_that_fails_is_undone_with_those_before_it(tmp_path, monkeypatch, call):
    (tmp_path / "a").write_bytes(b"mine")
    before = tree(tmp_path)
    fail_at(monkeypatch, "rename", call)
    files = {Path("a"): b"new", Path("deep/er/b"): b"new"}
    with pytest.raises(OSError, match="No space"):
        add_all_or_none(tmp_path, files, [(tmp_path / "a", tmp_path / "kept")])
    assert tree(tmp_path) == before


def test_a_name_that_is_taken_stops_all_the_files(tmp_path):
    (tmp_path / "b").write_bytes(b"mine")
    before = tree(tmp_path)
    with pytest.raises(InputError, match="b exists"):
        add_all_or_none(tmp_path, {Path("new/a"): b"1", Path("b"): b"2"})
    assert tree(tmp_path) == before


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
