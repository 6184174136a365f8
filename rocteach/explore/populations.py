"""Explorers of simulated, bell-shaped scores."""

import numpy as np
from matplotlib.patches import Polygon
from scipy.special import ndtr, ndtri

from rocteach.datasets import normal_scores
from rocteach.explore.live import Explorer, canvas, slider
from rocteach.inputs import Floats
from rocteach.language import _
from rocteach.metrics.curve import Curve, roc
from rocteach.metrics.uncertainty import auc_interval
from rocteach.plots import curves, style
from rocteach.plots.counts import Matrix
from rocteach.plots.distributions import draw_scores
from rocteach.text import rate_text


def bell(count: int) -> Floats:
    """A normal sample with the luck taken out: evenly spaced quantiles."""
    return np.asarray(ndtri((np.arange(count) + 0.5) / count))


def _curve(positives: Floats, negatives: Floats) -> Curve:
    return roc(np.repeat([1, 0], [len(positives), len(negatives)]), np.r_[positives, negatives])


def separation() -> Explorer:
    """Two bell-shaped classes and their ROC curve, as one class shifts or spreads."""
    noise = bell(1000)
    figure, (left, right) = canvas(360, 260, height=260)
    scores = draw_scores(left, _curve(noise, noise), (-9, 9))
    line = curves.line(curves.square(right))

    def update(gap: float, spread: float) -> str:
        curve = _curve(gap + spread * noise, noise)
        scores.show(curve)
        line.set_data(curves.roc_points(curve, 200))
        return _(
            "Separation {gap:g}, positives' spread {spread:g}: AUC {auc}",
            gap=gap,
            spread=spread,
            auc=rate_text(curve.auc),
        )

    return Explorer(
        figure,
        [*scores.classes, line],
        update,
        [
            slider(_("separation"), [step / 4 for step in range(-16, 17)], 1, "{:g}".format),
            slider(_("positives' spread"), [0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2], 1),
        ],
        about=_("Histograms of two simulated classes beside their ROC curve."),
    )


def prevalence() -> Explorer:
    """One simulated fraud detector, AUC 0.95, as honest payments come to outnumber frauds."""
    base = _curve(ndtri(0.95) * 2**0.5 + bell(1000), bell(100_000))
    cut, rows = base.best_threshold(min_recall=0.8), base.corners
    chosen = base.at(cut)

    figure, (left, middle, right) = canvas(213, 199, 213)
    curves.dot(curves.roc(base, ax=left), [chosen.fpr], [chosen.tpr])
    matrix = Matrix(middle, (_("fraud"), _("honest")))
    style.name_panel(middle, _("for every 100 frauds"))
    curves.square(right, "pr")
    baseline, line, dot = curves.reference(right, [], []), curves.line(right), curves.dot(right)

    def update(ratio: int) -> str:
        # Counting each case several times changes the mix and leaves the ranking alone.
        curve = Curve(base.thresholds[rows], base.tp[rows] * 100, base.fp[rows] * ratio)
        precision = curve.at(cut).precision
        line.set_data(curves.pr_points(curve, 300))
        baseline.set_data([0, 1], [curve.prevalence] * 2)
        dot.set_data([chosen.tpr], [precision])
        matrix.show(chosen.rescaled(100, 100 * ratio))
        return _(
            "1 : {ratio:,} gives AUC {auc}, AP {ap}, precision {precision} at recall {recall}",
            ratio=ratio,
            auc=rate_text(curve.auc),
            ap=rate_text(curve.average_precision),
            precision=rate_text(precision),
            recall=rate_text(chosen.tpr),
        )

    ratios = [step * 10**power for power in range(4) for step in (1, 2, 5)] + [10_000]
    return Explorer(
        figure,
        [*matrix.moving, baseline, line, dot],
        update,
        [slider(_("frauds : honest"), ratios, 1, "1 : {:,}".format)],
        about=_("A simulated detector's ROC curve, confusion matrix and precision-recall curve."),
    )


def sample_size() -> Explorer:
    """Twenty simulated studies of a model whose true AUC is 0.8."""
    truth, studies = 0.8, np.arange(1, 21)

    def simulate(size: int) -> tuple[Curve, Floats, Floats]:
        """The first study's curve and band, and every study's AUC, low and high."""
        rng = np.random.default_rng(size)
        samples = [normal_scores(size, size, auc=truth, random_state=rng) for study in studies]
        first, found = roc(*samples[0]), [auc_interval(*sample) for sample in samples]
        return first, curves.band_outline(first), np.array([(i.auc, i.low, i.high) for i in found])

    results = {size: simulate(size) for size in (5, 10, 20, 40, 80, 160, 320, 640)}
    figure, (left, right) = canvas(265, 355, height=260)
    fpr = np.linspace(0, 1, 200)
    band = Polygon([(0, 0)], color=style.CURVE, alpha=0.2, linewidth=0)
    curves.square(left).add_patch(band)
    line = curves.line(left, label=_("study 1"))
    curves.line(left, fpr, ndtr(ndtri(truth) * 2**0.5 + ndtri(fpr)), label=_("the truth"))
    style.legend(left, "lower right")
    right.set(xlim=(0.3, 20.7), ylim=(0, 1.03), xticks=[1, 5, 10, 15, 20])
    style.name_axes(right, _("study"), _("AUC and its 95% interval"))
    (misses,) = right.plot(
        [], [], "-", color=style.LIT, lw=16, solid_capstyle="butt", label=_("misses the truth")
    )
    whiskers, estimates = right.plot([], [], "-", [], [], "o", color=style.CURVE, lw=2.5, ms=8)
    level = right.axhline(truth, color=style.SECOND, linestyle="--", linewidth=3)
    style.legend(right, "lower right")

    def update(size: int) -> str:
        first, outline, found = results[size]
        aucs, low, high = found.T
        line.set_data(curves.roc_points(first, 200))
        band.set_xy(outline)
        estimates.set_data(studies, aucs)
        held = (low <= truth) & (truth <= high)
        ends = np.column_stack([low, high, low * np.nan])  # NaN lifts the pen
        whiskers.set_data(studies.repeat(3), ends.ravel())
        padded = ends[~held] + [-0.03, 0.03, 0]  # or a short interval would hide its mark
        misses.set_data(studies[~held].repeat(3), padded.ravel())
        return _(
            "{size:,} + {size:,} cases: mean interval length {length}; {held} of 20 hold 0.8",
            size=size,
            length=rate_text(np.mean(high - low)),
            held=held.sum(),
        )

    return Explorer(
        figure,
        [band, line, misses, whiskers, estimates, level],
        update,
        [slider(_("cases of each class"), results, 10)],
        about=_("One study's curve and band beside the true curve, and twenty studies' intervals."),
    )
