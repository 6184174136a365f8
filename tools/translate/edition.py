"""The English sources, the catalogue of each, and the Chinese files that they give."""

import ast
import posixpath
import re
from pathlib import Path

import nbformat
from babel.messages import Catalog, pofile

from rocteach.classroom.course import PAGES, edition_folder
from rocteach.language import CATALOGUES, UNTRANSLATED
from tools.translate import passages, sentences

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "rocteach"
NOTEBOOKS = [*sorted(ROOT.glob("notebooks/*.ipynb")), *ROOT.glob("slides/*.ipynb")]
_GUIDES = ["docs/teaching.md", "docs/your-own.md", "docs/run.md"]  # not in a learner's folder
_PAGES = [ROOT / page for page in [*PAGES, *_GUIDES] if (ROOT / page).exists()]
SOURCES = [PACKAGE, *NOTEBOOKS, *_PAGES]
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
        for text in sentences.messages():
            collect(text, "message", "rocteach/exercises")
    elif source in NOTEBOOKS:
        passages.notebook(source, collect)
    else:
        passages.markdown(source.read_text(encoding="utf-8"), collect)
    return template


def catalogue(source: Path) -> Catalog:
    """Today's passages, each with the translation of exactly that English, or with none."""
    saved = {}
    if (path := catalogue_path(source)).exists():
        with path.open("rb") as file:
            read = pofile.read_po(file)
        saved = {old.id: old for old in [*read.obsolete.values(), *read] if old.id and old.string}
    today = _template(source)
    for message in today:
        if message.id in saved:
            message.string = saved.pop(message.id).string
    if any(message.id and not message.string for message in today):
        today.obsolete.update(saved)  # the Chinese of reworded passages, for the translator
    return today


def save(source: Path, translations: Catalog) -> None:
    path = catalogue_path(source)
    path.parent.mkdir(parents=True, exist_ok=True)
    for message in [*translations, *translations.obsolete.values()]:
        message.flags.clear()  # Babel takes "5% of" for a format
    # No dates in the header, so that a catalogue changes only with its words.
    head = '# Model-translated.\nmsgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    entries = pofile.generate_po(translations, width=0, omit_header=True)
    path.write_text(head + "".join(entries), encoding="utf-8", newline="\n")


def _marked(english: str) -> str:
    """A line of Markdown, with the mark before its first word."""
    if english.startswith("$$"):
        return english
    # An English anchor finds no heading in the Chinese edition.
    english = re.sub(r"\[([^]]*)\]\(#[^)]*\)", r"\1", english)
    english = re.sub(r"(\]\((?!http)[^)#]+)#[^)]*", r"\1", english)
    return re.sub(r"^(#+ |[>|-] |\d+\. |</?\w+> ?)*", rf"\g<0>{UNTRANSLATED} ", english, count=1)


def _translator(translations: Catalog) -> passages.Translate:
    def translate(english: str, kind: str) -> str:
        if chinese := translations[english].string:
            return str(chinese)
        return english if kind == "string" else _marked(english)  # code may depend on a string

    return translate


def _for_chinese(text: str) -> str:
    """The same page, with commands that give Chinese when they are typed as printed."""
    text = re.sub(r"^(\.uv/.* --language) en$", r"\1 zh", text, flags=re.M)
    making = r"^\.venv/bin/rocteach (handout|worksheet)"
    return re.sub(making, r"\g<0> --language zh", text, flags=re.M)


def page(source: Path, translations: Catalog) -> str:
    """The Chinese page. A link to a page with no Chinese edition leads to the English one."""

    def relink(link: re.Match[str]) -> str:
        target = (source.parent / link[0]).resolve()
        if target in SOURCES or target.suffix == ".csv" or not target.exists():
            return link[0]
        return posixpath.relpath(target.as_posix(), mirror(source).parent.as_posix())

    text = passages.markdown(source.read_text(encoding="utf-8"), _translator(translations))
    return re.sub(r"(?<=\]\()(?!http)[^)#]+", relink, _for_chinese(text))


def _in_chinese(code: str) -> str:
    """The same cell, setting the package's language after its imports."""
    imports = (n for n in ast.parse(code).body if isinstance(n, ast.Import | ast.ImportFrom))
    end, lines = max((node.end_lineno or 0 for node in imports), default=0), code.split("\n")
    lines[end:end] = ["from rocteach import set_language", "", 'set_language("zh")']
    return "\n".join(lines)


def _has_untranslated_strings(code: str, translations: Catalog) -> bool:
    return any(not translations[text].string for text in passages.strings(code))


def notebook(source: Path, translations: Catalog) -> nbformat.NotebookNode:
    """The Chinese notebook, not yet run."""
    made = passages.notebook(source, _translator(translations))
    if source == NOTEBOOKS[0]:
        made.cells[0].source += f"\n\n{NOTICE}"
    english = {cell.id: cell.source for cell in nbformat.read(source, as_version=4).cells}
    code = [cell for cell in made.cells if cell.cell_type == "code"]
    for cell in code:
        if _has_untranslated_strings(english[cell.id], translations):
            cell.source = f"# {UNTRANSLATED}\n{cell.source}"
        if cell is code[0] or "settings" in cell.metadata.get("tags", []):  # each may run alone
            cell.source = _in_chinese(cell.source)
    return made
