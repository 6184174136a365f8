"""A lesson and the wheel, taken from the site as "Run it yourself" says."""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.site_browser import CHINESE, ENGLISH, LESSONS, address, browser, page_of, site, visit
from tools.web.downloads import RUN_PAGE, WHEEL

__all__ = ["address", "browser", "site", "visit"]


def code_of(path):
    cells = nbformat.read(path, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def download(page, link, folder):
    with page.expect_download() as started:
        page.locator(link).first.click()
    saved = folder / started.value.suggested_filename
    started.value.save_as(saved)
    return saved


@pytest.mark.parametrize(("edition", "name"), LESSONS)
def test_a_download_has_the_lessons_code_and_needs_no_other_folder(site, edition, name):
    path = site / edition.prefix / name
    assert code_of(path) == code_of(edition.root / name)
    cells = nbformat.read(path, as_version=4).cells
    assert not [cell.source for cell in cells if "../" in cell.source]
    (wheel,) = (site / "docs").glob("*.whl")
    assert f"`%pip install {wheel.name}`" in cells[1].source


@pytest.mark.parametrize("served", [False, True])
@pytest.mark.parametrize(
    ("name", "file"), [(ENGLISH.lessons[0], ENGLISH.lessons[0]), (RUN_PAGE, f"docs/{WHEEL}")]
)
def test_a_file_is_saved_whole_and_not_shown(visit, site, tmp_path, name, file, served):
    saved = download(visit(page_of(ENGLISH, name), served=served), "a[download]", tmp_path)
    assert saved.name == Path(file).name
    assert saved.read_bytes() == (site / file).read_bytes()


def python_without_rocteach(folder):
    """A new environment that borrows this one's libraries."""
    venv.create(folder, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if "rocteach" not in library.name:
            (libraries / library.name).symlink_to(library)
    return folder / "bin" / "python"


@pytest.mark.skipif(os.name != "posix", reason="borrows the libraries through symbolic links")
def test_the_install_line_makes_a_lesson_run_alone_in_its_own_language(visit, tmp_path):
    folder, python = tmp_path / "我的 downloads", python_without_rocteach(tmp_path / "env")
    page = visit(page_of(CHINESE, "notebooks/10_your_own_data.ipynb"))
    lesson = nbformat.read(download(page, ".page-bar a[download]", folder), as_version=4)
    page = visit(page_of(ENGLISH, ENGLISH.lessons[0]))
    with page.expect_navigation():
        page.locator(".page-bar a[href$='run.html']").click()
    download(page, "a[href$='.whl']", folder)
    line = page.locator("article pre").first.text_content().strip()

    offline = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": ""}
    before = subprocess.run(
        [python, "-c", "import rocteach"], cwd=folder, env=offline, capture_output=True
    )
    assert b"No module named 'rocteach'" in before.stderr
    lesson.cells.insert(0, new_code_cell(line))
    client = NotebookClient(lesson, store_widget_state=False)
    client.create_kernel_manager().kernel_spec.argv[0] = str(python)
    client.execute(cwd=str(folder), env=offline)

    assert "Successfully installed rocteach" in str(lesson.cells[0].outputs)
    assert "灵敏度" in str([cell.get("outputs") for cell in lesson.cells[1:]])
