"""AUC for three or more classes, from two-class curves."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach import inputs
from rocteach.errors import InputError
from rocteach.inputs import Floats, Mask
from rocteach.language import _
from rocteach.metrics.curve import Curve
from rocteach.sweep import sweep
from rocteach.text import listing

SCHEMES = ("ovr", "ovo")


def _sorted_classes(present: list[Any], y_true: Any) -> list[Any]:
    """predict_proba's order, unless the labels' categories or numbers suggest another."""
    try:
        classes = sorted(present)
    except TypeError:
        raise InputError(_("y_true mixes text and numbers. Use one kind of label.")) from None
    categories = getattr(getattr(y_true, "dtype", None), "categories", None)
    if categories is not None:
        suggested = [label for label in categories if label in present]
    else:
        suggested = sorted(classes, key=_by_number) if isinstance(classes[0], str) else classes
    if suggested != classes:
        raise InputError(
            _(
                "The labels sort as {sorted}, but their own order is {own}. Say which order the "
                "columns have: pass labels=, such as labels=model.classes_, or name the columns "
                "after the classes.",
                sorted=_quoted(classes),
                own=_quoted(suggested),
            )
        )
    return classes


def _quoted(labels: list[Any]) -> str:
    return listing(map(repr, labels))


def _by_number(label: str) -> list[Any]:
    """A sort key that puts "grade 2" before "grade 10"."""
    parts = re.split(r"((?:^-)?\d+(?:\.\d+)?)", label)
    return [float(part) if i % 2 else part for i, part in enumerate(parts)]


def _column_classes(
    y_true: Any, y_score: Any, present: list[Any], labels: Sequence[Any] | None
) -> list[Any]:
    """The class that each column of scores is for."""
    names = list(getattr(y_score, "columns", []))
    classes = present if labels is None else list(np.asarray(labels, dtype=object))
    if names == list(range(len(names))):  # unnamed: an array, or pandas' default 0, 1, 2, ...
        if labels is not None:
            return classes
        in_order = _sorted_classes(present, y_true)
        return names if set(present) <= set(names) else in_order
    # A file's header "1" names the class 1, or 1.0.
    by_name = {str(label).removesuffix(".0"): label for label in classes}
    named = [by_name.get(str(name).removesuffix(".0"), name) for name in names]
    # Once any column is named after a class, all must be: position would overrule that name.
    return named if labels is None or set(named) & set(classes) else classes


def _check_probabilities(scores: Floats) -> None:
    error = np.abs(scores.sum(axis=1, dtype=float) - 1)
    slack = 2e-3
    if error.max() > slack:
        for digits in (4, 3, 2, 1):  # rounding moves each entry by up to half its last digit
            if np.allclose(scores, scores.round(digits), rtol=0, atol=1e-6):
                slack = max(slack, min(0.5, scores.shape[1] * 0.5 * 10.0**-digits) + 1e-6)
    if error.max() > slack or scores.min() < 0:
        inputs.refuse_rows(
            (error > slack) | (scores < 0).any(axis=1),
            _("y_score does not hold probabilities that sum to 1"),
            _(
                "Use predict_proba, or pass logits through scipy.special.softmax(y_score, axis=1). "
                "Softmax reorders each column, so raw scores would give another AUC."
            ),
        )


def _checked(
    y_true: ArrayLike, y_score: ArrayLike, labels: Sequence[Any] | None
) -> tuple[list[Any], Mask, Floats]:
    """The classes, and one row a class of which cases belong to it and of their scores."""
    if labels is not None and np.ndim(labels) != 1:
        raise InputError(
            _("labels must list the classes in the columns' order, not {x!r}.", x=labels)
        )
    truth = inputs.as_column(y_true, "y_true")
    scores = inputs.as_scores(inputs.as_array(y_score, "y_score"), "y_score")
    if scores.ndim != 2 or scores.shape[1] < 2:
        raise InputError(
            _(
                "y_score needs one column a class, as predict_proba gives, but has shape "
                "{shape}. For two classes and one column use roc.",
                shape=scores.shape,
            )
        )
    inputs.check_aligned(y_true=y_true, y_score=y_score)
    present = list(inputs.count_labels(truth, "y_true"))
    classes = _column_classes(y_true, y_score, present, labels)
    remedy = _("Name the columns after the classes, or pass an array and labels=model.classes_.")
    if len(set(classes)) != scores.shape[1] or len(classes) != scores.shape[1]:
        raise InputError(
            _(
                "y_score has {n} columns but the classes are {classes}. {remedy}",
                n=scores.shape[1],
                classes=_quoted(classes),
                remedy=remedy,
            )
        )
    if unscored := [label for label in present if label not in classes]:
        raise InputError(
            _(
                "y_score has no column for {labels}; its columns are {classes}. {remedy}",
                labels=_quoted(unscored),
                classes=_quoted(classes),
                remedy=remedy,
            )
        )
    if empty := [label for label in classes if label not in present]:
        raise InputError(
            _(
                "y_true has no case of class {labels}, so its AUC is undefined. "
                "Include every class; if you split the data, use stratify=y.",
                labels=_quoted(empty),
            )
        )
    _check_probabilities(scores)
    return classes, np.array([truth == label for label in classes]), scores.T.copy()


def _curves(classes: list[Any], members: Mask, scores: Floats, scheme: str) -> dict[Any, Curve]:
    def curve(k: int, rows: Any, against: object) -> Curve:
        counts = sweep(members[k][rows], scores[k][rows])
        return Curve(*counts, False, f"P({classes[k]})", (str(classes[k]), str(against)))

    if scheme == "ovr":
        return {label: curve(k, slice(None), _("the rest")) for k, label in enumerate(classes)}
    rows = [np.flatnonzero(member) for member in members]
    return {
        (classes[a], classes[b]): curve(a, np.concatenate([rows[a], rows[b]]), classes[b])
        for a, b in permutations(range(len(classes)), 2)
    }


def multiclass_curves(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    multi_class: str = "ovr",
    labels: Sequence[Any] | None = None,
) -> dict[Any, Curve]:
    """A curve for each class against the rest ("ovr") or each ordered pair ("ovo").

    The key `(a, b)` takes the cases of those two classes and ranks them by a's column (lesson 05).

    >>> rows = [[0.6, 0.3, 0.1], [0.7, 0.2, 0.1], [0.1, 0.1, 0.8]]
    >>> multiclass_curves(["a", "b", "c"], rows)["a"].auc  # above c's case, but not b's
    0.5
    """
    inputs.one_of(multi_class, "multi_class", *SCHEMES)
    return _curves(*_checked(y_true, y_score, labels), multi_class)


def multiclass_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    multi_class: str = "ovr",
    average: str = "macro",
    labels: Sequence[Any] | None = None,
) -> float:
    """One AUC for all classes: the "macro", "weighted" or (one-vs-rest only) "micro" average.

    Lesson 05 builds all three.

    >>> rows = [[0.6, 0.3, 0.1], [0.7, 0.2, 0.1], [0.1, 0.1, 0.8]]
    >>> multiclass_auc(["a", "b", "c"], rows) == (0.5 + 0.5 + 1) / 3
    True
    """
    inputs.one_of(multi_class, "multi_class", *SCHEMES)
    averages = ["macro", "weighted", "micro"] if multi_class == "ovr" else ["macro", "weighted"]
    inputs.one_of(average, f"average (multi_class={multi_class!r})", *averages)
    classes, members, scores = _checked(y_true, y_score, labels)
    if average == "micro":
        return Curve(*sweep(members.ravel(), scores.ravel())).auc
    curves = _curves(classes, members, scores, multi_class).values()
    # A class weighs as much as it has cases; a pair, as much as its two classes together.
    sizes = [c.positives + (c.negatives if multi_class == "ovo" else 0) for c in curves]
    weights = sizes if average == "weighted" else None
    return float(np.average([curve.auc for curve in curves], weights=weights))
