"""Users' words in a figure appear as typed: no formulas, and no boxes for Chinese."""

import textwrap
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text

from rocteach.language import get_language

CHINESE_FONTS = (
    "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC",
    "Hiragino Sans GB", "Heiti SC", "Heiti TC", "SimHei", "SimSun", "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei", "Noto Sans CJK JP", "Arial Unicode MS", "Droid Sans Fallback",
)  # fmt: skip


@cache
def _chinese_font() -> list[str]:
    manager = font_manager.fontManager
    if set(CHINESE_FONTS).isdisjoint(manager.get_font_names()):
        # Matplotlib lists the fonts once, so it misses any that were installed since.
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
            with suppress(OSError, RuntimeError):
                manager.addfont(path)
    installed = manager.get_font_names()
    return [name for name in CHINESE_FONTS if name in installed][:1]


def _east_asian(words: str) -> bool:
    return max(words, default=" ") >= "\u2e80"  # where those scripts begin


def length(words: str) -> int:
    """In Latin letters."""
    return len(words) + sum(map(_east_asian, words))


def fit(words: str, width: int, lines: int = 2) -> str:
    """A name wrapped to `width` Latin letters, and cut short only if `lines` cannot hold it."""
    width = width * len(words) // length(words) if words else width
    wrapped = textwrap.wrap(words, width)
    if len(wrapped) > lines:  # in the middle, because names that start alike end differently
        start = wrapped[lines - 1][: width // 4]
        wrapped[lines - 1 :] = [f"{start}…{words[len(start) + 1 - width :]}"]
    return "\n".join(wrapped)


def _choose_font(text: Text) -> Text:
    chinese = _east_asian(text.get_text())
    if chinese or get_language() == "zh":  # there, a number may turn into a word in the next frame
        families = ["DejaVu Sans", *_chinese_font()]
        if chinese and text.get_parse_math() and "$" in text.get_text():
            families.reverse()  # beside a formula, matplotlib tries only the first
        text.set_fontfamily([*families, "sans-serif"])
    return text


def literal(text: Text, words: str | None = None) -> Text:
    if words is not None:
        text.set_text(words)
    text.set_parse_math(False)
    return _choose_font(text)


def cover(figure: Figure) -> None:
    """Give all of a figure's text a font that has its characters, whoever wrote it."""
    for axis in figure.findobj(Axis):
        axis.get_ticklabels()  # ticks get their words only when asked
    for text in figure.findobj(Text):
        _choose_font(text)
