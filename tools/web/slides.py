"""The deck: slides/slides.ipynb as one reveal.js page."""

import re
import shutil
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from jinja2 import Template
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from sphinx_revealjs.utils import get_internal_static_path

from rocteach.explore import layers
from rocteach.language import _
from rocteach.plots import fonts
from rocteach.plots.output import encode
from tools.web import HERE, BuildError
from tools.web.edition import DECK, NAMES, Edition
from tools.web.formulas import mathml
from tools.web.images import embed_all
from tools.web.links import unlink
from tools.web.runner import run, tags

_REVEAL = get_internal_static_path() / "revealjs"
_FILES = [
    *(_REVEAL / name for name in ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js")),
    *(HERE / "static" / name for name in ("live.js", "live.css", "icon.svg")),
    *(HERE / "deck" / name for name in ("deck.js", "deck.css")),
    Path(layers.__file__).with_name("explorer.css"),
]
_markdown = MarkdownIt().enable("table")
_markdown.use(
    dollarmath_plugin,
    allow_digits=False,  # with the next, so that "$5 or $10" is money
    allow_space=False,
    double_inline=True,
    renderer=lambda latex, options: mathml(latex, block=options["display_mode"]),
)
_LENGTH = re.compile(r"(?:^|\*\*)(\d+(?:\.\d+)?) ?(?:min(?:ute)?s?|分钟)\.?(?:\*\*|\s*$)")
_LONE_IMAGE = re.compile(r"(?m)(?:^|(?<=^<p>))(?:<span>)?(<img\s[^>]*>)(?:</span>)?(?=$|</p>$)")


@dataclass
class Slide:
    id: str
    kind: str
    title: str  # this and the rest are HTML
    words: str = ""
    notes: str = ""
    pictures: list[str] = field(default_factory=list)

    def add(self, html: str) -> None:
        """An explorer, or an image on a line of its own, stands apart from the words."""
        if 'class="explorer"' in html:
            self.pictures.append(html)
        else:
            self.pictures += _LONE_IMAGE.findall(html)
            self.words += _LONE_IMAGE.sub("", html)


def _render(markdown: str) -> str:
    return _markdown.render(unlink(markdown))  # the deck's folder is carried around alone


def _printed(text: str) -> str:
    """With its size, so that deck.css can shrink a table that wrapping would scramble."""
    lines = text.splitlines() or [""]
    size = f"--columns:{max(map(fonts.length, lines))};--rows:{len(lines)}"
    return f'<pre style="{size}">{escape(text)}</pre>'


def _as_html(output: NotebookNode, source: str) -> str:
    """The richest form of an output that needs no kernel."""
    data = output.get("data", {"text/plain": output.get("text")})
    if "application/vnd.jupyter.widget-view+json" in data:
        raise BuildError(f"{DECK}: a slide cannot show a widget that needs Python:\n{source}")
    if "text/html" in data:
        return data["text/html"]
    if "image/svg+xml" in data:
        return (
            f'<img alt="" src="data:image/svg+xml;base64,{encode(data["image/svg+xml"].encode())}">'
        )
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            return f'<img alt="" src="data:{kind};base64,{"".join(data[kind].split())}">'
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return _render(markdown)
    return _printed(data.get("text/plain", ""))


def _timed(notes: str, start: float) -> tuple[str, float]:
    """Notes with the clock in place of the length in their first line, and when they end."""
    length = _LENGTH.search(notes.partition("\n")[0])
    if not length:
        return notes, start
    end = start + float(length[1])
    clock = _("Minutes {start}–{end}", start=f"{start:g}", end=f"{end:g}")
    return f"{notes[: length.start()]}**{clock}**{notes[length.end() :]}", end


def split(notebook: NotebookNode) -> list[Slide]:
    """A cell that starts with a heading starts a slide, and its tag is the slide's kind."""
    slides, clock = [Slide("", "", "")], 0.0  # the first takes the cells that set the notebook up
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                slides[-1].add(_as_html(output, cell.source))
        elif "notes" in tags(cell):
            notes, clock = _timed(cell.source.strip(), clock)
            slides[-1].notes += _render(notes)
        elif cell.source.lstrip().startswith("#"):
            heading, _break, words = cell.source.lstrip().partition("\n")
            title = _markdown.renderInline(unlink(heading.lstrip("# ")))
            slides.append(Slide(cell.id, " ".join(tags(cell)), title))
            slides[-1].add(_render(words))
        else:
            slides[-1].add(_render(cell.source))
    if len(slides) == 1:
        raise BuildError(f"{DECK} has no slides. Start each with a heading, such as ## Recall")
    return slides[1:]


def write(edition: Edition, target: Path) -> None:
    page = Template((HERE / "deck/page.html").read_text("utf-8"), autoescape=True).render(
        slides=split(embed_all(run(edition, DECK), edition, DECK)),
        language=NAMES[edition.language][0],
        speaker_style=(HERE / "deck/speaker.css").read_text("utf-8"),
        kinds={"question": _("Question"), "answer": _("Answer")},
        keys=_("Space: next slide · F: full screen · S: speaker notes · Ctrl+P: handout"),
        slider_keys=_("← → move the slider · Space: next slide · Esc: leave the slider"),
    )
    target.mkdir(parents=True, exist_ok=True)
    (target / "index.html").write_text(page, "utf-8")
    for file in _FILES:
        shutil.copy(file, target)
    shutil.copy(_REVEAL / "LICENSE", target / "reveal-LICENSE.txt")
