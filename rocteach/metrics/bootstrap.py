"""The stratified bootstrap, on a curve's counts, so that nothing is sorted again."""

from collections.abc import Callable

import numpy as np

from rocteach.errors import InputError
from rocteach.inputs import Counts, Floats, number
from rocteach.language import _
from rocteach.metrics.curve import Curve
from rocteach.sweep import pairs_in_order

PROGRESS_FROM = 10**8  # cases drawn in all


def _resampler(running: Counts, rng: np.random.Generator) -> Callable[[], Counts]:
    """Redraws one class with replacement, and returns its new running count."""
    sizes, total = np.diff(running, prepend=0), int(running[-1])
    if total > 20 * len(sizes):  # few steps: draw a count for each, not each case
        shares = sizes / total
        return lambda: rng.multinomial(total, shares).cumsum()
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return lambda: np.bincount(rows[rng.integers(total, size=total)], minlength=len(sizes)).cumsum()


def bootstrap_aucs(
    curve: Curve, n_resamples: int, random_state: int | np.random.Generator | None
) -> Floats:
    """The AUC of each resample. Every resample has as many of each class as the data."""
    aucs = np.empty(int(number(n_resamples, "n_resamples", 100, 10**7)))
    try:
        rng = np.random.default_rng(random_state)
    except (TypeError, ValueError):
        raise InputError(
            _("random_state must be a whole number of at least 0, not {x!r}.", x=random_state)
        ) from None
    # A run of one class with no case of the other inside it acts as a single step.
    # Curve.corners will not do: it also merges tied steps, which resample differently.
    direction = np.sign(np.diff(curve.tp)) - np.sign(np.diff(curve.fp))  # up, right, or 0: a tie
    new_run = (direction[1:] != direction[:-1]) | (direction[1:] == 0)
    rows = np.flatnonzero(np.r_[True, new_run, True])
    new_tp, new_fp = _resampler(curve.tp[rows], rng), _resampler(curve.fp[rows], rng)
    large = len(aucs) * (curve.positives + curve.negatives) >= PROGRESS_FROM
    for tenth, part in enumerate(np.array_split(aucs, 10), start=1):
        part[:] = [pairs_in_order(new_tp(), new_fp()) for _resample in part]
        if large:
            print(f"\rBootstrap: {tenth}0%", end="\n" if tenth == 10 else "", flush=True)
    return aucs / (curve.positives * curve.negatives)
