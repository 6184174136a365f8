"""Checks for the lessons' exercises, practice with new numbers, and the concept quiz."""

from rocteach.exercises import record
from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.concepts import quiz
from rocteach.exercises.drill import practice
from rocteach.exercises.registry import catalogue, find
from rocteach.language import _

__all__ = ["Choice", "Numbers", "catalogue", "check", "find", "practice", "quiz"]


def check(name: str, answer: object) -> None:
    """Say whether the answer to exercise `name` is right and, if not, what probably went wrong."""
    verdict = find(name).judge(answer)
    words = _("Exercise {name}: {verdict}", name=name, verdict=verdict.message)
    record.show(words, str(name), verdict.status)
