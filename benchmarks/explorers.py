"""Each explorer, and the same figure driven by `interact`, for the slider benchmark."""

import pickle

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

import rocteach as rt
from rocteach import datasets, explore

FIVE = [1, 0, 1, 0, 1], [0.9, 0.6, 0.4, 0.3, 0.8]
NORMAL = datasets.normal_scores(500, 500, auc=0.85, random_state=0)
PATIENTS = rt.Confusion(tp=30, fn=10, fp=5, tn=55)
ARGUMENTS = {
    "threshold": NORMAL,
    "table_steps": FIVE,
    "costs": NORMAL,
    "confusion": [PATIENTS],
    "fbeta": [{"careful": PATIENTS, "eager": rt.Confusion(tp=38, fn=2, fp=25, tn=35)}],
    "ranking": FIVE,
    "random_pairs": NORMAL,
    "classes": (np.arange(150) % 3, np.random.default_rng(0).dirichlet([1, 1, 1], 150)),
}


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
