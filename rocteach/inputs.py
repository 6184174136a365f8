"""Labels and scores in, checked arrays out. Every public function starts here."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocteach.errors import InputError
from rocteach.language import N_, _
from rocteach.text import listing

Mask = NDArray[np.bool_]
Counts = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]


def number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """An option that must be a number from `low` to `high`."""
    if not isinstance(value, Real) or not low <= float(value) <= high:
        forms = {
            math.inf: N_("{name} must be a number of at least {low:g}, not {value!r}.")
            if low > -math.inf
            else N_("{name} must be a number, not {value!r}."),
            1: N_(
                "{name} must be a number from {low:g} to 1, not {value!r}. "
                "Write a percentage as a fraction: 0.1 for 10%."
            ),
        }
        form = forms.get(
            high, N_("{name} must be a number from {low:g} to {high:g}, not {value!r}.")
        )
        raise InputError(_(form, name=name, value=value, low=low, high=high))
    return float(value)


def share(value: Any, name: str) -> float:
    """An option that must lie strictly between 0 and 1."""
    if number(value, name, 0, 1) in (0, 1):
        raise InputError(
            _("{name} must be above 0 and below 1, not {value!r}.", name=name, value=value)
        )
    return float(value)


def one_of(value: object, name: str, *options: str) -> None:
    """An option that must be one of a few words."""
    if value not in options:
        raise InputError(
            _(
                "{name} must be one of {options}; got {value!r}.",
                name=name,
                options=listing(map(repr, options)),
                value=value,
            )
        )


def as_array(values: Any, name: str) -> NDArray[Any]:
    """An array that keeps each missing value recognisable."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        values = values.tolist()
    try:
        array = np.asarray(values)
    except Exception as error:  # each library has its own way to say no
        raise InputError(
            _("The rows of {name} differ in length. Give each case one.", name=name)
            if "inhomogeneous" in str(error)
            else _(
                "{name} (a {kind}) cannot become an array: {reason}. "
                "Give a list, a NumPy array or a Series.",
                name=name,
                kind=type(values).__name__,
                reason=str(error).rstrip("."),
            )
        ) from error
    if array.dtype == object and array.size and isinstance(array.flat[0], list | np.ndarray):
        return as_array(array.tolist(), name)  # a column whose cells are rows
    # NumPy turns NaN beside text into "nan", and rounds a huge whole number beside a float.
    kind = array.dtype.kind
    if not hasattr(values, "dtype") and (
        kind == "U" or (kind == "f" and array.itemsize == 8 and np.vdot(array, array) >= 2.0**106)
    ):
        array = np.asarray(values, dtype=object)
    if array.ndim == 0:
        raise InputError(
            _(
                "{name} must be a list, array or Series with one entry a case, "
                "not {kind} {value!r:.40}.",
                name=name,
                kind=type(values).__name__,
                value=values,
            )
        )
    if array.size == 0:
        raise InputError(
            _("{name} is empty. Give at least one positive and one negative case.", name=name)
        )
    return array


def as_column(values: Any, name: str) -> NDArray[Any]:
    """A flat array, from anything with one entry a case."""
    array = as_array(values, name)
    if array.size == len(array):
        return array.reshape(-1)
    remedy = (
        _(
            "If it came from predict_proba, take the positive class's column: "
            "model.predict_proba(X)[:, 1] is for model.classes_[1]. "
            "For three or more classes use multiclass_auc."
        )
        if "score" in name
        else _("Give one label a case; for one-hot rows use .argmax(axis=1).")
    )
    raise InputError(
        _(
            "{name} must be one column, but has shape {shape}. {remedy}",
            name=name,
            shape=array.shape,
            remedy=remedy,
        )
    )


def check_aligned(**inputs: Any) -> None:
    """Refuse two inputs whose rows do not pair up."""
    (first, a), (name, b) = inputs.items()
    if len(a) != len(b):
        raise InputError(
            _(
                "{first} has {first_rows:,} rows but {name} has {rows:,}. "
                "Give both for the same cases, in the same order.",
                first=first,
                first_rows=len(a),
                name=name,
                rows=len(b),
            )
        )
    if hasattr(a, "iloc") and hasattr(b, "iloc") and not a.index.equals(b.index):
        raise InputError(
            _(
                "{first} and {name} have different indexes, so their rows may not match. "
                "To pair them by index, align them: {name}.loc[{first}.index]. "
                "To pair them by position, pass {name}.to_numpy().",
                first=first,
                name=name,
            )
        )


def refuse_rows(bad: Mask, problem: str, remedy: str) -> None:
    """Refuse the rows that have a bad entry, if any. Both texts come translated."""
    if bad.any():
        rows = np.flatnonzero(bad.reshape(len(bad), -1).any(axis=1)).tolist()
        message = (
            N_("{problem} in rows {rows} (counting from 0). {remedy}")
            if len(rows) > 1
            else N_("{problem} in row {rows} (counting from 0). {remedy}")
        )
        raise InputError(_(message, problem=problem, rows=listing(rows), remedy=remedy))


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value) or (isinstance(value, str) and not value)
    except TypeError:  # pandas.NA has no truth value
        return True


def as_scores(array: NDArray[Any], name: str) -> Floats:
    """Finite floats. Half and single precision are kept, so that 0.9 still equals 0.9."""
    given = array
    if array.dtype.kind not in "biuf":
        items = array.ravel().tolist() if array.dtype.kind not in "mM" else list(map(str, array))
        items = [math.nan if type(x) is not float and _is_missing(x) else x for x in items]
        foreign = [isinstance(x, str | bytes) or not hasattr(x, "__float__") for x in items]
        refuse_rows(
            np.reshape(foreign, array.shape),
            _(
                "{name} has something other than a number, such as {item!r},",
                name=name,
                item=items[np.argmax(foreign)],
            ),
            _("Scores must be numbers: convert them, or read the file with read_scores."),
        )
        try:
            array = np.array(items, dtype=float).reshape(array.shape)
        except (OverflowError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(
                _(
                    "{name} cannot become floats: {reason}. Give plain numbers.",
                    name=name,
                    reason=error,
                )
            ) from error
    if array.dtype not in (np.float16, np.float32, np.float64):
        array = array.astype(float)
    if np.count_nonzero(np.isfinite(array)) < array.size:
        refuse_rows(
            ~np.isfinite(array),
            _("{name} is missing or infinite", name=name),
            _("Give those cases a score, or remove them from both labels and scores."),
        )
    huge = given.dtype.kind in "iu" and max(int(given.max()), -int(given.min())) > 2**53
    rounded = (given.dtype == object or given.itemsize > 8) and (given != array).any()
    if huge or (rounded and len(set(given.flat)) > len(np.unique(array))):
        raise InputError(
            _(
                "{name} has numbers that floats cannot tell apart: beyond 2**53, or alike in "
                "their first 16 digits. Subtract the smallest score from all of them.",
                name=name,
            )
        )
    return array


def count_labels(labels: NDArray[Any], name: str) -> Counter[Any]:
    """How often each label occurs. Refuses missing labels."""
    items = labels.tolist()
    try:
        counts = Counter(items)
    except TypeError as error:
        raise InputError(
            _("{name} cannot be labels: {reason}. Give words or numbers.", name=name, reason=error)
        ) from None
    if any(map(_is_missing, counts)):
        refuse_rows(
            np.array([_is_missing(item) for item in items]),
            _("{name} has no label", name=name),
            _("Label those cases, or remove them from both labels and scores."),
        )
    return counts


def distinct_labels(
    labels: NDArray[Any], name: str, advise: Callable[[list[Any]], str] | None = None
) -> list[Any]:
    """The one or two labels in use. Two comparisons find them far sooner than a sort.

    If there are more, `advise` is given them, commonest first, and says what to do.
    """
    with suppress(TypeError):  # pandas.NA, which count_labels names
        same = labels == labels[0]
        found = labels[[0] if same.all() else [0, same.argmin()]].tolist()
        if (same | (labels == found[-1])).all() and not any(map(_is_missing, found)):
            return list(found)
    counts = dict(count_labels(labels, name).most_common())
    if advise:
        remedy = advise(list(counts))
    elif blanks := [label for label in counts if str(label).lower() in ("na", "n/a", "nan", "?")]:
        remedy = _(
            "If {label!r} means that the label is missing, remove those cases.", label=blanks[0]
        )
    elif name == "y_pred":
        remedy = _(
            "If these are scores, check the order of the arguments, and turn scores into "
            "predictions with a threshold: y_score >= 0.5."
        )
    else:
        remedy = _(
            "For several classes use multiclass_auc. For a measured quantity choose a cut, "
            "such as y_true > 2. If these are the scores, exchange the arguments. If each group "
            "has a column, stack them, so that each case has one label and one score."
        )
    raise InputError(
        _(
            "{name} must hold two classes but has {n:,} different labels: {labels}. {remedy}",
            name=name,
            n=len(counts),
            labels=listing(f"{label!r} ({n:,}×)" for label, n in counts.items()),
            remedy=remedy,
        )
    )


def positive_label(found: list[Any], pos_label: Any, if_absent: str = "") -> Any:
    """Which label is the positive one. Only 0/1, -1/1 and booleans need no telling.

    `if_absent` is a further remedy for a `pos_label` that is not found.
    """
    labels = _(" and ").join(map(repr, found))
    options = _(" or ").join(f"pos_label={label!r}" for label in found)
    if pos_label is None:
        if set(found) <= {0, 1} or set(found) <= {-1, 1}:
            return 1
        raise InputError(
            _(
                "The labels are {labels}. "
                "Say which is the positive class, the one to detect: {options}.",
                labels=labels,
                options=options,
            )
        )
    # With one label in the data the positive one may be absent, but not merely misspelt.
    misspelt = str(pos_label).strip().casefold() == str(found[0]).casefold()
    misspelt |= isinstance(pos_label, str) != isinstance(found[0], str)
    if np.ndim(pos_label) or (pos_label not in found and (len(found) == 2 or misspelt)):
        raise InputError(
            _(
                "The positive class {given!r} is not among the labels, which are {labels}. "
                "Pass {options}. {more}",
                given=pos_label,
                labels=labels,
                options=options,
                more=if_absent,
            ).strip()
        )
    return pos_label


def binary_labels(
    y_true: ArrayLike, pos_label: object, if_absent: str = ""
) -> tuple[Mask, tuple[Any, Any]]:
    """Which cases are positive, and the (positive, negative) labels."""
    labels = as_column(y_true, "y_true")
    found = distinct_labels(labels, "y_true")
    if len(found) == 1:
        all_positive = found[0] == (1 if pos_label is None else pos_label)
        raise InputError(
            _(
                "{problem} A curve needs both classes. If you split the data, use stratify=y.",
                problem=_("y_true has no negatives: every label is {label!r}.", label=found[0])
                if all_positive
                else _("y_true has no positives: every label is {label!r}.", label=found[0]),
            )
        )
    positive, negative = (
        found if found[0] == positive_label(found, pos_label, if_absent) else found[::-1]
    )
    return labels == positive, (positive, negative)
