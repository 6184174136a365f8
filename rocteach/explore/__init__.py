"""Sliders over the figures. Each function returns an ipywidgets widget."""

from rocteach.explore.likelihood import post_test
from rocteach.explore.multiclass import class_sizes, classes
from rocteach.explore.pairs import random_pairs, ranking
from rocteach.explore.populations import prevalence, sample_size, separation
from rocteach.explore.rates import confusion, fbeta
from rocteach.explore.selection import leakage
from rocteach.explore.thresholds import costs, table_steps, threshold

__all__ = [
    "class_sizes",
    "classes",
    "confusion",
    "costs",
    "fbeta",
    "leakage",
    "post_test",
    "prevalence",
    "random_pairs",
    "ranking",
    "sample_size",
    "separation",
    "table_steps",
    "threshold",
]
