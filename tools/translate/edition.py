"""The English sources, the catalogue of each, and the Chinese files that they give."""

import ast
from pathlib import Path

import nbformat
from babel.messages import Catalog, pofile

from rocteach import exercises
from rocteach.classroom.course import PAGES, edition_folder
from rocteach.language import CATALOGUES
from tools.translate import passages

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "rocteach"
NOTEBOOKS = [*sorted(ROOT.glob("notebooks/*.ipynb")), *ROOT.glob("slides/*.ipynb")]
SOURCES = [PACKAGE, *NOTEBOOKS, *(ROOT / page for page in PAGES)]
NOTICE = "*本中文版由模型翻译，未经中文母语者审校。*"


def mirror(source: Path) -> Path:
    return ROOT / edition_folder("zh") / source.relative_to(ROOT)


def catalogue_path(source: Path) -> Path:
    if source == PACKAGE:
        return CATALOGUES / "zh.po"
    return (ROOT / "tools/translate/zh" / source.relative_to(ROOT)).with_suffix(".po")


def _template(source: Path) -> Catalog:
    template, place = Catalog(), source.relative_to(ROOT).as_posix()

    def collect(text: str, kind: str, place: str = place) -> str:
        template.add(text, locations=[(place, 0)], auto_comments=[kind])
        return text

    if source == PACKAGE:
        for path in sorted([*PACKAGE.rglob("*.py"), *ROOT.glob("tools/web/**/*.py")]):
            for text in passages.marked(path.read_text(encoding="utf-8")):
                collect(text, "message", path.relative_to(ROOT).as_posix())
        for text in exercises.messages():
            collect(text, "message", "rocteach/exercises")
    elif source in NOTEBOOKS:
        passages.notebook(source, collect)
    else:
        passages.markdown(source.read_text(encoding="utf-8"), collect)
    return template


def catalogue(source: Path) -> Catalog:
    """The saved translations, matched against today's English."""
    saved = Catalog(
        "zh_Hans", project="rocteach", header_comment="# Model-translated.", fuzzy=False
    )
    if (path := catalogue_path(source)).exists():
        with path.open("rb") as file:
            for message in pofile.read_po(file):
                if message.id and message.string:
                    saved[message.id] = message
    saved.update(_template(source))
    return saved


def save(source: Path, translations: Catalog) -> None:
    path = catalogue_path(source)
    path.parent.mkdir(parents=True, exist_ok=True)
    for message in translations:
        message.flags &= {"fuzzy"}  # Babel takes "5% of" for a format
    # No dates in the header, so that a catalogue changes only with its words.
    head = '# Model-translated.\nmsgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    entries = pofile.generate_po(translations, width=0, omit_header=True, ignore_obsolete=True)
    path.write_text(head + "".join(entries), encoding="utf-8", newline="\n")


def _translator(translations: Catalog) -> passages.Translate:
    return lambda text, kind: str(translations[text].string or text)


def page(source: Path, translations: Catalog) -> str:
    return passages.markdown(source.read_text(encoding="utf-8"), _translator(translations))


def _in_chinese(code: str) -> str:
    """The same cell, setting the package's language after its imports."""
    imports = (n for n in ast.parse(code).body if isinstance(n, ast.Import | ast.ImportFrom))
    end, lines = max((node.end_lineno or 0 for node in imports), default=0), code.split("\n")
    lines[end:end] = ["from rocteach import set_language", "", 'set_language("zh")']
    return "\n".join(lines)


def notebook(source: Path, translations: Catalog) -> nbformat.NotebookNode:
    """The Chinese notebook, not yet run."""
    made = passages.notebook(source, _translator(translations))
    if source == NOTEBOOKS[0]:
        made.cells[0].source += f"\n\n{NOTICE}"
    code = [cell for cell in made.cells if cell.cell_type == "code"]
    for cell in code:
        if cell is code[0] or "settings" in cell.metadata.get("tags", []):  # each may run alone
            cell.source = _in_chinese(cell.source)
    return made
