"""The report on a million rows and three scores."""

import io
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import pandas as pd

import rocteach as rt
from benchmarks.measure import duration, race, table
from rocteach.datasets import normal_scores


def report() -> str:
    cases = pd.DataFrame()
    for seed, name in enumerate("abc"):
        cases["y"], cases[name] = normal_scores(300_000, 700_000, auc=0.8, random_state=seed)
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        path = Path(folder, "cases.csv")
        cases.to_csv(path, index=False, float_format="%.8f")

        def make(source, **options):
            return rt.report(source, label="y", scores=dict.fromkeys("abc", "high"), **options)

        made, given = make(path), dict.fromkeys("abc", 0.5)
        steps = {
            "`rt.report`, to HTML": lambda: make(path)._repr_html_(),
            "The same for a DataFrame, with `threshold=`": lambda: make(
                cases, threshold=given
            )._repr_html_(),
            "`save`": lambda: made.save(Path(folder, "out")),
        }
        times = race(*steps.values(), rounds=3)
    return table(
        ["A million rows, three scores", "Time"], zip(steps, map(duration, times), strict=True)
    )
