"""`read_scores` on a million rows. The targets: 2 s for plain numbers, 8 s for others."""

import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import duration, race, table
from rocteach import read_scores

ROWS = 1_000_000


def files() -> Iterator[tuple[str, pd.DataFrame, dict[str, str], str]]:
    """A name, a table, how it is written, and a title above it."""
    rng = np.random.default_rng(0)
    ill, risk = rng.integers(2, size=ROWS), rng.random(ROWS)
    clean = pd.DataFrame({"id": np.arange(ROWS), "label": ill, "score": risk})
    named = clean.assign(label=np.where(ill, "malignant", "benign"))
    yield "Clean, numeric labels", clean, {}, ""
    yield "Clean, text labels", named, {}, ""
    yield "Clean, Windows line ends", named, {"lineterminator": "\r\n"}, ""
    yield "Clean, two short columns", named.drop(columns="id").round(3), {}, ""
    yield "Semicolons and decimal commas", named, {"sep": ";", "decimal": ","}, ""
    percentages = [f"{value:.6%}" for value in risk]
    yield "Two columns, percentages", pd.DataFrame({"label": ill, "score": percentages}), {}, ""
    untidy = clean.assign(
        label=np.where(ill, "阳性", rng.choice(["Negative", "negative "], ROWS)),
        score=[text.replace(".", ",") for text in percentages],
    )
    options = {"sep": ";", "encoding": "gb18030"}
    yield "GB18030, a title, mixed case, percentages", untidy, options, "检验结果\n\n"


def rows(path: Path) -> Iterator[list[str]]:
    for name, frame, options, title in files():
        text = title + frame.to_csv(index=False, **options)
        path.write_text(text, options.get("encoding", "utf-8"), newline="")
        work = partial(read_scores, path, label="label", score="score")
        times = []
        for storage in "python", "pyarrow":  # the course does not install pyarrow, but users may
            with pd.option_context("mode.string_storage", storage), redirect_stdout(None):
                times += race(work, rounds=3)
        yield [name, *map(duration, times)]


def frame_row() -> list[str]:
    frame = next(files())[1]
    [time] = race(partial(read_scores, frame, label="label", score="score"), rounds=3)
    return ["A DataFrame", duration(time), ""]


def report() -> str:
    with tempfile.TemporaryDirectory() as folder:
        head = ["File", "`read_scores`", "With pyarrow"]
        return table(head, [*rows(Path(folder) / "scores.csv"), frame_row()])
