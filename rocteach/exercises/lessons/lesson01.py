"""Checks for lesson 01: the confusion matrix."""

from collections.abc import Iterator
from itertools import product

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Case, Function
from rocteach.exercises.verdict import Either
from rocteach.metrics.confusion import CELLS, Confusion

FLOORED = "You divided with //, which rounds down to a whole number. Divide with /."
EXAMPLE = "That comes from the lesson's example. Use this exercise's own numbers."


def _matrices() -> Iterator[Case]:
    for counts in sorted(product([1, 2, 5], repeat=4), key=sum):
        yield dict(zip(CELLS, counts, strict=True))


def _predictions() -> Iterator[Case]:
    for size in (2, 3):
        for y_true, y_pred in product(product([1, 0], repeat=size), repeat=2):
            if 0 < sum(y_true) < size and 0 < sum(y_pred) < size:
                yield {"y_true": list(y_true), "y_pred": list(y_pred)}


EXERCISES = {
    "1": Numbers(
        [45, 50 - 45, 60 - 45, 150 - 15],
        {
            "FN and FP are exchanged. A false negative is spam that got through.": [45, 15, 5, 135],
            "Your TN is all the good mail, but some of it was flagged.": [45, 5, 15, 150],
            "Your TN is all the unflagged mail, but some of it is spam.": [45, 5, 15, 140],
            "60 is everyone flagged. Only some of them are false alarms.": Either(
                [[45, 5, 60, 90], [45, 5, 60, 135], [45, 5, 60, 140]]
            ),
            "50 is all the spam. TP counts only the spam that was flagged.": Either(
                [[50, 5, 15, 130], [50, 5, 15, 135], [50, 0, 10, 140]]
            ),
            "This is scikit-learn's order. Give TP first.": [135, 15, 5, 45],
            EXAMPLE: [30, 10, 5, 55],
        },
    ),
    "2": Numbers(
        12 / (12 + 6),
        {
            "This is recall: its denominator is every positive, flagged or not.": 12 / 16,
            "This is accuracy: it counts the true negatives too.": 90 / 100,
            "You divided by everyone. Precision looks only at the flagged.": 12 / 100,
            "This is the share of alarms that are false.": 6 / 18,
            "This is a count. Divide it by the number of people who are flagged.": 12,
            "Brackets are missing: division comes before addition.": 12 / 12 + 6,
            EXAMPLE: 30 / 35,
        },
    ),
    "3": Function(
        lambda tp, fn, fp, tn: Confusion(tp=tp, fn=fn, fp=fp, tn=tn).fpr,
        _matrices,
        {
            "Wrong denominator: you divided by everyone flagged.": (
                lambda tp, fn, fp, tn: fp / (tp + fp)
            ),
            "Wrong denominator: you divided by everyone.": (
                lambda tp, fn, fp, tn: fp / (tp + fn + fp + tn)
            ),
            "You divided by TN alone. The false positives are negatives too.": (
                lambda tp, fn, fp, tn: fp / tn
            ),
            "Brackets are missing: division comes before addition.": Either(
                [lambda tp, fn, fp, tn: fp / fp + tn, lambda tp, fn, fp, tn: fp / tn + fp]
            ),
            "This is specificity: the share of negatives left alone.": (
                lambda tp, fn, fp, tn: tn / (fp + tn)
            ),
            "This is the miss rate: it looks at the positives.": (
                lambda tp, fn, fp, tn: fn / (tp + fn)
            ),
            FLOORED: lambda tp, fn, fp, tn: fp // (fp + tn),
        },
    ),
    "4": Function(
        lambda y, p: Confusion.from_predictions(y, p).recall,
        _predictions,
        {
            "This is specificity: scikit-learn's matrix starts with the negatives.": (
                lambda y, p: Confusion.from_predictions(y, p).specificity
            ),
            "This is precision: FP and FN are exchanged.": (
                lambda y, p: Confusion.from_predictions(y, p).precision
            ),
            "This is NPV: scikit-learn's first count is TN, not TP.": (
                lambda y, p: Confusion.from_predictions(y, p).npv
            ),
            FLOORED: lambda y, p: int(Confusion.from_predictions(y, p).recall),
        },
    ),
    "5": Choice(
        "c",
        {
            "Infection is rare, so even a test that flags nothing has a high accuracy.": "a",
            "A test that flags every donation has perfect recall, and leaves no blood.": "b",
            "β below 1 favours precision, but here a miss is the worse error.": "d",
        },
    ),
}
