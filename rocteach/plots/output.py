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


def picture(figure: Figure, alt: str) -> tuple[dict[str, str], dict[str, Any]]:
    """Mime data and metadata. JupyterLab gives a bare PNG no alt text, so there is HTML too."""
    raw, small = io.BytesIO(), io.BytesIO()
    figure.savefig(raw, format="tiff", dpi=130, facecolor="white", bbox_inches="tight")
    # 256 colours are enough, and keep a saved notebook small.
    image = Image.open(raw).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    image.save(small, "png")
    png, width = encode(small.getvalue()), round(image.width * 80 / 130)
    tag = f'<img alt="{html.escape(alt)}" width="{width}" src="data:image/png;base64,{png}">'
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
