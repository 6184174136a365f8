import re
from fractions import Fraction
from itertools import pairwise

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.metrics import roc_auc_score

import rocteach as rt
from rocteach.exercises import (
    Choice,
    Numbers,
    catalogue,
    check,
    find,
    lessons,
    practice,
    quiet,
)
from rocteach.exercises.answers import Ranking, Ruled
from rocteach.exercises.problems import problems
from rocteach.exercises.record import fingerprint
from rocteach.exercises.verdict import forms
from tests.examples import LESSONS, read, solution_code, tagged
from tests.typed_answers import TYPED, solutions_wording
from tests.wrong_answers import WRONG, points
from tools.translate.sentences import messages


def starters():
    """Name: the lesson's first code cell, the starter cell, and the cells that follow that."""
    for notebook in map(read, LESSONS):
        imports = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
        for starter in tagged(notebook, "exercise"):
            place = notebook.cells.index(starter)
            for name in re.findall(r'check\("(.*?)"', starter.source):
                yield name, (imports, starter.source, notebook.cells[place + 1 : place + 3])


STARTERS = list(starters())
EXERCISES = dict(STARTERS)


def file_of(name):
    return f"rocteach/exercises/lessons/lesson{int(name.partition('.')[0]):02}.py"


def test_each_exercise_has_one_cell_and_one_check():
    names = [name for name, _ in STARTERS]
    for name in {*names, *catalogue()}:
        assert name in catalogue(), f"Add exercise {name} to EXERCISES in {file_of(name)}."
        assert names.count(name) == 1, f'Have one cell, tagged "exercise", call check("{name}", …).'
    assert set(WRONG) <= set(names), "Take removed exercises out of tests/wrong_answers.py."


@pytest.mark.parametrize("name", EXERCISES)
def test_the_starter_waits_and_the_unfolded_solution_passes(name, capsys):
    imports, starter, after = EXERCISES[name]
    tags = [cell.metadata.get("tags") for cell in after]
    assert tags == [["hint"], ["solution"]], 'Follow it with cells tagged "hint" and "solution".'
    assert "```python\n" in after[1].source, "Put the solution's code in a ```python block."
    exec("\n".join([imports, starter, solution_code(after[1]), starter.splitlines()[-1]]), {})
    waits, passes = capsys.readouterr().out.split(f"Exercise {name}: ")[1:]
    assert waits == "not attempted yet.\n", "Leave ... for the answer in the exercise's cell."
    assert passes == "✓ correct.\n", f"The solution and {file_of(name)} disagree."
    if isinstance(find(name), Ruled):
        verdict = find(name).judge(solutions_wording(after[1]))
        assert verdict.status == "right", "Give the solution as one line that the site can read."


def answers_that_restate(exercise, mistake):
    """Wrong answers that need no author: what the check itself says that the mistake leads to."""
    if isinstance(exercise, Ranking):
        return [rule.expected for rule in exercise.rules() if rule.verdict.mistake == mistake]
    return [answer for message, answer in forms(exercise.mistakes) if message == mistake]


@pytest.mark.parametrize("name", catalogue())
def test_each_named_mistake_is_drawn_by_a_wrong_answer(name):
    exercise, drawn = find(name), set()
    for answer, words in WRONG.get(name, []):
        verdict = exercise.judge(answer)
        assert verdict.status == "wrong" and words in (verdict.mistake or ""), verdict.message
        drawn.add(verdict.mistake)
    for mistake in set(exercise.mistakes) - drawn:
        verdicts = map(exercise.judge, answers_that_restate(exercise, mistake))
        assert any(verdict.mistake == mistake for verdict in verdicts), (
            f"No answer draws {mistake!r}: the right answer or an earlier mistake gives the same. "
            f"Change the numbers in {file_of(name)}, or drop this mistake."
        )
    for symptom in getattr(exercise, "symptoms", ()):
        assert symptom in drawn, f"Add a function that draws {symptom!r} to tests/wrong_answers.py."
    assert set(exercise.mistakes) | drawn <= set(messages())


@pytest.mark.parametrize(("name", "text", "status", "words"), TYPED)
def test_typed_text_is_read_or_its_fault_is_named(name, text, status, words):
    verdict = find(name).judge(text)
    assert verdict.status == status and words in verdict.message, verdict.message


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("1.2", (0, 67), '","'),  # share = 0,67
        ("6.1", (160 / 1, 160), '","'),
        ("1.2", None, "one number"),
        ("2.1", [3, ...], "list of 2"),
        ("1.2", float("nan"), "one number"),
        ("1.1", {45, 5, 15, 135}, "list of 4"),
        ("1.5", 3, '"a", "b", "c", "d"'),
        ("1.5", "b or c", '"a", "b", "c", "d"'),
        ("1.3", 0.5, "function itself"),
    ],
)
def test_a_value_that_cannot_be_read_is_not_called_wrong(name, answer, words):
    verdict = find(name).judge(answer)
    assert verdict.status == "not understood" and words in verdict.message
    assert "✗" not in verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        *(("1.2", x) for x in (0.67, 0.667, 0.6666, 2 / 3, "2/3", "67%", Fraction(2, 3), [0.67])),
        ("1.2", np.float32(2 / 3)),
        ("3.1", (0.2, 0.7)),
        ("3.1", np.array([0.2, 0.7])),
        ("3.1", pd.Series([0.2, 0.7])),
        ("3.1", "0.2,0.7"),
        ("3.1", ["6 / 30", "70%"]),
        ("3.1", {"fpr": 0.2, "tpr": 0.7}.values()),
        ("1.1", [[45, 5], [15, 135]]),
        ("1.5", " (C) "),
        ("1.5", "（ｃ）"),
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
        ("4.2", np.array([0.0, 1, 1, 0, 1, 1, 0, 0, 0])),
        ("4.2", pd.Series([0, 1, 1, 0, 1, 1, 0, 0, 0]) == 1),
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
        ("5.1", [0.77, 0.8], "place 2 is wrong"),
        ("7.1", [32, 25, 44], "place 3 is wrong"),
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


def test_a_teachers_own_exercises():
    rate = Numbers(0.75, {"That is {FP} / N.": 0.25})
    assert rate.judge("1/4").message.endswith("\nThat is {FP} / N.")
    assert Numbers([1, 2]).judge("1, 2").status == "right"
    assert Numbers(0.002, tolerances=[0.0001]).judge(0.004).status == "wrong"
    choice = Choice("C", {"Not the first.": "A"})
    statuses = [choice.judge(letter).status for letter in "abcd"]
    assert statuses == ["wrong", "wrong", "right", "not understood"]


@pytest.mark.parametrize(
    ("kind", "right", "mistakes", "words"),
    [
        (Numbers, 0.75, {0.25: "That is the FPR."}, "message and then its answer"),
        (Numbers, 0.75, 0.25, "message and then its answer"),
        (Numbers, 0.75, {"That is the FPR.", 0.25}, "message and then its answer"),
        (Numbers, "b", {}, "'b' is not an answer"),
        (Numbers, float("nan"), {}, "nan is not an answer"),
        (Numbers, 0.75, {"That is the FPR.": None}, "None is not an answer"),
        (Numbers, 0.75, {"That is the FPR.": 3 / 4}, "FPR.' has the right answer"),
        (Choice, 2, {"No.": "a"}, "2 is not an answer"),
        (Choice, "recall", {}, "'recall' is not an answer"),
        (Choice, "b", {"a": "Too kind."}, "'Too kind.' is not an answer"),
        (Choice, "b", {"No.": ["a", "c"]}, "is not an answer"),
        (Choice, "b", {"No.": "B"}, "has the right answer"),
    ],
)
def test_a_teachers_slip_is_named(kind, right, mistakes, words):
    with pytest.raises(rt.InputError, match=words):
        kind(right, mistakes)


def said(capsys, problem, **answers):
    problem.check(**answers)
    return capsys.readouterr().out


def test_practice_by_hand(capsys):
    problem = practice(101)
    assert repr(problem).splitlines()[:2] == [
        "Problem 101. The positives score 0.70, 0.55, 0.42, 0.63. "
        "The negatives score 0.06, 0.14, 0.21, 0.49, 0.55.",
        "counts: Give [TP, FP] at threshold 0.42.",
    ]
    right = said(capsys, problem, counts=[4, 2], rates=[0.4, 1], auc="(5 + 4.5 + 3 + 5) / 20")
    assert right == "Problem 101\ncounts: ✓ correct.\nrates: ✓ correct.\nauc: ✓ correct.\n"
    slips = said(capsys, problem, counts=[3, 2], rates=[1, 0.4], auc=17 / 20)
    assert all(words in slips for words in ("equals the threshold", "swapped", "it as wrong"))
    assert "FPR = 2 / 5 = 0.4" in problem.solution() and "17.5 / 20 = 0.875" in problem.solution()
    assert "AUC" not in practice(101, auc=False)._repr_html_()


def test_each_practice_problem_is_new_and_agrees_with_scikit_learn(capsys):
    made = [practice(number) for number in range(1, 201)]
    assert len({each.problem for each in made} - {problems(1, 1)[0]}) == 200
    answers = [each.exercises["counts"].right for each in made]
    assert all(this != following for this, following in pairwise(answers))
    assert max(map(answers.count, answers)) < 200 / 3
    for each in made:
        numbers = np.array(re.findall(r"0\.\d+", repr(each)), dtype=float)
        truth, scores, threshold = [1] * 4 + [0] * 5, numbers[:9], numbers[9]
        tp, fp = sum(scores[:4] >= threshold), sum(scores[4:] >= threshold)
        auc = roc_auc_score(truth, scores)
        assert said(capsys, each, counts=[tp, fp], rates=[fp / 5, tp / 4], auc=auc).count("✓") == 3
        flagged = tp + fp
        for slip in [tp / 4, fp / 5], [fp / 5, tp / flagged], [fp / flagged, tp / 4]:
            assert "likely cause" in said(capsys, each, rates=slip)


def printing(tp, fn, fp, tn):
    while True:
        print(fp)


def on_one_line(tp, fn, fp, tn):
    while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.parametrize("endless", [printing, on_one_line])
def test_an_endless_loop_is_stopped(endless, monkeypatch, capsys):
    monkeypatch.setattr(quiet, "MOST_STEPS", 1000)
    assert "loop with no end" in find("1.3").judge(endless).message
    assert capsys.readouterr().out == ""


def test_in_a_kernel_a_check_shows_only_its_words_and_records_its_result():
    sources = [
        """import matplotlib.pyplot as plt
from rocteach.exercises import check, practice

def noisy(aucs, level):
    print(level), display(aucs), display({"text/plain": "raw"}, raw=True)
    plt.plot(aucs), plt.show(), plt.plot(aucs)
    return [0, 1]

check("9.2", noisy)""",
        'check("1.3", lambda tp, fn, fp, tn: input("FP?"))',
        'check("0.1", 8)',
        'check("0.1", ...)',
        'check("0.1", "eight")',
        "practice(1).check(counts=[4, 2]); practice(1)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    results = [("9.2", "wrong"), ("1.3", "wrong"), ("0.1", "right"), ("0.1", "not attempted")]
    results.append(("0.1", "not understood"))
    *checks, practised = notebook.cells
    assert "✓" in practised.outputs[0].text
    assert not any(output.get("metadata") for output in practised.outputs)
    for cell, (name, status) in zip(checks, results, strict=True):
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


def test_a_new_lesson_needs_only_its_file_and_may_have_any_number_of_exercises(
    tmp_path, monkeypatch
):
    source = "from rocteach.exercises import Numbers\n"
    source += "EXERCISES = {str(n): Numbers(n) for n in range(1, 13)}"
    (tmp_path / "lesson77.py").write_text(source)
    monkeypatch.setattr(lessons, "__path__", [*lessons.__path__, str(tmp_path)])
    assert list(catalogue())[-12:] == [f"77.{n}" for n in range(1, 13)]
    assert find("77.10").judge(10).status == "right"


def test_an_unknown_exercise():
    with pytest.raises(rt.InputError, match="no exercise"):
        check("1.9", 1)
