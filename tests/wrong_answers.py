"""For each exercise: wrong answers as learners give them, with words of the message they draw."""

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
    "0.1": [(6, "Some healthy"), (2, "Add the flu"), (12, "not flagged"), (9, "0.51")],
    "1.1": [
        ([45, 15, 5, 135], "exchanged"),
        ([45, 5, 15, 150], "all the good mail"),
        ([45, 5, 15, 140], "unflagged"),
        ([45, 5, 60, 90], "everyone flagged"),
        ([50, 5, 15, 130], "all the spam"),
        ([135, 15, 5, 45], "scikit-learn"),
    ],
    "1.2": [
        (0.75, "recall"),
        (0.9, "accuracy"),
        (0.12, "by everyone"),
        (0.33, "are false"),
        (12, "a count"),
    ],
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
    "1.5": [("a", "flags nothing"), ("b", "no blood"), ("d", "favours precision")],
    "2.1": [
        ([2, 1], "used >"),
        ([3, 1], "split a tie"),
        ([2, 3], "exchanged"),
        ([0.75, 0.67], "the rates"),
        ([4, 3], "only the flagged"),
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
    "2.4": [(0.2, "higher one"), (0.25, "right people"), (0.5, "habit"), (0.8, "miss nobody")],
    "3.1": [
        ((0.7, 0.2), "swapped"),
        ((0.8, 0.7), "specificity"),
        ((6, 7), "counts"),
        ((0.46, 0.7), "not by the flagged"),
        ((6 / 13, 7 / 13), "not by the flagged"),
        ((0.15, 0.175), "by everyone"),
        ((0.25, 0.7), "negatives too"),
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
    "3.3": [
        ("NNPPPPNN", "swapped"),
        ("NNNPPNPP", "lowest score"),
        ("PNPPNNPN"[::-1], "lowest score"),
    ],
    "3.4": [("a", "too kind"), ("c", "no longer")],
    "3.5": [("a", "exchanged"), ("b", "two steps up"), ("c", "lowest score")],
    "3.6": [("b", "every threshold"), ("c", "no miss"), ("d", "can climb")],
    "3.7": [("a", "TPR of 0.5"), ("c", "FPR of 0.5"), ("d", "swapped")],
    "4.1": [
        (0.67, "as wrong"),
        (0.75, "as right"),
        (8 / 11, "left the tied pair out"),
        (0.29, "1 - AUC"),
        (8.5, "Divide by"),
        (1.21, "number of cases"),
    ],
    "4.2": [("NNNPPNPPN", "backwards")],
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
    "4.5": [("a", "hides"), ("b", "about 0.5"), ("d", "from 0 to 1")],
    "4.6": [
        (0.75, "as wrong"),
        (0.81, "as right"),
        (0.22, "above the curve"),
        (0.28, "dashed line"),
        (12.5, "Divide by"),
    ],
    "5.1": [([0.85, 0.77], "exchanged"), ([0.77, 0.28], "sum to 1"), ([0.77, 85], "share")],
    "5.2": [(6, "one-vs-rest"), (30, "twice"), (36, "itself")],
    "5.3": [
        (lambda y, p, k: roc_auc_score(y == k, p[:, 1]), "column 1"),
        (lambda y, p, k: roc_auc_score(y == k, p[k]), "is a row"),
        (lambda y, p, k: roc_auc_score(y, p, multi_class="ovr"), "all classes"),
        (lambda y, p, k: roc_auc_score(y != k, p[:, k]), "1 - AUC"),
        (lambda y, p, k: roc_auc_score(y == k, p.argmax(1) == k), "predicted class"),
    ],
    "5.4": [("a", "pools"), ("b", "no say")],
    "6.1": [
        (0.8, "recall"),
        (0.95, "specificity"),
        (0.94, "equal"),
        (0.16, "alone"),
        (0.0099, "all payments"),
    ],
    "6.2": [
        (0.56, "the AUC"),
        (0.59, "every row"),
        (2.17, "the sum"),
        (0.36, "number of cases"),
        (0.5, "so far"),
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
    "6.4": [("a", "within one class"), ("c", "mixes"), ("d", "easier")],
    "7.1": [([16, 53, 201], "exchanged"), ([8, 13, 41], "Multiply"), ([30, 15, 5], "left out")],
    "7.2": [
        (2.5, "upside"),
        (0.1, "prevalence"),
        (4, "out the costs"),
        (0.5, "not five"),
        (40, "exchanged"),
        (0.016, "Brackets"),
        (0.025, "two shares"),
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
    "7.4": [("a", "too kind"), ("c", "spoils")],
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
    "8.3": [
        (0.85, "accuracy"),
        (0.6, "recall"),
        (0.75, "precision"),
        (0.56, "rectangle"),
        (0.33, "specificity"),
    ],
    "8.4": [("a", "a mean"), ("c", "stay inside"), ("d", "evenly")],
    "9.1": [
        ([0.75, 0.85], "68%"),
        ([0.7525, 0.8475], "1.96"),
        ([0.72, 0.88], "90%"),
        ([0.9, 0.7], "low end first"),
    ],
    "9.2": [
        (lambda a, level: np.quantile(a, [1 - level, level]), "Split it"),
        (lambda a, level: np.percentile(a, [0.5 - level / 2, 0.5 + level / 2]), "percentages"),
        (lambda a, level: np.percentile(a, [2.5, 97.5]), "always"),
    ],
    "9.3": [(200, "square root"), (1600, "total"), (400, "not enough"), (16, "factor")],
    "9.4": [("a", "overlap"), ("b", "luck")],
    "11.1": [
        (0.9, "sensitivity"),
        (6, "is LR+"),
        (0.6, "Only odds"),
        (0.67, "post-test odds"),
        (0.375, "1 to 9"),
        (0.105, "specificity"),
        (0.013, "negative result"),
    ],
    "11.2": [
        (0.11, "the odds"),
        (-0.65, "upside down"),
        (-0.05, "full weight"),
        (0.15, "left out"),
        (20, "flagged or not"),
        (0.29, "all 200"),
    ],
    "11.3": [
        (lambda fpr, tpr: np.max(tpr - fpr), "largest J"),
        (lambda fpr, tpr: abs(np.max(tpr - fpr)), "largest J"),
        (lambda fpr, tpr: np.max(fpr - tpr), "only below"),
        (lambda fpr, tpr: (tpr - fpr)[np.argmax(abs(tpr - fpr))], "its sign"),
    ],
    "11.4": [
        (0.31, "140 calls"),
        (0.6, "10 more"),
        (0.68, "defaults first"),
        (0.48, "no defaults"),
        (26, "Divide"),
        (0.4, "equal weight"),
    ],
    "11.5": [("a", "half were ill"), ("b", "one class"), ("d", "choice of patients")],
}
