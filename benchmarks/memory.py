"""A learner's memory in a real JupyterLab."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import expect

from benchmarks.measure import table
from tools.lab import Lab, jupyterlab

LESSON, PRESSES, RERUNS = "03_roc_curve.ipynb", 1000, 50
KERNEL_ID = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.id"


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def run_lesson(lab: Lab, name: str) -> psutil.Process:
    """Run every cell, and return the kernel's process."""
    lab.open(name)
    lab.run_all()
    if lab.page.get_by_text("Traceback (most recent call last)").count():
        raise RuntimeError(f"{name} stopped at an error")
    kernel = lab.page.evaluate(KERNEL_ID)
    children = psutil.Process().children(recursive=True)
    return next(
        child
        for child in children
        if child.status() != psutil.STATUS_ZOMBIE and kernel in " ".join(child.cmdline())
    )


def press_keys(lab: Lab) -> None:
    """Sweep the first slider back and forth, waiting for each new picture."""
    lab.explorer().get_by_role("slider").first.focus()
    for press in range(PRESSES):
        before = lab.summary().get_attribute("aria-label")
        lab.page.keyboard.press("ArrowLeft" if press // 25 % 2 else "ArrowRight")
        expect(lab.summary()).not_to_have_attribute("aria-label", before)


def rerun_explorer(lab: Lab) -> None:
    lab.page.locator(".jp-CodeCell:has(.rocteach-live) .jp-InputPrompt").first.click()
    for _ in range(RERUNS):
        lab.command("notebook:run-cell")


def rows(lab: Lab) -> Iterator[tuple[str, float]]:
    kernel = run_lesson(lab, LESSON)
    server = kernel.parent()
    yield "Kernel after running lesson 03", megabytes(kernel)
    press_keys(lab)
    yield f"Then after {PRESSES:,} slider key presses", megabytes(kernel)
    rerun_explorer(lab)
    yield f"Then after re-running an explorer's cell {RERUNS} times", megabytes(kernel)
    names = sorted(path.name for path in lab.course.glob("notebooks/*.ipynb"))
    sizes = {name: megabytes(run_lesson(lab, name)) for name in names if name != LESSON}
    largest = max(sizes, key=sizes.__getitem__)
    yield f"Largest kernel of the other lessons ({largest[:2]})", sizes[largest]
    yield "Single-user server, after all lessons", megabytes(server)


def report() -> str:
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
        sizes = [(what, f"{size:.0f}") for what, size in rows(lab)]
    return table(["Process", "Resident memory (MB)"], sizes)
