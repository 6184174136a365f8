"""A figure as notebook output, with alt text."""

import base64
import html
import io
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from rocteach.plots.style import SIZE, settle


def encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def picture(figure: Figure, alt: str, css_class: str = "") -> tuple[dict[str, str], dict[str, Any]]:
    """Mime data and metadata. JupyterLab gives a bare PNG no alt text, so there is HTML too."""
    raw, small = io.BytesIO(), io.BytesIO()
    figure.savefig(raw, format="tiff", dpi=130, facecolor="white")
    # 256 colours are enough, and keep a saved notebook small.
    Image.open(raw).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(small, "png")
    png, width = encode(small.getvalue()), round(figure.get_figwidth() * 80)
    tag = (
        f'<img class="{css_class}" alt="{html.escape(alt)}" width="{width}" '
        f'src="data:image/png;base64,{png}">'
    )
    data = {"text/html": tag, "image/png": png, "text/plain": alt}
    return data, {"image/png": {"alt": alt, "width": width}}


def show(alt: str) -> None:
    """Show the current figure, large enough to project, with `alt` for screen readers."""
    figure = plt.gcf()
    for text in figure.findobj(Text):
        text.set_fontsize(max(float(text.get_fontsize()), SIZE - 1))
    settle(figure)
    data, metadata = picture(figure, alt)
    plt.close(figure)
    display(data, metadata=metadata, raw=True)
