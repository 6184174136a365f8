"""The search index: the text that a reader sees, section by section. searchtools.js ranks it.

Sphinx's own knows only which pages hold a word, so it finds no phrase, and no excerpt from disk.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from rocteach.language import _

# Controls, what would give an answer away, and what is not words.
_LEFT_OUT_TAGS = {"script", "style", "template", "form", "summary", "thead"}
_LEFT_OUT_CLASSES = {
    *("headerlink", "page-bar", "explorer", "formula", "needs-notebook"),
    *("practice", "rocteach-quiz", "in-notebook", "kept"),
}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}


def _left_out(tag: Tag) -> bool:
    classes = set(tag.get_attribute_list("class"))
    is_answer = tag.name == "details" and "hide" not in classes  # "hide" is folded code
    return is_answer or tag.name in _LEFT_OUT_TAGS or bool(classes & _LEFT_OUT_CLASSES)


def _blocks(parent: Tag) -> Iterator[Tag]:
    """A section's heading, paragraphs, code and tables' rows, its subsections aside."""
    for child in parent.children:
        if isinstance(child, Tag) and child.name in {*_HEADINGS, "p", "pre", "tr"}:
            yield child
        elif isinstance(child, Tag) and child.name != "section":
            yield from _blocks(child)


def _words(block: Tag) -> str:
    parts = block.find_all(["td", "th"]) if block.name == "tr" else [block]
    return " · ".join(filter(None, (" ".join(part.get_text().split()) for part in parts)))


def _defined(blocks: list[Tag], address: str) -> list[str]:
    """Terms in bold, and those that head a table's row. In the glossary, their other names too."""
    bold = [_words(term) for block in blocks for term in block.find_all("strong")]
    limit = None if address == "docs/glossary.html" else 1
    cells = [_words(cell) for block in blocks for cell in block.find_all("td", limit=limit)]
    return bold + [name for cell in cells for name in re.split("; |[；（）、]", cell) if name]


def _sections(page: Path, address: str) -> Iterator[dict[str, object]]:
    html = page.read_text("utf-8")
    article = BeautifulSoup(html[html.index("<article") : html.index("</article>")], "html.parser")
    for tag in article.find_all(_left_out):
        tag.extract()
    title = "".join(map(_words, article.find_all("h1", limit=1)))
    for section in article.find_all("section", id=True):
        heading, *blocks = _blocks(section)
        yield {
            "page": address,
            "anchor": section["id"],
            "title": title,
            "heading": _words(heading),
            "prose": [_words(block) for block in blocks if block.name != "pre"],
            "code": [_words(block) for block in blocks if block.name == "pre"],
            "defined": _defined(blocks, address),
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
