"""Links written for JupyterLab and GitHub, made to work on the site."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from markdown_it import MarkdownIt

from tools.web.edition import Edition

# Code comes first, so that `rows[0](x)` in a span or a block is passed over.
_LINK = re.compile(
    r"(`+).*?\1|\[(?P<text>[^][]*)\]\((?P<address>(?:[^\s()]|\([^\s()]*\))+)\)", re.DOTALL
)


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


def relink(markdown: str, edition: Edition, page: str) -> str:
    """A link to a file that the site leaves out becomes its words. A broken one fails the build."""

    def mend(match: re.Match[str]) -> str:
        address = urlsplit(match["address"] or "")
        if not match["address"] or address.scheme:
            return match[0]
        beside = posixpath.join(posixpath.dirname(page), unquote(address.path))
        target = posixpath.normpath(beside) if address.path else page
        if target not in edition.lessons + edition.pages:
            exists = (edition.root / target).exists() or (edition.course / target).exists()
            return match["text"] if exists else match[0]
        anchor = f"#{slug(unquote(address.fragment))}" if address.fragment else ""
        return f"[{match['text']}]({address.path}{anchor})"

    return _LINK.sub(mend, markdown)
