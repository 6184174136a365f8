"""The corrections that the changelog lists, each known by a few of the words that were wrong.

A copy that still holds such words gets a notice. No other difference does, whoever made it.
"""

from pathlib import Path

from rocteach.folders import read

# By the start of a file's name, in each language that had the fault. The words must lie outside
# the worked solutions, and hold no quotation mark or backslash: a notebook's file escapes those.
WRONG_WORDS = {
    "01": ["It weighs a miss β² times as much as a false alarm"],
    "04": ["So any change that keeps the order keeps the curve and the AUC"],
    "05": ["because a rare class then cannot hide"],
    "06": ["So guessing gets an AP near the prevalence, and not 0.5"],
    "07": [],
    "08": ["The cure is to put every step that learns into a pipeline"],
    "09": [],
    "11": [],
    "troubleshooting": [
        "Rename your copy and run `rocteach start` again",
        "If JupyterLab asks, choose **Save**",
        "如果 JupyterLab 询问，选择**保存**",
    ],
}


def corrected(folder: Path, fresh: dict[Path, bytes]) -> list[Path]:
    """The folder's files that hold wrong words which their fresh copies do not."""
    return [
        name
        for name in fresh
        if any(
            words.encode() in (read(folder / name) or b"") and words.encode() not in fresh[name]
            for words in WRONG_WORDS.get(name.stem.partition("_")[0], [])
        )
    ]
