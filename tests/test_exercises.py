import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import rocteach as rt
from rocteach.exercises import check, concepts, find
from tests.examples import LESSONS, read, tagged
from tests.wrong_answers import WRONG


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
    assert set(EXERCISES) == set(WRONG)
    for lesson in "123456789":
        assert 3 <= sum(name[0] == lesson for name in EXERCISES) <= 5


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
        verdict, message, *_ = exercise.judge(answer).splitlines()
        assert (verdict, words in message) == ("✗ not yet.", True), message
        drawn.add(message)
    assert drawn == {*exercise.mistakes, getattr(exercise, "ties", None)} - {None}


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
    assert find(name).judge(answer) == "✓ correct."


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
        ("2.2", lambda scores, threshold: "yes", "returns 'yes'"),
        ("2.3", lambda s: [np.inf, *sorted(s)[::-1]], "fails: y_score=[0.2, 0.2]\n"),
    ],
)
def test_other_slips_get_a_useful_message(name, answer, words):
    verdict = find(name).judge(answer)
    assert verdict.startswith("✗") and words in verdict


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


def test_the_quiz_has_one_wrong_option_for_each_misconception_of_each_lesson():
    lessons = [[option[0] for option in options] for options in concepts.QUESTIONS.values()]
    assert [options.count(concepts.RIGHT) for options in lessons] == [1] * 12
    for number, name in concepts.LESSONS.items():
        assert LESSONS[number].stem == name
        taught = sum(cell.source.count("Misconception: ") for cell in read(LESSONS[number]).cells)
        assert np.sum(np.array(lessons) == number) == taught
