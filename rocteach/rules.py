"""Refusing a threshold rule that makes no sense. The rules themselves are in core.py."""

import math

from rocteach.errors import InputError
from rocteach.inputs import number, one_of, share
from rocteach.language import _


def check_rule(
    criterion: str | None,
    cost_fp: float | None,
    cost_fn: float | None,
    prevalence: float | None,
    max_fpr: float | None,
    min_recall: float | None,
) -> None:
    """Refuse options of `Curve.best_threshold` that do not make exactly one rule."""
    by_cost = any(option is not None for option in (cost_fp, cost_fn, prevalence))
    others = [option for option in (criterion, max_fpr, min_recall) if option is not None]
    if len(others) > 1 or (others and by_cost):
        raise InputError(
            _(
                "Give one rule only: 'youden' or 'f1'; or cost_fp and cost_fn (and prevalence); "
                "or max_fpr; or min_recall."
            )
        )
    if criterion is not None:
        one_of(criterion, "criterion", "youden", "f1")
    for name, limit in {"max_fpr": max_fpr, "min_recall": min_recall}.items():
        if limit is not None:
            number(limit, name, 0, 1)
    if by_cost and (cost_fp is None or cost_fn is None):
        raise InputError(_("Give both costs: cost_fp for a false alarm and cost_fn for a miss."))
    if by_cost and not 0 < number(cost_fp, "cost_fp", 0) + number(cost_fn, "cost_fn", 0) < math.inf:
        raise InputError(_("The costs must be finite, and at least one must be above 0."))
    if prevalence is not None:
        share(prevalence, "prevalence")
