"""A figure as two stacked SVG pictures, so that a slider redraws only what moves."""

import html
import io
from collections.abc import Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from rocteach.plots.output import encode

# The browser sets the text, which is quicker than outlines and reaches all of its fonts.
_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "rocteach", "savefig.bbox": None}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def background(figure: Figure, moving: Sequence[Artist]) -> str:
    """Everything but the moving artists."""
    svg = io.StringIO()
    for artist in moving:
        artist.set_visible(False)
    with rc_context(_SETTINGS):
        figure.savefig(svg, format="svg", facecolor="white", metadata=_NO_METADATA)
    for artist in moving:
        artist.set_visible(True)
    return svg.getvalue()


def foreground(figure: Figure, moving: Sequence[Artist]) -> str:
    svg = io.StringIO()
    with rc_context(_SETTINGS):
        renderer = RendererSVG(figure.bbox.width, figure.bbox.height, svg, metadata=_NO_METADATA)
        for artist in moving:
            artist.draw(renderer)
        renderer.finalize()
    return svg.getvalue()


def image(svg: str, alt: str) -> str:
    """In an <img>, because inline SVG would leak its styles into the page."""
    return (
        f'<img alt="{html.escape(alt)}" style="width:100%;display:block" '
        f'src="data:image/svg+xml;base64,{encode(svg.encode())}">'
    )
