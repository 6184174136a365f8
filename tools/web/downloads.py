"""What a reader takes away: each lesson as a notebook that runs alone, and the package's wheel."""

import base64
import re
import tomllib
from pathlib import Path

import nbformat
from hatchling.builders.wheel import WheelBuilder
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from rocteach.language import _
from tools.web import ROOT
from tools.web.edition import Edition

RUN_PAGE = "docs/run.md"
_VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
WHEEL = f"rocteach-{_VERSION}-py3-none-any.whl"

_ANY_WHEEL = re.compile(r"rocteach-[\w.]+-py3-none-any\.whl")
_LINK_OUTSIDE = re.compile(r"(?<!!)\[([^][]*)\]\(\.\./[^)]*\)")


def offer_wheel(markdown: str) -> str:
    """The page with this build's wheel named in it, as a link where the name stands alone."""
    link = f'<a href="{WHEEL}" download><code>{WHEEL}</code></a>'
    return _ANY_WHEEL.sub(WHEEL, markdown).replace(f"`{WHEEL}`", link)


def alone(notebook: NotebookNode) -> NotebookNode:
    """The lesson without its links to the folders around it, and with the way to get rocteach."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK_OUTSIDE.sub(r"\1", cell.source)
    install = _(
        "This notebook needs the package rocteach. The first time, download `{wheel}` from the "
        'site\'s page "Run it yourself", put it beside the notebook, and run `{command}` in a '
        "new cell.",
        wheel=WHEEL,
        command=f"%pip install {WHEEL}",
    )
    notebook.cells.insert(1, new_markdown_cell(install, id="install"))  # under the title
    return notebook


def _copy_as_script(path: Path) -> None:
    """For static/site.js: a page that is opened from the disk can read only scripts."""
    content = base64.b64encode(path.read_bytes()).decode()
    Path(f"{path}.js").write_text(f'saveFile("{content}");\n', "utf-8")


def write(edition: Edition, target: Path) -> None:
    """Put each download beside its page, for the pages that `target` has."""
    for name in edition.lessons:
        if (target / name).with_suffix(".html").exists():
            nbformat.write(alone(nbformat.read(edition.root / name, as_version=4)), target / name)
            _copy_as_script(target / name)
    if RUN_PAGE in edition.pages:
        beside = (target / RUN_PAGE).parent
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(beside), versions=["standard"])
        _copy_as_script(Path(wheel))
