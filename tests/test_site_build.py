"""The site's builder, on small courses of its own."""

import base64
import io

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from rocteach import plots
from rocteach.plots.output import picture
from tools.web import BuildError
from tools.web.build import build
from tools.web.edition import Edition
from tools.web.figures import fit_figures
from tools.web.folder import replacing
from tools.web.links import relink
from tools.web.render import sphinx
from tools.web.stops import MOST_STATES, thin

COUNTS = [str(count) for count in range(101)]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def read(folder):
    paths = [path for path in folder.rglob("[!.]*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def publish(folder, files):
    with replacing(folder) as built:
        write(built, files)


def lesson(*cells):
    return nbformat.writes(nbformat.v4.new_notebook(cells=list(cells)))


def test_a_rebuild_replaces_its_own_files_and_keeps_the_rest(tmp_path):
    publish(tmp_path, {"index.html": "old", "gone/page.html": "old"})
    write(tmp_path, {"CNAME": "mine"})
    publish(tmp_path, {"index.html": "new"})
    assert read(tmp_path) == {"index.html": "new", "CNAME": "mine"}


@pytest.mark.parametrize("name", ["index.html", "added.html"])
def test_a_file_that_was_edited_or_added_is_not_overwritten(tmp_path, name):
    publish(tmp_path, {"index.html": "old", "other.html": "old"})
    write(tmp_path, {name: "mine"})
    before = read(tmp_path)
    with pytest.raises(BuildError, match=name):
        publish(tmp_path, {"index.html": "new", "added.html": "new", "other.html": "new"})
    assert read(tmp_path) == before


@pytest.mark.parametrize("name", [".", "thesis.txt"])
def test_another_folder_or_a_file_is_refused(tmp_path, name):
    write(tmp_path, {"thesis.txt": "mine"})
    with pytest.raises(BuildError, match="new or an empty folder"):
        build(tmp_path / name)
    assert read(tmp_path) == {"thesis.txt": "mine"}


def test_a_failed_build_names_the_lesson_and_loses_nothing(tmp_path):
    course, folder = tmp_path / "course", tmp_path / "site"
    write(course, {"notebooks/00_a.ipynb": lesson(new_code_cell("1 / 0")), "data/a.csv": ""})
    publish(folder, {"index.html": "old"})
    with pytest.raises(BuildError, match=r"(?s)00_a\.ipynb.*ZeroDivisionError"):
        build(folder, course)
    assert read(folder) == {"index.html": "old"}
    assert sorted(tmp_path.iterdir()) == [course, folder]


def test_a_broken_link_fails_the_build(tmp_path):
    write(tmp_path, {"source/index.md": "# Title\n\n[gone](gone.md)"})
    with pytest.raises(BuildError, match=r"index\.md.*gone\.md"):
        sphinx(tmp_path / "source", tmp_path / "site", Edition("en", tmp_path))


@pytest.mark.parametrize(
    ("language", "written", "expected"),
    [
        ("en", "[help](../docs/troubleshooting.md#top)", "help"),
        ("en", "[gone](gone.md)", "[gone](gone.md)"),
        ("en", "`rows[0](../docs/troubleshooting.md)`", "`rows[0](../docs/troubleshooting.md)`"),
        ("en", "([there](00_a.ipynb#2.-What's-%22AUC%22?))", "([there](00_a.ipynb#2-whats-auc))"),
        ("en", "[there](#2-whats-auc)", "[there](#2-whats-auc)"),
        ("zh", "[那里](00_a.ipynb#2.-什么是-AUC？)", "[那里](00_a.ipynb#2-什么是-auc)"),
    ],
)
def test_links_are_mended(tmp_path, language, written, expected):
    files = {
        "notebooks/00_a.ipynb": lesson(new_markdown_cell('# A\n\n## 2. What\'s "AUC"?')),
        "zh/notebooks/00_a.ipynb": lesson(new_markdown_cell("# 甲\n\n## 2. 什么是 AUC？")),
        "docs/troubleshooting.md": "# Top",
    }
    write(tmp_path, files)
    assert relink(written, Edition(language, tmp_path), "notebooks/00_a.ipynb") == expected


def test_few_states_are_all_kept():
    assert thin([("a", COUNTS, 7), ("b", ["x", "y"], 0)], "") == [list(range(101)), [0, 1]]


@pytest.mark.parametrize(
    "prose",
    ["Raise FP to 63. Recall is 17 in 20. Set TP and FP to 9.", "把FP调到63。17人。TP和FP设为9。"],
)
def test_thinning_keeps_the_start_every_word_and_the_numbers_asked_for(prose):
    controls = [("TP", COUNTS, 30), ("FP", COUNTS, 5), ("rate", ["recall", "FPR", "NPV"], 1)]
    tp, fp, rate = thin(controls, prose)
    assert {0, 9, 30, 100} <= set(tp)
    assert {0, 5, 9, 63, 100} <= set(fp)
    assert rate == [0, 1, 2]
    assert 0.9 * MOST_STATES < len(tp) * len(fp) * 3 <= MOST_STATES


@pytest.mark.parametrize(("count", "width", "pieces"), [(2, 5, 2), (1, 10, 1), (2, 3, 1)])
def test_only_a_wide_figure_of_two_panels_is_cut_and_nothing_is_lost(count, width, pieces):
    plots.panels(count, width=width)
    data, _ = picture(plt.gcf(), 'Two "heaps"')
    shown = BeautifulSoup(fit_figures(data["text/html"]), "html.parser")
    sources = [data["image/png"], *(tag["src"].split(",")[1] for tag in shown.select("img"))]
    whole, *parts = (plt.imread(io.BytesIO(base64.b64decode(png))) for png in sources)
    assert len(parts) == pieces and np.array_equal(np.hstack(parts), whole)
    assert all((part[:, -1] == 1).all() for part in parts)  # cut where it is white
    assert shown.contents[0].get("aria-label", shown.img["alt"]) == 'Two "heaps"'
