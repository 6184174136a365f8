"""The whole build, spread over the machine's cores."""

import shutil
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import nbformat

from rocteach.language import set_language
from tools.web import ROOT, home, lessons, slides, theme
from tools.web.edition import Edition, editions
from tools.web.folder import replacing
from tools.web.links import relink
from tools.web.render import sphinx
from tools.web.runner import run

Job = Callable[[], None]


def _prepare_lesson(edition: Edition, name: str, source: Path) -> None:
    set_language(edition.language)
    (source / name).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(lessons.as_page(run(edition, name), edition, name), source / name)


def _write_deck(edition: Edition, target: Path) -> None:
    set_language(edition.language)
    slides.write(edition, target / "slides")


def _write_pages(edition: Edition, source: Path, target: Path) -> None:
    set_language(edition.language)
    for page in edition.pages:
        (source / page).parent.mkdir(exist_ok=True)
        markdown = relink((edition.root / page).read_text("utf-8"), edition, page)
        (source / page).write_text(markdown, "utf-8")
    home.write(edition, source)
    context = {"edition": edition.language, "course": str(edition.course)}
    sphinx(source, target, edition, html_context=context, **theme.SETTINGS)
    for name in edition.lessons:  # the downloads
        shutil.copyfile(edition.root / name, target / name)


def _do(pool: Executor, jobs: dict[str, Job], started: float) -> None:
    names = {pool.submit(job): name for name, job in jobs.items()}
    for count, done in enumerate(as_completed(names), start=1):
        done.result()
        seconds = time.monotonic() - started
        print(f"{seconds:4.0f} s  {count:2}/{len(jobs)}  {names[done]}", flush=True)


def build(folder: Path, course: Path = ROOT) -> None:
    started = time.monotonic()
    with replacing(folder) as built, tempfile.TemporaryDirectory() as work:
        runs: dict[str, Job] = {}
        pages: dict[str, Job] = {}
        for edition in editions(course):
            source, target = Path(work, edition.language), built / edition.prefix
            if (edition.root / slides.SOURCE).exists():
                runs[edition.prefix + slides.SOURCE] = partial(_write_deck, edition, target)
            for name in edition.lessons:
                runs[edition.prefix + name] = partial(_prepare_lesson, edition, name, source)
            pages[f"{edition.prefix}index.html"] = partial(_write_pages, edition, source, target)
        # Processes, because the language is set for a whole process.
        pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
        try:
            print("Running the notebooks, and drawing each state of their explorers", flush=True)
            _do(pool, runs, started)
            print("Writing the pages", flush=True)
            _do(pool, pages, started)
        finally:
            pool.shutdown(cancel_futures=True)
