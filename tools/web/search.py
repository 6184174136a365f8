"""The search index: the text that a reader sees, section by section. searchtools.js ranks it.

Sphinx's own knows only which pages hold a word, so it finds no phrase, and no excerpt from disk.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from rocteach.language import _

# Controls, what would give an answer away, and what is not words.
_LEFT_OUT = """
    script, style, template, form, summary, details:not(.hide), thead, .headerlink, .page-bar,
    .explorer, .stops-note, .practice, .rocteach-quiz, .formula, .in-notebook, .needs-notebook
"""


def _words(block: Tag) -> str:
    parts = block.find_all(["td", "th"]) if block.name == "tr" else [block]
    return " · ".join(filter(None, (" ".join(part.get_text().split()) for part in parts)))


def _own(section: Tag, selector: str) -> list[str]:
    """The words of these parts of a section, its subsections aside. A table's row is one part."""
    parts = [part for part in section.select(selector) if part.find_parent("section") is section]
    return [_words(part) for part in parts if part.name != "p" or not part.find_parent("tr")]


def _sections(page: Path, address: str) -> Iterator[dict[str, object]]:
    article = BeautifulSoup(page.read_text("utf-8"), "html.parser").select("article")[0]
    for tag in article.select(_LEFT_OUT):
        tag.extract()
    title = "".join(map(_words, article.select("h1")[:1]))
    for section in article.select("section[id]"):
        heading, *prose = _own(section, "h1, h2, h3, h4, h5, h6, p, tr")
        yield {
            "page": address,
            "anchor": section["id"],
            "title": title,
            "heading": heading,
            "prose": prose,
            "code": _own(section, "pre"),
            "defined": _own(section, "strong") + _own(section, "td:first-child"),
        }


def write_index(folder: Path, pages: list[str]) -> None:
    """`pages` are named as their sources are, and results that tie keep their order."""
    addresses = [Path(page).with_suffix(".html").as_posix() for page in pages]
    index = {
        "sections": [each for name in addresses for each in _sections(folder / name, name)],
        "found": _("Search results"),
        "nothing": _("Nothing was found. Try fewer words, or look in the glossary."),
    }
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    (folder / "searchindex.js").write_text(f"showResults({text});\n", "utf-8")
