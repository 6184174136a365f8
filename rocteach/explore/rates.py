"""Explorers of the rates that one confusion matrix gives."""

from collections.abc import Mapping

import numpy as np

from rocteach.errors import InputError
from rocteach.explore.live import Explorer, canvas, slider
from rocteach.language import N_, _
from rocteach.metrics.confusion import CELLS, RATES, Confusion
from rocteach.plots import curves, style
from rocteach.plots.counts import Bars, Matrix, need_confusion
from rocteach.plots.fonts import fit
from rocteach.text import joined, labelled, rate_text

NAMES = {
    "recall": N_("recall"),
    "fpr": N_("FPR"),
    "specificity": N_("specificity"),
    "precision": N_("precision"),
    "npv": N_("NPV"),
    "accuracy": N_("accuracy"),
}


def confusion(start: Confusion) -> Explorer:
    """Four counts to change, with the cells of one rate's numerator and denominator lit."""
    need_confusion(start)
    names = {rate: _(NAMES[rate]) for rate in RATES}
    figure, (left, right) = canvas(260, 360)
    matrix, bars = Matrix(left), Bars(right, list(names.values()), _("rate"))
    style.name_panel(left, _("yellow ÷ outlined"))

    def update(tp: int, fn: int, fp: int, tn: int, rate: str) -> str:
        counts = Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
        rates = {name: getattr(counts, name) for name in RATES}
        matrix.show(counts)
        matrix.light(rate)
        bars.show(list(rates.values()))
        formula = " / ".join(
            f"({' + '.join(cells)})" if len(cells) > 1 else cells[0] for cells in RATES[rate]
        )
        part, whole = counts.fraction(rate)
        return (
            f"{names[rate]} = {formula.upper()} = {part:,} / {whole:,} = {rate_text(rates[rate])}"
        )

    counts = {cell.upper(): getattr(start, cell) for cell in CELLS}
    beyond = np.geomspace(100, max(100, *counts.values()), 40)[:-1]
    stops = sorted({*range(101), *(int(float(f"{n:.2g}")) for n in beyond), *counts.values()})
    return Explorer(
        figure,
        [*matrix.boxes.values(), *matrix.names.values(), *matrix.moving, *bars.moving],
        update,
        [
            *(slider(name, stops, count) for name, count in counts.items()),
            slider(_("light up"), RATES, "accuracy", names.__getitem__),
        ],
        about=_("A confusion matrix with one rate's cells lit, beside bars of six rates."),
    )


def fbeta(models: Mapping[str, Confusion]) -> Explorer:
    """Named models' Fβ scores as β moves the weight from precision to recall."""
    if not isinstance(models, Mapping) or not models:
        raise InputError(
            _("fbeta takes named matrices, such as {code}.", code='{"my model": curve.at(0.5)}')
        )
    stops = [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10]
    betas = np.union1d(np.geomspace(0.1, 10, 60), stops)
    figure, (ax,) = canvas(400, height=270)
    lines = []
    for name, counts in models.items():
        need_confusion(counts)
        label = _(
            "{name}: precision {precision}, recall {recall}",
            name=fit(str(name), 12),
            precision=rate_text(counts.precision),
            recall=rate_text(counts.recall),
        )
        lines.append(
            (curves.line(ax, label=label, marker="o", markevery=[-1], markersize=11), counts)
        )
    ax.set(xscale="log", xlim=(0.085, 11.8), ylim=(0, 1.04))
    ax.set_xticks([0.1, 0.5, 1, 2, 10], ["0.1", "0.5", "1", "2", "10"])
    ax.minorticks_off()
    style.name_axes(ax, _("β (small favours precision, large recall)"), "Fβ")
    style.legend(ax, "lower center")

    def update(beta: float) -> str:
        so_far = betas[betas <= beta]  # whole curves would give away who wins further on
        for line, counts in lines:
            line.set_data(so_far, [counts.fbeta(each) for each in so_far])
        values = {name: counts.fbeta(beta) for name, counts in models.items()}
        return labelled(f"β = {beta}", joined(f"{k} {rate_text(v)}" for k, v in values.items()))

    return Explorer(
        figure,
        [line for line, counts in lines],
        update,
        [slider("β", stops, 0.1)],
        about=_("Each model's F-beta score runs from its precision to its recall as beta grows."),
    )
