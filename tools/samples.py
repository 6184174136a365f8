"""What each explorer is given in the tests and the benchmarks."""

import numpy as np

import rocteach as rt
from rocteach import datasets, explore

MIXED_FIVE = [1, 0, 1, 0, 1], [0.9, 0.6, 0.4, 0.3, 0.8]
NORMAL = datasets.normal_scores(500, 500, auc=0.85, random_state=0)
PATIENTS = rt.Confusion(tp=30, fn=10, fp=5, tn=55)
ARGUMENTS = {
    "threshold": NORMAL,
    "table_steps": MIXED_FIVE,
    "costs": NORMAL,
    "confusion": [PATIENTS],
    "fbeta": [{"careful": PATIENTS, "eager": rt.Confusion(tp=38, fn=2, fp=25, tn=35)}],
    "ranking": MIXED_FIVE,
    "random_pairs": NORMAL,
    "post_test": NORMAL,
    "classes": (np.arange(150) % 3, np.random.default_rng(0).dirichlet([1, 1, 1], 150)),
}


def explorer(name):
    options = {"case": 2} if name == "ranking" else {}  # a score with room to move
    return getattr(explore, name)(*ARGUMENTS.get(name, ()), **options)
