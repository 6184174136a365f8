"""How often the 95% intervals, the comparison and the band hold the truth, by simulation.

DeLong's placements are found here for many studies at once. The limits are the package's own,
and tests/test_coverage.py checks that both routes give the same intervals.
"""

from itertools import product

import numpy as np
from scipy.special import ndtr, ndtri

import rocteach as rt
from benchmarks.measure import table
from benchmarks.populations import SHAPES, population, study
from rocteach.metrics.comparison import Z95, joint_margin
from rocteach.metrics.uncertainty import cautious_limits

RUNS, BATCH, BAND_RUNS = 10_000, 250, 1000
SIZES = [(5, 5), (10, 10), (10, 200), (30, 30), (30, 300), (40, 400), (50, 500), (200, 200)]
AUCS = [0.6, 0.7, 0.9, 0.97]
CORRELATIONS = [0, 0.5, 0.9]
MODELS = list(product(SHAPES, AUCS))
# Sizes, shape and AUCs at which the default interval is at its weakest, or its widest.
HARD = [
    ((50, 50), "Mislabelled", [0.95, 0.975, 0.979]),
    ((150, 150), "Mislabelled", [0.95, 0.975, 0.979]),
    ((500, 500), "Mislabelled", [0.95, 0.975, 0.979]),
    ((50, 5000), "Normal", [0.95]),
]
# Sizes, AUCs and correlation of two models that are nearly the same.
SIMILAR = [
    ((50, 50), (0.9, 0.865), 0.95),
    ((200, 200), (0.9, 0.88), 0.95),
    ((200, 200), (0.95, 0.945), 0.99),
    ((1000, 1000), (0.95, 0.948), 0.99),
]
SIZE = "Positives + negatives"


def _share_below(scores, others):
    """For sorted rows: the share of its row's `others` below each score. A tie counts half."""
    rows = np.arange(len(scores))[:, None]
    line, keys = (others + 1e4 * rows).ravel(), scores + 1e4 * rows  # rows set end to end
    below = (line.searchsorted(keys, "left") + line.searchsorted(keys, "right")) / 2
    return below / others.shape[1] - rows


class Studies:
    """Each study's AUC, DeLong's error and the default limits, as arrays of [study, model]."""

    def __init__(self, models, draws):
        self.sizes = [z.shape[1] for z in draws]
        ranks, rising = [z.argsort().argsort() for z in draws], [np.sort(z) for z in draws]
        aucs, deviations = [], []
        for model in models:
            ill, well = (score(z) for score, z in zip(population(*model), rising, strict=True))
            placements = _share_below(ill, well), 1 - _share_below(well, ill)
            auc = placements[0].mean(axis=1, keepdims=True).round(12)
            parts = zip(placements, ranks, self.sizes, strict=True)
            scaled = [np.take_along_axis(p - auc, r, 1) / np.sqrt(n * (n - 1)) for p, r, n in parts]
            aucs.append(auc)
            deviations.append(np.hstack(scaled))
        # Scaled so that the dot product of two models' deviations is DeLong's covariance.
        self.auc, self.deviations = np.hstack(aucs), np.stack(deviations, axis=1)
        self.error = np.linalg.norm(self.deviations, axis=2)
        limits = np.vectorize(cautious_limits, otypes=[float, float])
        self.low, self.high = limits(self.auc, self.error, *self.sizes, Z95)

    def intervals(self):
        """The default's limits, then DeLong's."""
        plain = np.clip([self.auc - Z95 * self.error, self.auc + Z95 * self.error], 0, 1)
        return np.array([(self.low, self.high), plain])

    def comparisons(self, other):
        """The default's limits, then DeLong's, as [study, model here, model of the other]."""
        a, b = np.s_[:, :, None], np.s_[:, None, :]
        covariance = self.deviations @ other.deviations.transpose(0, 2, 1)
        spread = np.minimum(self.error[a], other.error[b]) > 1e-9
        r = covariance / np.where(spread, self.error[a] * other.error[b], np.inf)
        down = (self.auc - self.low)[a], (other.high - other.auc)[b]
        up = (self.high - self.auc)[a], (other.auc - other.low)[b]
        error = np.sqrt(abs(self.error[a] ** 2 + other.error[b] ** 2 - 2 * covariance))
        down, up = (joint_margin(*margins, r, error, self.sizes, Z95) for margins in (down, up))
        return self.auc[a] - other.auc[b] + np.array([(-down, up), (-Z95 * error, Z95 * error)])


def _holds(limits, truth):
    return ((limits[:, 0] <= truth) & (truth <= limits[:, 1])).mean(axis=1)


def simulate(sizes, models=MODELS, correlations=CORRELATIONS, runs=RUNS):
    """For the default, then DeLong: each model's coverage and width, and for each correlation
    and pair of models, the difference's coverage and how often its interval excludes 0."""
    rng, truth = np.random.default_rng(sizes), np.array([auc for _, auc in models])
    batches = []
    for _ in range(runs // BATCH):
        draws = [rng.normal(size=(BATCH, n)) for n in sizes]
        first, covers, rejects = Studies(models, draws), [], []
        for r in correlations:
            related = [r * z + np.sqrt(1 - r**2) * rng.normal(size=z.shape) for z in draws]
            limits = first.comparisons(Studies(models, related))
            covers.append(_holds(limits, truth[:, None] - truth))
            rejects.append(1 - _holds(limits, 0))
        limits = first.intervals()
        widths = (limits[:, 1] - limits[:, 0]).mean(axis=1)
        batches.append([_holds(limits, truth), widths, covers, rejects])
    coverage, width, covers, rejects = (np.mean(each, 0) for each in zip(*batches, strict=True))
    if correlations:
        covers, rejects = covers.swapaxes(0, 1), rejects.swapaxes(0, 1)
    return coverage, width, covers, rejects


def band_coverage(sizes, auc, spread):
    """The band's lowest coverage at FPR 0.05, 0.1, 0.25 and 0.5."""
    rng, columns, held = np.random.default_rng(sizes), [10, 20, 50, 100], []
    for _ in range(BAND_RUNS):
        draws = [rng.normal(size=n) for n in sizes]
        band = rt.curve_band(rt.roc(*study("Spread 2" if spread == 2 else "Normal", auc, draws)))
        true_tpr = ndtr((ndtri(auc) * np.hypot(1, spread) + ndtri(band.fpr[columns])) / spread)
        held.append((band.low[columns] <= true_tpr) & (true_tpr <= band.high[columns]))
    return np.mean(held, axis=0).min()


def pooled_coverage(each=30, features=10, auc=0.7, runs=RUNS):
    """The default's coverage on pooled 5-fold scores, and on new cases for one fixed model.

    The model weighs each feature by the gap between the classes' means, and puts 0 midway.
    The truth is the AUC of the model that is trained on all the cases.
    """
    rng, fold = np.random.default_rng(each), np.arange(each) % 5
    shift = np.full(features, ndtri(auc) * np.sqrt(2 / features))

    def draw():
        return rng.normal(size=(2, each, features)) + np.array([shift, 0 * shift])[:, None]

    def fit(cases):
        ill, well = cases.mean(axis=1)
        return ill - well, (ill + well) / 2

    held = []
    for _ in range(runs):
        cases, pooled = draw(), np.empty((2, each))
        for k in range(5):
            weights, middle = fit(cases[:, fold != k])
            pooled[:, fold == k] = (cases[:, fold == k] - middle) @ weights
        weights, middle = fit(cases)
        truth = ndtr(weights @ shift / np.sqrt(2 * weights @ weights))
        labels = np.repeat([1, 0], each)
        found = [rt.auc_interval(labels, s.ravel()) for s in (pooled, draw() @ weights)]
        held.append([interval.low <= truth <= interval.high for interval in found])
    return np.mean(held, axis=0)


def _name(sizes):
    return "{:,} + {:,}".format(*sizes)


def _cell(figures, summary):
    default, delong = map(summary, figures)
    return f"{default:.3f} ({delong:.2f})"


def hard_table():
    rows = []
    for sizes, shape, aucs in HARD:
        coverage, widths, *_ = simulate(sizes, [(shape, auc) for auc in aucs], correlations=[])
        for auc, covered, (ours, delong) in zip(aucs, coverage.T, widths.T, strict=True):
            rows.append([shape, _name(sizes), auc, _cell(covered, float), f"{ours / delong:.2f}"])
    return table(["Shape", SIZE, "AUC", "Coverage", "Width ÷ DeLong's"], rows)


def similar_table():
    rows = []
    for sizes, aucs, correlation in SIMILAR:
        *_, rejects = simulate(sizes, [("Normal", auc) for auc in aucs], [correlation])
        power, false = (_cell(rejects[:, 0, 0, other], float) for other in (1, 0))
        rows.append([_name(sizes), "{} and {}".format(*aucs), correlation, power, false])
    return table([SIZE, "AUCs", "Correlation", "Power", "False rejections"], rows)


def near_one_text():
    *_, rejects = simulate((200, 200), [("Normal", 0.995), ("Mixture", 0.995)], [0])
    false = _cell(rejects[:, 0, 0, 1], float)
    return f"False rejections at 200 + 200, Normal against Mixture at AUC 0.995: {false}."


def pooled_text():
    pooled, fixed = pooled_coverage()
    return f"Coverage on pooled cross-validation scores: {pooled:.3f}; on new cases: {fixed:.3f}."


def report() -> str:
    truth = np.array([auc for _, auc in MODELS])
    equal = truth[:, None] == truth
    near = abs(np.searchsorted(AUCS, truth)[:, None] - np.searchsorted(AUCS, truth)) == 1
    alone, paired = [], []
    for sizes in SIZES:
        name = _name(sizes)
        coverage, widths, covers, rejects = simulate(sizes)
        by_shape = coverage.reshape(2, len(SHAPES), -1).swapaxes(0, 1)
        wider = np.mean(widths[0] / widths[1])
        alone.append([name, *(_cell(shape, np.min) for shape in by_shape), f"{wider:.2f}"])
        level = _cell(covers, np.min), _cell(rejects[..., equal], np.max)
        power = (_cell(rejects[..., pairs], np.mean) for pairs in (~equal, near))
        paired.append([name, *level, *power])
    band = min(band_coverage(*cell) for cell in product(SIZES, [0.7, 0.9, 0.97], [1, 2]))
    measures = ["Lowest coverage", "Most false rejections", "Mean power", "Power, neighbours"]
    return "\n\n".join(
        [
            table([SIZE, *SHAPES, "Width ÷ DeLong's"], alone),
            hard_table(),
            pooled_text(),
            table([SIZE, *measures], paired),
            similar_table(),
            near_one_text(),
            f"The band's lowest coverage: {band:.3f}.",
        ]
    )
