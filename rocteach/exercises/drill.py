"""Practice: a worksheet's problem with new numbers, for as long as the learner likes."""

from html import escape
from random import Random
from typing import Any

from rocteach import inputs
from rocteach.exercises import by_hand, working
from rocteach.exercises.problems import line_ups, problems
from rocteach.language import N_, _
from rocteach.text import joined, labelled

ASKS = {
    "counts": N_("Give [TP, FP] at threshold {threshold:.2f}."),
    "rates": N_("Give the point [FPR, TPR] at threshold {threshold:.2f}. FPR comes first."),
    "auc": N_("What is the AUC?"),
}

# The (TP, FP) that a problem may ask for. At others, some wrong method gives the right answer:
# with 4 flagged, precision equals recall. Even and odd problems never share an answer.
COUNTS = [[(2, 1), (3, 4)], [(1, 2), (4, 2), (4, 3)]]


class Practice:
    """One problem. A notebook shows it with its worked solution folded away."""

    def __init__(self, number: int, *, auc: bool) -> None:
        self.number = number
        seed = f"practice {number}"  # no teacher's is like it, so practice gives away no worksheet
        wanted = Random(seed).choice(COUNTS[int(inputs.number(number, "number")) % 2])
        drawn = problems(len(line_ups()), seed)
        self.problem = next(x for x in drawn if wanted in zip(x.curve.tp, x.curve.fp, strict=True))
        self.threshold = sorted(self.problem.y_score)[-sum(wanted)]  # the lowest that is flagged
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
        print(_("Problem {number}", number=self.number))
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
    Problem 1
    counts: not attempted yet.
    rates: not attempted yet.
    """
    return Practice(number, auc=auc)
