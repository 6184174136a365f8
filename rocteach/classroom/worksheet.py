"""Worksheets and their key, as self-contained HTML for printing."""

from collections.abc import Iterable
from pathlib import Path

from rocteach.exercises.problems import NEGATIVES, POSITIVES, Problem, problems
from rocteach.exercises.working import html_table, pair_table, roc_grid, threshold_table
from rocteach.language import _, get_language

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
svg {width: 100%; display: block}
.pairs td, .pairs th {height: 9mm}
.key {font-size: 9pt; margin-bottom: 4mm}
.key h1 {font-size: 11pt}
.key table:not(.pairs) th:first-child {width: 18mm}
.key .pairs {font-size: 7.5pt}
.key p {margin: 1mm 0}
.key th, .key td {height: 4.4mm}
.key .columns {gap: 4mm; align-items: center}
.key .columns > :first-child {flex: 1.7}
.answers {break-after: page; margin-bottom: 8mm}
.answers .columns {gap: 1mm; align-items: start; font-size: min(9pt, 54pt / var(--tables))}
.answers table {max-width: 80mm}
.answers th, .answers td {height: 3.7mm; line-height: 1}
"""
_PAIRS = POSITIVES * NEGATIVES
_ROWS = 56  # of the list of answers: nine such tables put the largest class on one page


def _sheet(name: str, problem: Problem) -> str:
    patients = html_table(
        [_("patient"), *"ABCDEFGHI"],
        [
            [_("truth"), *(_("ill") if label else _("healthy") for label in problem.y_true)],
            [_("score"), *(f"{score:.2f}" for score in problem.y_score)],
        ],
    )
    story = _(
        "A model gave nine patients a score. The {ill} ill patients are the positives and the "
        "{healthy} healthy ones the negatives. A patient is <b>flagged</b> when score ≥ threshold.",
        ill=POSITIVES,
        healthy=NEGATIVES,
    )
    fill = _(
        "<b>1. Fill in the table.</b> Take each different score as the threshold, from the highest "
        "down. TP: ill and flagged. FP: healthy and flagged. FN: ill, not flagged. TN: healthy, "
        "not flagged."
    )
    draw = _("<b>2. Draw the curve.</b> Mark each row's point (FPR, TPR), and join them in order.")
    count = _(
        "<b>3. Count the pairs.</b> Rows are the ill patients' scores and columns the healthy "
        "ones'. Write 1 where the ill patient scores higher, ½ for a tie, and 0 otherwise."
    )
    total = _("AUC = total / pairs")
    compare = _("<b>4. Compare.</b> How many of the grid's boxes lie under your curve?")
    title, who, number = _("From scores to an ROC curve"), _("Name:"), _("Student number:")
    return f"""<section class="sheet">
<header><h1>{title}</h1><span>{name}</span></header>
<p>{who} {"_" * 34} &emsp; {number} {"_" * 22}</p>
<p>{story}</p>
{patients}
<p>{fill}<br>TPR = TP / (TP + FN) &emsp; FPR = FP / (FP + TN)</p>
{threshold_table(problem.curve, filled=False)}
<div class="columns">
<div><p>{draw}</p>{roc_grid(None)}</div>
<div><p>{count}</p>
{pair_table(problem, filled=False)}
<p><br>{total} = ______ / ______ = ______</p>
<p>{compare} ______</p></div>
</div></section>"""


def _answers(made: list[Problem], seed: int) -> str:
    aucs = [problem.curve.auc for problem in made]
    rows = [(i, f"{auc * _PAIRS:g}", f"{auc:g}") for i, auc in enumerate(aucs, start=1)]
    head = [_("sheet"), _("total"), "AUC"]
    tables = [html_table(head, rows[first : first + _ROWS]) for first in range(0, len(rows), _ROWS)]
    title = _("Answers, seed {seed}", seed=seed)
    about = _("The total is out of {n} pairs. As many boxes lie under the curve.", n=_PAIRS)
    return f"""<div class="answers" style="--tables: {len(tables)}">
<h1>{title}</h1><p>{about}</p><div class="columns">{"".join(tables)}</div></div>"""


def _key(name: str, problem: Problem) -> str:
    curve = problem.curve
    total = f"{curve.auc * _PAIRS:g}"
    boxes = _("Boxes under the curve: {n}.", n=total)
    return f"""<section class="key">
<h1>{name}</h1>
<p>AUC = {total} / {_PAIRS} = <b>{curve.auc:g}</b>. {boxes}</p>
<div class="columns"><div>{threshold_table(curve, filled=True)}</div>
<div>{roc_grid(curve)}</div><div>{pair_table(problem, filled=True)}</div></div></section>"""


def _page(title: str, sections: Iterable[str]) -> bytes:
    head = f'<head><meta charset="utf-8"><title>{title}</title><style>{_CSS}</style></head>'
    body = "\n".join(sections)
    page = f'<!doctype html>\n<html lang="{get_language()}">{head}<body>{body}</body></html>'
    return page.encode()


def worksheet_files(students: int, seed: int) -> dict[Path, bytes]:
    """The sheets and their key, by file name."""
    made = problems(students, seed)
    sheets, keys = [], [_answers(made, seed)]
    for n, problem in enumerate(made, start=1):
        name = _("Sheet {n}, seed {seed}", n=n, seed=seed)
        sheets.append(_sheet(name, problem))
        keys.append(_key(name, problem))
    return {
        Path("worksheets.html"): _page(_("ROC worksheets"), sheets),
        Path("key.html"): _page(_("ROC worksheets: key"), keys),
    }
