"""Checks for lesson 08: pitfalls."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.functions import Case, Function
from rocteach.exercises.verdict import Either
from rocteach.metrics.curve import roc

HARD = "You scored predict's labels. AUC needs the probabilities."
NO_MODEL = "You scored X itself. The scores must come from the model."
REFIT = "You fit a model on the cases that you score. Use the fitted model as it is given."


def _models(negative: Any, positive: Any) -> Iterator[Case]:
    from sklearn.linear_model import LogisticRegression

    # One model rises with X and one falls, so that neither X nor a new fit can stand in for it.
    labels = [negative, negative, positive, positive]
    models = [LogisticRegression().fit([[0], [1], [8], [9]], y) for y in (labels, labels[::-1])]
    for letters, model in product(("NP", "NPP", "PNN", "NNPN", "NPNNPP", "NNPNPNPP"), models):
        yield {
            "model": model,
            "X": [[x] for x in range(len(letters))],
            "y": [positive if letter == "P" else negative for letter in letters],
        }


EXERCISES = {
    "1": Function(
        lambda model, x, y: roc(y, model.predict_proba(x)[:, 1]).auc,
        lambda: _models(0, 1),
        {
            HARD: lambda model, x, y: roc(y, model.predict(x)).auc,
            REFIT: lambda model, x, y: roc(y, model.fit(x, y).predict_proba(x)[:, 1]).auc,
            NO_MODEL: lambda model, x, y: roc(y, x[:, 0]).auc,
            "This is 1 - AUC: column 0 is the probability of class 0.": (
                lambda model, x, y: roc(y, model.predict_proba(x)[:, 0]).auc
            ),
            "This is accuracy, which is what model.score gives.": (
                lambda model, x, y: model.score(x, y)
            ),
        },
    ),
    "2": Function(
        lambda model, x, y: roc(y == "fraud", model.predict_proba(x)[:, 0]).auc,
        lambda: _models("ok", "fraud"),
        {
            "This is 1 - AUC: your labels and column name different classes. See model.classes_.": (
                lambda model, x, y: roc(y == "fraud", model.predict_proba(x)[:, 1]).auc
            ),
            HARD: lambda model, x, y: roc(y == "fraud", model.predict(x) == "fraud").auc,
            NO_MODEL: lambda model, x, y: roc(y == "fraud", x[:, 0]).auc,
            REFIT: Either(
                [
                    lambda m, x, y: roc(y == "fraud", m.fit(x, y).predict_proba(x)[:, 0]).auc,
                    lambda m, x, y: roc(y == "fraud", m.fit(x, y).predict_proba(x)[:, 1]).auc,
                ]
            ),
        },
    ),
    "3": Numbers(
        (30 / 50 + 140 / 150) / 2,
        {
            "This is accuracy. The area gives both classes equal weight.": 170 / 200,
            "This is precision, which is on neither axis of an ROC curve.": 30 / 40,
            "This is recall alone. The negatives count too.": 30 / 50,
            "You averaged recall with FPR. Use the specificity, 1 - FPR.": (30 / 50 + 10 / 150) / 2,
            "This is the rectangle under the point. Add the two triangles.": 0.6 * 140 / 150,
        },
    ),
    "4": Choice(
        "b",
        {
            "This leaks, but only a mean and a spread, which says next to nothing of labels.": "a",
            "The copies stay inside the training data, so nothing leaks.": "c",
            "A stratified split uses the labels only to share the classes out evenly.": "d",
        },
    ),
}
