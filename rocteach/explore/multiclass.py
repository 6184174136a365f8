"""Explorers of three or more classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from rocteach.explore.live import Explorer, canvas, slider
from rocteach.explore.populations import bell
from rocteach.language import _
from rocteach.metrics.curve import Curve
from rocteach.metrics.multiclass import multiclass_auc, multiclass_curves
from rocteach.plots import curves
from rocteach.plots.counts import Bars
from rocteach.plots.distributions import draw_scores
from rocteach.text import labelled, rate_text


def _question(curve: Curve) -> str:
    return _("{one} against {other}", one=curve.class_names[0], other=curve.class_names[1])


def classes(
    y_true: ArrayLike, y_score: ArrayLike, *, labels: Sequence[Any] | None = None
) -> Explorer:
    """Each class against the rest, then each pair of classes."""
    views = [
        curve
        for scheme in ("ovr", "ovo")
        for curve in multiclass_curves(y_true, y_score, multi_class=scheme, labels=labels).values()
    ]
    figure, (left, right) = canvas(360, 260, height=260)
    scores = draw_scores(left, views[0], (-0.03, 1.03))
    left.xaxis.set_label_coords(0.5, -0.13)  # a label that moves needs a fixed place
    line = curves.line(curves.square(right))

    def update(curve: Curve) -> str:
        scores.show(curve)
        line.set_data(curves.roc_points(curve, 400))
        return labelled(_question(curve), f"AUC {rate_text(curve.auc, 3)}")

    return Explorer(
        figure,
        [*scores.classes, *scores.names, left.xaxis.label, line],
        update,
        [slider(_("question"), views, views[0], _question)],
        about=_("One class's predicted probability for the two sides, and their ROC curve."),
    )


def class_sizes() -> Explorer:
    """Three simulated classes: A stands apart, and C is hard to tell from B."""
    centres = np.array([-3.5, 0, 0.6])
    averages = {"macro": _("macro"), "weighted": _("weighted"), "micro": _("micro")}
    figure, (left, right) = canvas(280, 340, height=190)
    each = Bars(left, ["A", "B", "C"], _("AUC against the rest"))
    overall = Bars(right, list(averages.values()), _("averaged AUC"))

    def update(*sizes: int) -> str:
        y_true = np.repeat([0, 1, 2], sizes)
        x = centres[y_true] + np.concatenate([bell(size) for size in sizes])
        # Bayes' rule gives the best probabilities there are, so no model needs fitting.
        proba = softmax(np.log(sizes) - (x[:, None] - centres) ** 2 / 2, axis=1)
        each.show([curve.auc for curve in multiclass_curves(y_true, proba).values()])
        values = {name: multiclass_auc(y_true, proba, average=name) for name in averages}
        overall.show(list(values.values()))
        return _(
            "Sizes {sizes}: macro {macro}, weighted {weighted}, micro {micro}",
            sizes=" / ".join(map(str, sizes)),
            **{name: rate_text(value) for name, value in values.items()},
        )

    sizes = [10, 20, 50, 100, 200, 500, 900]
    return Explorer(
        figure,
        [*each.moving, *overall.moving],
        update,
        [slider(_("cases of {name}", name=name), sizes, 100) for name in "ABC"],
        about=_("Bars of three classes' AUCs and of their macro, weighted and micro averages."),
    )
