"""What a rule's threshold will do on cases that had no part in choosing it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from rocteach.errors import InputError
from rocteach.inputs import Counts
from rocteach.metrics.curve import Curve

FOLDS = 20


def repeats_for(curve: Curve) -> int:
    """How often to deal the folds afresh. With very many cases, once is steady enough."""
    return 10 if curve.positives + curve.negatives <= 100_000 else 1


def _folds(
    running: Counts, start: int, rng: np.random.Generator
) -> Iterator[tuple[Counts, Counts]]:
    """For each fold of one class: the rows of its cases, and the running count without them.

    Copies of other cases fill the gaps, because a rule can jump with the size of a class:
    a recall of 0.9 allows one miss in ten, and none in nine.
    """
    rows = rng.permutation(np.repeat(np.arange(1, len(running)), np.diff(running)))
    folds = (start + np.arange(len(rows))) % FOLDS
    for fold in range(FOLDS):
        held = rows[folds == fold]
        copies = rng.choice(rows[folds != fold], len(held))
        gained, lost = (np.bincount(part, minlength=len(running)) for part in (copies, held))
        yield held, running + (gained - lost).cumsum()


def rates_on_new_cases(
    curve: Curve, choose: Callable[[Curve], float], repeats: int | None = None
) -> tuple[float, float]:
    """Sensitivity and specificity by cross-validation: `choose` never sees the case it judges."""
    repeats = repeats or repeats_for(curve)
    rng, tp, tn = np.random.default_rng(0), 0, 0
    for _ in range(repeats):
        # The negatives are dealt on from the positives, so a small study loses one case at a time.
        folds = _folds(curve.tp, 0, rng), _folds(curve.fp, curve.positives, rng)
        for (positives, rest_tp), (negatives, rest_fp) in zip(*folds, strict=True):
            try:
                row = curve.row(choose(replace(curve, tp=rest_tp, fp=rest_fp)))
            except InputError:  # no threshold beats chance on the rest
                row = 0
            tp += int((positives <= row).sum())
            tn += int((negatives > row).sum())
    return tp / (repeats * curve.positives), tn / (repeats * curve.negatives)
