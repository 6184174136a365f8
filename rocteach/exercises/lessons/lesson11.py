"""Checks for lesson 11: medicine and business."""

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Function
from rocteach.exercises.lessons.cases import CURVES

EXERCISES = {
    "1": Numbers(
        6 / (6 + 9),
        {
            "This is the sensitivity, a share of the ill. You need a share of the flagged.": 0.9,
            "This is LR+. Multiply the pre-test odds by it.": 6,
            "You multiplied the probability by LR+. Only odds can be multiplied.": 0.6,
            "These are the post-test odds. Turn them back into a probability.": 6 / 9,
            "You took 0.1 as the pre-test odds. They are 1 to 9.": 0.6 / 1.6,
            "You divided by the specificity. LR+ divides by FPR, which is 0.15.": 0.09 / 0.855,
            "This is the probability after a negative result.": 0.01 / 0.775,
        },
    ),
    "2": Numbers(
        (30 - 40 / 4) / 200,
        {
            "You weighed a false alarm by t. Its weight is the odds, t / (1 − t).": 22 / 200,
            "The weight is upside down. At a risk of 0.2, a false alarm weighs 1/4.": -130 / 200,
            "You gave each false alarm the full weight of a true positive.": -10 / 200,
            "You left out the false alarms.": 30 / 200,
            "Divide by the number of all the patients, flagged or not.": 20,
            "You divided by the flagged patients. Divide by all 200.": 20 / 70,
        },
    ),
    "3": Function(
        lambda fpr, tpr: abs(tpr - fpr).max(),
        lambda: CURVES,
        {
            "This is the largest J. It overlooks a gap below the diagonal.": (
                lambda fpr, tpr: (tpr - fpr).max()
            ),
            "You look only below the diagonal. The largest gap may be on either side.": (
                lambda fpr, tpr: (fpr - tpr).max()
            ),
            "You found the largest gap, but kept its sign. KS is never negative.": (
                lambda fpr, tpr: max(tpr - fpr, key=abs)
            ),
        },
    ),
    "4": Numbers(
        (24 + 10 * 20 / 100) / 50,
        {
            "You took all of grade D, which makes 140 calls. There is time for 50.": 44 / 140,
            "You stopped after grade E. There is time for 10 more calls.": 24 / 40,
            "You put grade D's defaults first. The score cannot tell which they are.": 34 / 50,
            "You counted no defaults among the 10 calls to grade D.": 24 / 50,
            "This is the number of defaults. Divide it by the number of calls.": 26,
            "You gave the two grades equal weight. Most of the calls go to grade E.": 0.4,
        },
    ),
    "5": Choice(
        "c",
        {
            "That precision belongs to the study's mix, in which half were ill.": "a",
            "Prevalence does not enter LR+. Each of its two rates stays within one class.": "b",
            "The odds formula mends the mix. It cannot mend the choice of patients.": "d",
        },
    ),
}
