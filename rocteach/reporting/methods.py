"""The methods paragraph. Whoever follows it as written must get the report's numbers."""

from importlib.metadata import version

from rocteach.language import N_, _
from rocteach.metrics.validation import FOLDS, repeats_for
from rocteach.reporting.findings import Findings
from rocteach.reporting.words import paragraph, prevalence_text

# For each method, a passage on intervals, one on comparisons, and one on their correction.
# One score needs only the first, and two scores the first two.
_AUCS = {
    "delong": [
        N_("Each AUC's 95% confidence interval is that of DeLong et al. (1988)."),
        N_("AUCs were compared by DeLong's paired test."),
        N_("The p-values, but not the intervals, were corrected by Holm's method."),
    ],
    "cautious": [
        N_(
            "Each AUC's 95% confidence interval is rocteach's own “cautious” one. It takes the "
            "outer limits of two others: the interval of DeLong et al. (1988) on the logit scale, "
            "where that exists, and a score interval (after Newcombe, 2006) whose variance is that "
            "of Hanley and McNeil (1982), or the same with the classes exchanged if that is larger."
        ),
        N_(
            "AUCs were compared by rocteach's own “cautious” test, which combines those limits "
            "with DeLong's correlation, or 0 where that is undefined (MOVER; Zou and Donner, "
            "2008). For P positives and N negatives, each margin is at least z times the larger "
            "of two floors: DeLong's standard error of the difference times 1 + 1/min(P, N), and "
            "√(1/P² + 1/N²)/2. Here z is the normal quantile, 1.96 at 95%, and the two-sided "
            "p-value is that of the z at which a limit reaches 0. DeLong's paired test is given "
            "as well."
        ),
        N_("Holm's method corrected the cautious p-values, but not the intervals or DeLong's."),
    ],
}


def _thresholds(report: Findings) -> str:
    if report.thresholds_given:
        return _(
            "Each threshold was given in advance, and a value equal to it counted as positive. "
            "The rates have exact (Clopper-Pearson) intervals."
        )
    return _(
        "The candidates for each threshold were the observed values, and one that flags nobody. "
        "The one chosen gave {rule}, with ties going to the higher specificity and then the higher "
        "sensitivity. A value equal to it counted as positive. A score with an AUC of 0.5 or "
        "less got no threshold. The rates have exact (Clopper-Pearson) intervals, which treat "
        "the threshold as fixed in advance. A threshold tends to flatter the cases that chose it, "
        "so sensitivity and specificity on new cases were estimated by stratified {folds}-fold "
        "cross-validation of the choice (repeats: {repeats}), with each held-out case replaced by "
        "a random copy of a remaining case of its class.",
        rule=report.rule,
        folds=FOLDS,
        repeats=repeats_for(next(iter(report.curves.values()))),
    )


def methods(report: Findings) -> str:
    """A paragraph for a paper."""
    sentences = [
        _("Methods:"),
        _("The analysis used rocteach {version}.", version=version("rocteach")),
        *map(_, _AUCS[report.method][: len(report.curves)]),
        _thresholds(report),
        prevalence_text(report),
    ]
    if report.rule.prevalence is not None:
        sentences.append(
            _(
                "PPV and NPV come from Bayes' rule, and so do their limits, from exact limits for "
                "sensitivity and specificity at the level √0.95 each. With no false positive, "
                "only PPV's lower limit is given; with no false negative, only NPV's."
            )
        )
    return paragraph(*sentences, _("Cases were taken to be independent."))
