"""The core's one clever part: two sums that must be quick on millions of scores.

Each docstring has a plain loop with the same result, which the tests run beside the quick code.
Read the loops, and skip the rest unless you care about speed.
"""

import numpy as np

from rocteach.inputs import Counts, Floats, Mask

_NOBODY = np.array([np.inf]).view(np.uint64) << 1


def sweep(is_positive: Mask, scores: Floats) -> tuple[Floats, Counts, Counts]:
    """The thresholds, and how many positives and negatives each flags (lesson 02). Plainly:

    >>> def plain_sweep(is_positive, scores):
    ...     thresholds = [np.inf, *sorted(set(scores), reverse=True)]
    ...     tp, fp = [], []
    ...     for threshold in thresholds:
    ...         flagged = scores >= threshold
    ...         tp.append(sum(flagged & is_positive))
    ...         fp.append(sum(flagged & ~is_positive))
    ...     return thresholds, tp, fp
    >>> samples = np.array([1, 0, 1, 0, 1]) == 1, np.array([0.9, 0.4, 0.6, 0.3, 0.8])
    >>> np.array_equal(sweep(*samples), plain_sweep(*samples))
    True
    """
    # Sorting values is several times quicker than argsort, so each label travels inside its
    # score. A float's bits sort like its size; shifting the sign out frees the last bit.
    keys = scores.astype(np.float64, copy=False).view(np.uint64) << 1
    keys |= is_positive
    below = scores < 0
    if below.any():  # without their sign, the scores below 0 must be sorted apart
        high, low = keys.compress(~below), keys.compress(below)
    else:
        high, low = keys, keys[:0]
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
    fp = np.subtract(flagged, tp, out=flagged)  # a row's position is the number that it flags
    return thresholds.astype(scores.dtype, copy=False), tp, fp


def pairs_in_order(tp: Counts, fp: Counts) -> float:
    """How many pairs have the positive above the negative, a tie as half (lesson 04). Plainly:

    >>> def plain_pairs(tp, fp):
    ...     pairs = 0
    ...     for row in range(1, len(tp)):
    ...         negatives_here = fp[row] - fp[row - 1]
    ...         positives_here = tp[row] - tp[row - 1]  # these tie with those negatives
    ...         positives_above = tp[row - 1]
    ...         pairs += negatives_here * (positives_above + positives_here / 2)
    ...     return pairs
    >>> tp, fp = [0, 1, 2, 3, 3], [0, 0, 0, 1, 2]  # the five samples, with a tie at 0.6
    >>> plain_pairs(tp, fp), pairs_in_order(np.array(tp), np.array(fp))
    (5.5, 5.5)
    """
    # Multiplied out, most of the loop's terms cancel, and these are left (the shoelace formula).
    # The two sums may wrap around 64 bits; their difference is small, so it comes out right.
    excess = np.subtract(fp[1:] @ tp[:-1], fp[:-1] @ tp[1:])
    return (int(tp[-1]) * int(fp[-1]) + int(excess)) / 2
