"""Explorers of the rates that one confusion matrix gives."""

from collections.abc import Mapping

import ipywidgets as widgets
import numpy as np

from rocteach.explore.live import Explorer, canvas, control, slider
from rocteach.inputs import InputError
from rocteach.metrics.confusion import CELLS, RATES, Confusion
from rocteach.plots import curves, style
from rocteach.plots.counts import Bars, Matrix, need_confusion
from rocteach.text import rate_text


def confusion(start: Confusion) -> Explorer:
    """Four counts to change, with the cells of one rate's numerator and denominator lit."""
    need_confusion(start)
    figure, (left, right) = canvas(1, 1.3)
    matrix, bars = Matrix(left), Bars(right, list(RATES), "rate")
    left.set_title("yellow ÷ outlined", fontsize=style.SIZE)

    def update(tp: int, fn: int, fp: int, tn: int, rate: str) -> str:
        counts = Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
        rates = {name: getattr(counts, name.lower()) for name in RATES}
        matrix.show(counts)
        matrix.light(rate)
        bars.show(list(rates.values()))
        formula = " / ".join(
            f"({' + '.join(cells)})" if len(cells) > 1 else cells[0] for cells in RATES[rate]
        )
        part, whole = counts.fraction(rate)
        return f"{rate} = {formula.upper()} = {part} / {whole} = {rate_text(rates[rate])}"

    counts = {cell.upper(): getattr(start, cell) for cell in CELLS}
    most = max(100, *counts.values())
    controls = [control(widgets.IntSlider, k, "48%", value=n, max=most) for k, n in counts.items()]
    return Explorer(
        figure,
        [*matrix.boxes.values(), *matrix.names.values(), *matrix.moving, *bars.moving],
        update,
        [
            *controls,
            control(widgets.Dropdown, "light up", "330px", options=list(RATES), value="accuracy"),
        ],
        about="A confusion matrix with one rate's cells lit, beside bars of five rates.",
    )


def fbeta(models: Mapping[str, Confusion]) -> Explorer:
    """Named models' Fβ scores as β moves the weight from precision to recall."""
    if not isinstance(models, Mapping) or not models:
        raise InputError('fbeta takes named matrices, such as {"my model": curve.at(0.5)}.')
    figure, (ax,) = canvas(1)
    betas = np.geomspace(0.1, 10, 60)
    for name, counts in models.items():
        need_confusion(counts)
        rates = f"precision {rate_text(counts.precision)}, recall {rate_text(counts.recall)}"
        curves.line(ax, betas, [counts.fbeta(beta) for beta in betas], label=f"{name}: {rates}")
    ax.set(xscale="log", ylim=(0, 1.04))
    ax.set_xticks([0.1, 0.5, 1, 2, 10], ["0.1", "0.5", "1", "2", "10"])
    ax.minorticks_off()
    style.name_axes(ax, "β  (small favours precision, large favours recall)", "Fβ")
    style.legend(ax, "lower center")
    dots = curves.dot(ax)

    def update(beta: float) -> str:
        values = {name: counts.fbeta(beta) for name, counts in models.items()}
        dots.set_data([beta] * len(values), list(values.values()))
        return f"β = {beta}: " + ", ".join(f"{k} {rate_text(v)}" for k, v in values.items())

    return Explorer(
        figure,
        [dots],
        update,
        [slider("β", [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10], 1)],
        about="Each model's F-beta score runs from its precision to its recall as beta grows.",
    )
