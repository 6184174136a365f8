"""The deck: slides/slides.ipynb as one reveal.js page."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Template
from markdown_it import MarkdownIt
from nbformat import NotebookNode
from sphinx_revealjs.utils import get_internal_static_path

from rocteach.explore import layers
from rocteach.language import _
from tools.web import HERE, BuildError
from tools.web.edition import NAMES, Edition
from tools.web.runner import run, tags

SOURCE = "slides/slides.ipynb"
_REVEAL = get_internal_static_path() / "revealjs"
_FILES = [
    *(_REVEAL / name for name in ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js")),
    *(HERE / "static" / name for name in ("live.js", "live.css", "icon.svg")),
    *(HERE / "deck" / name for name in ("deck.js", "deck.css")),
    Path(layers.__file__).with_name("explorer.css"),
]
_markdown = MarkdownIt().enable("table")


@dataclass
class Slide:
    id: str
    kind: str
    title: str  # this and the rest are HTML
    words: str = ""
    notes: str = ""
    pictures: list[str] = field(default_factory=list)


def _pictures(cell: NotebookNode) -> list[str]:
    shown = [output.get("data", {}).get("text/html") for output in cell.outputs]
    if not all(shown):
        raise BuildError(f"{SOURCE}: a slide cannot show the plain output of this:\n{cell.source}")
    return shown


def split(notebook: NotebookNode) -> list[Slide]:
    """A cell that starts with a heading starts a slide, and its tag is the slide's kind."""
    slides = [Slide("", "", "")]  # takes the cells that set the notebook up
    for cell in notebook.cells:
        if cell.cell_type == "code":
            slides[-1].pictures += _pictures(cell)
        elif "notes" in tags(cell):
            slides[-1].notes += _markdown.render(cell.source)
        elif cell.source.startswith("#"):
            heading, _break, words = cell.source.partition("\n")
            title = _markdown.renderInline(heading.lstrip("# "))
            slides.append(Slide(cell.id, " ".join(tags(cell)), title, _markdown.render(words)))
        else:
            slides[-1].words += _markdown.render(cell.source)
    return slides[1:]


def write(edition: Edition, target: Path) -> None:
    page = Template((HERE / "deck/page.html").read_text("utf-8"), autoescape=True).render(
        slides=split(run(edition, SOURCE)),
        language=NAMES[edition.language][0],
        kinds={"question": _("Question"), "answer": _("Answer")},
        keys=_("Space: next slide · F: full screen · S: speaker notes · Ctrl+P: handout"),
        slider_keys=_("← → move the slider · Space: next slide · Esc: leave the slider"),
    )
    target.mkdir(parents=True, exist_ok=True)
    (target / "index.html").write_text(page, "utf-8")
    for file in _FILES:
        shutil.copy(file, target)
    shutil.copy(_REVEAL / "LICENSE", target / "reveal-LICENSE.txt")
