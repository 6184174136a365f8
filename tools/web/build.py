"""The build, of the whole site or of chosen parts, spread over the machine's cores."""

import multiprocessing
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rocteach.errors import InputError
from rocteach.language import set_language
from tools.web import ROOT, BuildError, downloads, home, images, lessons, links, slides, theme
from tools.web.edition import DECK, Edition, editions, language_of, part
from tools.web.folder import replacing
from tools.web.render import sphinx
from tools.web.runner import read, run

Job = Callable[[], None]


def _page_of(name: str) -> Path:
    return Path("slides/index.html") if name == DECK else Path(name).with_suffix(".html")


def _plan(course: Path, only: Sequence[str], language: str | None) -> dict[Edition, list[str]]:
    """The notebooks to run in each edition."""
    wanted = [edition for edition in editions(course) if language in (None, edition.language)]
    parts = {part(name): None for edition in wanted for name in edition.notebooks()}
    if not parts:
        raise BuildError(f"There are no lessons in {Edition(language or 'en', course).root}.")
    if unknown := [asked for asked in only if asked not in parts]:
        raise BuildError(f"There is no part {unknown[0]}. Choose from: {' '.join(parts)}")
    return {edition: edition.notebooks(only) for edition in wanted if edition.notebooks(only)}


def _page_source(edition: Edition, page: str) -> str:
    markdown = (edition.root / page).read_text("utf-8")
    return links.relink(images.embed(markdown, edition, page, attachments={}), edition, page)


def _as_page(notebook: NotebookNode, edition: Edition, name: str) -> NotebookNode:
    try:
        return lessons.as_page(images.embed_all(notebook, edition, name), edition, name)
    except InputError as error:
        raise BuildError(f"{edition.prefix}{name}: {error}") from None


def _check(edition: Edition, chosen: list[str]) -> None:
    """Refuse a dead link, or a missing image or exercise, before the minutes of work."""
    if DECK in chosen:
        images.embed_all(read(edition, DECK), edition, DECK)
    if chosen != [DECK]:
        links.check(edition)
        for name in edition.lessons:
            notebook = read(edition, name)
            for cell in notebook.cells:
                cell.get("outputs", []).clear()  # fitting the saved figures would take seconds
            _as_page(notebook, edition, name)
        for page in edition.pages:
            _page_source(edition, page)


def _prepare_lesson(edition: Edition, name: str, source: Path, *, fresh: bool = True) -> None:
    set_language(edition.language)
    notebook = run(edition, name) if fresh else read(edition, name)
    (source / name).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(_as_page(notebook, edition, name), source / name)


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
        (source / page).write_text(_page_source(edition, page), "utf-8")
    home.write(edition, source)
    context = {"edition": edition.language, "course": str(edition.course), "languages": languages}
    sphinx(source, target, edition, html_context=context, **theme.SETTINGS)
    for name in others:  # so that an earlier build's page stays
        (target / _page_of(name)).unlink()
    if edition.lessons[0] in others:  # which lends the first page its explorer
        (target / "index.html").unlink()
    downloads.write(edition, target)


def _workers() -> ProcessPoolExecutor:
    """Processes, because the language is set for a whole process."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])  # seconds of imports, paid once for all workers
    return ProcessPoolExecutor(mp_context=context)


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
    started, plan = time.monotonic(), _plan(course, only, language)
    languages = [
        edition.language
        for edition in editions(course)
        if edition in plan or (folder / edition.prefix / "index.html").exists()
    ]

    def rebuilt(name: Path) -> bool:
        return not only and language in (None, language_of(name))

    with replacing(folder, rebuilt) as built, tempfile.TemporaryDirectory() as work:
        runs: dict[str, Job] = {}
        pages: dict[str, Job] = {}
        for edition, chosen in plan.items():
            _check(edition, chosen)
            source, target = Path(work, edition.language), built / edition.prefix
            if DECK in chosen:
                runs[edition.prefix + DECK] = partial(_write_deck, edition, target)
            for name in (name for name in chosen if name != DECK):
                runs[edition.prefix + name] = partial(_prepare_lesson, edition, name, source)
            if chosen != [DECK]:
                job = partial(_write_pages, edition, chosen, languages, source, target)
                pages[f"{edition.prefix}index.html"] = job
        pool = _workers()
        try:
            _do(pool, "Running the notebooks, and drawing their explorers", runs, started)
            _do(pool, "Writing the pages", pages, started)
        finally:
            pool.shutdown(cancel_futures=True)
    edition, chosen = next(iter(plan.items()))
    whole = not only and edition.lessons
    return folder / edition.prefix / ("index.html" if whole else _page_of(chosen[0]))
