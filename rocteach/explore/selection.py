"""The explorer of leakage through feature selection."""

import numpy as np

from rocteach.explore.live import Explorer, canvas, slider
from rocteach.language import _
from rocteach.metrics.curve import Curve, roc
from rocteach.plots import curves, style
from rocteach.text import rate_text

KEPT = 20


def leakage() -> Explorer:
    """Keep the best 20 of many noise features: chosen on all rows, or on the training rows."""
    from sklearn.feature_selection import f_classif  # only this explorer needs scikit-learn
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold

    stops = [KEPT, 50, 100, 200, 500, 1000, 2000, 5000, 10_000]
    y_true = np.tile([0, 1], 50)
    noise = np.random.default_rng(0).normal(size=(stops[-1], len(y_true))).T
    folds = list(StratifiedKFold(5).split(noise, y_true))
    # A feature's merit does not depend on the other features, so it is worked out once.
    on_all_rows = [f_classif(noise, y_true)[0]] * len(folds)
    on_training_rows = [f_classif(noise[train], y_true[train])[0] for train, test in folds]

    def cross_validate(features: int, leaky: bool) -> Curve:
        scores = np.empty(len(y_true))
        merits = on_all_rows if leaky else on_training_rows
        for (train, test), merit in zip(folds, merits, strict=True):
            best = noise[:, np.sort(np.argsort(merit[:features])[-KEPT:])]
            model = LogisticRegression().fit(best[train], y_true[train])
            scores[test] = model.decision_function(best[test])
        return roc(y_true, scores)

    results = {n: (cross_validate(n, True), cross_validate(n, False)) for n in stops}

    figure, (left, right) = canvas(310, 310, height=280)
    leaky_line = curves.line(curves.square(left), color=style.SECOND)
    honest_line = curves.line(curves.square(right))
    style.name_panel(left, _("leaky: chosen on all rows"))
    style.name_panel(right, _("honest: chosen on training rows"))

    def update(features: int) -> str:
        leaky, honest = results[features]
        leaky_line.set_data(leaky.fpr, leaky.tpr)
        honest_line.set_data(honest.fpr, honest.tpr)
        return _(
            "Best {kept} of {features:,} noise features: leaky AUC {leaky}, honest AUC {honest}",
            kept=KEPT,
            features=features,
            leaky=rate_text(leaky.auc),
            honest=rate_text(honest.auc),
        )

    return Explorer(
        figure,
        [leaky_line, honest_line],
        update,
        [slider(_("noise features"), stops, KEPT)],
        about=_("Cross-validated ROC curves on pure noise, from a leaky and an honest pipeline."),
    )
