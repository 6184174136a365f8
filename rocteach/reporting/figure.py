"""The report's ROC figure, for print."""

import math

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from rocteach.language import _
from rocteach.metrics.curve import Curve
from rocteach.plots import style
from rocteach.plots.curves import dot, line, roc_points, square
from rocteach.plots.fonts import fit, literal
from rocteach.reporting.words import auc_text
from rocteach.text import labelled


def roc_figure(curves: dict[str, Curve], summary: pd.DataFrame) -> Figure:
    """The legend stands under the axes, where any number of names can hide no curve."""
    figure = Figure(figsize=(5.6, 5.4))
    ax = square(style.lay_out(figure, [1])[0])
    style.name_axes(ax, _("1 − specificity"), _("sensitivity"))
    handles, names = [], []
    for name, curve in curves.items():
        row = summary.loc[name]
        handles.append(line(ax, *roc_points(curve), linewidth=2))
        gap = "" if fit(name, 12, 1) == name else "\n"
        names.append(labelled(fit(name, 40, 4), f"{gap}AUC {auc_text(row)}"))
        if not math.isnan(row.threshold):
            dot(ax, [1 - row.specificity], [row.sensitivity], colour=handles[-1].get_color()).set(
                markersize=11, markeredgecolor="black"
            )
    if summary.threshold.notna().any():
        handles.append(Line2D([], [], ls="", marker="o", ms=10, mfc="white", mec="black", mew=1.5))
        names.append(_("chosen threshold"))
    legend = figure.legend(
        handles,
        names,
        title=_("Brackets hold 95% confidence intervals."),
        loc="outside lower center",
        fontsize=12,
        title_fontsize=12,
        handlelength=2.8,
        labelcolor="black",
        frameon=False,
    )
    for text in (legend.get_title(), *legend.get_texts()):
        literal(text).set_color("black")
    figure.set_figheight(5.4 + legend.get_window_extent().height / figure.dpi)
    style.settle(figure)
    return figure
