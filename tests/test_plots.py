import io
from itertools import combinations

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ConfusionMatrixDisplay, RocCurveDisplay

import rocteach as rt
from rocteach import plots
from rocteach.datasets import normal_scores
from rocteach.plots.fonts import fit
from tests.examples import EXCHANGED
from tests.pictures import boxes, chinese, needs_font  # noqa: F401

CURVE = rt.roc(*EXCHANGED)
DRAWINGS = {
    "roc": lambda ax: plots.roc(CURVE, ax=ax, shade=True),
    "precision_recall": lambda ax: plots.precision_recall(CURVE, ax=ax),
    "point": lambda ax: plots.point(CURVE, 0.5, ax=ax),
    "hull": lambda ax: plots.hull(CURVE, ax=ax),
    "band": lambda ax: plots.band(CURVE, ax=ax),
    "scores": lambda ax: plots.scores(CURVE, threshold=0.5, ax=ax),
    "matrix": lambda ax: plots.matrix(CURVE.at(0.5), ax=ax),
    "pair_grid": lambda ax: plots.pair_grid(CURVE, ax=ax),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_draws_on_the_given_axes_and_changes_no_settings(name):
    before, ax = dict(mpl.rcParams), plt.subplots()[1]
    assert DRAWINGS[name](ax) is ax
    assert DRAWINGS[name](None) is not ax
    plots.show("alt")
    assert ax.get_xlabel() and ax.get_ylabel()
    assert dict(mpl.rcParams) == before


def test_the_area_under_the_drawn_steps_is_the_average_precision():
    recall, precision = plots.precision_recall(CURVE).lines[-1].get_path().vertices.T
    assert np.trapezoid(precision, recall) == pytest.approx((1 + 1 + 3 / 4) / 3)


def test_many_curves_all_look_different():
    ax = plots.panels()
    for _ in range(10):
        plots.roc(CURVE, ax=ax)
    assert len({(line.get_color(), line.get_linestyle()) for line in ax.lines[1:]}) == 10


def named_figure(name):
    y_true = [name if label else "other" for label in EXCHANGED[0]]
    curve = rt.roc(y_true, pd.Series(EXCHANGED[1], name=name), pos_label=name)
    a, b, c = plots.panels(3)
    plots.roc(curve, ax=a, label=name)
    plots.scores(curve, ax=b)
    plots.matrix(curve.at(0.5), ax=c, class_names=curve.class_names)
    return a.figure


@pytest.mark.parametrize(("name", "in_svg"), [("<b>", "&lt;b&gt;"), ("$5$", "$5$"), ("_x", "_x")])
def test_users_words_appear_as_typed(name, in_svg):
    svg = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        named_figure(name).savefig(svg, format="svg")
    assert svg.getvalue().count(f">{in_svg}") == 4  # legend, class, axis and matrix row


@needs_font
@pytest.mark.usefixtures("chinese")
@pytest.mark.parametrize("form", ["png", "svg", "pdf"])
def test_no_translated_label_is_a_box(form):
    axes = np.ravel(plots.panels(4, rows=2))
    for draw, ax in zip(DRAWINGS.values(), axes, strict=True):
        draw(ax)
    assert axes[0].get_xlabel().startswith("中")
    axes[0].figure.savefig(io.BytesIO(), format=form, dpi=30)  # a missing glyph would warn


@needs_font
@pytest.mark.parametrize("form", ["png", "svg", "pdf"])
def test_show_finds_a_font_for_text_that_others_wrote(form, caplog):
    left, middle, right = plots.panels(3)
    left.bar(["患病", "健康"], [1, 2], label="人数")
    left.set(title="阈值 $t^2$", ylabel="人数")
    left.legend(title="图例")
    RocCurveDisplay.from_predictions(*EXCHANGED, name="模型", ax=middle)
    ConfusionMatrixDisplay(np.eye(2), display_labels=["患病", "健康"]).plot(ax=right)
    plots.show("alt")
    left.figure.savefig(io.BytesIO(), format=form, dpi=30)
    assert "glyph" not in caplog.text  # beside a formula, it is logged instead


@needs_font
def test_chinese_is_drawn_with_real_glyphs():
    pictures = []
    for name in ("患病", "健康"):  # a missing glyph would warn, and draw the same box for both
        pictures.append(io.BytesIO())
        named_figure(name).savefig(pictures[-1], format="raw")
    assert pictures[0].getvalue() != pictures[1].getvalue()


Y, LOG_ODDS = normal_scores(500, 5000, auc=0.85, random_state=0)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    ("y_score", "scale"),
    [
        (LOG_ODDS, "linear"),
        (LOG_ODDS * 1e-14, "linear"),
        (10**LOG_ODDS, "log"),
        ((10**LOG_ODDS).round(), "symlog"),
        (np.where(np.arange(5500) == 7, 1e9, LOG_ODDS), "symlog"),
    ],
)
def test_histograms_spread_out_over_any_range(y_score, scale, lower):
    ax = plots.scores(rt.roc(Y, y_score, lower_is_positive=lower))
    assert ax.get_xscale() == scale
    assert ax.get_xlim()[0] < y_score.min() < y_score.max() < ax.get_xlim()[1]
    above, below = (shape.get_xy()[1::4, 1] for shape in ax.patches)
    assert above.sum() == pytest.approx(-below.sum())  # each holds its whole class
    assert np.count_nonzero(above) >= 5


@pytest.mark.parametrize("wild", [[1e300], [1e300, -1e300], [1.7e308, -1.7e308], [1e-300, 1e300]])
@pytest.mark.parametrize(
    "rest", [LOG_ODDS, 10**LOG_ODDS, LOG_ODDS[:4]], ids=["signed", "log", "few"]
)
def test_wild_scores_are_all_drawn_on_a_finite_axis(wild, rest):
    y_score = np.r_[wild, rest]
    ax = plots.scores(rt.roc(np.arange(len(y_score)) % 2, y_score))
    ax.figure.draw_without_rendering()
    low, high = ax.get_xlim()
    assert -np.inf < low < np.median(y_score) < 1e300 < high < np.inf
    if ax.patches:
        above, below = (shape.get_xy()[1::4, 1] for shape in ax.patches)
        assert above.sum() == pytest.approx(-below.sum())
    else:
        assert sum(low <= x <= high for dots in ax.lines[1:] for x in dots.get_xdata()) == len(
            y_score
        )
    assert not any(a.overlaps(b) for a, b in combinations(boxes(ax.get_xticklabels()), 2))


def test_bands_overlay_in_their_curves_colours():
    ax = plots.band(CURVE, ax=plots.band(CURVE))
    ax.figure.draw_without_rendering()
    assert [mpl.colors.to_hex(band.get_facecolor()) for band in ax.patches] == [
        "#009e73",
        "#cc79a7",
    ]


@pytest.mark.parametrize(("lower", "edge"), [(False, 0.5), (True, 1.5)])
def test_ratings_get_a_bar_each_and_a_line_between_bars(lower, edge):
    curve = rt.roc([1] * 30 + [0] * 30, [5] * 20 + [3] * 20 + [1] * 20, lower_is_positive=lower)
    ax = plots.scores(curve, threshold=3)
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["1", "3", "5"]
    assert ax.patches[0].get_xy()[1::4, 1] == pytest.approx([0, 0.5, 1])
    assert list(ax.lines[-1].get_xdata()) == [edge, edge]


def test_arrays_in_place_of_a_curve_are_refused():
    with pytest.raises(rt.InputError, match=r"rt\.roc"):
        plots.roc(EXCHANGED[0])


def test_whole_number_scores_leave_no_false_gaps():
    ax = plots.scores(rt.roc(np.arange(560) // 28 % 2, np.arange(560) % 28))
    assert ax.patches[0].get_xy()[1:112:4, 1] == pytest.approx([1] * 28)


def test_an_overlay_keeps_the_users_changes():
    ax = plots.roc(CURVE)
    ax.set(xlabel="1 - specificity", xlim=(0, 0.2))
    plots.roc(CURVE, ax=ax)
    assert (ax.get_xlabel(), ax.get_xlim(), len(ax.lines)) == ("1 - specificity", (0, 0.2), 3)


@pytest.mark.parametrize("name", DRAWINGS)
def test_text_stays_dark_under_a_dark_style(name):
    with plt.style.context("dark_background"):
        figure = DRAWINGS[name](None).figure
        figure.draw_without_rendering()
    texts = [text for text in figure.findobj(mpl.text.Text) if text.get_text()]
    assert texts and not any(mpl.colors.same_color(text.get_color(), "white") for text in texts)


def test_long_names_do_not_overlap():
    ax = plots.matrix(CURVE.at(0.5), class_names=("Heart disease present", "Heart disease absent"))
    ax.figure.draw_without_rendering()
    upper, lower = (name.get_window_extent() for name in ax.get_yticklabels())
    assert not upper.overlaps(lower)


def test_a_name_is_cut_only_when_it_must_be():
    assert fit("disease present", 13) == "disease\npresent"
    assert fit("没有患心脏病的健康对照组受试者", 13) == "没有患心脏病\n的…组受试者"
    assert fit("Heart disease present", 12, 1) == "Hea… present"
