"""The metrics beside their peers, through the public functions. Needs the `bench` group."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import rapidstats
import scors
from MLstatkit import Delong_test
from scipy.special import expit
from sklearn.metrics import f1_score, roc_auc_score

import rocteach as rt
from benchmarks.measure import duration, race, ratio, table

SIZES = [100, 10**4, 10**6, 10**7]


def sample(rows, *, rare=False, tied=False, signed=False):
    rng = np.random.default_rng(rows)
    y_true = rng.permutation(rows) < max(2, rows // (101 if rare else 2))
    y_score = rng.normal(y_true)
    y_score = y_score if signed else expit(y_score)
    return y_true, y_score.round(2) if tied else y_score


def our_auc(y_true, y_score):
    return rt.roc(y_true, y_score).auc


def auc_race(rows, works, *data):
    answers = [work(*data) for work in works]
    np.testing.assert_allclose(answers, answers[0], rtol=1e-6)
    return race(*(partial(work, *data) for work in works), rounds=3 if rows > 10**6 else 7)


def auc_from_arrays() -> Iterator[list[str]]:
    """Each row spans four kinds of data: balanced or 1:100, probabilities or signed scores."""
    works = our_auc, roc_auc_score, scors.roc_auc, rapidstats.metrics.roc_auc
    for rows, tied in product(SIZES, [False, True]):
        found = []
        for rare, signed in product([False, True], repeat=2):
            data = sample(rows, rare=rare, tied=tied, signed=signed)
            ours, sklearn, *rust = auc_race(rows, works, *data)
            found.append([ours, sklearn / ours, min(rust) / ours])
        spans = zip([duration, ratio, ratio], np.min(found, 0), np.max(found, 0), strict=True)
        yield [
            f"{rows:,}",
            "tied" if tied else "distinct",
            *(f"{text(low)} to {text(high)}" for text, low, high in spans),
        ]


def auc_from_containers() -> Iterator[list[str]]:
    for rows in SIZES:
        y_true, y_score = sample(rows)
        cells = []
        for convert in (np.asarray, pd.Series, np.ndarray.tolist):
            data = convert(y_true.astype(int)), convert(y_score)
            ours, theirs = auc_race(rows, [our_auc, roc_auc_score], *data)
            cells.append(f"{duration(ours)} ({ratio(theirs / ours)})")
        yield [f"{rows:,}", *cells]


def other_work() -> Iterator[list[str]]:
    y, a = sample(200_000)
    b = expit(np.random.default_rng(1).normal(a))
    small = sample(10_000)
    rng = np.random.default_rng(0)
    classes, proba = rng.integers(10, size=100_000), rng.dirichlet(np.ones(10), 100_000)
    contests = {
        ("Best-F1 threshold, 200,000 rows", "`f1_score` on a 100-point grid"): (
            lambda: rt.roc(y, a).best_threshold("f1"),
            lambda: max(np.linspace(0, 1, 100), key=lambda t: f1_score(y, a >= t)),
        ),
        ("Paired comparison, 200,000 rows", "`MLstatkit`"): (
            lambda: rt.compare_auc(y, a, b),
            lambda: Delong_test(y.astype(int), a, b),
        ),
        ("2,000 bootstrap AUCs, 10,000 rows", "`rapidstats`"): (
            lambda: rt.auc_interval(*small, method="bootstrap"),
            lambda: rapidstats.Bootstrap(iterations=2000).roc_auc(*small),
        ),
    }
    for scheme, name in {"ovr": "One-vs-rest", "ovo": "One-vs-one"}.items():
        contests[f"{name}, 100,000 rows, 10 classes", "`roc_auc_score`"] = tuple(
            partial(work, classes, proba, multi_class=scheme)
            for work in (rt.multiclass_auc, roc_auc_score)
        )
    for names, works in contests.items():
        ours, theirs = race(*works)
        yield [*names, duration(ours), duration(theirs), ratio(theirs / ours)]

    data, peaks = sample(10**7, signed=True), []
    for work in (our_auc, roc_auc_score):
        tracemalloc.start()
        work(*data)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    megabytes = [f"{peak:.0f} MB" for peak in peaks]
    yield [
        "Peak memory, 10,000,000 rows",
        "`roc_auc_score`",
        *megabytes,
        ratio(peaks[1] / peaks[0]),
    ]


def report() -> str:
    speed_ups = ["vs `roc_auc_score`", "vs the faster of `scors` and `rapidstats`"]
    return "\n\n".join(
        [
            table(["Rows", "Scores", "rocteach", *speed_ups], auc_from_arrays()),
            table(["Rows", "Arrays", "pandas", "Lists"], auc_from_containers()),
            table(["Work", "Peer", "rocteach", "Peer's", "Ratio"], other_work()),
        ]
    )
