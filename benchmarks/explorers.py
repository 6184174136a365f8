"""Each explorer, and the same figure driven by `interact`, for the slider benchmark."""

import pickle

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display

from tools.samples import explorer as ours


def forgetful(name):
    """An explorer that must draw each jump, although the benchmark comes back to the same stops."""
    explorer = ours(name)
    explorer.controls[0].observe(lambda change: explorer._drawn.cache_clear(), "index")
    return explorer


def with_interact(name, *, new_figure):
    """The explorer's own arithmetic, artists and headline, shown as `interact` shows them.

    A new figure each step is the usual way; keeping one figure is the quickest.
    """
    plt.close(plt.figure())  # starts the inline backend
    explorer = ours(name)
    first = explorer.controls[0]
    first.unobserve(explorer._follow, "index")
    title = explorer.figure.text(0.5, 1.02, "", ha="center", size=15, weight="bold")

    def draw(value):
        title.set_text(explorer.pose().split("\n")[0])
        figure = explorer.figure
        if new_figure:  # a copy stands in for running the plotting code again
            figure = pickle.loads(pickle.dumps(figure))
            figure.set_layout_engine("constrained")
        display(figure)

    return widgets.interactive(draw, value=first)
