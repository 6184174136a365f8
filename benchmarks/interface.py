"""Everything else that a learner waits for: plots, tables, checks, the import and the lessons."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import matplotlib.pyplot as plt
import nbformat
from nbclient import NotebookClient

import rocteach as rt
from benchmarks.measure import duration, race, table
from rocteach import datasets, explore, plots
from rocteach.classroom.worksheet import worksheet_files
from rocteach.exercises import find
from rocteach.plots.output import picture


def drawn(plot, curve):
    figure = plot(curve).figure
    picture(figure, "")
    plt.close(figure)


WORK = {
    "`plots.roc`, to PNG": lambda data: drawn(plots.roc, rt.roc(*data)),
    "`plots.precision_recall`, to PNG": lambda data: drawn(plots.precision_recall, rt.roc(*data)),
    "`plots.band`, to PNG": lambda data: drawn(plots.band, rt.roc(*data)),
    "`plots.scores`, to PNG": lambda data: drawn(plots.scores, rt.roc(*data)),
    "`explore.threshold`, with its still": lambda data: picture(
        explore.threshold(*data).figure, ""
    ),
    "`curve.table()`, to HTML": lambda data: rt.roc(*data).table()._repr_html_(),
    "`auc_interval`": lambda data: rt.auc_interval(*data),
}


def by_size() -> Iterator[list[str]]:
    samples = [datasets.normal_scores(n, n, auc=0.85, random_state=0) for n in (50, 500_000)]
    for name, work in WORK.items():
        yield [name, *map(duration, race(*(partial(work, data) for data in samples)))]


def run_lesson(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()


def waits() -> Iterator[list[str]]:
    def python(code):
        return partial(subprocess.run, [sys.executable, "-c", code], check=True)

    ours, bare = race(python("import rocteach"), python("import numpy"))
    yield ["Start Python and `import rocteach`", f"{duration(ours)} (NumPy: {duration(bare)})"]
    exercises = {
        name: find(name)
        for name in ["1.3", "1.4", "2.2", "2.3", "3.2", "4.3", "4.4", "5.3", "6.3", "8.1", "9.2"]
    }
    checks = race(*(partial(each.judge, each.right) for each in exercises.values()), rounds=3)
    yield ["Check a function", f"{duration(min(checks))} to {duration(max(checks))}"]
    yield ["30 worksheets and their key", duration(*race(partial(worksheet_files, 30, 7)))]
    for path in sorted(datasets.COURSE.glob("notebooks/*.ipynb")):
        (seconds,) = race(partial(run_lesson, path), rounds=1)
        yield [f"Run lesson {path.name[:2]} in a new kernel", duration(seconds)]


def report() -> str:
    plt.switch_backend("agg")
    sizes = table(["Work, from labels and scores", "100 rows", "1,000,000 rows"], by_size())
    return f"{sizes}\n\n{table(['Wait', 'Time'], waits())}"
