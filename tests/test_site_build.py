"""The site's builder, on small courses of its own."""

import base64
import io
import shutil

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from rocteach import plots
from rocteach.plots.output import picture
from tests.site_browser import browser
from tools.web import BuildError
from tools.web.__main__ import main
from tools.web.build import build
from tools.web.edition import Edition
from tools.web.figures import fit_figures
from tools.web.folder import replacing
from tools.web.links import relink, relink_html
from tools.web.outdated import outdated
from tools.web.render import sphinx
from tools.web.stops import MOST_STATES, thin

__all__ = ["browser"]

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


def exercise(name):
    return new_code_cell(
        f'answer = ...\ncheck("{name}", answer)', metadata={"tags": ["exercise", "remove-output"]}
    )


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


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (
            new_markdown_cell("[a](00_b.ipynb) [b](#Nowhere) [c][d]\n\n[d]: lost.md"),
            r"(?s)00_a\.ipynb: 00_b\.ipynb.*#nowhere is not a heading.*lost\.md",
        ),
        (new_markdown_cell("![a](lost.png)"), r"00_a\.ipynb shows the image lost\.png"),
        (exercise("0.9"), r"00_a\.ipynb: There is no exercise '0\.9'"),
    ],
    ids=["links", "image", "exercise"],
)
def test_what_is_missing_is_named_before_anything_runs(tmp_path, cell, expected):
    write(tmp_path, {"notebooks/00_a.ipynb": lesson(new_code_cell("1 / 0"), cell)})
    with pytest.raises(BuildError, match=expected):
        build(tmp_path / "site", tmp_path)


def test_an_unknown_part_is_refused_with_the_choices(tmp_path):
    write(tmp_path, {"notebooks/00_a.ipynb": lesson(), "slides/slides.ipynb": lesson()})
    with pytest.raises(SystemExit, match=r"no part deck\. Choose from: slides 00"):
        main([str(tmp_path / "site"), "--only", "deck"], tmp_path)


def test_a_broken_link_fails_the_build(tmp_path):
    write(tmp_path, {"source/index.md": "# Title\n\n[gone](gone.md)"})
    with pytest.raises(BuildError, match=r"index\.md.*gone\.md"):
        sphinx(tmp_path / "source", tmp_path / "site", Edition("en", tmp_path))


@pytest.mark.parametrize(
    ("language", "written", "expected"),
    [
        ("en", "[help](../docs/troubleshooting.md#top)", "help"),
        ("en", "[gone](gone.md)", "[gone](gone.md)"),
        ("en", "[dropped](05_b.ipynb#1.-B), [too](../docs/report.md)", "dropped, too"),
        ("en", "[mistyped](00_b.ipynb)", "[mistyped](00_b.ipynb)"),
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


def test_a_link_in_an_output_to_a_dropped_lesson_becomes_words(tmp_path):
    write(tmp_path, {"notebooks/00_a.ipynb": lesson()})
    links = '<a href="00_a.ipynb#x">here</a>, <a href="05_b.ipynb">there</a>'
    mended = relink_html(links, Edition("en", tmp_path), "notebooks/00_a.ipynb")
    assert mended == '<a href="00_a.html#x">here</a>, there'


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


CHECKS = """
from rocteach.exercises import Numbers

EXERCISES = {"0.5": Numbers(0.75, {"That is the share of good mail.": 0.25})}
"""


def png(width, height):
    picture = io.BytesIO()
    plt.imsave(picture, np.zeros((height, width)), format="png")
    return picture.getvalue()


def her_deck(title):
    pasted = {"pasted.png": {"image/png": base64.b64encode(png(30, 20)).decode()}}
    return lesson(
        new_markdown_cell(f"# {title}\n\n$$\\frac{{TP}}{{TP + FN}}$$\n\n$5 or $10, if $p < 1$"),
        new_markdown_cell("## Tall\n\n![An inbox](../notebooks/her%20inbox.png)\n**Mine**"),
        new_markdown_cell("## Pasted\n\n![Pasted](attachment:pasted.png)", attachments=pasted),
        new_markdown_cell("## Printed\n\nAs in [lesson 00](../notebooks/00_a.ipynb)."),
        new_code_cell('print("<b>", 6 / 8)'),
        new_code_cell("3 * 4"),
    )


@pytest.fixture(scope="module")
def hers(tmp_path_factory):
    """A teacher's course, from whose English she has dropped lesson 05, and its whole site."""
    course = tmp_path_factory.mktemp("course")
    first = lesson(
        new_markdown_cell("# Spam\n\nSee [lesson 05](05_b.ipynb). ![An inbox](<her inbox.png>)"),
        new_code_cell(
            "from IPython.display import HTML\n"
            "from rocteach.exercises import check\n"
            "HTML('<p id=quiz><a href=\"05_b.ipynb\">See lesson 05</a></p>')"
        ),
        exercise("0.5"),
    )
    write(
        course,
        {
            "notebooks/00_a.ipynb": first,
            "notebooks/01_c.ipynb": lesson(
                new_markdown_cell("# Second\n\n[Back](00_a.ipynb#Spam)")
            ),
            "notebooks/checks.py": CHECKS,
            "slides/slides.ipynb": her_deck("Spam"),
            "zh/notebooks/00_a.ipynb": first.replace("See [", "【未译】 See ["),
            "zh/notebooks/05_b.ipynb": lesson(new_code_cell("1 / 0")),
            "tools/translate/zh/notebooks/05_b.po": "",
        },
    )
    (course / "notebooks/her inbox.png").write_bytes(png(100, 900))
    main([str(course / "site")], course)
    return course


@pytest.fixture
def copy(hers, tmp_path):
    return shutil.copytree(hers, tmp_path / "copy")


def contents(folder):
    files = [path for path in folder.rglob("[!.]*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def changed(before, after):
    return {name for name in before | after if before.get(name) != after.get(name)}


@pytest.mark.parametrize("prefix", ["", "zh/"])
def test_her_lesson_has_her_image_and_exercise_and_no_link_to_what_she_dropped(
    hers, browser, prefix
):
    with browser.new_page() as page:
        page.goto((hers / f"site/{prefix}notebooks/00_a.html").as_uri())
        assert page.locator("[href*='05_b']").count() == 0
        assert page.locator("#quiz").text_content() == "See lesson 05"
        assert page.get_by_alt_text("An inbox").evaluate("image => image.naturalHeight") == 900
        form = page.locator("form.check")
        for answer, verdict in [("0.25", "share of good mail"), ("6/8", "✓")]:
            form.locator("input").fill(answer)
            form.locator("input").press("Enter")
            form.get_by_text(verdict).wait_for()
    assert not list(hers.glob("site/**/05_b*"))


def test_her_slides_show_formulas_images_and_printed_results(hers, browser):
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto((hers / "site/slides/index.html").as_uri())
        page.wait_for_function("Reveal.isReady()")
        slide = page.locator("section.present")
        assert slide.locator("math[display=block] mfrac").is_visible()
        assert slide.locator("math").count() == 2 and "$5 or $10" in slide.inner_text()
        for height, bold in [(900, ["Mine"]), (20, [])]:
            page.keyboard.press("Space")
            assert slide.locator("img").evaluate("image => image.naturalHeight") == height
            box = slide.locator("img").bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= 720
            assert slide.locator("strong").all_text_contents() == bold
        page.keyboard.press("Space")
        assert slide.locator("pre").all_text_contents() == ["<b> 0.75\n", "12"]
        assert slide.locator("a").count() == 0


def test_building_only_the_slides_changes_nothing_else(copy, capsys):
    write(copy, {"slides/slides.ipynb": her_deck("Fraud"), "notebooks/01_c.ipynb": "damaged"})
    before = contents(copy / "site")
    main([str(copy / "site"), "--only", "slides", "--language", "en"], copy)
    assert changed(before, contents(copy / "site")) == {"slides/index.html"}
    assert capsys.readouterr().out.endswith(f"Open {(copy / 'site/slides/index.html').as_uri()}\n")
    publish(copy / "site", {"index.html": "new"})  # the rest still counts as a build's own
    assert read(copy / "site") == {"index.html": "new"}


def test_building_one_lesson_leaves_the_others_and_the_ways_to_them(copy):
    write(copy, {"notebooks/01_c.ipynb": lesson(new_markdown_cell("# Second\n\nPhishing"))})
    before = contents(copy / "site")
    main([str(copy / "site"), "--only", "1"], copy)
    after = contents(copy / "site")
    assert all("01_c" in name or name == "searchindex.js" for name in changed(before, after))
    assert all(word in after["searchindex.js"] for word in (b"Phishing", b"Spam"))
    assert all(link in after["notebooks/01_c.html"] for link in (b'"00_a.html"', b'"../zh/'))


def test_a_translation_that_lacks_her_edits_is_not_built(copy, capsys):
    for name in ("notebooks/00_a.ipynb", "slides/slides.ipynb"):
        (copy / name).unlink()
    write(
        copy,
        {
            "notebooks/01_c.ipynb": lesson(new_markdown_cell("# Spam")),
            "zh/notebooks/01_c.ipynb": lesson(new_markdown_cell("# 流感")),
            "tools/translate/zh/notebooks/01_c.po": 'msgid "# Flu"\nmsgstr "# 流感"\n',
        },
    )
    before = contents(copy / "site")
    main([str(copy / "site")], copy)
    assert "lacks the edits to notebooks/01_c.ipynb" in capsys.readouterr().out
    after = contents(copy / "site")
    assert not [name for name in changed(before, after) if name.startswith("zh/")]
    assert not [name for name in after if name.startswith(("slides/", "notebooks/00"))]
    write(copy, {"tools/translate/zh/notebooks/01_c.po": 'msgid "# Spam"\nmsgstr ""\n'})
    assert outdated(Edition("zh", copy)) == []
