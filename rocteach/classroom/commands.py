"""What each command does. `rocteach.cli` reads their options."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path

from rocteach.classroom import course
from rocteach.classroom.corrections import corrected
from rocteach.classroom.launch import launch
from rocteach.classroom.recovery import set_aside
from rocteach.errors import InputError
from rocteach.folders import add_all_or_none
from rocteach.language import N_, _, get_language, set_language
from rocteach.text import joined

_CORRECTIONS = N_(
    "These parts have corrections: {parts}.\n"
    "To get them, close your lessons in JupyterLab, choose File → New → Console, and run:\n"
    "    %run -m rocteach restore corrections\n"
    "For one part alone, write it in place of the last word. Your own copies are kept."
)
_HAND_OUT = N_(
    "The lessons come from {source}\n"
    "Hand out {folder}. Students open it with this line:\n"
    '    rocteach open "{name}"'
)
_STILL_OPEN = N_(
    "A tab that is still open shows your own copy. If it has unsaved changes,\n"
    "keep them with File → Save Notebook As. Then close it, and choose Discard."
)


def _absent(folder: Path, files: dict[Path, bytes]) -> dict[Path, bytes]:
    return {name: files[name] for name in files if not os.path.lexists(folder / name)}


def open_course(options: Namespace) -> None:
    """Open a course as it is: a lesson that is not there may have been dropped on purpose."""
    wrong = corrected(options.folder, course.fresh_files(options.folder))
    print(_("The course is in {folder}", folder=options.folder))
    if wrong:
        parts = {name.name[:2] if name.suffix == ".ipynb" else "help" for name in wrong}
        print(_(_CORRECTIONS, parts=joined(sorted(parts))))
    in_jupyter = "ipykernel" in sys.modules or "JPY_PARENT_PID" in os.environ  # by %run, or by !
    if not options.no_launch and not in_jupyter:
        print(_("JupyterLab is opening in your browser. To stop it, press Ctrl-C here twice."))
        launch(options.folder, get_language())


def start(options: Namespace) -> None:
    """Make a course unless the folder holds one, and open it."""
    folder = options.folder
    if course.is_source(folder):
        raise InputError(_("{folder} is the course's source. Name a new folder.", folder=folder))
    if not (variant := course.variant_in(folder)):
        variant = course.Variant(options.language or "en", options.no_solutions)
        add_all_or_none(folder, _absent(folder, course.new_files(variant)))
    if options.no_solutions and not variant.homework:
        raise InputError(
            _(
                "{folder} already holds lessons with solutions, and they are never overwritten. "
                "Name a new folder for the homework copy.",
                folder=folder,
            )
        )
    if options.language not in (None, variant.language):
        raise InputError(
            _(
                "{folder} already holds the course in another language. Name a new folder: {line}",
                folder=folder,
                line=f"start --language {options.language} course-{options.language}",
            )
        )
    set_language(variant.language)
    open_course(options)


def handout(options: Namespace) -> None:
    """Make a folder that carries its own originals, and so is the same under any package."""
    if any(options.folder.glob("*")):  # an earlier handout would keep a lesson dropped since
        raise InputError(_("{folder} is not empty. Name a new folder.", folder=options.folder))
    source = course.source_around(Path.cwd())
    variant = course.Variant(options.language or "en", homework=not options.solutions)
    files = course.new_files(variant, source)
    originals = {course.ORIGINALS / name: files[name] for name in files if name != course.NOTE}
    add_all_or_none(options.folder, files | originals)
    print(_(_HAND_OUT, source=source, folder=options.folder, name=options.folder.name))


def _chosen(what: str, folder: Path, fresh: dict[Path, bytes]) -> list[Path]:
    lessons = {int(name.name[:2]): name for name in fresh if name.match(course.LESSONS)}
    if what == "corrections":
        return corrected(folder, fresh)
    if what == "help":
        return [name for name in fresh if name.suffix == ".md"]
    if (number := re.fullmatch(r"(\d+)(_.*)?", Path(what).name)) and int(number[1]) in lessons:
        return [lessons[int(number[1])]]
    raise InputError(
        _(
            "There is no lesson {what}. Give one of these: {choices}.",
            what=what,
            choices=joined([*(f"{number:02}" for number in lessons), "help", "corrections"]),
        )
    )


def restore(options: Namespace) -> None:
    """Write fresh copies, and keep the learner's work beside them."""
    folder = options.folder
    fresh = course.fresh_files(folder)
    chosen = {name: fresh[name] for name in _chosen(options.lesson, folder, fresh)}
    if not chosen:
        print(_("There are no corrections to fetch."))
    aside = [move for name in chosen for move in set_aside(folder / name, chosen[name])]
    # A fresh lesson may need a page or data that the folder has never had.
    needed = _absent(folder, {name: fresh[name] for name in fresh if name.suffix != ".ipynb"})
    add_all_or_none(folder, chosen | needed, aside)
    for name in chosen:
        print(_("A fresh copy is in {path}", path=folder / name))
    for _source, kept in aside:
        print("   ", _("Your own is beside it: {name}", name=kept.name))
    if aside:
        print(_(_STILL_OPEN))


def progress(options: Namespace) -> None:
    """Show the marks of a course, of a class or of one notebook."""
    # The exercises are slow to import.
    from rocteach.classroom.progress import as_csv, handed_in, mark, next_step, summary

    named = options.folder
    if not named.exists():
        raise InputError(_("{path} does not exist.", path=named))
    paths = set(handed_in(named)) - {options.csv}
    if is_course := course.variant_in(named):  # then a lesson that has gone gets a row too
        paths |= {named / name for name in course.fresh_files(named) if name.match(course.LESSONS)}
    if not paths:
        raise InputError(
            _("There are no notebooks in {folder}. Name a folder that has some.", folder=named)
        )
    variant = course.variant_of(path for path in paths if path.suffix == ".ipynb")
    if variant and not options.language:
        set_language(variant.language)
    table = mark(named if named.is_dir() else named.parent, paths)
    print(*summary(table), sep="\n")
    if is_course:
        print(next_step(table))
    if options.csv:
        add_all_or_none(options.csv.parent, {Path(options.csv.name): as_csv(table)})
        print(_("The table is in {path}", path=options.csv))


def worksheet(options: Namespace) -> None:
    """Write the sheets and their key."""
    from rocteach.classroom.worksheet import worksheet_files  # slow to import

    files = worksheet_files(options.students, options.seed)
    add_all_or_none(options.folder, files)
    print(_("Sheets: {n}. Seed: {seed}.", n=options.students, seed=options.seed))
    print(_("Print these from a browser:"), *(options.folder / name for name in files), sep="\n")
