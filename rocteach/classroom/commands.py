"""What each command does. `rocteach.cli` reads their options."""

import os
import re
from argparse import Namespace
from pathlib import Path

from rocteach.classroom import course
from rocteach.classroom.corrections import corrected
from rocteach.classroom.launch import launch
from rocteach.classroom.recovery import set_aside
from rocteach.errors import InputError
from rocteach.folders import add_all_or_none
from rocteach.language import _, get_language, set_language
from rocteach.text import joined


def course_around(path: Path) -> Path | None:
    """The learner's folder that this path is, or lies in."""
    return next(filter(course.variant_in, [path, *path.parents]), None)


def usual_folder() -> Path:
    """The learner's folder that we are in, or else the one that `start` makes here."""
    return course_around(Path.cwd()) or Path.cwd() / "rocteach-course"


def _fresh_files(folder: Path) -> dict[Path, bytes]:
    if variant := course.variant_in(folder):
        return course.fresh_files(folder, variant)
    raise InputError(
        _("There is no course in {folder}. Name the folder that holds it.", folder=folder)
    )


def _absent(folder: Path, files: dict[Path, bytes]) -> dict[Path, bytes]:
    return {name: files[name] for name in files if not os.path.lexists(folder / name)}


def _tell_corrections(names: list[Path]) -> None:
    if numbers := [name.name[:2] for name in names if name.suffix == ".ipynb"]:
        print(_("These lessons have corrections: {lessons}.", lessons=joined(numbers)))
    if pages := len(names) - len(numbers):
        print(_("The help pages have corrections."))
    if names:
        print(_("To get them, close your lessons in JupyterLab and choose File → New → Console."))
        print(_("Run one of these lines there. Your own copies are kept beside the fresh ones."))
        for what in [*numbers[:1], *(["help"] if pages else []), "corrections"]:
            print(f"    %run -m rocteach restore {what}")


def open_course(options: Namespace) -> None:
    """Open a course as it is: a lesson that is not there may have been dropped on purpose."""
    folder = options.folder or usual_folder()
    fresh = _fresh_files(folder)
    print(_("The course is in {folder}", folder=folder))
    _tell_corrections(corrected(folder, fresh))
    in_jupyter = "JPY_PARENT_PID" in os.environ  # which every kernel is started with
    if not options.no_launch and not in_jupyter:
        print(_("JupyterLab is opening in your browser. To stop it, press Ctrl-C here twice."))
        launch(folder, get_language())


def start(options: Namespace) -> None:
    """Make a course unless the folder holds one, and open it."""
    folder = options.folder or usual_folder()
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
    files = course.new_files(course.Variant(options.language or "en", not options.solutions))
    originals = {course.ORIGINALS / name: files[name] for name in files if name != course.NOTE}
    add_all_or_none(options.folder, files | originals)
    print(_("Hand out {folder}. Students open it with this line:", folder=options.folder))
    print(f'    rocteach open "{options.folder.name}"')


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
    folder = options.folder or usual_folder()
    fresh = _fresh_files(folder)
    chosen = {name: fresh[name] for name in _chosen(options.lesson, folder, fresh)}
    aside = [move for name in chosen for move in set_aside(folder / name, chosen[name])]
    # A fresh lesson may need a page or data that the folder has never had.
    needed = _absent(folder, {name: fresh[name] for name in fresh if name.suffix != ".ipynb"})
    add_all_or_none(folder, chosen | needed, aside)
    for name in chosen:
        print(_("A fresh copy is in {path}", path=folder / name))
    for _source, kept in aside:
        print("   ", _("Your own is beside it: {name}", name=kept.name))
    if not chosen:
        print(_("There are no corrections to fetch."))
    if aside:
        print(_("A tab that is still open shows your own copy. Close it, and choose Discard."))
        print(_("If it has unsaved changes, first keep them with File → Save Notebook As."))


def progress(options: Namespace) -> None:
    """Show the marks of a course, of a class or of one notebook."""
    from rocteach.classroom import progress  # the exercises are slow to import

    named = options.folder or (usual_folder() if usual_folder().exists() else Path.cwd())
    if not named.exists():
        raise InputError(_("{path} does not exist.", path=named))
    folder, paths = (
        (named, progress.handed_in(named)) if named.is_dir() else (named.parent, [named])
    )
    paths = [path for path in paths if path != options.csv]
    fresh = _fresh_files(named) if course.variant_in(named) else {}
    lost = [folder / name for name in _absent(folder, fresh) if name.match(course.LESSONS)]
    if not paths + lost:
        raise InputError(
            _("There are no notebooks in {folder}. Name a folder that has some.", folder=folder)
        )
    notebooks = [path for path in paths if path.suffix == ".ipynb"]
    if not options.language and (variant := course.variant_of(notebooks)):
        set_language(variant.language)
    table = progress.mark(folder, paths, lost)
    if options.csv:
        add_all_or_none(options.csv.parent, {Path(options.csv.name): progress.as_csv(table)})
    print(*progress.summary(table), sep="\n")
    if fresh:
        print(progress.next_step(table))
    if options.csv:
        print(_("The table is in {path}", path=options.csv))


def worksheet(options: Namespace) -> None:
    """Write the sheets and their key."""
    from rocteach.classroom.worksheet import worksheet_files  # matplotlib is slow to import

    files = worksheet_files(options.students, options.seed)
    add_all_or_none(options.folder, files)
    print(_("Sheets: {n}. Seed: {seed}.", n=options.students, seed=options.seed))
    print(_("Print these from a browser:"), *(options.folder / name for name in files), sep="\n")
