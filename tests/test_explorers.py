import base64
import re
from itertools import combinations
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from sklearn.metrics import confusion_matrix

import rocteach as rt
from rocteach import datasets, explore
from rocteach.explore import layers, live
from tests.examples import FIVE
from tests.pictures import boxes, chinese, needs_font, set_to  # noqa: F401
from tools import samples
from tools.samples import ARGUMENTS, NORMAL


def sent(explorer):
    """The frames that the browser holds, by state."""
    found = re.findall(r'data-state="(.*?)"(.*?)</div></div>', explorer._front.value, flags=re.S)
    return {tuple(map(int, state.split(","))): html for state, html in found}


def words(explorer):
    """The moving text of the frame on show."""
    (html,) = (html for html in sent(explorer).values() if not html.startswith(" hidden"))
    svgs = [ElementTree.fromstring(base64.b64decode(x)) for x in re.findall('base64,(.*?)"', html)]
    return [text.text for svg in svgs for text in svg.findall(".//{*}text")]


def shown_text(panel):
    (ax,) = panel.axes
    texts = [*ax.texts, ax.title, *(ax.get_legend() or ax.title).findobj(Text)]
    for axis, along in ((ax.xaxis, 0), (ax.yaxis, 1)) if ax.axison else ():
        low, high = sorted(axis.get_view_interval())
        texts += [t for t in axis.get_ticklabels() if low <= t.get_position()[along] <= high]
        texts.append(axis.label)
    return [text for text in dict.fromkeys(texts) if text.get_text()]


@pytest.mark.parametrize("name", explore.__all__)
@pytest.mark.parametrize("language", ["en", pytest.param("zh", marks=needs_font)])
def test_every_control_moves_the_picture_and_all_text_has_room(name, language):
    rt.set_language(language)  # a missing glyph would warn
    explorer = samples.explorer(name)
    assert isinstance(explorer, widgets.Widget)
    most = 35 if language == "en" else 4  # the arithmetic is the same in both
    for moved, control in enumerate(explorer.controls):
        stops = range(0, len(control.options), 1 + len(control.options) // most)
        state = explorer.state
        frames = [explorer.frame([*state[:moved], stop, *state[moved + 1 :]]) for stop in stops]
        assert len({tuple(frame.fronts) for frame in frames}) == len(frames)
        assert not any("nan" in frame.summary for frame in frames)
        assert explorer.state == state

    for end in (0, -1):
        set_to(explorer, *(control.options[end][1] for control in explorer.controls))
        # Whatever `update` changes must be among the moving artists, or it would go stale.
        assert layers.backs(explorer.figure, explorer._moving) == explorer.backs
        explorer.figure.draw_without_rendering()
        for panel in explorer.figure.subfigs:
            texts, room = shown_text(panel), panel.bbox.padded(1)
            at = dict(zip(texts, boxes(texts), strict=True))
            assert not [text for text in texts if room.count_contains(at[text].corners()) < 4]
            assert not [
                (a, b) for a, b in combinations(texts, 2) if at[a].padded(-1).overlaps(at[b])
            ]


@pytest.mark.parametrize("name", explore.__all__)
@pytest.mark.usefixtures("chinese")
def test_every_word_is_translated(name):
    explorer = samples.explorer(name)
    texts = [text.get_text() for panel in explorer.figure.subfigs for text in shown_text(panel)]
    texts += [explorer.about, explorer.summary, *(c.description for c in explorer.controls)]
    left = {text for text in texts if re.search("[a-z]{2}", text) and "中" not in text}
    assert left <= {"inf", "β = 0.1: careful 0.86, eager 0.61"}


def test_a_step_brings_its_neighbours_and_a_jump_does_not():
    explorer = explore.separation()
    gap, spread = explorer.controls
    gap.index = 21
    assert list(sent(explorer)) == [(21, 3), (20, 3), (22, 3)]
    assert "Separation 1.5, " in sent(explorer)[22, 3]
    assert explorer.summary.startswith("Separation 1.25, ")
    spread.index = 0
    assert list(sent(explorer)) == [(21, 0)]


def test_a_short_slider_does_not_send_its_neighbours_again():
    explorer = samples.explorer("table_steps")
    explorer.controls[0].index = 2  # one step
    assert list(sent(explorer)) == [(2,)]


@pytest.mark.parametrize("lower", [False, True])
def test_the_threshold_explorer_shows_the_counts_of_its_rule(lower):
    y_true, y_score = NORMAL
    explorer = explore.threshold(y_true, pd.Series(y_score, name="T3"), lower_is_positive=lower)
    (slider,) = explorer.controls
    for label, row in slider.options[1:-1:7]:
        slider.value = row
        name, sign, threshold = label.split()
        assert (name, sign) == ("T3", "≤" if lower else "≥")
        flagged = y_score <= float(threshold) if lower else y_score >= float(threshold)
        expected = confusion_matrix(y_true, flagged).ravel()[::-1]
        assert words(explorer)[:4] == list(map(str, expected))


def test_a_million_skewed_scores():
    y_true, y_score = datasets.normal_scores(200, 1_000_000, auc=0.95, random_state=0)
    y_score = 10**y_score
    explorer, curve = explore.threshold(y_true, y_score), rt.roc(y_true, y_score)
    slider, box = explorer.children[0].children
    rows = np.sort([row for label, row in slider.options])
    assert len(rows) < 500
    assert max(np.diff(curve.tpr[rows]).max(), np.diff(curve.fpr[rows]).max()) < 0.011
    assert {curve.row(curve.best_threshold(rule)) for rule in ("f1", "youden")} <= set(rows)

    box.value = "1.2345"
    assert f"FP {np.sum(y_score[y_true == 0] >= 1.2345):,}," in explorer.summary
    assert len(slider.options) == len(rows)
    before, box.value = explorer.summary, "high"
    assert (explorer.summary, box.value) == (before, "")


@pytest.mark.parametrize("y_score", [[0.3] * 50, [1, 2, 3, 4, 5] * 10, [0.3] * 4])
def test_few_distinct_scores(y_score):
    explorer = explore.threshold(np.arange(len(y_score)) % 2, y_score)
    (slider,) = explorer.controls
    assert len(slider.options) == len(set(y_score)) + 1
    slider.index = 0
    assert "TPR 1.00, FPR 1.00" in explorer.summary


def test_users_words_stay_text():
    name = '<b>$5$"&'
    explorer = explore.threshold(FIVE[0], pd.Series(FIVE[1], name=name))
    assert explorer.summary.startswith(f"{name} ≥ ")
    assert "<b>" not in explorer._front.value
    assert name in ElementTree.fromstring(explorer.backs[0]).itertext()


def test_a_still_is_hidden_by_its_own_explorer_alone(monkeypatch):
    shown = []
    monkeypatch.setattr(live, "display", lambda data, **options: shown.append(data))
    first, twin = explore.ranking(*FIVE), explore.ranking(*FIVE)
    first._ipython_display_()
    name = re.search(r'data-of="\w+"', shown[1]["text/html"])[0]
    backs = [explorer.children[1].children[0].value for explorer in (first, twin)]
    assert [f"[{name}] {{display: none}}" in back for back in backs] == [True, False]


def test_play_steps_through_the_table():
    explorer = explore.table_steps(*FIVE)
    _, play = explorer.children[0].children
    play.value = 4
    assert explorer.summary.endswith("TP 3, FN 0, FP 1, TN 1")


@pytest.mark.parametrize(
    ("name", "options", "settings", "expected"),
    [
        ("confusion", {}, [30, 10, 60, 55, "precision"], "30 / 90 = 0.33"),
        ("confusion", {}, [0, 10, 0, 55, "precision"], "undefined"),
        ("fbeta", {}, [2], "careful 0.77, eager 0.85"),
        ("ranking", {"case": 2}, [0.55], "5 of 6"),
        ("ranking", {"case": 2}, [0.6], "5.5 of 6"),
        ("separation", {}, [0, 2], "AUC 0.50"),
        ("class_sizes", {}, [900], "macro 0.97, weighted 0.99, micro 0.99"),
        ("prevalence", {}, [10_000], "AUC 0.95, AP 0.04, precision 0.0012"),
        ("costs", {}, [10, 0.1], "slope 0.9)"),
        ("costs", {}, [2, 0.8], "slope 0.13)"),
    ],
)
def test_the_folded_answers(name, options, settings, expected):
    explorer = getattr(explore, name)(*ARGUMENTS.get(name, ()), **options)
    for control, value in zip(explorer.controls, settings, strict=False):
        control.value = value
    assert expected in explorer.summary


def test_counts_in_the_millions_keep_their_values_and_the_small_stops():
    explorer = explore.confusion(rt.Confusion(tp=50, fn=50, fp=123, tn=999_777))
    assert words(explorer).count("999,777") == 1
    assert len(explorer.controls[0].options) < 150
    set_to(explorer, 51, 49, 123, 999_777, "recall")
    assert explorer.summary.endswith("51 / 100 = 0.51")


def test_a_ranking_that_starts_all_tied():
    assert "0.5 of 1 pairs" in explore.ranking([1, 0], [0.5, 0.5]).summary
