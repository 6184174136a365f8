"""From a table of labels and scores to the tables, figure and methods paragraph of a paper."""

import os
import warnings
from collections.abc import Mapping
from typing import Any

import pandas as pd

from rocteach.errors import InputError
from rocteach.files import read_cases
from rocteach.inputs import one_of
from rocteach.language import _
from rocteach.metrics.curve import checked
from rocteach.reporting import findings
from rocteach.reporting.result import Report
from rocteach.reporting.rules import Rule, given_thresholds
from rocteach.text import joined, rate_text

__all__ = ["Report", "report"]

PROGRESS_FROM = 100_000  # cases
OTHER_END = {"low": "high", "high": "low"}


def report(
    path: str | os.PathLike[str] | pd.DataFrame,
    *,
    label: str,
    scores: Mapping[str, str],
    pos_label: object = None,
    threshold: float | Mapping[str, float] | None = None,
    criterion: str | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    max_fpr: float | None = None,
    min_recall: float | None = None,
    prevalence: float | None = None,
    method: str = "cautious",
    directions_checked: bool = False,
    missing: str = "refuse",
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    na_values: Any = None,
    keep_rows: Any = None,
) -> Report:
    """Measure and compare the scores in a CSV, TSV or xlsx file, or a DataFrame (lesson 10).

    `scores` says for each column whether "low" or "high" scores mean positive. An AUC under 0.5
    stops the report, unless `directions_checked` is True.

    `threshold` gives each score a threshold that was chosen on other cases; a number will do for
    one score. Without it, a rule chooses, whose options are those of `Curve.best_threshold`.
    `prevalence` is the share of positives where the test will be used.

    `method="delong"` gives the AUC intervals and comparisons of R's pROC.
    The options from `missing` on are those of `read_scores`.

    >>> cases = pd.DataFrame({"ill": [1, 0, 1, 0, 1], "risk": [0.9, 0.4, 0.6, 0.3, 0.8]})
    >>> made = report(cases, label="ill", scores={"risk": "high"}, threshold=0.4)
    >>> made.summary.loc["risk", ["auc", "sensitivity", "specificity"]].astype(float).tolist()
    [1.0, 1.0, 0.5]
    """
    one_of(method, "method", "cautious", "delong")
    if not isinstance(scores, Mapping) or any(s not in ("low", "high") for s in scores.values()):
        raise InputError(
            _(
                'For each score column, say whether "low" or "high" scores mean positive, as in '
                "{example}; got {given!r:.200}.",
                example='scores={"T3": "low", "TSH": "high"}',
                given=scores,
            )
        )
    cases = read_cases(
        path,
        label,
        list(scores),
        missing=missing,
        decimal=decimal,
        sheet=sheet,
        encoding=encoding,
        na_values=na_values,
        keep_rows=keep_rows,
    )
    positive, negative = cases.classes(pos_label)
    is_positive = (cases.labels == positive).to_numpy()
    rule = Rule(criterion, cost_fp, cost_fn, max_fpr, min_recall, prevalence)
    given = given_thresholds(threshold, list(scores), rule)
    rule.check(float(is_positive.mean()))

    with warnings.catch_warnings(action="ignore"):  # in a table, a 0/1 marker is no slip
        samples = {
            str(column): checked(
                is_positive, cases.scores[column].rename(str(column)), None, side == "low"
            )
            for column, side in scores.items()
        }
    curves = {name: sample.curve for name, sample in samples.items()}
    # A backwards score loses every comparison, however wide its own interval.
    backwards = {name: curve.auc for name, curve in curves.items() if curve.auc < 0.5}
    if backwards and directions_checked is not True:
        raise InputError(_backwards_text(backwards, scores, negative))

    rows = []
    for name, sample in samples.items():
        if len(cases.rows) >= PROGRESS_FROM:
            print(_("Measuring {name}…", name=name), flush=True)
        rows.append(findings.score_row(sample, rule, method, given.get(name)))
    summary = pd.DataFrame(rows, pd.Index(samples, name="score"), findings.COLUMNS)
    pairs = findings.pair_rows(samples, method)
    return Report(summary, pairs, curves, cases, (positive, negative), rule, method, bool(given))


def _backwards_text(aucs: dict[str, float], scores: Mapping[str, str], negative: object) -> str:
    turned = {
        column: OTHER_END[side] if str(column) in aucs else side for column, side in scores.items()
    }
    return _(
        "An AUC under 0.5 ranks the cases backwards: {found}. If the other end means positive, "
        "pass {scores}. If the class to detect is the other one, pass {pos_label}. "
        "If both were right, it can be chance: pass {checked}.",
        # Rounded as usual, 0.4997 would read as 0.500.
        found=joined(f"{name} ({rate_text(min(auc, 0.499), 3)})" for name, auc in aucs.items()),
        scores=f"scores={turned!r}",
        pos_label=f"pos_label={negative!r}",
        checked="directions_checked=True",
    )
