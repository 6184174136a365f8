"""A problem's working, as HTML: for worksheets, their key, and practice."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from rocteach.exercises.problems import Problem
from rocteach.language import _
from rocteach.metrics.curve import Curve

# By hand, since a page holds dozens of these and matplotlib's are thirty times the size.
# Each box of the grid is one pair: five negatives across, and four positives up.
_GRID = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="-56 -216 272 268"
font-family="sans-serif" font-size="15" text-anchor="middle">
<path d="M-56-216h272v268h-272z" fill="white"/>
<path d="M0 0h200M0-50h200M0-100h200M0-150h200M0-200h200
M0 0v-200M40 0v-200M80 0v-200M120 0v-200M160 0v-200M200 0v-200" stroke="#bbb"/>
<text y="22" x="0">0</text><text y="22" x="200">1</text><text y="40" x="100">FPR</text>
<text x="-16" y="5">0</text><text x="-16" y="-195">1</text><text x="-30" y="-95">TPR</text>
<polygon points="{points} 200,0" fill="{colour}" opacity="0.2"/>
<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="4"/>
<circle cx="{x:g}" cy="{y:g}" r="8" fill="{dot}" stroke="white"/></svg>"""


def html_table(
    head: Sequence[object], rows: Iterable[Sequence[object]], css_class: str = ""
) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f'<table class="{css_class}">{line("th", head)}{body}</table>'


def threshold_table(curve: Curve, *, filled: bool) -> str:
    """Unless it is `filled`, only the first row is given."""
    table = curve.table()
    rows = [
        [f"{row[0]:.2f}" if index else _("above all"), *row[1:5], *(f"{x:g}" for x in row[5:])]
        if filled or index == 0
        else [""] * len(row)
        for index, row in enumerate(table.itertuples(index=False))
    ]
    return html_table([_("threshold"), *table.columns[1:]], rows)


def pair_table(problem: Problem, *, filled: bool) -> str:
    """A row for each positive, and a column for each negative."""
    negatives = sorted(problem.scores(0), reverse=True)
    credit = {1: "1", 0: "½", -1: "0"}  # by the sign of the positive's lead
    rows = [
        [f"<b>{p:.2f}</b>", *(credit[(p > n) - (p < n)] if filled else "" for n in negatives)]
        for p in sorted(problem.scores(1))
    ]
    return html_table(["", *(f"{score:.2f}" for score in negatives)], rows, "pairs")


def curve_image(curve: Curve, threshold: float) -> str:
    """The ROC curve on its grid, with a dot for the threshold."""
    from rocteach.plots import CURVE, THRESHOLD

    across, down, row = 200 * curve.fpr, -200 * curve.tpr, curve.row(threshold)
    points = " ".join(f"{x:g},{y:g}" for x, y in zip(across, down, strict=True))
    svg = _GRID.format(points=points, x=across[row], y=down[row], colour=CURVE, dot=THRESHOLD)
    alt = _("The ROC curve through the table's points")
    return f'<img alt="{alt}" width="272" src="data:image/svg+xml,{quote(svg, safe=" /=,:")}">'
