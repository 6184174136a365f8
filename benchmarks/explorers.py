"""Each explorer, and the same figure driven by `interact`, for the slider benchmark."""

import pickle

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display

from rocteach import explore
from tools.samples import ARGUMENTS


def ours(name):
    options = {"case": 2} if name == "ranking" else {}  # a score with room to move
    return getattr(explore, name)(*ARGUMENTS.get(name, ()), **options)


def with_interact(name, *, new_figure):
    """A new figure each step is the usual way; keeping one figure is the quickest."""
    plt.close(plt.figure())  # starts the inline backend
    explorer = ours(name)
    first = explorer.controls[0]
    first.unobserve(explorer._redraw, "value")

    def draw(value):
        explorer._step()
        figure = explorer.figure
        if new_figure:  # a copy stands in for running the plotting code again
            figure = pickle.loads(pickle.dumps(figure))
            figure.set_layout_engine("constrained")
        display(figure)

    return widgets.interactive(draw, value=first)
