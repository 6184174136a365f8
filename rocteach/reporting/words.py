"""The report's results, as tables of text and the sentences between them."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from rocteach.language import N_, _, get_language
from rocteach.metrics.comparison import difference_texts, p_text
from rocteach.metrics.curve import Curve
from rocteach.reporting.findings import ENDS, SPREAD, Findings
from rocteach.text import joined, listing, percent_text, rate_text, score_text

SIDE_BY_SIDE = 3  # scores in one table


def paragraph(*sentences: str) -> str:
    """Sentences joined as the language does it: Chinese puts no space between them."""
    return ("" if get_language() == "zh" else " ").join(sentences)


def _span(*texts: str) -> str:
    return _("{value} ({low} to {high})", value=texts[0], low=texts[1], high=texts[2])


def auc_text(row: Any) -> str:
    """The AUC and its interval, from a row of the summary."""
    return _span(*(rate_text(value, 3) for value in (row.auc, row.auc_low, row.auc_high)))


def _reading(report: Findings) -> str:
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
    left_out = {
        N_("These rows lack a label or a score: {rows}."): cases.dropped,
        N_("These rows stand above the header: {rows}."): cases.skipped,
    }
    sentences += [_(words, rows=listing(rows, 10)) for words, rows in left_out.items() if rows]
    for kept, others in cases.merged.items():
        spellings = joined(f"“{other}”" for other in others)
        sentences.append(_("Counted as “{kept}”: {spellings}.", kept=kept, spellings=spellings))
    return paragraph(*sentences)


def _value_text(value: float) -> str:
    """A score in few digits, but with a code such as 9999999 or 999.99 written out."""
    return f"{value:.4g}" if abs(value) < 10 else score_text(round(value, 2))


def _spread_table(report: Findings) -> pd.DataFrame:
    heads = pd.MultiIndex.from_product(
        [[_("Positives"), _("Negatives")], [_("lowest"), _("median"), _("highest")]]
    )
    return report.summary[SPREAD].map(_value_text).set_axis(heads, axis=1).rename_axis(None)


def _rate_text(row: Any, rate: str) -> str:
    value, low, high = (row[rate + end] for end in ENDS)
    if not math.isnan(value):
        return _span(*map(percent_text, (value, low, high)))
    return _("undefined") if math.isnan(low) else _("{low} or more", low=percent_text(low))


def _score_column(row: Any, curve: Curve) -> dict[str, str]:
    column = {
        _("Direction"): _("low is positive") if curve.lower_is_positive else _("high is positive"),
        _("AUC"): auc_text(row),
    }
    if math.isnan(row.threshold):
        return column | {_("Threshold"): _("none: AUC is 0.5 or less")}
    threshold = f"{'≤' if curve.lower_is_positive else '≥'} {curve.threshold_text(row.threshold)}"
    column |= {
        _("Threshold"): _("flag nobody") if row.threshold == curve.thresholds[0] else threshold,
        _("TP / FN / FP / TN"): " / ".join(f"{n:,.0f}" for n in (row.tp, row.fn, row.fp, row.tn)),
        _("Sensitivity"): _rate_text(row, "sensitivity"),
        _("Specificity"): _rate_text(row, "specificity"),
        _("PPV"): _rate_text(row, "ppv"),
        _("NPV"): _rate_text(row, "npv"),
    }
    if not math.isnan(row.new_sensitivity):  # in whole percents, because they are rough
        column[_("Sensitivity on new cases")] = percent_text(row.new_sensitivity, 2)
        column[_("Specificity on new cases")] = percent_text(row.new_specificity, 2)
    return column


def _p_text(p: float) -> str:
    """Chinese papers write a capital P."""
    return _("undefined") if math.isnan(p) else p_text(p).replace("p", _("p"))


def _comparisons(report: Findings) -> Iterator[str | pd.DataFrame]:
    pairs = report.comparisons.set_axis(report.comparisons.a + " − " + report.comparisons.b)
    differences = map(difference_texts, pairs.difference, pairs.low, pairs.high)
    table = {
        _("Difference in AUC"): [_span(*texts) for texts in differences],
        _("Two-sided test"): pairs.p_value.map(_p_text),
    }
    if len(pairs) > 1:
        table[_("With Holm's correction")] = pairs.p_holm.map(_p_text)
    if report.method == "cautious":
        table[_("DeLong's test")] = pairs.p_delong.map(_p_text)
    yield pd.DataFrame(table)
    # The cautious margin is never the narrower, so the tests can part only this way round.
    if parted := joined(pairs.index[(pairs.p_delong < 0.05) & (pairs.p_value >= 0.05)]):
        yield _(
            "For {pairs}, only DeLong's p is under 0.05: it trusts the spread of these cases, "
            "while the cautious test also allows for kinds of case that the sample may have "
            "missed, which matters most when a class is small, an AUC is near 1, or the scores are "
            "very alike.",
            pairs=parted,
        )


def results(report: Findings) -> Iterator[str | pd.DataFrame]:
    """The tables, between the sentences that are needed to read them."""
    summary, pairs = report.summary, report.comparisons
    yield _reading(report)
    yield _spread_table(report)
    columns = [_score_column(summary.loc[name], curve) for name, curve in report.curves.items()]
    table = pd.DataFrame(columns, list(report.curves)).fillna("").T
    for first in range(0, len(columns), SIDE_BY_SIDE):
        yield table.iloc[:, first : first + SIDE_BY_SIDE]
    yield paragraph(
        _("Brackets hold 95% confidence intervals."),
        _("Each threshold was given in advance.")
        if report.thresholds_given
        else _("Each threshold gives {rule}.", rule=report.rule),
        prevalence_text(report),
    )
    if len(pairs):
        yield from _comparisons(report)
    if (summary.auc_low == summary.auc_high).any() or (pairs.low == pairs.high).any():
        yield _('An interval with no width is not certainty: use method="cautious".')


def prevalence_text(report: Findings) -> str:
    """Which prevalence PPV and NPV are for."""
    if (given := report.rule.prevalence) is not None:
        return _("A prevalence of {share:g}% was assumed.", share=100 * given)
    return _(
        "PPV and NPV hold only at this sample's prevalence, {share}.",
        share=percent_text(next(iter(report.curves.values())).prevalence),
    )
