"""Wrong functions as learners write them, with words of the message that each draws."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score, roc_curve


def points_at(y, s, thresholds):
    return [((s[y == 0] >= t).mean(), (s[y == 1] >= t).mean()) for t in thresholds]


def points(y, s):
    return points_at(y, s, [np.inf, *sorted(set(s))[::-1]])


def walk(y, s):
    ranked = y[np.argsort(-s)]
    steps = np.cumsum(ranked == 0) / sum(y == 0), np.cumsum(ranked) / sum(y)
    return [(0, 0), *zip(*steps, strict=True)]


def strict_points(y, s):
    return [((s[y == 0] > t).mean(), (s[y == 1] > t).mean()) for t in sorted(set(s))[::-1]]


def wins(letters):
    return sum(letters[:i].count("P") for i, letter in enumerate(letters) if letter == "N")


def best_f1_among(y, s, thresholds):
    return (2 * ((flagged := s >= np.c_[thresholds]) @ y) / (flagged.sum(axis=1) + y.sum())).max()


WRONG = {
    "1.3": [
        (lambda tp, fn, fp, tn: fp / (fp + tp), "everyone flagged"),
        (lambda *counts: counts[2] / sum(counts), "by everyone."),
        (lambda tp, fn, fp, tn: fp / fp + tn, "Brackets"),
        (lambda tp, fn, fp, tn: fp / tn, "negatives too"),
        (lambda tp, fn, fp, tn: 1 - fp / (fp + tn), "specificity"),
        (lambda tp, fn, fp, tn: 1 - tp / (tp + fn), "miss rate"),
        (lambda tp, fn, fp, tn: fp // (fp + tn), "rounds down"),
    ],
    "1.4": [
        (lambda y, p: recall_score(y, p, pos_label=0), "specificity"),
        (precision_score, "precision"),
        (lambda y, p: precision_score(y, p, pos_label=0), "NPV"),
        (lambda y, p: sum(y & p) // sum(y), "rounds down"),
    ],
    "2.2": [
        (lambda s, t: [int(x > t) for x in s], "used >"),
        (lambda s, t: s < t, "low scores"),
        (lambda s, t: s >= 0.5, "fixed number"),
        (lambda s, t: s >= 0.7, "fixed number"),
        (lambda s, t: int(s[0] >= t), "inside the loop"),
    ],
    "2.3": [
        (lambda s: [np.inf, *sorted(s, reverse=True)], "more than once"),
        (lambda s: sorted(set(s), reverse=True), "first threshold is missing"),
        (lambda s: [1, *sorted(set(s), reverse=True)], "above every score"),
        (lambda s: [np.inf, *sorted(set(s))], "ascending"),
        (lambda s: np.add([np.inf], np.unique(s)[::-1]), "adds infinity"),
    ],
    "3.2": [
        (lambda y, s: points(y, s)[1:], "origin"),
        (lambda y, s: [(tpr, fpr) for fpr, tpr in points(y, s)], "swapped"),
        (strict_points, "used >"),
        (lambda y, s: points(y, s)[::-1], "ascending"),
        (lambda y, s: [(f * sum(1 - y), t * sum(y)) for f, t in points(y, s)], "counts"),
        (lambda y, s: roc_curve(y, s, drop_intermediate=False)[:2], "two lists"),
        (lambda y, s: list(zip(*roc_curve(y, s)[:2], strict=True)), "drop_intermediate"),
        (lambda y, s: points_at(y, s, [1, *sorted(set(s))[::-1]]), "however high"),
        (lambda y, s: [(f * sum(1 - y) / 2, t * sum(y) / 3) for f, t in points(y, s)], "3 and 2"),
        (lambda y, s: points(y, s)[:1], "inside the loop"),
        (walk, "Tied scores"),
        (lambda y, s: walk(y, s)[1:], "Two things"),
        (lambda y, s: [(f // 1, t // 1) for f, t in points(y, s)], "rounds down"),
    ],
    "4.3": [
        (lambda r: wins(r[::-1]) / (r.count("P") * r.count("N")), "1 - AUC"),
        (wins, "This is the number"),
        (lambda r: wins(r) / r.count("P") * r.count("N"), "Brackets"),
        (lambda r: wins(r) / len(r), "number of cases"),
        (lambda r: wins(r) / 6, "6 pairs"),
        (lambda r: wins(r) // (r.count("P") * r.count("N")), "rounds down"),
    ],
    "4.4": [
        (lambda p, n: np.mean([a > b for a, b in zip(p, n, strict=False)]), "Two bugs"),
        (
            lambda p, n: np.mean([(a > b) + (a == b) / 2 for a, b in zip(p, n, strict=False)]),
            "only one negative",
        ),
        (lambda p, n: np.mean([a > b for a in p for b in n]), "as wrong"),
        (lambda p, n: np.mean([a >= b for a in p for b in n]), "as right"),
        (lambda p, n: sum((a > b) + (a == b) / 2 for a in p for b in n), "Divide by"),
        (
            lambda p, n: sum((a > b) + (a == b) / 2 for a in p for b in n) / len(p) * len(n),
            "Brackets",
        ),
        (
            lambda p, n: sum((a > b) + (a == b) / 2 for a in p for b in n) // (len(p) * len(n)),
            "rounds down",
        ),
    ],
    "5.3": [
        (lambda y, p, k: roc_auc_score(y == k, p[:, 1]), "column 1"),
        (lambda y, p, k: roc_auc_score(y == k, p[k]), "is a row"),
        (lambda y, p, k: roc_auc_score(y, p, multi_class="ovr"), "all classes"),
        (lambda y, p, k: roc_auc_score(y != k, p[:, k]), "1 - AUC"),
        (lambda y, p, k: roc_auc_score(y == k, p.argmax(1) == k), "predicted class"),
    ],
    "6.3": [
        (lambda y, s: best_f1_among(y, s, np.linspace(0, 1, 100)), "step over"),
        (lambda y, s: best_f1_among(y, s, np.linspace(min(s), max(s), 100)), "step over"),
        (lambda y, s: best_f1_among(y, s, np.logspace(-10, 0, 100)), "step over"),
        (lambda y, s: best_f1_among(y, s, np.quantile(s, np.linspace(0, 1, 100))), "step over"),
        (lambda y, s: best_f1_among(y, s, np.percentile(s, range(101))), "step over"),
        (lambda y, s: best_f1_among(y, s, np.nextafter(s, np.inf)), "used >"),
        (
            lambda y, s: max(sorted(s)[::-1], key=lambda t: best_f1_among(y, s, [t])),
            "return the threshold",
        ),
    ],
    "7.3": [
        (lambda fpr, tpr, cap: tpr[fpr < cap].max(), "used <"),
        (lambda fpr, tpr, cap: tpr[np.argmin(abs(fpr - cap))], "nearest"),
        (lambda fpr, tpr, cap: tpr[np.searchsorted(fpr, cap)], "first point"),
        (lambda fpr, tpr, cap: tpr[(fpr <= cap).argmax()], "which is (0, 0)"),
        (lambda fpr, tpr, cap: max(fpr <= cap), "return True"),
        (lambda fpr, tpr, cap: np.interp(cap, fpr, tpr), "between"),
        (lambda fpr, tpr, cap: max(fpr[tpr <= cap]), "swapped"),
        (lambda fpr, tpr, cap: max(fpr[fpr <= cap]), "an FPR"),
        (lambda fpr, tpr, cap: max(tpr[fpr >= cap]), "beyond the cap"),
        (lambda fpr, tpr, cap: tpr[fpr <= cap], "only the highest"),
    ],
    "8.1": [
        (lambda m, x, y: roc_auc_score(y, m.predict(x)), "predict's labels"),
        (lambda m, x, y: roc_auc_score(y, m.predict_proba(x)[:, 0]), "column 0"),
        (lambda m, x, y: np.mean(m.predict(x) == y), "accuracy"),
        (lambda m, x, y: roc_auc_score(y, m.fit(x, y).predict_proba(x)[:, 1]), "You fit"),
        (
            lambda m, x, y: roc_auc_score(y, LogisticRegression().fit(x, y).decision_function(x)),
            "You fit",
        ),
        (lambda m, x, y: roc_auc_score(y, x), "X itself"),
    ],
    "8.2": [
        (lambda m, x, y: roc_auc_score(y == "fraud", m.predict_proba(x)[:, 1]), "classes_"),
        (lambda m, x, y: roc_auc_score(y == "fraud", m.predict(x) == "fraud"), "predict's"),
        (lambda m, x, y: roc_auc_score(y == "fraud", x), "X itself"),
        (
            lambda m, x, y: roc_auc_score(y == "fraud", m.fit(x, y).predict_proba(x)[:, 0]),
            "You fit",
        ),
    ],
    "9.2": [
        (lambda a, level: np.quantile(a, [1 - level, level]), "Split it"),
        (lambda a, level: np.percentile(a, [0.5 - level / 2, 0.5 + level / 2]), "percentages"),
        (lambda a, level: np.percentile(a, [2.5, 97.5]), "always"),
    ],
    "11.3": [
        (lambda fpr, tpr: np.max(tpr - fpr), "largest J"),
        (lambda fpr, tpr: abs(np.max(tpr - fpr)), "largest J"),
        (lambda fpr, tpr: np.max(fpr - tpr), "only below"),
        (lambda fpr, tpr: (tpr - fpr)[np.argmax(abs(tpr - fpr))], "its sign"),
    ],
}
