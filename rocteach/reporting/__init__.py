"""From a file of labels and scores to the tables, figure and methods paragraph of a paper."""

import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from rocteach.errors import InputError
from rocteach.files import Cases, read_cases
from rocteach.inputs import one_of, positive_label
from rocteach.language import _
from rocteach.metrics.curve import Curve, checked
from rocteach.metrics.uncertainty import curve_interval
from rocteach.reporting import findings
from rocteach.reporting.result import Report
from rocteach.reporting.rules import Rule
from rocteach.text import listing, rate_text

__all__ = ["Report", "report"]

PROGRESS_FROM = 2 * 10**6  # bytes in the file


def report(
    path: str | os.PathLike[str],
    *,
    label: str,
    scores: Mapping[str, str],
    pos_label: object = None,
    criterion: str | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    max_fpr: float | None = None,
    min_recall: float | None = None,
    prevalence: float | None = None,
    method: str = "cautious",
    missing: str = "refuse",
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    na_values: Any = None,
) -> Report:
    """Measure and compare the scores in a CSV, TSV or xlsx file.

    `scores` says for each column whether "low" or "high" scores mean positive.
    The threshold's rule is given as for `Curve.best_threshold`, and the file's options as for
    `read_scores`. `prevalence` is the share of positives where the test will be used.
    `method="delong"` gives the AUC intervals and comparisons of R's pROC.
    """
    one_of(method, "method", "cautious", "delong")
    if not isinstance(scores, Mapping) or any(s not in ("low", "high") for s in scores.values()):
        raise InputError(
            'For each score column, say whether "low" or "high" scores mean positive, as in '
            f'scores={{"T3": "low", "TSH": "high"}}; got {scores!r:.200}.'
        )
    progress = print if _is_large(path) else lambda words, flush: None
    progress(_("Reading the file…"), flush=True)
    cases = read_cases(path, label, list(scores), missing, decimal, sheet, encoding, na_values)
    positive, negative = _classes(cases, pos_label)
    is_positive = (cases.labels == positive).to_numpy()
    rule = Rule(criterion, cost_fp, cost_fn, max_fpr, min_recall, prevalence)
    samples, rows = {}, []
    for column, side in scores.items():
        name = str(column)
        progress(_("Measuring {name}…", name=name), flush=True)
        with warnings.catch_warnings(action="ignore"):  # in a file, a 0/1 marker is no slip
            sample = checked(is_positive, cases.scores[column].rename(name), None, side == "low")
        rule.check(sample.curve)
        _refuse_backwards(sample.curve, positive, negative)
        samples[name] = sample
        rows.append(findings.score_row(sample.curve, rule, method))
    summary = pd.DataFrame(rows, pd.Index(samples, name="score"), findings.COLUMNS)
    comparisons = findings.pair_rows(samples, method)
    curves = {name: sample.curve for name, sample in samples.items()}
    return Report(summary, comparisons, curves, cases, (positive, negative), rule, method)


def _is_large(path: str | os.PathLike[str]) -> bool:
    with suppress(OSError, TypeError, ValueError):  # read_cases explains these
        return os.path.getsize(os.path.expanduser(path)) >= PROGRESS_FROM
    return False


def _classes(cases: Cases, pos_label: object) -> tuple[Any, Any]:
    """The positive and the negative label."""
    counts = cases.labels.value_counts()
    found = counts.index.tolist()
    where = f"{cases.source}, column {cases.labels.name!r}"
    held = listing(f"{label!r} ({n:,}×)" for label, n in counts.items())
    if len(found) > 2:
        rows = cases.rows[~cases.labels.isin(found[:2])]
        raise InputError(
            f"{where} must hold two classes, but has {held}. The rarer labels are in "
            f"row{'s' * (len(rows) > 1)} {listing(rows)}. Correct them in the file, or check "
            "that label= names the column of true classes."
        )
    if len(found) < 2 or counts.min() < 2:
        raise InputError(f"{where} has {held}. A report needs two cases or more of each class.")
    return tuple(found if found[0] == positive_label(found, pos_label) else found[::-1])


def _refuse_backwards(curve: Curve, positive: object, negative: object) -> None:
    if curve.auc < 0.5 and curve_interval(curve, "cautious").high < 0.5:
        side, other = ("low", "high") if curve.lower_is_positive else ("high", "low")
        raise InputError(
            f"{curve.score_name} ranks the cases backwards: its AUC is {rate_text(curve.auc, 3)}, "
            "and its whole interval is under 0.5. One of two settings may be wrong. "
            f'In scores, should {curve.score_name!r} be "{other}", not "{side}"? '
            f"Or should pos_label be {negative!r}, not {positive!r}? "
            "If both are right, check how the file codes the score and the classes."
        )
