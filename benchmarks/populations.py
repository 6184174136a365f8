"""Populations with a known AUC. Each turns standard normal draws into a class's scores.

A population is a pair of rising functions, for the positives and for the negatives. So two
scores made from correlated draws are correlated, whatever their shapes.
"""

from functools import cache, partial

import numpy as np
from scipy.optimize import brentq
from scipy.special import log_ndtr, ndtr, ndtri


def normal(auc, spread):
    gap = ndtri(auc) * np.hypot(1, spread)
    return lambda z: gap + spread * z, lambda z: z


def exponential(auc):
    return lambda z: -log_ndtr(-z) * auc / (1 - auc), lambda z: -log_ndtr(-z)


def mixture(auc):
    """Some positives look like negatives. They cause three quarters of the wrong pairs."""
    alike = 1.5 * (1 - auc)
    gap = ndtri((auc - alike / 2) / (1 - alike)) * np.sqrt(2)
    scores = np.linspace(-6, gap + 6, 2000)
    draws = ndtri(alike * ndtr(scores) + (1 - alike) * ndtr(scores - gap))
    return lambda z: np.interp(z, draws, scores), lambda z: z


def mislabelled(auc, wrong=0.02):
    """A few positives score under every negative, as when a sure case has the wrong label."""
    ill, well = normal(auc / (1 - wrong), 1)

    def positives(z):
        rest = ndtri(np.clip((ndtr(z) - wrong) / (1 - wrong), 1e-15, 1 - 1e-15))
        return np.where(ndtr(z) < wrong, z - 100, ill(rest))

    return positives, well


def graded(auc, cuts):
    """Normal scores cut into grades, with the classes far enough apart to keep the AUC."""

    def area(shift):
        positives, negatives = (
            np.diff(ndtr(np.subtract(cuts, mean)), prepend=0, append=1) for mean in (shift, -shift)
        )
        return positives @ (negatives.cumsum() - negatives / 2)

    shift = brentq(lambda shift: area(shift) - auc, 0, 5)
    return lambda z: np.digitize(z + shift, cuts), lambda z: np.digitize(z - shift, cuts)


SHAPES = {
    "Normal": partial(normal, spread=1),
    "Spread 2": partial(normal, spread=2),
    "Spread 3": partial(normal, spread=3),
    "Exponential": exponential,
    "Mixture": mixture,
    "Ratings": partial(graded, cuts=[-1.2, -0.4, 0.4, 1.2]),
    "Binary": partial(graded, cuts=[0]),
}
EVERY_SHAPE = SHAPES | {"Mislabelled": mislabelled}  # the last has a table of its own


@cache
def population(shape, auc):
    return EVERY_SHAPE[shape](auc)


def study(shape, auc, draws):
    """Labels and scores, from the positives' and the negatives' draws."""
    classes = [score(z) for score, z in zip(population(shape, auc), draws, strict=True)]
    return np.repeat([1, 0], [len(z) for z in draws]), np.concatenate(classes)
