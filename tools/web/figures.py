"""A lesson's still figures, made to fit a phone."""

import base64
import io
import re

import numpy as np
from PIL import Image

from rocteach.plots.output import encode

WIDEST = 570  # px; on a phone, the text of a wider figure would be too small to read
_FIGURE = re.compile(r'<img alt="([^"]*)" width="(\d+)" src="data:image/png;base64,([^"]+)">')


def _gutter(image: Image.Image) -> int | None:
    """The middle of the widest white strip that runs down the picture's middle third."""
    inked = np.flatnonzero((np.asarray(image.convert("L")) < 250).any(axis=0))
    gaps, middles = np.diff(inked), (inked[1:] + inked[:-1]) // 2
    gaps[abs(middles / image.width - 0.5) > 1 / 6] = 0
    return int(middles[gaps.argmax()]) if gaps.max() > 1 else None


def _tag(image: Image.Image, scale: float, alt: str = "") -> str:
    png, width = io.BytesIO(), round(image.width * scale)
    image.save(png, "png")
    source = f"data:image/png;base64,{encode(png.getvalue())}"
    return f'<img alt="{alt}" width="{width}" style="--width:{width}px" src="{source}">'


def _fitted(match: re.Match[str]) -> str:
    alt, width, image = match[1], int(match[2]), Image.open(io.BytesIO(base64.b64decode(match[3])))
    scale, cut = width / image.width, _gutter(image)
    if width <= WIDEST or cut is None:
        return _tag(image, scale, alt)
    sides = (0, cut), (cut, image.width)
    halves = "".join(_tag(image.crop((a, 0, b, image.height)), scale) for a, b in sides)
    return f'<div class="halves" role="img" aria-label="{alt}">{halves}</div>'


def fit_figures(html: str) -> str:
    """Two panels become two pictures, which site.css stacks. Others shrink only so far."""
    return _FIGURE.sub(_fitted, html)
