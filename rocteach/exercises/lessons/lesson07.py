"""Checks for lesson 07: choosing a threshold."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Case, Function
from rocteach.exercises.lessons.cases import CURVES


def _curves_and_caps() -> Iterator[Case]:
    for curve, cap in product(CURVES, [1, 0.6, 0.5, 0.2, 0.25, 0.45, 0.9, 0]):
        yield curve | {"max_fpr": cap}


EXERCISES = {
    "1": Numbers(
        [2 + 5 * 6, 10 + 5 * 3, 40 + 5 * 1],
        {
            "The costs are exchanged. A miss is a false negative, and costs 5.": [16, 53, 201],
            "You counted the errors. Multiply each kind by its cost first.": [8, 13, 41],
            "You left out the false alarms. They cost 1 each.": [30, 15, 5],
        },
    ),
    "2": Numbers(
        (1 * 0.8) / (10 * 0.2),
        {
            "This is upside down. The negatives and their cost go on top.": 2.5,
            "You left out the prevalence: there are four negatives for each positive.": 0.1,
            "You left out the costs.": 4,
            "One case in five means four negatives for each positive, not five.": 0.5,
            "The two shares are exchanged. The negatives' share goes on top.": 0.2 / 8,
            "Brackets are missing. Divide by the whole bottom of the fraction.": 0.8 / 10 * 0.2,
            "The costs are exchanged. A dear miss makes the line flatter.": 40,
        },
    ),
    "3": Function(
        lambda fpr, tpr, cap: tpr[fpr <= cap].max(),
        _curves_and_caps,
        {
            "You used < where the rule is <=: an FPR equal to the cap is allowed.": (
                lambda fpr, tpr, cap: tpr[fpr < cap].max()
            ),
            "You take the point nearest the cap. It may be over the cap, or not the highest.": (
                lambda fpr, tpr, cap: tpr[abs(fpr - cap).argmin()]
            ),
            "You take the first point that reaches the cap. It may be over it, or not the best.": (
                lambda fpr, tpr, cap: tpr[np.argmax(fpr >= cap)]
            ),
            "You take the first point under the cap, which is (0, 0). Take the highest.": (
                lambda fpr, tpr, cap: tpr[np.argmax(fpr <= cap)]
            ),
            "You read between two points, where no threshold lies.": (
                lambda fpr, tpr, cap: np.interp(cap, fpr, tpr)
            ),
            "You keep points beyond the cap, or return True. Take tpr where fpr <= max_fpr.": (
                lambda fpr, tpr, cap: tpr[fpr >= cap].max()
            ),
            "You return every allowed TPR. Return only the highest.": (
                lambda fpr, tpr, cap: tpr[fpr <= cap]
            ),
            "You return an FPR. Return the TPR that goes with it.": (
                lambda fpr, tpr, cap: fpr[fpr <= cap].max()
            ),
            "The axes are swapped. The cap is on FPR, and the answer is a TPR.": (
                lambda fpr, tpr, cap: fpr[tpr <= cap].max()
            ),
        },
    ),
    "4": Choice(
        "b",
        {
            "The validation data picked the threshold, so that cost tends to be too kind.": "a",
            "Choosing again on the test data spoils the one fair measurement that you had.": "c",
        },
    ),
}
