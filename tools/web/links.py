"""Links written for JupyterLab and GitHub, made to work on the site."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from rocteach.classroom.course import PAGES
from tools.web import BuildError
from tools.web.edition import LESSON, Edition, part
from tools.web.runner import read

# Code comes first in a pattern, so that `rows[0](x)` in a span or a block is passed over.
CODE = r"(`+).*?\1"
ADDRESS = r"(?:[^\s()]|\([^\s()]*\))+"
_LINK = re.compile(rf"{CODE}|(?<!!)\[(?P<text>[^][]*)\]\((?P<address>{ADDRESS})\)", re.DOTALL)
_HTML_LINK = re.compile(r'<a href="(?P<stem>[\w-]+)\.ipynb(?P<rest>[^>]*)>(?P<text>.*?)</a>')
_parser = MarkdownIt().use(dollarmath_plugin)


def slug(heading: str) -> str:
    """One anchor for a heading and for both JupyterLab's and GitHub's spelling of it."""
    return "-".join(re.sub(r"[^\w\s-]", "", heading).replace("-", " ").lower().split())


def markdown_of(path: Path) -> str:
    if path.suffix != ".ipynb":
        return path.read_text("utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def headings(path: Path) -> list[str]:
    tokens = MarkdownIt().parse(markdown_of(path))
    return [tokens[i + 1].content for i, token in enumerate(tokens) if token.type == "heading_open"]


def _target(path: str, page: str) -> str:
    """The file that a link on `page` leads to, from the edition's root."""
    beside = posixpath.join(posixpath.dirname(page), unquote(path))
    return posixpath.normpath(beside) if path else page


def _left_out(target: str, edition: Edition) -> bool:
    """Whether a file that has no page is real, or was dropped from the course. If not, a slip."""
    if edition.find(target) or target in PAGES:
        return True
    return bool(LESSON.fullmatch(target)) and part(target) not in map(part, edition.lessons)


def relink(markdown: str, edition: Edition, page: str) -> str:
    """A link to a file that the site leaves out, or to a dropped lesson, becomes its words."""
    on_site = edition.lessons + edition.pages

    def mend(match: re.Match[str]) -> str:
        address = urlsplit(match["address"] or "")
        if not match["address"] or address.scheme:
            return match[0]
        target = _target(address.path, page)
        if target not in on_site:
            return match["text"] if _left_out(target, edition) else match[0]
        anchor = f"#{slug(unquote(address.fragment))}" if address.fragment else ""
        return f"[{match['text']}]({address.path}{anchor})"

    return _LINK.sub(mend, markdown)


def relink_html(html: str, edition: Edition, page: str) -> str:
    """The same for the links to lessons in a cell's output, such as the quiz's."""

    def mend(match: re.Match[str]) -> str:
        if _target(f"{match['stem']}.ipynb", page) not in edition.lessons:
            return match["text"]
        return f'<a href="{match["stem"]}.html{match["rest"]}>{match["text"]}</a>'

    return _HTML_LINK.sub(mend, html)


def unlink(markdown: str) -> str:
    """Each link to another file becomes its words, for a page that must stand alone."""

    def mend(match: re.Match[str]) -> str:
        address = urlsplit(match["address"] or "")
        return match["text"] if address.path and not address.scheme else match[0]

    return _LINK.sub(mend, markdown)


def _published(edition: Edition, page: str) -> str:
    if page in edition.pages:
        return markdown_of(edition.root / page)
    cells = read(edition, page).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def _dead(edition: Edition) -> Iterator[str]:
    parsed = {
        page: _parser.parse(relink(_published(edition, page), edition, page))
        for page in edition.lessons + edition.pages
    }
    anchors = {page: _anchors(tokens) for page, tokens in parsed.items()}
    for page, tokens in parsed.items():
        inline = (child for token in tokens for child in token.children or [])
        for link in (str(child.attrs["href"]) for child in inline if child.type == "link_open"):
            address = urlsplit(link)
            if address.scheme:
                continue
            target = _target(address.path, page)
            if target not in anchors:
                yield f"{edition.prefix}{page}: {unquote(link)} is not a page of the course"
            elif address.fragment and unquote(address.fragment) not in anchors[target]:
                yield f"{edition.prefix}{page}: {unquote(link)} is not a heading of that page"


def _anchors(tokens: list[Token]) -> set[str]:
    """A second heading with the same words is reached by "-1", and so on."""
    titles = (title for opening, title in pairwise(tokens) if opening.type == "heading_open")
    words = ("".join(piece.content for piece in title.children or []) for title in titles)
    counts = Counter(map(slug, words))
    return {*counts, *(f"{name}-{n}" for name, count in counts.items() for n in range(1, count))}


def check(edition: Edition) -> None:
    """Refuse dead links, all at once and before anything is run."""
    if dead := list(dict.fromkeys(_dead(edition))):
        raise BuildError("Mend or remove these links:\n" + "\n".join(dead))
