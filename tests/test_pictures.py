"""Each figure's and explorer's labels and marks, against values worked out by hand."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import same_color
from scipy.stats import norm

import rocteach as rt
from rocteach import datasets, explore, plots
from rocteach.plots import NEGATIVE, POSITIVE, THRESHOLD
from rocteach.plots.style import LIT
from tests.pictures import bars, cells, curves, legend, marks, names, near, set_to, ticks
from tools import samples
from tools.samples import MIXED_FIVE

# In order of score: 0.9 P, 0.8 P, 0.6 N, 0.4 P, 0.3 N.
MIXED = rt.roc(*MIXED_FIVE)
POINTS = [(0, 0), (0, 1 / 3), (0, 2 / 3), (0.5, 2 / 3), (0.5, 1), (1, 1)]
CLEAN_POINTS = [(0, 0), (0, 1 / 3), (0, 2 / 3), (0, 1), (0.5, 1), (1, 1)]


def assert_roc(ax):
    assert names(ax) == ("false positive rate (FPR)", "true positive rate (TPR)")
    assert (ax.get_aspect(), ax.get_xlim()) == (1, ax.get_ylim())
    assert ticks(ax.xaxis) == ticks(ax.yaxis) == {0: "0", 0.25: "", 0.5: "0.5", 0.75: "", 1: "1"}
    assert ax.lines[0].get_xydata() == near([(0, 0), (1, 1)])


def assert_matrix(ax, tp, fn, fp, tn, positive="positive", negative="negative"):
    assert list(cells(ax).items()) == [
        ((positive, "flagged"), f"TP {tp:,}"),
        ((positive, "not flagged"), f"FN {fn:,}"),
        ((negative, "flagged"), f"FP {fp:,}"),
        ((negative, "not flagged"), f"TN {tn:,}"),
    ]


def assert_mixed_five_cut_at(ax, threshold):
    """For a threshold that flags 0.9, 0.8 and 0.6."""
    assert names(ax) == ("score", "one dot per case")
    assert marks(ax, POSITIVE) == near([(0.9, 0.2), (0.8, 0.2)])
    assert marks(ax, POSITIVE, "w") == near([(0.4, 0.2)])
    assert marks(ax, NEGATIVE) == near([(0.6, -0.2)])
    assert marks(ax, NEGATIVE, "w") == near([(0.3, -0.2)])
    labels = [(t.get_text(), t.get_color(), t.get_position()[1] > 0.5) for t in ax.texts]
    assert labels == [("positive (3)", POSITIVE, True), ("negative (2)", NEGATIVE, False)]
    assert list(ax.lines[-1].get_xdata()) == [threshold] * 2
    assert ax.patches[-1].get_bbox().intervalx == near([threshold, ax.get_xlim()[1]])


def grid_scores(ax):
    """The scores up the side, and along the bottom."""
    assert names(ax) == ("negatives' scores", "positives' scores")
    placed = sorted((text.get_position(), text.get_text()) for text in ax.texts)
    return [s for (x, y), s in placed if x < 0], [s for (x, y), s in placed if y < 0]


def centre(histogram):
    """Its mean score, and which side of the axis it is on."""
    left, right = histogram.get_xy()[1::4], histogram.get_xy()[2::4]
    mean = np.average((left[:, 0] + right[:, 0]) / 2, weights=left[:, 1])
    return mean, np.sign(left[:, 1].sum())


def test_roc():
    ax = plots.roc(MIXED, label="model", shade=True)
    assert_roc(ax)
    assert curves(ax)[0] == near(POINTS)
    assert legend(ax) == ["model: AUC 0.83"]
    shade = ax.collections[0].get_paths()[0]
    assert shade.contains_points([(0.25, 0.6), (0.25, 0.8), (0.7, 0.9)]).tolist() == [1, 0, 1]


def test_precision_recall():
    ax = plots.precision_recall(MIXED)
    assert names(ax) == ("recall (TPR)", "precision")
    assert curves(ax)[0][1:] == near([(1 / 3, 1), (2 / 3, 1), (2 / 3, 2 / 3), (1, 0.75), (1, 0.6)])
    assert ax.lines[0].get_xydata() == near([(0, 0.6), (1, 0.6)])
    assert legend(ax) == ["AP 0.92"]


@pytest.mark.parametrize(
    ("y_score", "points"), [(MIXED_FIVE[1], POINTS), ([0.9, 0.4, 0.6, 0.3, 0.8], CLEAN_POINTS)]
)
def test_all_six_points_are_labelled_clear_of_each_other(y_score, points):
    curve = rt.roc(MIXED_FIVE[0], y_score)
    ax = plots.roc(curve)
    for threshold in curve.thresholds:
        plots.point(curve, threshold, ax=ax)
    ax.figure.draw_without_rendering()
    assert marks(ax, THRESHOLD) == near(points)
    assert [label.get_text() for label in ax.texts] == ["inf", "0.9", "0.8", "0.6", "0.4", "0.3"]
    assert [label.xy for label in ax.texts] == near(points)
    places = [label.get_window_extent() for label in (*ax.texts, ax.get_legend())]
    assert not any(a.overlaps(b) for a, b in combinations(places, 2))
    assert not any(box.padded(6).count_contains(ax.transData.transform(points)) for box in places)


def test_hull():
    ax = plots.hull(MIXED)
    assert_roc(ax)
    assert curves(ax)[1] == near([(0, 0), (0, 2 / 3), (0.5, 1), (1, 1)])
    assert legend(ax) == ["AUC 0.83", "convex hull"]


def test_band():
    ax = plots.band(rt.roc(*datasets.normal_scores(2000, 2000, auc=0.85, random_state=0)))
    assert_roc(ax)
    truth = norm.cdf(norm.ppf(0.85) * 2**0.5 + norm.ppf(0.2))
    inside = ax.patches[0].get_path().contains_points([(0.2, truth + d) for d in (-0.1, 0, 0.1)])
    assert inside.tolist() == [False, True, False]


def test_scores():
    assert_mixed_five_cut_at(plots.scores(MIXED, threshold=0.5), 0.5)


def test_scores_shades_the_low_side_when_low_is_positive():
    ax = plots.scores(rt.roc(*MIXED_FIVE, lower_is_positive=True), threshold=0.5)
    assert sorted(ax.patches[0].get_bbox().intervalx) == near([ax.get_xlim()[0], 0.5])
    assert (marks(ax, POSITIVE)[:, 0], marks(ax, NEGATIVE)[:, 0]) == (near([0.4]), near([0.3]))


def test_matrix():
    ax = plots.matrix(samples.PATIENTS, class_names=("flu", "healthy"))
    assert_matrix(ax, 30, 10, 5, 55, "flu", "healthy")
    reddish = {round(box.get_y()): box.get_fc()[0] > box.get_fc()[2] for box in ax.patches}
    assert reddish == {0: True, 1: False}


def test_pair_grid():
    ax = plots.pair_grid(MIXED)
    assert grid_scores(ax) == (["0.9", "0.8", "0.4"], ["0.6", "0.3"])
    squares = [(x, y) for y in (1 / 6, 3 / 6, 5 / 6) for x in (0.25, 0.75)]
    assert ax.patches[0].get_path().contains_points(squares).tolist() == [1, 1, 1, 1, 0, 1]


def test_threshold():
    explorer = explore.threshold(*MIXED_FIVE)
    scores, matrix, roc = set_to(explorer, 3)
    assert (
        explorer.frame(explorer.state).headline == "score ≥ 0.6: TPR 0.67, FPR 0.50, precision 0.67"
    )
    assert_mixed_five_cut_at(scores, 0.6)
    assert_roc(roc)
    assert marks(roc, THRESHOLD) == near([(0.5, 2 / 3)])
    set_to(explorer, 1)
    assert_matrix(matrix, 1, 2, 0, 2)
    assert [label for label, row in explorer.controls[0].options][::5] == [
        "score ≥ 0.3",
        "nobody flagged",
    ]


def test_table_steps():
    explorer = samples.explorer("table_steps")
    scores, matrix, table = set_to(explorer, 3)
    assert_mixed_five_cut_at(scores, 0.6)
    set_to(explorer, 4)
    assert_matrix(matrix, 3, 0, 1, 1)
    sheet, lit = table.patches
    assert (sheet.get_y(), lit.get_center()[1]) == (4.5, 4)
    placed = sorted((text.get_position(), text.get_text()) for text in table.texts)
    head, row = (" ".join(words for (x, y), words in placed if y == at) for at in (-1, 4))
    assert (head, row) == ("threshold TP FP FN TN TPR FPR", "0.4 3 1 0 1 1.00 0.50")


def test_costs():
    explorer = explore.costs(*MIXED_FIVE)
    roc, matrix = set_to(explorer, 10, 0.2)  # 4,000 alarms, against 667 misses that cost 6,670
    assert explorer.summary.startswith("Cheapest: score ≥ 0.4, cost 4,000 (line's slope 0.4)")
    assert_roc(roc)
    assert legend(roc) == ["AUC 0.83", "convex hull", "equal cost"]
    assert marks(roc, THRESHOLD) == near([(0.5, 1)])
    assert np.interp([0, 0.5], *roc.lines[3].get_data()) == near([0.8, 1])
    assert_matrix(matrix, 2000, 0, 4000, 4000)


@pytest.mark.parametrize(
    ("rate", "yellow", "outlined", "headline"),
    [
        ("recall", "TP", "TP FN", "recall = TP / (TP + FN) = 30 / 40 = 0.75"),
        ("fpr", "FP", "FP TN", "FPR = FP / (FP + TN) = 5 / 60 = 0.08"),
        ("specificity", "TN", "FP TN", "specificity = TN / (FP + TN) = 55 / 60 = 0.92"),
        ("precision", "TP", "TP FP", "precision = TP / (TP + FP) = 30 / 35 = 0.86"),
        ("npv", "TN", "FN TN", "NPV = TN / (FN + TN) = 55 / 65 = 0.85"),
    ],
)
def test_confusion_lights_a_rate(rate, yellow, outlined, headline):
    explorer = samples.explorer("confusion")
    matrix, _ = set_to(explorer, 30, 10, 5, 55, rate)
    at = {(0, 0): "TP", (1, 0): "FN", (0, 1): "FP", (1, 1): "TN"}
    found = {at[round(box.get_x()), round(box.get_y())]: box for box in matrix.patches}
    assert [cell for cell, box in found.items() if same_color(box.get_fc(), LIT)] == yellow.split()
    assert [cell for cell, box in found.items() if box.get_ec()[3]] == outlined.split()
    assert explorer.summary == headline


def test_confusion():
    explorer = samples.explorer("confusion")
    assert [control.description for control in explorer.controls[:4]] == ["TP", "FN", "FP", "TN"]
    matrix, rates = set_to(explorer, 5, 3, 15, 9)
    assert_matrix(matrix, 5, 3, 15, 9)
    assert bars(rates) == {
        "recall": (5 / 8, "0.63"),
        "FPR": (15 / 24, "0.63"),
        "specificity": (9 / 24, "0.38"),
        "precision": (5 / 20, "0.25"),
        "NPV": (9 / 12, "0.75"),
        "accuracy": (14 / 32, "0.44"),
    }


def test_fbeta_shows_nothing_beyond_its_slider():
    explorer = samples.explorer("fbeta")
    (ax,) = set_to(explorer)
    assert [line[:, 0].max() for line in curves(ax)] == [0.1, 0.1]
    set_to(explorer, 2)
    assert (ax.get_xlabel()[0], ax.get_ylabel()) == ("β", "Fβ")
    assert legend(ax) == [
        "careful: precision 0.86, recall 0.75",
        "eager: precision 0.60, recall 0.95",
    ]
    ends = near([(2, 150 / 195), (2, 190 / 223)])
    assert [line[-1] for line in curves(ax)] == ends
    assert [(line.get_marker(), line.get_markevery()) for line in ax.lines] == [("o", [-1])] * 2


def test_ranking():
    scores, grid, roc = set_to(samples.explorer("ranking"), 0.65)
    assert marks(scores, THRESHOLD, "none") == near([(0.65, 0.2)])
    assert marks(scores, POSITIVE)[:, 0] == near([0.9, 0.8, 0.65])
    assert grid_scores(grid) == (["0.9", "0.8", "0.65"], ["0.6", "0.3"])
    assert grid.patches[0].get_path().contains_point((0.25, 5 / 6))
    assert_roc(roc)
    assert curves(roc)[0] == near(CLEAN_POINTS)


def test_random_pairs():
    explorer = explore.random_pairs(*MIXED_FIVE)
    (ax,) = set_to(explorer, 10_000)
    assert (names(ax), legend(ax)) == (("pairs drawn", "share in the right order"), ["AUC 0.833"])
    assert ax.lines[0].get_ydata() == near([5 / 6] * 2)
    assert curves(ax)[0][-1] == near([10_000, 5 / 6], 0.012)  # three standard errors


def test_classes():
    proba = [[0.6, 0.3, 0.1], [0.5, 0.1, 0.4], [0.2, 0.2, 0.6]]
    explorer = explore.classes(["a", "b", "c"], proba)
    (question,) = explorer.controls
    scores, roc = set_to(explorer, dict(question.options)["b against the rest"])
    assert explorer.summary == "b against the rest: AUC 0.000"
    assert scores.get_xlabel() == "P(b)"
    assert [text.get_text() for text in scores.texts] == ["b (1)", "the rest (2)"]
    assert (marks(scores, POSITIVE)[:, 0], marks(scores, NEGATIVE)[:, 0]) == (
        near([0.1]),
        near([0.3, 0.2]),
    )
    assert_roc(roc)
    assert curves(roc)[0] == near([(0, 0), (0.5, 0), (1, 0), (1, 1)])


def test_class_sizes():
    each, averaged = map(bars, set_to(explore.class_sizes(), 500, 100, 10))
    aucs = [each[name][0] for name in "ABC"]
    assert min(aucs) == each["C"][0] and max(aucs) == each["A"][0]
    assert averaged["macro"][0] == pytest.approx(sum(aucs) / 3)
    assert averaged["weighted"][0] == pytest.approx(np.dot(aucs, [500, 100, 10]) / 610)
    assert averaged["micro"][0] > averaged["macro"][0]


def test_separation():
    scores, roc = set_to(explore.separation(), 2, 0.5)
    assert names(scores) == ("score", "share of each class")
    assert list(map(centre, scores.patches)) == near([(2, 1), (0, -1)], 0.02)
    assert same_color([shape.get_fc() for shape in scores.patches], [POSITIVE, NEGATIVE])
    assert_roc(roc)
    fpr = np.array([0.02, 0.1])
    assert np.interp(fpr, *curves(roc)[0].T) == near(norm.cdf((2 + norm.ppf(fpr)) / 0.5), 0.02)


def test_prevalence():
    roc, matrix, pr = set_to(explore.prevalence(), 10)
    fpr = norm.sf(norm.ppf(0.95) * 2**0.5 + norm.ppf(0.2))  # 0.069
    assert_roc(roc)
    assert marks(roc, THRESHOLD) == near([(fpr, 0.8)], 0.001)
    assert_matrix(matrix, 80, 20, 69, 931, "fraud", "honest")
    assert names(pr) == ("recall (TPR)", "precision")
    assert marks(pr, THRESHOLD) == near([(0.8, 80 / 149)], 0.002)
    assert pr.lines[0].get_ydata() == near([1 / 11] * 2)
    assert curves(pr)[0][-1] == near([1, 1 / 11])


def test_sample_size():
    roc, studies = set_to(explore.sample_size(), 640)
    assert_roc(roc)
    assert legend(roc) == ["study 1", "the truth"]
    first, truth = (np.trapezoid(line[:, 1], line[:, 0]) for line in curves(roc))
    assert truth == pytest.approx(0.8, abs=0.001)
    assert names(studies) == ("study", "AUC and its 95% interval")
    misses, whiskers, estimates, level = studies.lines
    assert estimates.get_xydata()[0] == near([1, first], 0.001)
    assert estimates.get_xydata() == near([(study, 0.8) for study in range(1, 21)], 0.04)
    reach = whiskers.get_ydata().reshape(20, 3)[:, :2] - estimates.get_ydata()[:, None]
    assert reach == near([(-0.024, 0.024)] * 20, 0.004)  # 1.96 × Hanley and McNeil's 0.0124
    assert list(level.get_ydata()) == [0.8, 0.8]
    intervals = whiskers.get_xydata().reshape(20, 3, 2)[:, :2]
    missing = [ends for ends in intervals if ends[0, 1] > 0.8 or ends[1, 1] < 0.8]
    assert len(missing) == 2  # as lesson 09 says
    assert misses.get_xydata().reshape(-1, 3, 2)[:, :2] == near(missing, 0.031)
    assert legend(studies) == ["misses the truth"]


def test_leakage():
    found = {}
    for ax in set_to(explore.leakage(), 10_000):
        assert_roc(ax)
        fpr, tpr = curves(ax)[0].T
        found[ax.get_title()] = np.trapezoid(tpr, fpr)
    assert found["leaky: chosen on all rows"] > 0.9
    assert found["honest: chosen on training rows"] == pytest.approx(0.5, abs=0.17)  # noise
