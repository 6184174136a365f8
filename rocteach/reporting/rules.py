"""Where each score's threshold comes from: a rule, or the caller."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rocteach.errors import InputError
from rocteach.inputs import number, share
from rocteach.language import _
from rocteach.metrics.curve import Curve
from rocteach.rules import check_rule
from rocteach.text import joined, rate_text


@dataclass(frozen=True)
class Rule:
    """`Curve.best_threshold`'s options. Here any rule may come with a prevalence."""

    criterion: str | None = None
    cost_fp: float | None = None
    cost_fn: float | None = None
    max_fpr: float | None = None
    min_recall: float | None = None
    prevalence: float | None = None

    @property
    def by_cost(self) -> bool:
        """Whether the rule weighs the costs of the two errors."""
        return self.cost_fp is not None or self.cost_fn is not None

    @property
    def options(self) -> dict[str, Any]:
        """As `best_threshold` takes them: with a prevalence only beside costs."""
        return vars(self if self.by_cost else replace(self, prevalence=None))

    def check(self, own_prevalence: float) -> None:
        """Refuse faulty options. `own_prevalence` is the share of positives in the data."""
        check_rule(**self.options)
        if self.prevalence is not None:
            share(self.prevalence, "prevalence")
        elif self.by_cost:
            raise InputError(
                _(
                    "Costs need the share of positives where the test will be used: add, say, "
                    "{example} for 1 in 100. If these cases are a fair sample of those, "
                    "add their own share, {own}.",
                    example="prevalence=0.01",
                    own=f"prevalence={rate_text(own_prevalence, 4)}",
                )
            )

    def choose(self, curve: Curve) -> float:
        """The curve's best threshold by this rule."""
        if self.criterion == "f1" and self.prevalence is not None:
            # F1 moves with the prevalence, so weigh the negatives to match it.
            weight = curve.positives / curve.negatives * (1 / self.prevalence - 1)
            curve = replace(curve, fp=curve.fp * weight)  # type: ignore[arg-type]
        return curve.best_threshold(**self.options)

    def __str__(self) -> str:
        if self.by_cost:
            return _(
                "the lowest expected cost, if a false alarm costs {alarm:,g} and a miss {miss:,g}",
                alarm=self.cost_fp,
                miss=self.cost_fn,
            )
        if self.max_fpr is not None:
            return _(
                "the highest sensitivity at a specificity of {floor:g}% or more",
                floor=100 - 100 * self.max_fpr,
            )
        if self.min_recall is not None:
            return _(
                "the highest specificity at a sensitivity of {floor:g}% or more",
                floor=100 * self.min_recall,
            )
        if self.criterion == "f1":
            return _("the highest F1")
        return _("the highest Youden's J (sensitivity + specificity − 1)")


def given_thresholds(threshold: Any, columns: list[Any], rule: Rule) -> dict[str, float]:
    """`report`'s option `threshold`, by the name of each score. Empty if the rule is to choose."""
    if threshold is None:
        return {}
    rivals = [
        f"{option}="
        for option, value in vars(rule).items()
        if value is not None and option != "prevalence"
    ]
    if rivals:
        raise InputError(
            _(
                "With {option} given, no rule is needed to choose one. Remove {rivals}.",
                option="threshold=",
                rivals=joined(rivals),
            )
        )
    given = threshold if isinstance(threshold, Mapping) else {columns[0]: threshold}
    if set(given) != set(columns):
        raise InputError(
            _(
                "Each score needs a threshold of its own. Pass {option}, with a number in place "
                "of each row of dots.",
                option="threshold={" + ", ".join(f"{column!r}: ..." for column in columns) + "}",
            )
        )
    return {str(column): number(value, "threshold") for column, value in given.items()}
