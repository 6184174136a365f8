"""Checks for the lessons' exercises, and the concept quiz."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from rocteach.exercises import concepts, lessons, record
from rocteach.exercises.concepts import quiz
from rocteach.exercises.verdict import Exercise
from rocteach.inputs import InputError
from rocteach.language import _

__all__ = ["check", "quiz"]


def catalogue() -> dict[str, Exercise]:
    """Every exercise by its name, in the order of the course."""
    modules = sorted(m.name for m in iter_modules(lessons.__path__) if m.name.startswith("lesson"))
    return {
        f"{int(module.removeprefix('lesson'))}.{position}": exercise
        for module in modules
        for position, exercise in import_module(f"{lessons.__name__}.{module}").EXERCISES.items()
    }


def find(name: str) -> Exercise:
    if exercise := catalogue().get(str(name)):
        return exercise
    raise InputError(f'There is no exercise {name!r}. Name one like this: check("1.2", answer).')


def messages() -> Iterator[str]:
    """Every sentence in `lessons/`, for the translators' catalogue."""
    for exercise in catalogue().values():
        yield from exercise.messages()
    yield from concepts.messages()


def check(name: str, answer: object) -> None:
    """Say whether the answer to exercise `name` is right and, if not, what probably went wrong."""
    verdict = find(name).judge(answer)
    words = _("Exercise {name}: {verdict}", name=name, verdict=verdict.message)
    record.show(words, str(name), verdict.status)
