"""An author's own images, written into the page so that it needs no other file."""

import base64
import mimetypes
import posixpath
import re
from collections.abc import Mapping
from html import escape, unescape
from urllib.parse import unquote, urlsplit

from nbformat import NotebookNode

from tools.web import BuildError
from tools.web.edition import Edition
from tools.web.links import ADDRESS, CODE

_IMAGE = re.compile(
    rf"{CODE}"
    rf'|!\[(?P<alt>[^][]*)\]\((?P<address><[^>]*>|{ADDRESS})(?: +"[^"]*")?\)'
    r"""|(?P<tag><img\s[^>]*?(?<=\s)src=)(?P<source>"[^"]*"|'[^']*')""",
    re.DOTALL,
)
Attachments = Mapping[str, Mapping[str, str]]  # images pasted into a cell: name, type, base64


def _source(address: str, edition: Edition, page: str, attachments: Attachments) -> str:
    scheme, name = urlsplit(address).scheme, unquote(address.removeprefix("attachment:"))
    if scheme == "attachment" and name in attachments:
        kind, data = next(iter(attachments[name].items()))
    elif scheme in ("http", "https", "data"):
        return escape(address)
    elif path := edition.find(posixpath.join(posixpath.dirname(page), name)):
        kind = mimetypes.guess_type(path)[0] or "image/*"
        data = base64.b64encode(path.read_bytes()).decode()
    else:
        raise BuildError(f"{edition.prefix}{page} shows the image {name}, which is not there.")
    return f"data:{kind};base64,{''.join(data.split())}"


def embed(markdown: str, edition: Edition, page: str, attachments: Attachments) -> str:
    """Takes an image from a file, by its path from `page`, or from the cell's attachments."""

    def replace(match: re.Match[str]) -> str:
        if match["address"]:
            source = _source(match["address"].strip("<>"), edition, page, attachments)
            # A bare <img> on its own line would make Markdown take the next line for HTML too.
            return f'<span><img alt="{escape(match["alt"])}" src="{source}"></span>'
        if match["tag"]:
            source = _source(unescape(match["source"][1:-1]), edition, page, attachments)
            return f'{match["tag"]}"{source}"'
        return match[0]

    return _IMAGE.sub(replace, markdown)


def embed_all(notebook: NotebookNode, edition: Edition, name: str) -> NotebookNode:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = embed(cell.source, edition, name, cell.pop("attachments", {}))
    return notebook
