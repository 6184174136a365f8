"""Each panel as two stacked SVG pictures, so that a slider redraws only what moves.

The markup and explorer.css serve both JupyterLab and the site.
"""

import io
import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure, SubFigure

from rocteach.plots.output import encode
from rocteach.plots.style import SIZE

CSS = Path(__file__).with_name("explorer.css").read_text("utf-8")

# The browser sets the text, which is quicker than outlines and reaches all of its fonts.
_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "rocteach"}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Frame(NamedTuple):
    """One state of an explorer: its words, and each panel's moving parts as SVG."""

    summary: str
    fronts: list[str]

    @property
    def headline(self) -> str:
        return self.summary.split("\n")[0]


def _svg(panel: SubFigure, artists: Iterable[Artist]) -> str:
    """These artists, seen through the panel's part of the figure."""
    svg = io.StringIO()
    renderer = RendererSVG(*panel.figure.bbox.size, svg, metadata=_NO_METADATA)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    left, width, height = (round(n) for n in (panel.bbox.x0, *panel.bbox.size))
    window = f'width="{width}" height="{height}" viewBox="{left} 0 {width} {height}"'
    return re.sub(r'width=.*? viewBox=".*?"', window, svg.getvalue(), count=1)


def backs(figure: Figure, moving: Sequence[Artist]) -> list[str]:
    """Each panel without its moving parts."""
    for artist in moving:
        artist.set_visible(False)
    with rc_context(_SETTINGS):
        drawn = [_svg(panel, [panel]) for panel in figure.subfigs]
    for artist in moving:
        artist.set_visible(True)
    return drawn


def fronts(figure: Figure, moving: Sequence[Artist]) -> list[str]:
    """Each panel's moving parts alone."""
    with rc_context(_SETTINGS):
        return [_svg(panel, (a for a in moving if a.figure is panel)) for panel in figure.subfigs]


def _row(figure: Figure, svgs: Sequence[str], alt: str) -> str:
    """In <img>s, because inline SVG would leak its styles. One em is the figure's text size."""
    images = "".join(
        f'<img alt="" style="width:{panel.bbox.width / SIZE:.2f}em" '
        f'src="data:image/svg+xml;base64,{encode(svg.encode())}">'
        for panel, svg in zip(figure.subfigs, svgs, strict=True)
    )
    return f'<div class="rocteach-panels" role="img" aria-label="{escape(alt)}">{images}</div>'


def back_html(figure: Figure, svgs: Sequence[str], about: str) -> str:
    return f'<div class="rocteach-back">{_row(figure, svgs, about)}</div>'


def front_html(figure: Figure, frame: Frame, attributes: str = "") -> str:
    return (
        f'<div class="rocteach-front" {attributes}>'
        f'<div class="rocteach-headline mathjax_ignore tex2jax_ignore">{escape(frame.headline)}'
        f"</div>{_row(figure, frame.fronts, frame.summary)}</div>"
    )
