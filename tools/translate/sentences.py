"""The sentences of the exercises and the quiz, which are written without `_()` around them."""

from collections.abc import Iterator

from rocteach.exercises import catalogue
from rocteach.exercises.answers import Ranking
from rocteach.exercises.functions import Function
from rocteach.exercises.lessons.questions import QUESTIONS


def messages() -> Iterator[str]:
    for exercise in catalogue().values():
        yield from exercise.mistakes
        if isinstance(exercise, Function):
            yield from exercise.symptoms
        if isinstance(exercise, Ranking):
            yield exercise.description
    for question, options in QUESTIONS.items():
        yield question
        yield from (text for _lesson, *texts in options for text in texts)
