"""What every kind of exercise has in common: mistakes go in, and a verdict comes out."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from rocteach.language import N_, _

PERCENTAGE = N_("This is a percentage. Divide it by 100: write 0.25 for 25%.")


class Verdict(NamedTuple):
    status: Literal["right", "wrong", "not attempted", "not understood"]
    mistake: str | None  # its English sentence, which names it in every language
    message: str  # all that the learner reads


class Either(tuple[Any, ...]):
    """Several forms that one mistake can take."""


def forms(mistakes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for mistake, value in mistakes.items():
        for form in value if isinstance(value, Either) else [value]:
            yield mistake, form


def untouched(answer: Any) -> bool:
    entries = answer if isinstance(answer, list | tuple) and answer else [answer]
    return all(entry is ... for entry in entries)


def correct() -> Verdict:
    return Verdict("right", None, _("✓ correct."))


def waiting() -> Verdict:
    return Verdict("not attempted", None, _("not attempted yet."))


def unread(reason: str) -> Verdict:
    """For an answer that cannot be read, and so is neither right nor wrong."""
    return Verdict("not understood", None, "\n".join([_("? not understood."), reason]))


def wrong(mistake: str | None, *details: str, guess: bool = False, **values: object) -> Verdict:
    """A mistake that is inferred from its result is a `guess`: other slips may give the same."""
    head = _("✗ not yet. A likely cause:") if mistake and guess else _("✗ not yet.")
    lines = [head, _(mistake, **values)] if mistake else [head]
    return Verdict("wrong", mistake, "\n".join([*lines, *details]))
