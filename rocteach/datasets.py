"""The course's examples and data. Nothing here uses the network."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rocteach.errors import InputError
from rocteach.inputs import Counts, Floats, share
from rocteach.language import _

if TYPE_CHECKING:
    from pandas import DataFrame, Series

_PACKAGE = Path(__file__).parent
# A wheel carries notebooks/, data/ and docs/ inside the package; a checkout has them beside it.
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
THYROID_TESTS = COURSE / "data" / "thyroid_tests.csv"  # lesson 10's sample file


def ranking(classes: str) -> tuple[Counts, Counts]:
    """Labels and scores for a line-up such as "PNNP", which is read from the highest score down."""
    if not classes or set(classes) - {"P", "N"}:
        raise InputError(_("Write a ranking with the letters P and N only, not {x!r}.", x=classes))
    return np.array([int(letter == "P") for letter in classes]), np.arange(len(classes), 0, -1)


def flu() -> tuple[list[str], list[float]]:
    """Twenty invented patients, eight with flu, and a model's score for each."""
    ill = [0.95, 0.88, 0.81, 0.72, 0.64, 0.55, 0.43, 0.27]
    healthy = [0.76, 0.59, 0.51, 0.47, 0.38, 0.34, 0.31, 0.22, 0.18, 0.13, 0.09, 0.05]
    return [_("flu")] * len(ill) + [_("healthy")] * len(healthy), ill + healthy


def normal_scores(
    positives: int,
    negatives: int,
    *,
    auc: float,
    spread: float = 1.0,
    random_state: int | np.random.Generator | None = None,
) -> tuple[Counts, Floats]:
    """Simulated labels and bell-shaped scores from a population whose true AUC is `auc`.

    Negatives have mean 0 and standard deviation 1; positives have standard deviation `spread`.
    """
    from scipy.special import ndtri

    y_true = np.repeat([1, 0], [positives, negatives])
    scores = np.random.default_rng(random_state).normal(size=len(y_true))
    gap = ndtri(share(auc, "auc")) * np.hypot(1, spread)
    scores[:positives] = gap + spread * scores[:positives]
    return y_true, scores


def breast_cancer() -> tuple["DataFrame", "Series"]:
    """Mean texture and smoothness of 569 tumours. 1 is malignant: scikit-learn's 1 is benign."""
    from sklearn.datasets import load_breast_cancer

    features, benign = load_breast_cancer(return_X_y=True, as_frame=True)
    return features[["mean texture", "mean smoothness"]], (1 - benign).rename("malignant")


def _read(name: str, label: str) -> tuple["DataFrame", "Series"]:
    import pandas as pd

    table = pd.read_csv(COURSE / "data" / name)
    return table.drop(columns=label), table[label]


def thyroid() -> tuple["DataFrame", "Series"]:
    """Age and T3 hormone level, with gaps, of 3,086 patients. 1 is hypothyroid."""
    features, diagnosis = _read("thyroid.csv", "diagnosis")
    return features, (diagnosis == "hypothyroid").astype(int)


def yeast() -> tuple["DataFrame", "Series"]:
    """Eight measurements of 1,462 yeast proteins, and the site in the cell where each is found."""
    return _read("yeast.csv", "site")
