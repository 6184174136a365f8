"""Checks for the lessons' exercises, and the concept quiz."""

from importlib import import_module

from rocteach.exercises.answers import Exercise
from rocteach.exercises.concepts import quiz
from rocteach.inputs import InputError

__all__ = ["check", "quiz"]


def find(name: str) -> Exercise:
    lesson, _, position = str(name).partition(".")
    if lesson in list("0123456789"):
        exercises: dict[str, Exercise] = import_module(f"{__name__}.lesson0{lesson}").EXERCISES
        if position in exercises:
            return exercises[position]
    raise InputError(f'There is no exercise {name!r}. Name one like this: check("1.2", answer).')


def check(name: str, answer: object) -> None:
    """Say whether the answer to exercise `name` is right and, if not, what probably went wrong."""
    print(f"Exercise {name}: {find(name).judge(answer)}")
