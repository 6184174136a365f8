"""What a translation must share with its English, and which passages have none."""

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
# What a path or a command gains in the Chinese edition.
_EDITION = re.compile(r"\bzh/| --language zh")
_NOT_PROSE = re.compile(r"`[^`]*`|\$[^$]+\$|\{[^{}]*\}|\]\([^)]*\)|<[^>]*>|\binf\b")
_WORD = re.compile(r"(?<![\w-])[A-Za-z][a-z]+(?![\w-])")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_render = MarkdownIt().renderInline


def _shape(prose: str) -> tuple[str, int, int]:
    """How the line starts, its table cells, and any * that Markdown would leave showing."""
    return re.sub(r"[^#>|-].*", "", prose), prose.count("|"), _render(prose).count("*")


def _spelled(english: str) -> set[str]:
    """The numbers that it gives in words. Chinese may write them in digits."""
    words = re.findall(r"[a-z]+", english.lower())
    return {str(number) for number, word in enumerate(_NUMBERS.split(), 1) if word in words}


def _is_pasted(english: str, chinese: str, in_code: bool) -> bool:
    """Whether it is all English, or keeps a sentence's worth. In code, a word or two may stay."""
    english, chinese = (_NOT_PROSE.sub(" ", text) for text in (english, chinese))
    if re.search("[\u3400-\u9fff]", chinese):
        # Brackets may hold a menu's English name.
        unglossed = re.sub("（[^）]*）", "", chinese)
        return re.search(r"([A-Za-z]+,? ){8}", unglossed) is not None
    words = min(len(_WORD.findall(text)) for text in (english, chinese))
    return words >= (3 if in_code else 1)


def _faults(message: Message) -> Iterator[str]:
    english, chinese = (_INNER_WORDS.sub("", str(text)) for text in (message.id, message.string))
    english, chinese = _EDITION.sub("", english), _EDITION.sub("", chinese)
    if _is_pasted(english, chinese, in_code="string" in message.auto_comments):
        yield "has English as its translation: leave it empty, and it stands in English, marked"
    for name, pattern in _SHARED.items():
        original, translated = (set(re.findall(pattern, text)) for text in (english, chinese))
        if differing := (original - translated) | (translated - original - _spelled(english)):
            yield f"and its translation differ in {name}: {sorted(differing)}"
    if "prose" in message.auto_comments and _shape(english) != _shape(chinese):
        yield "and its translation differ in Markdown (write a space after 。**)"
    if "精度" in chinese and "精度" not in english:
        yield "is translated with 精度, which can mean either 准确率 or 精确率"


def _line(message: Message, problem: str) -> str:
    return f"{message.locations[0][0]}: {message.id!r:.90} {problem}"


def faults(catalogue: Catalog) -> list[str]:
    """A line for each translation that is at odds with its English."""
    translated = [message for message in catalogue if message.id and message.string]
    return [_line(message, fault) for message in translated for fault in _faults(message)]


def missing(catalogue: Catalog) -> list[str]:
    """A line for each passage that is new or reworded, and not yet translated."""
    return [_line(each, "has no translation") for each in catalogue if each.id and not each.string]
