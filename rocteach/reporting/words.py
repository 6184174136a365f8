"""The report as paragraphs and tables of text."""

import math
from typing import TYPE_CHECKING, Any

import pandas as pd

from rocteach.language import _, get_language
from rocteach.metrics.comparison import difference_texts, p_text
from rocteach.metrics.curve import Curve
from rocteach.text import joined, percent_text, rate_text

if TYPE_CHECKING:
    from rocteach.reporting.result import Report

SIDE_BY_SIDE = 3  # scores in one table


def _paragraph(*sentences: str) -> str:
    return ("" if get_language() == "zh" else " ").join(sentences)


def _span(*texts: str) -> str:
    return _("{value} ({low} to {high})", value=texts[0], low=texts[1], high=texts[2])


def auc_text(row: Any) -> str:
    return _span(*(rate_text(value, 3) for value in (row.auc, row.auc_low, row.auc_high)))


def _rows_text(rows: list[int]) -> str:
    return joined(rows if len(rows) <= 10 else [*rows[:10], "…"])


def reading(report: "Report") -> str:
    """What became of every row of the file."""
    cases, curve = report.cases, next(iter(report.curves.values()))
    sentences = [
        _(
            "Read {n:,} cases: {positives:,} positive (“{positive}”) and {negatives:,} negative "
            "(“{negative}”). Incomplete rows dropped: {dropped:,}. "
            "Title rows skipped: {skipped:,}.",
            n=len(cases.rows),
            positives=curve.positives,
            negatives=curve.negatives,
            positive=report.classes[0],
            negative=report.classes[1],
            dropped=len(cases.dropped),
            skipped=len(cases.skipped),
        )
    ]
    if rows := _rows_text(cases.dropped):
        sentences.append(_("These rows lack a label or a score: {rows}.", rows=rows))
    if rows := _rows_text(cases.skipped):
        sentences.append(_("These rows stand above the header: {rows}.", rows=rows))
    for kept, others in cases.merged.items():
        spellings = joined(f"“{other}”" for other in others)
        sentences.append(_("Counted as “{kept}”: {spellings}.", kept=kept, spellings=spellings))
    return _paragraph(*sentences)


def _score_column(row: Any, curve: Curve) -> dict[str, str]:
    def rate(name: str) -> str:
        texts = [percent_text(row[name + end]) for end in ("", "_low", "_high")]
        return texts[0] if math.isnan(row[name]) else _span(*texts)

    column = {_("AUC"): auc_text(row)}
    if math.isnan(row.threshold):
        return column | {_("Threshold"): _("none: AUC is 0.5 or less")}
    threshold = f"{'≤' if curve.lower_is_positive else '≥'} {curve.threshold_text(row.threshold)}"
    return column | {
        _("Threshold"): threshold if row.tp + row.fp else _("flag nobody"),
        _("TP / FN / FP / TN"): " / ".join(f"{n:,.0f}" for n in (row.tp, row.fn, row.fp, row.tn)),
        _("Sensitivity"): rate("sensitivity"),
        _("Specificity"): rate("specificity"),
        _("PPV"): rate("ppv"),
        _("NPV"): rate("npv"),
        _("Sensitivity on new cases"): percent_text(row.new_sensitivity),
        _("Specificity on new cases"): percent_text(row.new_specificity),
    }


def _pair_row(pair: Any, corrected: bool) -> dict[str, str]:
    texts = difference_texts(pair.difference, pair.low, pair.high)
    row = {_("Difference in AUC"): _span(*texts), _("Two-sided test"): p_text(pair.p_value)}
    return row | ({_("With Holm's correction"): p_text(pair.p_holm)} if corrected else {})


def results(report: "Report") -> list[str | pd.DataFrame]:
    """The tables, between the sentences that are needed to read them."""
    columns = [_score_column(report.summary.loc[name], c) for name, c in report.curves.items()]
    table = pd.DataFrame(columns, list(report.curves)).fillna("").T
    blocks: list[str | pd.DataFrame] = [
        reading(report),
        *(table.iloc[:, i : i + SIDE_BY_SIDE] for i in range(0, len(columns), SIDE_BY_SIDE)),
        _paragraph(
            _("Brackets hold 95% confidence intervals."),
            _("Each threshold gives {rule}.", rule=report.rule),
            _prevalence(report),
        ),
    ]
    if pairs := list(report.comparisons.itertuples()):
        names = [f"{pair.a} − {pair.b}" for pair in pairs]
        blocks.append(pd.DataFrame([_pair_row(pair, len(pairs) > 1) for pair in pairs], names))
    if (report.summary.auc_low == report.summary.auc_high).any() or any(
        pair.low == pair.high for pair in pairs
    ):
        blocks.append(_('An interval with no width is not certainty: use method="cautious".'))
    return blocks


def _prevalence(report: "Report") -> str:
    if (given := report.rule.prevalence) is not None:
        return _("A prevalence of {share:g}% was assumed.", share=100 * given)
    share = percent_text(next(iter(report.curves.values())).prevalence)
    return _("PPV and NPV hold only at this sample's prevalence, {share}.", share=share)


def methods(report: "Report") -> str:
    """A paragraph for a paper."""
    delong, count = report.method == "delong", len(report.curves)
    sentences = [
        _("Methods:"),
        _("Each AUC's 95% confidence interval is that of DeLong et al. (1988).")
        if delong
        else _(
            "Each AUC's 95% confidence interval spans two others: a score interval (after "
            "Newcombe, 2006) with the variance of Hanley and McNeil (1982), and the interval of "
            "DeLong et al. (1988) on the logit scale."
        ),
    ]
    if count > 1:
        sentences.append(
            _("AUCs were compared by DeLong's paired test.")
            if delong
            else _(
                "AUCs were compared by combining their limits with DeLong's correlation (MOVER; "
                "Zou and Donner, 2008), with a margin no smaller than DeLong's."
            )
        )
    if count > 2:
        sentences.append(_("The p-values, but not the intervals, were corrected by Holm's method."))
    sentences += [
        _("Each threshold was chosen on these cases to give {rule}.", rule=report.rule),
        _prevalence(report),
        _(
            "The rates have exact (Clopper-Pearson) intervals, which treat the threshold as "
            "fixed in advance."
        ),
    ]
    if report.rule.prevalence is not None:
        sentences.append(
            _(
                "PPV and NPV come from Bayes' rule, and their limits from joint 95% limits for "
                "sensitivity and specificity."
            )
        )
    sentences.append(
        _(
            "A threshold tends to flatter the cases that chose it, so sensitivity and specificity "
            "on new cases were estimated by 20-fold cross-validation of the choice. "
            "Cases were taken to be independent."
        )
    )
    return _paragraph(*sentences)
