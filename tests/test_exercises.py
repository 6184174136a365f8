import json
import re
from collections import Counter
from fractions import Fraction

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.metrics import roc_auc_score

import rocteach as rt
from rocteach.exercises import catalogue, check, find, messages, quiet
from rocteach.exercises.answers import Ruled
from rocteach.exercises.record import fingerprint
from tests.examples import LESSONS, read, tagged
from tests.wrong_answers import WRONG, points


def exercises():
    """Name: the lesson's import cell, the starter cell, and the folded solution's code."""
    for notebook in map(read, LESSONS):
        imports = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
        parts = (tagged(notebook, tag) for tag in ("exercise", "hint", "solution"))
        for starter, _, solution in zip(*parts, strict=True):
            name = re.search(r'check\("(.*?)"', starter.source)[1]
            code = re.search(r"```python\n(.*?)```", solution.source, flags=re.S)[1]
            yield name, (imports, starter.source, code)


EXERCISES = dict(exercises())


def test_three_to_five_exercises_in_each_lesson():
    assert list(EXERCISES) == list(WRONG) == list(catalogue())
    sizes = Counter(name.split(".")[0] for name in EXERCISES if name != "0.1")
    assert set(sizes.values()) <= {3, 4, 5}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_starter_waits_and_the_unfolded_solution_passes(name, capsys):
    imports, starter, solution = EXERCISES[name]
    exec("\n".join([imports, starter, solution, starter.splitlines()[-1]]), {})
    assert capsys.readouterr().out.splitlines() == [
        f"Exercise {name}: not attempted yet.",
        f"Exercise {name}: ✓ correct.",
    ]


@pytest.mark.parametrize("name", WRONG)
def test_each_named_mistake_is_drawn_by_a_wrong_answer(name):
    exercise, drawn = find(name), set()
    for answer, words in WRONG[name]:
        verdict = exercise.judge(answer)
        assert verdict.status == "wrong" and words in (verdict.mistake or ""), verdict.message
        drawn.add(verdict.mistake)
    assert drawn == {*exercise.mistakes, *getattr(exercise, "symptoms", ())}
    assert drawn <= set(messages())


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        *(("1.2", x) for x in (0.67, 0.667, 0.6666, 2 / 3, "2/3", "67%", Fraction(2, 3), [0.67])),
        ("1.2", np.float32(2 / 3)),
        ("3.1", (0.2, 0.7)),
        ("3.1", np.array([0.2, 0.7])),
        ("3.1", pd.Series([0.2, 0.7])),
        ("3.1", "0.2,0.7"),
        ("1.1", [[45, 5], [15, 135]]),
        ("1.5", " (C) "),
        ("1.5", "（ｃ）"),
        ("1.1", "45，5，15，135"),
        ("1.1", "【４５、5、15、135】"),
        ("1.2", "12 / 18"),
        ("1.2", "67 ％"),
        ("3.3", "Ｐ，Ｎ，Ｐ，Ｐ，Ｎ，Ｎ，Ｐ，Ｎ"),
        ("2.3", lambda scores: [max(scores) + 1, *np.unique(scores)[::-1]]),
        ("3.2", lambda y, s: sorted(set(points(y, s)))),
        ("4.3", lambda r: roc_auc_score([x == "P" for x in r], -np.arange(len(r)))),
        (
            "6.3",
            lambda y, s: max(
                2
                * sum(a for a, b in zip(y, s, strict=True) if b >= t)
                / (sum(b >= t for b in s) + sum(y))
                for t in s
            ),
        ),
        ("8.1", lambda model, x, y: roc_auc_score(y, model.decision_function(x))),
        ("8.2", lambda model, x, y: roc_auc_score(y == "ok", model.predict_proba(x)[:, 1])),
        ("9.1", [0.7, 0.9]),
        ("4.2", "p p n p n n n n p"),
        ("4.2", [0, 1, 1, 0, 1, 1, 0, 0, 0]),
        ("1.3", lambda tp, fn, fp, tn: round(1 - tn / (fp + tn), 2)),
        ("2.2", lambda scores, threshold: scores >= threshold),
        ("2.2", lambda scores, threshold: (score >= threshold for score in scores)),
        ("2.3", lambda scores: [float("inf")] + sorted(set(scores))[::-1] + scores[:0]),  # noqa: RUF005
        (
            "9.2",
            lambda aucs, level: np.quantile(
                aucs, [0.5 - level / 2, 0.5 + level / 2], method="lower"
            ),
        ),
    ],
)
def test_a_right_answer_passes_however_it_is_written(name, answer):
    assert find(name).judge(answer) == ("right", None, "✓ correct.")


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("1.2", 66.7, "percentage"),
        ("1.3", lambda tp, fn, fp, tn: 100 * fp / (fp + tn), "percentage"),
        ("1.2", 0.7, "two decimals"),
        ("1.2", float("nan"), "no common mistake"),
        ("1.2", "precision", "one number"),
        ("1.1", {45, 5, 15, 135}, "list of 4"),
        ("1.5", 3, '"a", "b", "c", "d"'),
        ("4.2", "PN", "4 P and 5 N"),
        ("1.3", 0.5, "function itself"),
        ("1.3", lambda tp, fn, fp, tn: print(fp), "return"),
        ("2.2", lambda scores, threshold: "yes", "returned 'yes'"),
        ("2.2", lambda scores, threshold: [1 if scores >= threshold else 0], "whole array"),
        ("2.2", lambda scores, threshold: int(scores >= threshold), "whole array"),
        ("5.3", lambda y, proba, k: roc_auc_score(y, proba[:, k]), "need no multi_class"),
        ("8.1", lambda m, x, y: roc_auc_score(y, m.predict_proba(x)), "column for each class"),
        ("8.1", lambda m, x, y: roc_auc_score(y, m.predict_proba([[1, 2]])), "other data"),
        ("2.3", lambda s: {np.inf, *s}, "returns a set"),
        ("2.3", lambda s: [np.inf, *set(sorted(s, reverse=True))], "wrong order"),
        ("3.2", lambda y, s: set(points(y, s)), "returns a set"),
        ("3.2", lambda y, s: list(set(points(y, s))), "wrong order"),
        ("2.4", 0.304, "no common mistake"),
        ("5.1", [0.77, 0.8], "Entry 2 is wrong"),
        ("7.1", [32, 25, 44], "Entry 3 is wrong"),
        ("7.1", [31, 25, 44], "no common mistake"),
        ("4.3", lambda ranking: 5 / 6, "same for every input"),
        ("1.3", lambda tp, fn, fp, tn: (fp / (fp + tn), ...)[1], "Return your result"),
        ("2.3", lambda s: [np.inf, *sorted(s)[::-1]], "fails: y_score=[0.2, 0.2]\n"),
    ],
)
def test_other_slips_get_a_useful_message(name, answer, words):
    verdict = find(name).judge(answer)
    assert verdict.status == "wrong" and words in verdict.message


def test_an_inferred_mistake_is_worded_as_a_guess_and_a_chosen_one_is_not():
    assert find("1.2").judge(0.75).message.startswith("✗ not yet. A likely cause:\nThis is recall")
    assert find("1.5").judge("a").message.startswith("✗ not yet.\nInfection is rare")


def test_rules_export_as_plain_data():
    rules = {name: x.export() for name, x in catalogue().items() if isinstance(x, Ruled)}
    assert json.loads(json.dumps(rules, allow_nan=False)) == rules
    assert rules["2.1"][0] == {
        "expected": [3, 2],
        "tolerance": 0.001,
        "status": "right",
        "message": "✓ correct.",
    }
    assert all(each[-1]["expected"] is None for each in rules.values())


def test_an_endless_loop_is_stopped(monkeypatch, capsys):
    def endless(tp, fn, fp, tn):
        while True:
            print(fp)

    monkeypatch.setattr(quiet, "MOST_LINES", 1000)
    assert "loop with no end" in find("1.3").judge(endless).message
    assert capsys.readouterr().out == ""


def test_in_a_kernel_a_check_shows_only_its_words_and_records_its_result():
    sources = [
        """import matplotlib.pyplot as plt
from rocteach.exercises import check

def noisy(aucs, level):
    print(level), display(aucs), display({"text/plain": "raw"}, raw=True)
    plt.plot(aucs), plt.show(), plt.plot(aucs)
    return [0, 1]

check("9.2", noisy)""",
        'check("1.3", lambda tp, fn, fp, tn: input("FP?"))',
        'check("0.1", 8)',
        'check("0.1", ...)',
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    results = [("9.2", "wrong"), ("1.3", "wrong"), ("0.1", "right"), ("0.1", "not attempted")]
    for cell, (name, status) in zip(notebook.cells, results, strict=True):
        record = {"exercise": name, "status": status, "source": fingerprint(cell.source)}
        assert [output.metadata for output in cell.outputs] == [{"rocteach": record}]
    assert "calls input" in notebook.cells[1].outputs[0].data["text/plain"]
    assert fingerprint(sources[2]) != fingerprint(sources[3])


def test_an_exception_is_shown_as_the_learners_own(capsys):
    def broken(tp, fn, fp, tn):
        return fp / (tn - tn)

    check("1.3", broken)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Your function raised ZeroDivisionError: division by zero",
        "    return fp / (tn - tn)",
        "Smallest input on which it fails: tp=1, fn=1, fp=1, tn=1",
    ]


def test_an_unknown_exercise():
    with pytest.raises(rt.InputError, match="no exercise"):
        check("1.9", 1)
