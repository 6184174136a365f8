"""Figures. Each function draws on `ax`, or on a new figure, and returns the axes."""

from rocteach.plots.counts import matrix, pair_grid
from rocteach.plots.curves import band, hull, point, precision_recall, roc
from rocteach.plots.distributions import scores
from rocteach.plots.output import show
from rocteach.plots.style import CHANCE, CURVE, NEGATIVE, POSITIVE, SECOND, THRESHOLD, panels

__all__ = [
    "CHANCE",
    "CURVE",
    "NEGATIVE",
    "POSITIVE",
    "SECOND",
    "THRESHOLD",
    "band",
    "hull",
    "matrix",
    "pair_grid",
    "panels",
    "point",
    "precision_recall",
    "roc",
    "scores",
    "show",
]
