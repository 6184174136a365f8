"""The one threshold sweep, and the area under its counts."""

import numpy as np

from rocteach.inputs import Counts, Floats, Mask

_NOBODY = np.array([np.inf]).view(np.uint64) << 1


def sweep(is_positive: Mask, scores: Floats) -> tuple[Floats, Counts, Counts]:
    """Thresholds from infinity down, and the TP and FP counts of `score >= threshold`.

    It is a quicker way to do this, which the tests run beside it:

        order = np.argsort(-scores)
        thresholds = np.r_[np.inf, scores[order]]
        tp, fp = np.r_[0, is_positive[order].cumsum()], np.r_[0, (~is_positive[order]).cumsum()]
        last_of_tie = np.r_[thresholds[1:] != thresholds[:-1], True]
        thresholds, tp, fp = thresholds[last_of_tie], tp[last_of_tie], fp[last_of_tie]
    """
    # Sorting values is several times quicker than argsort, so each label travels inside its
    # score. A float's bits sort like its size; shifting the sign out frees the last bit.
    keys = scores.astype(np.float64, copy=False).view(np.uint64) << 1
    keys |= is_positive
    below = scores < 0
    high, low = (keys.compress(~below), keys.compress(below)) if below.any() else (keys, keys[:0])
    high.sort()
    low.sort()
    keys, first_below = np.concatenate([_NOBODY, high[::-1], low]), 1 + len(high)
    del high, low

    tp = (keys & 1).view(np.int64)
    tp.cumsum(out=tp)
    keys >>= 1
    thresholds = keys.view(np.float64)
    thresholds[first_below:] *= -1

    # Tied scores cross the threshold together: keep the last row of each run.
    flagged = np.append(thresholds[1:] != thresholds[:-1], True).nonzero()[0]
    if len(flagged) < len(tp):
        thresholds, tp = thresholds[flagged], tp[flagged]
    return thresholds.astype(scores.dtype, copy=False), tp, np.subtract(flagged, tp, out=flagged)


def area(tp: Counts, fp: Counts) -> float:
    """AUC by trapezoids (the shoelace formula), exact in integers until the last division."""
    pairs = int(tp[-1]) * int(fp[-1])
    # The two sums may wrap around 64 bits; their difference is small, so it comes out right.
    excess = np.subtract(fp[1:] @ tp[:-1], fp[:-1] @ tp[1:])
    return (pairs + int(excess)) / (2 * pairs)


def turns(tp: Counts, fp: Counts) -> Counts:
    """At each inner point: above 0 if the curve turns clockwise, 0 if it runs straight on."""
    up, right = np.diff(tp), np.diff(fp)
    return up[:-1] * right[1:] - right[:-1] * up[1:]
