"""Finding an exercise by its name."""

from importlib import import_module
from pkgutil import iter_modules

from rocteach.errors import InputError
from rocteach.exercises import lessons
from rocteach.exercises.verdict import Exercise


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
