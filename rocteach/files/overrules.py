"""What the user has said against the reader's guesses, and how a refusal offers to say more."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rocteach.errors import InputError
from rocteach.files.header import key
from rocteach.language import _

# Such as {"na_values": {"s": [999]}, "keep_rows": {}}. An empty list of na_values says that there
# are none. A row kept under the label's name is a case; under a score's name, that score is real.
Said = dict[str, dict[str, list[Any]]]


def as_list(values: Any) -> list[Any]:
    """One value or several, as plain Python values that can be printed and typed back."""
    several = [values] if isinstance(values, str) or not np.iterable(values) else values
    return [value.item() if isinstance(value, np.generic) else value for value in several]


def by_column(names: list[str], **options: Any) -> Said:
    """Each option's values for each column, whether they came by column or for all."""
    said, named = {}, {key(name): name for name in names}
    for option, given in options.items():
        lists = given if isinstance(given, Mapping) else dict.fromkeys(names, given)
        if unknown := [name for name in lists if key(str(name)) not in named]:
            raise InputError(
                _(
                    "{option} names the column {name!r}. Use one of {names}.",
                    option=option,
                    name=unknown[0],
                    names=names,
                )
            )
        said[option] = {
            named[key(str(name))]: as_list(values)
            for name, values in lists.items()
            if values is not None
        }
    return said


def offer(said: Said, option: str, name: str, more: list[Any]) -> str:
    """The option with more values for one column or, given none, with an empty list for it.

    It repeats all that was said before, because it replaces the option in the user's call.
    """
    values = [*said[option].get(name, []), *more] if more else []
    return f"{option}={said[option] | {name: values}}"
