"""The corrections that the changelog lists, each known by a few of the words that were wrong.

A copy that still holds such words gets a notice. No other difference does, whoever made it.
"""

from pathlib import Path

from rocteach.folders import read

# By the start of a file's name, in each language that had the fault. For an omission, any words
# that went with the same change will do. They must lie outside the worked solutions, and hold no
# quotation mark or backslash, which a notebook's file escapes.
WRONG_WORDS = {
    "01": ["It weighs a miss β² times as much as a false alarm"],
    "04": ["So any change that keeps the order keeps the curve and the AUC"],
    "05": [
        "because a rare class then cannot hide",
        "One-vs-one shows which classes the scores cannot tell apart",
        "一对一能看出得分分不开哪些类别",
    ],
    "06": ["So guessing gets an AP near the prevalence, and not 0.5"],
    "07": ["The fitted scores follow it only roughly"],
    "08": ["The cure is to put every step that learns into a pipeline"],
    "09": [
        "The cautious interval errs on the safe side",
        "The legend gives that mean",
        "本课约 65 分钟",
    ],
    "10": ["Two things about your own file", "有两件事任何程序都无法替你检查"],
    "11": ["In about 50 minutes you will learn to", "本课约 50 分钟"],
    "troubleshooting": [
        "Rename your copy and run `rocteach start` again",
        "If JupyterLab asks, choose **Save**",
        "如果 JupyterLab 询问，选择**保存**",
    ],
}


def _is_wrong(name: Path, own: bytes, fresh: bytes) -> bool:
    wrong = WRONG_WORDS.get(name.stem.partition("_")[0], [])
    return any(words.encode() in own and words.encode() not in fresh for words in wrong)


def corrected(folder: Path, fresh: dict[Path, bytes]) -> list[Path]:
    """The files that a fresh copy would correct. The pages link to each other, so come together."""
    wrong = [name for name in fresh if _is_wrong(name, read(folder / name) or b"", fresh[name])]
    pages = [name for name in fresh if name.suffix == ".md"]
    return sorted({*wrong, *pages}) if set(wrong) & set(pages) else wrong
