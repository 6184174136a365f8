"""Telling whether the English was edited after a translation of it was made."""

from collections.abc import Sequence

from babel.messages import pofile

from tools.translate import passages
from tools.web.edition import Edition


def _is_outdated(edition: Edition, name: str) -> bool:
    english = set()

    def collect(text: str, kind: str) -> str:
        english.add(text)
        return text

    passages.notebook(edition.course / name, collect)
    with edition.catalogue(name).open("rb") as file:
        return english != {message.id for message in pofile.read_po(file) if message.id}


def outdated(edition: Edition, only: Sequence[str] = ()) -> list[str]:
    """The notebooks whose English has other passages than their catalogue has."""
    translated = [name for name in edition.notebooks(only) if edition.catalogue(name).exists()]
    return [name for name in translated if _is_outdated(edition, name)]
