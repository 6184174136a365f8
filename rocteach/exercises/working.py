"""A problem's working, as HTML: for worksheets, their key, and practice."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from rocteach import Confusion, Curve
from rocteach.exercises.problems import Problem
from rocteach.language import _

# By hand, since a page holds dozens of these and matplotlib's are thirty times the size.
# Each box of the grid is one pair: five negatives across, and four positives up.
_GRID = """<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{alt}"
viewBox="-52 -212 264 252" font-family="sans-serif" font-size="12" text-anchor="middle">
<path d="M-52-212h264v252h-264z" fill="white"/>
<g stroke="#767676" stroke-width="0.7"><path d="M0 0l200-200" stroke-dasharray="5"/>
<path d="M0 0h200M0-50h200M0-100h200M0-150h200M0-200h200
M0 0v-200M40 0v-200M80 0v-200M120 0v-200M160 0v-200M200 0v-200"/></g>
<g transform="translate(0 17)"><text>0</text><text x="40">0.2</text><text x="80">0.4</text>
<text x="120">0.6</text><text x="160">0.8</text><text x="200">1</text></g>
<g transform="translate(-19 4)"><text>0</text><text y="-50">0.25</text><text y="-100">0.5</text>
<text y="-150">0.75</text><text y="-200">1</text></g>
<text x="100" y="34">{across}</text><text x="100" y="-39" transform="rotate(-90)">{up}</text>
<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="4"/>{marks}</svg>"""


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


def roc_grid(curve: Curve | None, marks: str = "") -> str:
    """An SVG of the curve on its grid, or of the empty grid. The axes are 200 units long."""
    from rocteach.plots import CURVE

    corners = zip(curve.fpr, curve.tpr, strict=True) if curve else []
    return _GRID.format(
        alt=_("The ROC curve through the table's points") if curve else _("An empty ROC grid"),
        across=_("false positive rate (FPR)"),
        up=_("true positive rate (TPR)"),
        points=" ".join(f"{200 * x:g},{-200 * y:g}" for x, y in corners),
        colour=CURVE,
        marks=marks,
    )


def curve_image(curve: Curve, counts: Confusion) -> str:
    """The curve with a dot for one threshold. An image, since JupyterLab may strip an SVG."""
    from rocteach.plots import THRESHOLD

    dot = f'<circle cx="{200 * counts.fpr:g}" cy="{-200 * counts.tpr:g}" r="7" fill="{THRESHOLD}"/>'
    svg = quote(roc_grid(curve, dot), safe=" /=,:")
    alt = _("The ROC curve through the table's points")
    return f'<img alt="{alt}" width="300" src="data:image/svg+xml,{svg}">'
