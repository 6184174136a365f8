"""Time read_scores beside pandas.read_csv on a million rows: python benchmarks/files.py"""

import io
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from rocteach.files import read_scores

ROWS = 1_000_000


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def from_buffer(read: Callable[[io.BytesIO], object], path: Path) -> object:
    return read(io.BytesIO(path.read_bytes()))


def rows() -> Iterator[tuple[str, str, float, float]]:
    """Yield (work, peer name, our seconds, peer seconds)."""
    rng = np.random.default_rng(0)
    sick, risk = rng.integers(2, size=ROWS), rng.random(ROWS)
    clean = pd.DataFrame({"id": np.arange(ROWS), "label": sick, "score": risk})
    named = clean.assign(label=np.where(sick, "malignant", "benign"))
    untidy = clean.assign(
        label=np.where(sick, "阳性", rng.choice(["Negative", "negative "], ROWS)),
        score=[f"{100 * value:.6f}%".replace(".", ",") for value in risk],
    )
    cases = [
        ("clean CSV rows, numeric labels", clean, ",", "utf-8", ""),
        ("clean CSV rows, text labels", named, ",", "utf-8", ""),
        ("CSV rows needing repair", untidy, ";", "gb18030", "检验结果\n\n"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scores.csv"
        for work, frame, sep, encoding, title in cases:
            path.write_text(title + frame.to_csv(index=False, sep=sep), encoding, newline="")
            ours = seconds(partial(read_scores, path, label="label", score="score"))
            # The peer is told the layout, and leaves percentages and labels unrepaired.
            peer = partial(pd.read_csv, sep=sep, encoding=encoding, skiprows=title.count("\n"))
            work = f"Read {ROWS:,} {work}"
            yield work, "pandas.read_csv", ours, seconds(partial(peer, path))
            if not title:  # pandas spreads a clean file over several threads, but not a buffer
                serial = seconds(partial(from_buffer, peer, path))
                yield work, "pandas.read_csv, one thread", ours, serial


if __name__ == "__main__":
    for work, peer, ours, theirs in rows():
        print(f"{work}: {ours:.2f} s; {peer} {theirs:.2f} s; ratio {ours / theirs:.1f}")
