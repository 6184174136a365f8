"""The language of all that the package says. The machine's locale plays no part."""

from functools import cache
from pathlib import Path

from rocteach.errors import InputError

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).parent / "locale"
UNTRANSLATED = "【未译】"  # stands before English that the Chinese edition has yet to follow
_language = "en"


def set_language(language: str) -> None:
    """Show everything from now on in English ("en") or Simplified Chinese ("zh")."""
    global _language
    if language not in LANGUAGES:
        raise InputError(_('language must be "en" or "zh", not {given!r}.', given=language))
    _language = language


def get_language() -> str:
    """The language that `set_language` last chose."""
    return _language


@cache
def _translations(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po  # slow to import

    with (CATALOGUES / f"{language}.po").open("rb") as source:
        entries = [entry for entry in read_po(source) if entry.id]
    return {str(entry.id): str(entry.string or f"{UNTRANSLATED}{entry.id}") for entry in entries}


def _(message: str, **values: object) -> str:
    """A whole sentence or label in the current language, with its {fields} filled in."""
    text = _translations(_language).get(message, message)
    return text.format(**values) if values else text


def N_(message: str) -> str:
    """Mark a message for the catalogue, where it is written before the language is known."""
    return message
