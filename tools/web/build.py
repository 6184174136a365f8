"""The build, of the whole site or of chosen parts, spread over the machine's cores."""

import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import nbformat

from rocteach.language import set_language
from tools.web import ROOT, BuildError, home, lessons, slides, theme
from tools.web.edition import Edition, editions, language_of
from tools.web.folder import replacing
from tools.web.links import relink
from tools.web.render import sphinx
from tools.web.runner import read, run

Job = Callable[[], None]


def _page_of(name: str) -> Path:
    return (
        Path(name).with_name("index.html")
        if name == slides.SOURCE
        else Path(name).with_suffix(".html")
    )


def _chosen(edition: Edition, only: Sequence[str]) -> list[str]:
    """The notebooks that `only` names, each by "slides" or a lesson's number. None names all."""
    parts = {Path(name).name[:2]: name for name in edition.lessons}
    if (edition.root / slides.SOURCE).exists():
        parts = {"slides": slides.SOURCE} | parts
    if not only:
        return [*filter(slides.SOURCE.__eq__, parts.values()), *edition.lessons]
    for part in only:
        if part.zfill(2) not in parts:
            raise BuildError(
                f"There is no {part!r} in {edition.root}. Choose from: {' '.join(parts)}"
            )
    return [parts[part.zfill(2)] for part in only]


def _prepare_lesson(edition: Edition, name: str, source: Path, *, fresh: bool = True) -> None:
    set_language(edition.language)
    notebook = run(edition, name) if fresh else read(edition, name)
    (source / name).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(lessons.as_page(notebook, edition, name), source / name)


def _write_deck(edition: Edition, target: Path) -> None:
    set_language(edition.language)
    slides.write(edition, target / "slides")


def _write_pages(
    edition: Edition, chosen: list[str], languages: list[str], source: Path, target: Path
) -> None:
    set_language(edition.language)
    # Links, the contents and the search need every lesson, so the others are read as saved.
    others = [name for name in edition.lessons if name not in chosen]
    for name in others:
        _prepare_lesson(edition, name, source, fresh=False)
    for page in edition.pages:
        (source / page).parent.mkdir(exist_ok=True)
        markdown = relink((edition.root / page).read_text("utf-8"), edition, page)
        (source / page).write_text(markdown, "utf-8")
    home.write(edition, source)
    context = {"edition": edition.language, "course": str(edition.course), "languages": languages}
    sphinx(source, target, edition, html_context=context, **theme.SETTINGS)
    for name in edition.lessons:
        if name in chosen:
            shutil.copyfile(edition.root / name, target / name)  # the download
        else:
            (target / _page_of(name)).unlink()
    if edition.lessons[0] in others:  # which lends the first page its explorer
        (target / "index.html").unlink()


def _do(pool: Executor, what: str, jobs: dict[str, Job], started: float) -> None:
    if jobs:
        print(what, flush=True)
    names = {pool.submit(job): name for name, job in jobs.items()}
    for count, done in enumerate(as_completed(names), start=1):
        done.result()
        seconds = time.monotonic() - started
        print(f"{seconds:4.0f} s  {count:2}/{len(jobs)}  {names[done]}", flush=True)


def build(
    folder: Path, course: Path = ROOT, *, only: Sequence[str] = (), language: str | None = None
) -> Path:
    """Build the site, or `only` some parts of it ("slides", "03"), and return a page to open.

    Whatever an earlier build in `folder` holds of other parts or another language stays.
    """
    started = time.monotonic()
    every = editions(course)
    wanted = {each: _chosen(each, only) for each in every if language in (None, each.language)}
    if not wanted:
        raise BuildError(f"There are no lessons in {Edition(language or 'en', course).root}.")
    languages = [
        each.language
        for each in every
        if each in wanted or (folder / each.prefix / "index.html").exists()
    ]

    def rebuilt(name: Path) -> bool:
        return not only and language in (None, language_of(name))

    with replacing(folder, rebuilt) as built, tempfile.TemporaryDirectory() as work:
        runs: dict[str, Job] = {}
        pages: dict[str, Job] = {}
        for edition, chosen in wanted.items():
            source, target = Path(work, edition.language), built / edition.prefix
            for name in chosen:
                if name == slides.SOURCE:
                    runs[edition.prefix + name] = partial(_write_deck, edition, target)
                else:
                    runs[edition.prefix + name] = partial(_prepare_lesson, edition, name, source)
                    pages[f"{edition.prefix}index.html"] = partial(
                        _write_pages, edition, chosen, languages, source, target
                    )
        # Processes, because the language is set for a whole process.
        pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
        try:
            _do(
                pool,
                "Running the notebooks, and drawing each state of their explorers",
                runs,
                started,
            )
            _do(pool, "Writing the pages", pages, started)
        finally:
            pool.shutdown(cancel_futures=True)
    edition, chosen = next(iter(wanted.items()))
    return folder / edition.prefix / (_page_of(chosen[0]) if only else "index.html")
