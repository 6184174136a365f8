"""What a translation must share with its English."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message
from markdown_it import MarkdownIt

_SHARED = {
    "numbers": r"\d+(?:\.\d+|,\d\d\d)*",
    "links": r"(?<=\]\()[^)#]*|(?<=href=\")[^\"#]*",  # an anchor follows its translated heading
    "code spans": r"`[^`]+`",
    "formulas": r"\$[^$]+\$",
    "fields": r"\{[^{}]*\}",
    "tags": r"</?\w+>",
}
# Words that stand inside code or a formula, and are translated there.
_INNER_WORDS = re.compile(r"\\text\{[^}]*\}|(?<=[{ \[(])'[^'{}]*'(?=[^{}]*\})")
_render = MarkdownIt().renderInline


def _shape(prose: str) -> tuple[str, int, int]:
    """How the line starts, its table cells, and any * that Markdown would leave showing."""
    return re.sub(r"[^#>|-].*", "", prose), prose.count("|"), _render(prose).count("*")


def _faults(message: Message) -> Iterator[str]:
    english, chinese = (_INNER_WORDS.sub("", str(text)) for text in (message.id, message.string))
    if not message.string:
        yield "has no translation"
        return
    if message.fuzzy:
        yield "has a translation of older English: revise it, and remove its fuzzy mark"
        return
    for name, pattern in _SHARED.items():
        if differing := set(re.findall(pattern, english)) ^ set(re.findall(pattern, chinese)):
            yield f"and its translation differ in {name}: {sorted(differing)}"
    if "prose" in message.auto_comments and _shape(english) != _shape(chinese):
        yield "and its translation differ in Markdown (write a space after 。**)"
    if "精度" in chinese and "精度" not in english:
        yield "is translated with 精度, which can mean either 准确率 or 精确率"


def faults(catalogue: Catalog) -> list[str]:
    """A line for each passage that is missing, stale or at odds with its English."""
    return [
        f"{message.locations[0][0]}: {message.id!r:.90} {fault}"
        for message in catalogue
        if message.id
        for fault in _faults(message)
    ]
