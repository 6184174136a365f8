"""Practice: a worksheet's problem with new numbers, for as long as the learner likes."""

from html import escape
from typing import Any

from rocteach import Confusion
from rocteach.exercises import by_hand, working
from rocteach.exercises.problems import NEGATIVES, POSITIVES, problems
from rocteach.language import N_, _
from rocteach.text import joined, labelled

ASKS = {
    "counts": N_("Give [TP, FP] at threshold {threshold:.2f}."),
    "rates": N_("Give [FPR, TPR] at threshold {threshold:.2f}."),
    "auc": N_("What is the AUC?"),
}


def _shows_slips(counts: Confusion) -> bool:
    """Does each wrong method give a wrong answer at this threshold?

    Precision passes for a rate if as many are flagged as there are in a class.
    """
    flags_a_class_size = counts.tp + counts.fp in (POSITIVES, NEGATIVES)
    has_empty_cell = 0 in (counts.tp, counts.fp, counts.tn)
    return not (flags_a_class_size or has_empty_cell or counts.tp == counts.fp)


class Practice:
    """One problem. A notebook shows it with its worked solution folded away."""

    def __init__(self, number: int, *, auc: bool) -> None:
        # No teacher's seed is like this one, so practice gives away no worksheet.
        # One line-up has no threshold that shows slips, hence the spare problem.
        self.problem, self.threshold = next(
            (problem, score)
            for problem in problems(2, f"practice {number}")
            for score in problem.y_score
            if _shows_slips(problem.curve.at(score))
        )
        curve = self.problem.curve
        self.exercises = {
            "counts": by_hand.counts_at(curve, self.threshold),
            "rates": by_hand.point_of(curve.at(self.threshold)),
        }
        if auc:
            self.exercises["auc"] = by_hand.area_of(curve)
        self.asks = {name: _(ASKS[name], threshold=self.threshold) for name in self.exercises}
        self.story = _(
            "Problem {number}. The positives score {positives}. The negatives score {negatives}.",
            number=number,
            positives=joined(f"{score:.2f}" for score in self.problem.scores(1)),
            negatives=joined(f"{score:.2f}" for score in self.problem.scores(0)),
        )

    def check(self, *, counts: Any = ..., rates: Any = ..., auc: Any = ...) -> None:
        """Say of each answer whether it is right. Nothing is recorded for `rocteach progress`."""
        answers = {"counts": counts, "rates": rates, "auc": auc}
        for name, exercise in self.exercises.items():
            print(labelled(name, exercise.judge(answers[name]).message))

    def solution(self) -> str:
        """The worked table, curve and pairs, as folded HTML."""
        curve, counts = self.problem.curve, self.problem.curve.at(self.threshold)
        row = _(
            "The row for {threshold:.2f} has TP {tp} and FP {fp}. Its point is the curve's dot.",
            threshold=self.threshold,
            tp=counts.tp,
            fp=counts.fp,
        )
        parts = [
            working.threshold_table(curve, filled=True),
            f"<p>{row}<br>FPR = {counts.fp} / {curve.negatives} = {counts.fpr:g}"
            f"<br>TPR = {counts.tp} / {curve.positives} = {counts.tpr:g}</p>",
            working.curve_image(curve, counts),
        ]
        if "auc" in self.exercises:
            pairs = curve.positives * curve.negatives
            key = _(
                "Each row is a positive, and each column a negative. "
                "A pair earns 1 if the positive is higher, and ½ for a tie."
            )
            parts += [
                f"<p>{key}</p>",
                working.pair_table(self.problem, filled=True),
                f"<p>AUC = {curve.auc * pairs:g} / {pairs} = {curve.auc:g}</p>",
            ]
        return f"<details><summary>{_('Worked solution')}</summary>{''.join(parts)}</details>"

    def __repr__(self) -> str:
        return "\n".join([self.story, *(labelled(name, ask) for name, ask in self.asks.items())])

    def _repr_html_(self) -> str:
        asks = (labelled(f"<code>{name}</code>", ask) for name, ask in self.asks.items())
        return f"<p>{escape(self.story)}</p><p>{'<br>'.join(asks)}</p>{self.solution()}"


def practice(number: int = 1, *, auc: bool = True) -> Practice:
    """A small problem to do by hand. Each number gives its own scores, the same every time.

    It asks for the counts and rates at a threshold (lesson 02), and for the AUC (lesson 04).

    >>> problem = practice(1, auc=False)
    >>> problem.check(counts=[..., ...])
    counts: not attempted yet.
    rates: not attempted yet.
    """
    return Practice(number, auc=auc)
