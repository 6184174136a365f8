"""The three sums that are done by hand, with their mistakes: for exercises and for practice."""

from rocteach import Confusion, Curve
from rocteach.exercises.answers import Numbers
from rocteach.exercises.verdict import Either
from rocteach.language import N_

SWAPPED = N_("The axes are swapped. A point is (FPR, TPR): across first, then up.")
TIE_LOST = N_("A tie counts as half a pair. You counted it as wrong.")
TIE_WON = N_("A tie counts as half a pair. You counted it as right.")
REVERSED = N_("This is 1 - AUC: you counted the pairs in which the negative is higher.")
COUNT = N_("This is the number of pairs in the right order. Divide by the number of pairs.")


def counts_at(curve: Curve, threshold: float) -> Numbers:
    """[TP, FP] at a threshold that is one of the scores."""
    row = curve.row(threshold)
    (tp_above, tp), (fp_above, fp) = curve.tp[row - 1 : row + 1], curve.fp[row - 1 : row + 1]
    return Numbers(
        [tp, fp],
        {
            N_("You left out a score that equals the threshold. It is flagged too."): (
                [tp_above, fp_above]
            ),
            N_("Two scores equal the threshold, and you counted only one of them."): Either(
                [[tp, fp_above], [tp_above, fp]]
            ),
            N_("TP and FP are exchanged. TP counts the flagged cases whose label is 1."): [fp, tp],
            N_("These are the rates TPR and FPR. Give the counts."): (
                [curve.tpr[row], curve.fpr[row]]
            ),
            N_("These are all the positives and negatives. Count only the flagged ones."): (
                [curve.positives, curve.negatives]
            ),
        },
    )


def point_of(counts: Confusion) -> Numbers:
    """[FPR, TPR]."""
    tp, fn, fp, tn, fpr, tpr = counts.tp, counts.fn, counts.fp, counts.tn, counts.fpr, counts.tpr
    flagged, everyone = tp + fp, tp + fn + fp + tn
    return Numbers(
        [fpr, tpr],
        {
            SWAPPED: [tpr, fpr],
            N_("Your first number is the specificity. The FPR is 1 minus that."): [1 - fpr, tpr],
            N_("These are counts. Divide each by the size of its class."): [fp, tp],
            N_("You divided by the flagged cases. Each rate divides by the size of a class."): (
                Either([[fp / flagged, tpr], [fpr, tp / flagged], [fp / flagged, tp / flagged]])
            ),
            N_("You divided by everyone. Each rate looks at one class."): (
                [fp / everyone, tp / everyone]
            ),
            N_("You divided by TN alone. The false positives are negatives too."): Either(
                [[fp / tn, tpr], [fp / tn, tp / max(fn, 1)]]  # FN may be 0
            ),
        },
    )


def area_of(curve: Curve) -> Numbers:
    """The AUC, of scores in which one pair is tied."""
    pairs = curve.positives * curve.negatives
    credit = curve.auc * pairs
    return Numbers(
        curve.auc,
        {
            TIE_LOST: (credit - 0.5) / pairs,
            TIE_WON: (credit + 0.5) / pairs,
            N_("You left the tied pair out. Keep it: it earns half."): (credit - 0.5) / (pairs - 1),
            REVERSED: 1 - curve.auc,
            COUNT: credit,
            N_("You divided by the number of cases. Divide by the number of pairs."): (
                credit / (curve.positives + curve.negatives)
            ),
        },
    )
