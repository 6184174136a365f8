"""Finding an exercise by its name, in the package or in a teacher's `checks.py`."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from runpy import run_path

from rocteach.errors import InputError
from rocteach.exercises import lessons
from rocteach.exercises.answers import Ruled
from rocteach.exercises.functions import Function
from rocteach.language import _


def catalogue() -> dict[str, Ruled | Function]:
    """Every exercise of the package by its name, in the order of the course."""
    modules = sorted(m.name for m in iter_modules(lessons.__path__) if m.name.startswith("lesson"))
    return {
        f"{int(module.removeprefix('lesson'))}.{position}": exercise
        for module in modules
        for position, exercise in import_module(f"{lessons.__name__}.{module}").EXERCISES.items()
    }


def find(name: str, beside: Path = Path()) -> Ruled | Function:
    """The exercise of this name. A `checks.py` in the lessons' folder, `beside`, comes first.

    A kernel starts in its notebook's folder. The file is run each time, so an edit shows at once.
    """
    exercises, checks = catalogue(), beside / "checks.py"
    if checks.is_file() and b"EXERCISES" in checks.read_bytes():  # not some other checks.py
        exercises |= {str(key): own for key, own in run_path(str(checks))["EXERCISES"].items()}
    if exercise := exercises.get(str(name)):
        return exercise
    raise InputError(
        _(
            "There is no exercise {name!r}. Name one like this: {example}. "
            "If it is your teacher's own, keep checks.py in the same folder as the lesson.",
            name=name,
            example='check("1.2", answer)',
        )
    )
