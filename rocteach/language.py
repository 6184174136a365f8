"""The language in which figures, checks and reports speak. The machine's locale plays no part."""

import gettext
import io
from functools import cache
from pathlib import Path

from rocteach.errors import InputError

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).parent / "locale"
_language = "en"


def set_language(language: str) -> None:
    """Show everything from now on in English ("en") or Simplified Chinese ("zh")."""
    global _language
    if language not in LANGUAGES:
        raise InputError(_('language must be "en" or "zh", not {given!r}.', given=language))
    _language = language


def get_language() -> str:
    return _language


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()  # compiled here, so that no .mo file can fall behind its .po
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str, **values: object) -> str:
    """A whole sentence or label in the current language, with its {fields} filled in."""
    text = _translations(_language).gettext(message) if message else message
    return text.format(**values) if values else text


def N_(message: str) -> str:
    """Mark a message for the catalogue, where it is written before the language is known."""
    return message
