"""The Chinese edition follows the English. After an edit, run `python -m tools.translate`."""

import re

import nbformat
import pytest
from babel.messages import Catalog
from nbformat.v4 import new_code_cell, new_notebook

from rocteach import exercises, language
from tests.examples import ROOT, output_text, read, solution_code, tagged
from tools.translate import edition, passages
from tools.translate.__main__ import main
from tools.translate.faults import faults, missing
from tools.translate.update import update

LONG = "A tie between a positive and a negative counts half."
REMAKE = "The Chinese copy is behind. Run: python -m tools.translate {}"


def each(sources):
    return pytest.mark.parametrize("source", sources, ids=lambda path: path.name)


@each(edition.SOURCES)
def test_no_translation_is_at_odds_with_its_english(source):
    assert faults(edition.catalogue(source)) == []


@each(edition.NOTEBOOKS)
def test_a_chinese_notebook_is_what_the_english_and_its_catalogue_give(source):
    made, saved = edition.notebook(source, edition.catalogue(source)), read(edition.mirror(source))
    assert [(c.id, c.metadata, c.source) for c in saved.cells] == [
        (c.id, c.metadata, c.source) for c in made.cells
    ], REMAKE.format(source.relative_to(ROOT))


@each(edition.NOTEBOOKS)
def test_both_editions_print_the_same_results(source):
    def decimals(path):
        return set(re.findall(r"\d+\.\d+", output_text(read(path))))

    assert decimals(edition.mirror(source)) == decimals(source)


def test_the_pages_and_data_are_up_to_date_and_nothing_else_is_there():
    pages, data = [s for s in edition.SOURCES if s.suffix == ".md"], [*ROOT.glob("data/*.csv")]
    for page in pages:
        assert edition.mirror(page).read_text("utf-8") == edition.page(
            page, edition.catalogue(page)
        ), REMAKE.format(page.relative_to(ROOT))
    assert [edition.mirror(path).read_bytes() for path in data] == [p.read_bytes() for p in data]
    expected = set(map(edition.mirror, [*pages, *data, *edition.NOTEBOOKS]))
    assert set(ROOT.glob("zh/*/[!._]*")) == expected


@each([path for path in edition.NOTEBOOKS if tagged(read(path), "solution")])
def test_the_chinese_solutions_are_right_in_chinese(source, capsys):
    lesson = read(edition.mirror(source))
    imports = next(cell.source for cell in lesson.cells if cell.cell_type == "code")
    for starter, solution in zip(
        *(tagged(lesson, t) for t in ("exercise", "solution")), strict=True
    ):
        check = starter.source.splitlines()[-1]
        exec("\n".join([imports, starter.source, solution_code(solution), check]), {})
        assert re.fullmatch(r"练习.*\n练习.*✓ ?正确。\n", capsys.readouterr().out)


def test_the_locale_does_not_choose_the_language(monkeypatch, capsys):
    for name in ("LANGUAGE", "LC_ALL", "LANG"):
        monkeypatch.setenv(name, "zh_CN.UTF-8")
    exercises.check("0.1", 8)
    assert capsys.readouterr().out == "Exercise 0.1: ✓ correct.\n"


@pytest.mark.parametrize(
    ("english", "chinese", "fault"),
    [
        ("An AUC of 0.8.", "An AUC of 0.8.", "has English"),
        ("## Recap", "## Recap ", "has English"),
        ("Count the pairs.", "Count these pairs。", "has English"),
        (f"Count. {LONG}", f"数一数。{LONG}", "has English"),
        ("An AUC of 0.8.", "AUC 为 0.9。", "numbers"),
        ("Five mails.", "6 封邮件。", "numbers"),
        ("See [it](a.md).", "见[此处](b.md)。", "links"),
        ("Call `roc`.", "调用 `ROC`。", "code spans"),
        ("Found {n} cases", "找到 {m} 例", "fields"),
        (r"$a/\text{all}$", r"$b/\text{全部}$", "formulas"),
        ("**Predict.** Why?", "**猜一猜。**为什么？", "Markdown"),
        ("## Recap", "# 小结", "Markdown"),
        ("Precision", "精度", "精度"),
    ],
)
def test_a_faulty_translation_is_named(english, chinese, fault):
    catalogue = Catalog()
    catalogue.add(english, chinese, [("lesson.ipynb", 0)], auto_comments=["prose"])
    [found] = faults(catalogue)
    assert found.startswith(f"lesson.ipynb: {english!r}") and fault in found


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(edition, "ROOT", tmp_path)
    (page := tmp_path / "page.md").write_text("The curve always rises.\n")
    monkeypatch.setattr(edition, "SOURCES", [page])
    catalogue = edition.catalogue(page)
    catalogue["The curve always rises."].string = "曲线总是上升。"
    edition.save(page, catalogue)
    return page


def test_reworded_english_stands_marked_and_is_not_given_the_old_chinese(page):
    page.write_text("The curve always falls.\n")
    catalogue = update(page)
    assert edition.mirror(page).read_text("utf-8") == "【未译】 The curve always falls.\n"
    assert catalogue["The curve always falls."].string in ("", None)
    assert faults(catalogue) == [] and len(missing(catalogue)) == 1
    page.write_text("The curve always rises.\n")  # the old Chinese was kept for the translator
    assert missing(update(page)) == []
    assert edition.mirror(page).read_text("utf-8") == "曲线总是上升。\n"


def test_only_the_check_demands_every_translation(page, monkeypatch):
    page.write_text("A new sentence.\n")
    for options, status in ([], False), (["--check"], True):
        monkeypatch.setattr("sys.argv", ["translate", *options])
        with pytest.raises(SystemExit) as stop:
            main()
        assert stop.value.code is status


@pytest.mark.parametrize(
    ("english", "shown"),
    [
        ("## Recap", "## 【未译】 Recap"),
        ("> - Think.", "> - 【未译】 Think."),
        ("| term | 1 |", "| 【未译】 term | 1 |"),
        ("<details><summary>Hint</summary>", "<details><summary>【未译】 Hint</summary>"),
        ("See [it](page.md#top) or [this](#top).", "【未译】 See [it](page.md) or this."),
        ("See [it](server.md).", "【未译】 See [it](../server.md)."),
    ],
)
def test_the_mark_leaves_markdown_and_links_working(page, english, shown):
    page.write_text(english)
    page.with_name("server.md").touch()  # a page with no Chinese edition
    assert edition.page(page, edition.catalogue(page)) == shown


def test_a_cell_with_an_untranslated_string_is_marked_and_still_runs(page, capsys):
    cells = [new_code_cell("x = 1"), new_code_cell('print("two words")')]
    nbformat.write(new_notebook(cells=cells), lesson := page.with_name("lesson.ipynb"))
    catalogue = Catalog()
    catalogue.add("two words")
    source = edition.notebook(lesson, catalogue).cells[1].source
    exec(source)
    assert source.startswith("# 【未译】\n") and capsys.readouterr().out == "two words\n"


def test_an_untranslated_message_is_marked_and_a_teachers_own_is_not(tmp_path, monkeypatch):
    (tmp_path / "zh.po").write_text('msgid "Found {n}."\nmsgstr ""\n')
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    monkeypatch.setattr(language, "_translations", language._translations.__wrapped__)
    language.set_language("zh")
    assert language._("Found {n}.", n=2) == "【未译】Found 2."
    assert language._("这是 FPR。") == "这是 FPR。"


def test_only_strings_and_comments_change_in_code():
    words = {"β of {x:.2f}": "β 为 {x:.2f}", "two words": '两个"词"', "a note": "注释"}
    code = 'print("β", f"β of {x:.2f}", (\n    "two " "words"), words)  # a note\n'
    expected = 'print("β", f"β 为 {x:.2f}", (\n    "两个\\"词\\""), words)  # 注释\n'
    assert passages.python(code, lambda text, kind: words[text]) == expected
