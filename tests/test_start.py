import os
import shutil
import subprocess
import sys

import pytest
from nbclient import NotebookClient

from rocteach.cli import main
from tests.examples import LESSONS, ROOT, output_text, read, tagged


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_second_start_restores_what_is_missing_and_overwrites_nothing(tmp_path):
    assert main(["start", "--no-launch", str(tmp_path)]) == 0
    first = contents(tmp_path)
    edited, deleted = (lesson.relative_to(ROOT) for lesson in LESSONS[:2])
    (tmp_path / edited).write_bytes(b"my work")
    (tmp_path / deleted).unlink()
    assert main(["start", "--no-launch", str(tmp_path)]) == 0
    assert contents(tmp_path) == first | {edited: b"my work"}


def test_a_file_in_the_folders_place(tmp_path, capsys):
    (tmp_path / "course").write_text("mine")
    assert main(["start", "--no-launch", str(tmp_path / "course")]) == 1
    assert "cannot write" in capsys.readouterr().err
    assert (tmp_path / "course").read_text() == "mine"


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    for _ in range(2):
        assert main(["start", "--no-launch", "--no-solutions", str(folder)]) == 0
    return folder / "notebooks"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_homework_copy_lacks_the_solutions_and_nothing_else(homework, lesson):
    full, copy = read(lesson), read(homework / lesson.name)
    assert copy.cells == [cell for cell in full.cells if cell not in tagged(full, "solution")]
    assert not any("Worked solution" in cell.source for cell in copy.cells)


@pytest.mark.parametrize("lesson", [LESSONS[6], LESSONS[10]], ids=lambda path: path.stem)
def test_the_homework_copy_runs(homework, lesson):  # these two read data; the code is nbval's
    copy = read(homework / lesson.name)
    NotebookClient(
        copy, coalesce_streams=True, resources={"metadata": {"path": homework}}
    ).execute()
    assert output_text(copy) == output_text(read(lesson))


def test_homework_is_not_mixed_into_a_copy_with_solutions(tmp_path, capsys):
    main(["start", "--no-launch", str(tmp_path)])
    before = contents(tmp_path)
    assert main(["start", "--no-launch", "--no-solutions", str(tmp_path)]) == 1
    assert "new folder" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    code = (
        "from rocteach import cli, datasets; cli.main(['start', '--no-launch']);"
        "print(datasets.COURSE, len(datasets.thyroid()[1]))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert f"{tmp_path / 'site/rocteach/course'} 3086" in shown.decode()
    main(["start", "--no-launch", str(tmp_path / "from-checkout")])
    assert contents(tmp_path / "rocteach-course") == contents(tmp_path / "from-checkout")
