"""Labels and scores in, checked arrays out. Every public function starts here."""

import math
from collections import Counter
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocteach.errors import InputError
from rocteach.text import listing

Mask = NDArray[np.bool_]
Counts = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]

TOO_CLOSE = (
    "numbers that floats cannot tell apart: beyond 2**53, or alike in their first 16 digits. "
    "Subtract the smallest score from all of them."
)


def number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """An option that must be a number from `low` to `high`."""
    if not isinstance(value, Real) or not low <= float(value) <= high:
        span = f" from {low:g} to {high:g}" if high < math.inf else f" of at least {low:g}"
        hint = " Write a percentage as a fraction: 0.1 for 10%." if high == 1 else ""
        span = span if low > -math.inf else ""
        raise InputError(f"{name} must be a number{span}, not {value!r}.{hint}")
    return float(value)


def share(value: Any, name: str) -> float:
    """An option that must lie strictly between 0 and 1."""
    if number(value, name, 0, 1) in (0, 1):
        raise InputError(f"{name} must be above 0 and below 1, not {value!r}.")
    return float(value)


def one_of(value: object, name: str, *options: str) -> None:
    if value not in options:
        raise InputError(f"{name} must be one of {listing(map(repr, options))}; got {value!r}.")


def as_array(values: Any, name: str) -> NDArray[Any]:
    """An array that keeps each missing value recognisable."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        values = values.tolist()
    try:
        array = np.asarray(values)
    except Exception as error:  # each library has its own way to say no
        if "inhomogeneous" in str(error):
            raise InputError(f"The rows of {name} differ in length. Give each case one.") from None
        raise InputError(
            f"{name} (a {type(values).__name__}) cannot become an array: {str(error).rstrip('.')}. "
            "Give a list, a NumPy array or a Series."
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
            f"{name} must be a list, array or Series with one entry a case, "
            f"not {type(values).__name__} {values!r:.40}."
        )
    if array.size == 0:
        raise InputError(f"{name} is empty. Give at least one positive and one negative case.")
    return array


def as_column(values: Any, name: str) -> NDArray[Any]:
    array = as_array(values, name)
    if array.size == len(array):
        return array.reshape(-1)
    remedy = (
        "If it came from predict_proba, take the positive class's column: "
        "model.predict_proba(X)[:, 1] is for model.classes_[1]. "
        "For three or more classes use multiclass_auc."
        if "score" in name
        else "Give one label a case; for one-hot rows use .argmax(axis=1)."
    )
    raise InputError(f"{name} must be one column, but has shape {array.shape}. {remedy}")


def check_aligned(**inputs: Any) -> None:
    """Refuse inputs whose rows do not pair up."""
    (first, a), *others = inputs.items()
    for name, b in others:
        if len(a) != len(b):
            raise InputError(
                f"{first} has {len(a):,} rows but {name} has {len(b):,}. "
                "Give both for the same cases, in the same order."
            )
    indexed = [(name, values) for name, values in inputs.items() if hasattr(values, "iloc")]
    for name, b in indexed[1:]:
        first, a = indexed[0]
        if not a.index.equals(b.index):
            raise InputError(
                f"{first} and {name} have different indexes, so their rows may not match. "
                f"To pair them by index, align them: {name}.loc[{first}.index]. "
                f"To pair them by position, pass {name}.to_numpy()."
            )


def refuse_rows(bad: Mask, problem: str, remedy: str) -> None:
    if bad.any():
        rows = np.flatnonzero(bad.reshape(len(bad), -1).any(axis=1)).tolist()
        where = f"row{'s' * (len(rows) > 1)} {listing(rows)}"
        raise InputError(f"{problem} in {where} (counting from 0). {remedy}")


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
            f"{name} has something other than a number, such as {items[np.argmax(foreign)]!r},",
            "Scores must be numbers: convert them, or read the file with read_scores.",
        )
        try:
            array = np.array(items, dtype=float).reshape(array.shape)
        except (OverflowError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(
                f"{name} cannot become floats: {error}. Give plain numbers."
            ) from error
    if array.dtype.kind in "iu" and max(int(array.max()), -int(array.min())) > 2**53:
        raise InputError(f"{name} has {TOO_CLOSE}")
    if array.dtype not in (np.float16, np.float32, np.float64):
        array = array.astype(float)
    if np.count_nonzero(np.isfinite(array)) < array.size:
        refuse_rows(
            ~np.isfinite(array),
            f"{name} is missing or infinite",
            "Give those cases a score, or remove them from both labels and scores.",
        )
    if given.dtype == object or given.itemsize > 8:  # may hold more digits than a float
        rounded = given != array
        if rounded.any() and len(set(given.flat)) > len(np.unique(array)):
            raise InputError(f"{name} has {TOO_CLOSE}")
    return array


def count_labels(labels: NDArray[Any], name: str) -> Counter[Any]:
    """How often each label occurs. Refuses missing labels."""
    items = labels.tolist()
    try:
        counts = Counter(items)
    except TypeError as error:
        raise InputError(f"{name} cannot be labels: {error}. Give words or numbers.") from None
    if any(map(_is_missing, counts)):
        refuse_rows(
            np.array([_is_missing(item) for item in items]),
            f"{name} has no label",
            "Label those cases, or remove them from both labels and scores.",
        )
    return counts


def distinct_labels(labels: NDArray[Any], name: str) -> list[Any]:
    """The one or two labels in use. Two comparisons find them far sooner than a sort."""
    try:
        same = labels == labels[0]
        found = labels[[0] if same.all() else [0, same.argmin()]].tolist()
        if (same | (labels == found[-1])).all() and not any(map(_is_missing, found)):
            return list(found)
    except TypeError:  # pandas.NA, which count_labels names
        pass
    counts = count_labels(labels, name).most_common()
    remedy = (
        "If these are scores, check the order of the arguments, and turn scores into "
        "predictions with a threshold: y_score >= 0.5."
        if name == "y_pred"
        else "For several classes use multiclass_auc. For a measured quantity choose a cut, "
        "such as y_true > 2. If these are the scores, exchange the arguments. If each group "
        "has a column, stack them, so that each case has one label and one score."
    )
    if blanks := [label for label, _ in counts if str(label).lower() in ("na", "n/a", "nan", "?")]:
        remedy = f"If {blanks[0]!r} means that the label is missing, remove those cases."
    raise InputError(
        f"{name} must hold two classes but has {len(counts):,} different labels: "
        f"{listing(f'{label!r} ({n:,}×)' for label, n in counts)}. {remedy}"
    )


def positive_label(found: list[Any], pos_label: Any) -> Any:
    """Which label is the positive one. Only 0/1, -1/1 and booleans need no telling."""
    names = " and ".join(map(repr, found))
    if pos_label is None:
        if set(found) <= {0, 1} or set(found) <= {-1, 1}:
            return 1
        raise InputError(
            f"The labels are {names}. Say which is the positive class, the one to detect: "
            + " or ".join(f"pos_label={label!r}" for label in found)
            + "."
        )
    # With one label in the data the positive one may be absent, but not merely misspelt.
    misspelt = str(pos_label).strip().casefold() == str(found[0]).casefold()
    misspelt |= isinstance(pos_label, str) != isinstance(found[0], str)
    if np.ndim(pos_label) or (pos_label not in found and (len(found) == 2 or misspelt)):
        quoted = isinstance(pos_label, str) and not isinstance(found[0], str)
        raise InputError(
            f"The positive class (pos_label) {pos_label!r} is not among the labels, which are "
            f"{names}. Name one of them{', without quotes' * quoted}."
        )
    return pos_label


def binary_labels(y_true: ArrayLike, pos_label: object) -> tuple[Mask, tuple[Any, Any]]:
    """Which cases are positive, and the (positive, negative) labels."""
    labels = as_column(y_true, "y_true")
    found = distinct_labels(labels, "y_true")
    if len(found) == 1:
        absent = "negatives" if found[0] == (1 if pos_label is None else pos_label) else "positives"
        raise InputError(
            f"y_true has no {absent}: every label is {found[0]!r}. A curve needs both classes. "
            "If you split the data, use stratify=y."
        )
    positive, negative = found if found[0] == positive_label(found, pos_label) else found[::-1]
    return labels == positive, (positive, negative)
