"""Users' words in a figure appear as typed: no formulas, and no boxes for Chinese."""

import textwrap
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.text import Text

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


def fit(words: str, width: int, lines: int = 2) -> str:
    """A name wrapped to `width` Latin letters, and cut short only if `lines` cannot hold it."""
    width //= 1 + _east_asian(words)
    wrapped = textwrap.wrap(words, width)
    if len(wrapped) > lines:
        wrapped[lines - 1 :] = [" ".join(wrapped[lines - 1 :])[: width - 1] + "…"]
    return "\n".join(wrapped)


def literal(text: Text, words: str | None = None) -> Text:
    if words is not None:
        text.set_text(words)
    text.set_parse_math(False)
    if _east_asian(text.get_text()):
        text.set_fontfamily(["DejaVu Sans", *_chinese_font(), "sans-serif"])
    return text
