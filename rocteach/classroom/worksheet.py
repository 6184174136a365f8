"""Worksheets and their key, as self-contained HTML for printing."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from rocteach.classroom.problems import NEGATIVES, POSITIVES, Problem, problems
from rocteach.metrics.curve import Curve
from rocteach.plots import curves, style
from rocteach.plots.output import encode

# Sized to fit both A4, which is narrower, and Letter, which is shorter.
_CSS = """
@page {margin: 14mm}
body {font: 10.5pt/1.3 Arial, Helvetica, sans-serif; color: black; background: white;
      width: 180mm; margin: 0 auto}
section {break-inside: avoid}
.sheet + .sheet {break-before: page}
@media screen {section {border-bottom: 1px dashed gray; padding: 8mm 0}}
header, .columns {display: flex; justify-content: space-between; gap: 8mm}
h1 {font-size: 15pt; margin: 0}
p {margin: 3mm 0 2mm}
table {border-collapse: collapse; width: 100%; table-layout: fixed}
th, td {border: 1px solid #555; text-align: center; height: 6.6mm; padding: 0}
.columns > * {flex: 1}
img {width: 100%; display: block}
.pairs td, .pairs th {height: 9mm}
.key {font-size: 9pt; margin-bottom: 4mm}
.key h1 {font-size: 11pt}
.key table:not(.pairs) th:first-child {width: 18mm}
.key p {margin: 1mm 0}
.key th, .key td {height: 4.4mm}
.key .columns {gap: 4mm; align-items: center}
.key .columns > :first-child {flex: 1.7}
"""


def _table(head: Sequence[object], rows: Iterable[Sequence[object]], css_class: str = "") -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f'<table class="{css_class}">{line("th", head)}{body}</table>'


class _Grid:
    """ROC axes with a grid line at each step. One figure serves every sheet."""

    def __init__(self) -> None:
        self.figure = Figure(figsize=(4.6, 4.6))
        ax = curves.square(style.lay_out(self.figure, [1])[0])
        for axis, steps in ((ax.xaxis, NEGATIVES), (ax.yaxis, POSITIVES)):
            ticks = [step / steps for step in range(steps + 1)]
            axis.set_ticks(ticks, [f"{tick:g}" for tick in ticks])
        ax.grid(color=style.CHANCE)
        self.line = curves.line(ax, marker="o")
        style.settle(self.figure)

    def image(self, curve: Curve | None) -> str:
        self.line.set_data((curve.fpr, curve.tpr) if curve else ([], []))
        svg = io.BytesIO()
        with rc_context({"svg.hashsalt": "rocteach"}):  # the same seed gives the same bytes
            self.figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        alt = "The ROC curve through the table's points" if curve else "An empty ROC grid"
        return f'<img alt="{alt}" src="data:image/svg+xml;base64,{encode(svg.getvalue())}">'


def _threshold_table(curve: Curve, *, filled: bool) -> str:
    table = curve.table()
    rows = [
        [f"{row[0]:.2f}" if index else "above all", *row[1:5], *(f"{x:g}" for x in row[5:])]
        if filled or index == 0
        else [""] * len(row)
        for index, row in enumerate(table.itertuples(index=False))
    ]
    return _table(list(table.columns), rows)


def _pair_table(problem: Problem, *, filled: bool) -> str:
    cases = sorted(zip(problem.y_score, problem.y_true, strict=True), reverse=True)
    positives, negatives = ([score for score, y in cases if y == label] for label in (1, 0))
    rows = [
        [
            f"<b>{p:.2f}</b>",
            *(filled * ("1" if p > n else "½" if p == n else "0") for n in negatives),
        ]
        for p in reversed(positives)
    ]
    return _table(["", *(f"{score:.2f}" for score in negatives)], rows, "pairs")


def _sheet(name: str, problem: Problem, grid: str) -> str:
    patients = _table(
        ["patient", *"ABCDEFGHI"],
        [
            ["truth", *("ill" if label else "healthy" for label in problem.y_true)],
            ["score", *(f"{score:.2f}" for score in problem.y_score)],
        ],
    )
    return f"""<section class="sheet">
<header><h1>From scores to an ROC curve</h1><span>{name}</span></header>
<p>Name: {"_" * 45}</p>
<p>A model gave nine patients a score. The {POSITIVES} ill patients are the positives and the
{NEGATIVES} healthy ones the negatives. A patient is <b>flagged</b> when score ≥ threshold.</p>
{patients}
<p><b>1. Fill in the table.</b> Take each different score as the threshold, from the highest down.
TP: ill and flagged. FP: healthy and flagged. FN: ill, not flagged. TN: healthy, not flagged.
TPR&nbsp;=&nbsp;TP&nbsp;/&nbsp;(TP&nbsp;+&nbsp;FN) and
FPR&nbsp;=&nbsp;FP&nbsp;/&nbsp;(FP&nbsp;+&nbsp;TN).</p>
{_threshold_table(problem.curve, filled=False)}
<div class="columns">
<div><p><b>2. Draw the curve.</b> Mark each row's point (FPR, TPR), and join them in order.</p>
{grid}</div>
<div><p><b>3. Count the pairs.</b> Rows are the ill patients' scores and columns the healthy ones'.
Write 1 where the ill patient scores higher, ½ for a tie, and 0 otherwise.</p>
{_pair_table(problem, filled=False)}
<p><br>AUC = total / pairs = ______ / ______ = ______</p>
<p><b>4. Compare.</b> How many of the grid's boxes lie under your curve? ______</p></div>
</div></section>"""


def _key(name: str, problem: Problem, grid: _Grid) -> str:
    curve, pairs = problem.curve, POSITIVES * NEGATIVES
    return f"""<section class="key">
<h1>{name}</h1>
<p>AUC = {curve.auc * pairs:g} / {pairs} = <b>{curve.auc:g}</b>.
Boxes under the curve: {curve.auc * pairs:g}.</p>
<div class="columns"><div>{_threshold_table(curve, filled=True)}</div>
<div>{grid.image(curve)}</div><div>{_pair_table(problem, filled=True)}</div></div></section>"""


def _page(title: str, sections: Iterable[str]) -> bytes:
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_CSS}</style>'
    body = "\n".join(sections)
    return (
        f'<!doctype html>\n<html lang="en"><head>{head}</head><body>{body}</body></html>'.encode()
    )


def worksheet_files(students: int, seed: int) -> dict[Path, bytes]:
    named = {f"Sheet {i}, seed {seed}": p for i, p in enumerate(problems(students, seed), start=1)}
    grid = _Grid()
    blank = grid.image(None)
    return {
        Path("worksheets.html"): _page(
            "ROC worksheets", (_sheet(*n, blank) for n in named.items())
        ),
        Path("key.html"): _page("ROC worksheets: key", (_key(*n, grid) for n in named.items())),
    }
