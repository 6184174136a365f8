"""The rule that chooses each score's threshold."""

from dataclasses import dataclass, replace

from rocteach.errors import InputError
from rocteach.inputs import share
from rocteach.language import _
from rocteach.metrics.curve import Curve, roc
from rocteach.text import rate_text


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
        return self.cost_fp is not None or self.cost_fn is not None

    def check(self, curve: Curve) -> None:
        if self.prevalence is not None:
            share(self.prevalence, "prevalence")
        elif self.by_cost:
            raise InputError(
                "Costs need the share of positives where the test will be used: add, say, "
                "prevalence=0.01 for 1 in 100. If this file is a fair sample of those cases, "
                f"add its own share, prevalence={rate_text(curve.prevalence, 4)}."
            )
        self.choose(roc([1, 0], [3, 2]))  # names a faulty option, even if no score gets a threshold

    def choose(self, curve: Curve) -> float:
        if self.criterion == "f1" and self.prevalence is not None:
            # F1 moves with the prevalence, so weigh the negatives to match it.
            weight = curve.positives / curve.negatives * (1 / self.prevalence - 1)
            curve = replace(curve, fp=curve.fp * weight)  # type: ignore[arg-type]
        options = self if self.by_cost else replace(self, prevalence=None)
        return curve.best_threshold(**vars(options))

    def __str__(self) -> str:
        if self.by_cost:
            return _(
                "the lowest expected cost, if a false alarm costs {alarm:,g} and a miss {miss:,g}",
                alarm=self.cost_fp,
                miss=self.cost_fn,
            )
        if self.max_fpr is not None:
            floor = 100 - 100 * self.max_fpr
            return _("the highest sensitivity at a specificity of {floor:g}% or more", floor=floor)
        if self.min_recall is not None:
            floor = 100 * self.min_recall
            return _("the highest specificity at a sensitivity of {floor:g}% or more", floor=floor)
        if self.criterion == "f1":
            return _("the highest F1")
        return _("the highest Youden's J (sensitivity + specificity − 1)")
