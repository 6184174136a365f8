"""Ways to read a figure, for the tests of plots and explorers."""

from types import SimpleNamespace

import numpy as np
import pytest

from rocteach import language
from rocteach.plots.fonts import _chinese_font

needs_font = pytest.mark.skipif(not _chinese_font(), reason="needs a Chinese font")


@pytest.fixture
def chinese(monkeypatch):
    """Every message gains a Chinese character, whatever the catalogue holds."""
    catalogue = SimpleNamespace(get=lambda message, english: f"中{message}")
    monkeypatch.setattr(language, "_translations", lambda name: catalogue)


def set_to(explorer, *values):
    """Move the sliders, and return the axes as they then stand."""
    for control, value in zip(explorer.controls, values, strict=False):
        control.value = value
    explorer.pose()
    return [panel.axes[0] for panel in explorer.figure.subfigs]


def boxes(texts):
    return [text.get_window_extent() for text in texts]


def names(ax):
    return ax.get_xlabel(), ax.get_ylabel()


def ticks(axis):
    return dict(
        zip(axis.get_ticklocs(), (t.get_text() for t in axis.get_ticklabels()), strict=True)
    )


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def near(points, tolerance=1e-9):
    return pytest.approx(np.array(points, dtype=float), abs=tolerance)


def curves(ax):
    return [line.get_xydata() for line in ax.lines if line.get_gid() == "curve"]


def marks(ax, colour, face=None):
    """The places of the dots of one colour."""
    lines = [line for line in ax.lines if line.get_linestyle() == "None"]
    found = [
        x for x in lines if (x.get_color(), x.get_markerfacecolor()) == (colour, face or colour)
    ]
    return np.vstack([line.get_xydata() for line in found])


def cells(ax):
    """The matrix as a reader sees it: {(row's name, column's name): the cell's words}."""
    assert names(ax) == ("prediction", "truth")
    assert ax.yaxis_inverted() and not ax.xaxis_inverted()
    return {
        (row, column): " ".join(
            text.get_text()
            for text in ax.texts
            if np.abs(np.subtract(text.get_position(), (x, y))).max() < 0.5
        )
        for y, row in ticks(ax.yaxis).items()
        for x, column in ticks(ax.xaxis).items()
    }


def bars(ax):
    """{name: (the bar's length, the number beside it)}."""
    lengths = {round(bar.get_center()[1]): bar.get_width() for bar in ax.patches}
    numbers = {text.get_position()[1]: text.get_text() for text in ax.texts}
    return {name: (lengths[y], numbers[y]) for y, name in ticks(ax.yaxis).items()}
