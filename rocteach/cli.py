"""The `rocteach` command."""

import argparse
import io
import re
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from rocteach.classroom import course
from rocteach.classroom.launch import launch
from rocteach.errors import InputError
from rocteach.folders import add_all_or_none, add_files, renew
from rocteach.language import LANGUAGES, _, get_language, set_language
from rocteach.text import joined


def _usual_folder() -> Path:
    """The learner's folder that we are in, or else the one that `start` makes here."""
    here = Path.cwd()
    return next(filter(course.variant_in, [here, *here.parents]), here / "rocteach-course")


def _tell_corrections(folder: Path, files: dict[Path, bytes]) -> None:
    names = course.corrected(folder, files)
    if numbers := [name.name[:2] for name in names if name.suffix == ".ipynb"]:
        print(_("These lessons have corrections: {lessons}.", lessons=joined(numbers)))
    if pages := len(names) - len(numbers):
        print(_("The help pages have corrections."))
    if names:
        print(_("To get them, close your lessons in JupyterLab and choose File → New → Console."))
        print(_("Run one of these lines there. Your own copies are kept beside the fresh ones."))
        for what in [*numbers[:1], *(["help"] if pages else []), "corrections"]:
            print(f"    %run -m rocteach restore {what}")


def _start(options: argparse.Namespace) -> int:
    folder = options.folder or _usual_folder()
    variant = course.variant_in(folder)
    variant = variant or course.Variant(options.language or "en", options.no_solutions)
    if options.no_solutions and not variant.homework:
        raise InputError(
            f"{folder} already holds lessons with solutions, and they are never overwritten. "
            "Name a new folder for the homework copy."
        )
    if options.language not in (None, variant.language):
        raise InputError(
            f"{folder} already holds the course in another language. Name a new folder: "
            f"start --language {options.language} course-{options.language}"
        )
    set_language(variant.language)
    files = course.course_files(variant)
    added = add_files(folder, files)
    print(_("The course is in {folder}", folder=folder))
    print(_("Files copied: {n}. Left as they were: {kept}.", n=added, kept=len(files) - added))
    _tell_corrections(folder, files)
    if options.no_launch:
        return 0
    print(_("JupyterLab is opening in your browser. To stop it, press Ctrl-C here twice."))
    return launch(folder, variant.language)


def _chosen(what: str, outdated: list[Path]) -> list[Path]:
    if what in ("corrections", "help"):
        return [name for name in outdated if what == "corrections" or name.suffix == ".md"]
    lessons, number = course.lessons(), re.fullmatch(r"(\d+)(_.*)?", Path(what).name)
    if not number or int(number[1]) not in lessons:
        raise InputError(
            f"There is no lesson {what}. Give a number from 00 to {max(lessons):02}, "
            "or the word help or corrections."
        )
    return [lessons[int(number[1])]]


def _restore(options: argparse.Namespace) -> int:
    folder = options.folder or _usual_folder()
    if not (variant := course.variant_in(folder)):
        raise InputError(f"There is no course in {folder}. Name the folder that start made.")
    set_language(variant.language)
    files, moved = course.course_files(variant), False
    names = _chosen(options.lesson, course.corrected(folder, files))
    for name in names:
        kept = renew(folder / name, files[name])
        print(_("A fresh copy is in {path}", path=folder / name))
        if kept:
            moved = True
            print("   ", _("Your own is beside it: {name}", name=kept.name))
    # A fresh lesson may need a page or data that the folder has never had.
    add_files(folder, {name: files[name] for name in files if name.suffix != ".ipynb"})
    if not names:
        print(_("There are no corrections to fetch."))
    if moved:
        print(_("A tab that is still open shows your own copy. Close it, and open the file again."))
        print(_("If it has unsaved changes, first keep them with File → Save Notebook As."))
    return 0


def _progress(options: argparse.Namespace) -> int:
    from rocteach.classroom import progress  # the exercises are slow to import

    usual = _usual_folder()
    folder = options.folder or (usual if usual.exists() else Path.cwd())
    if not (paths := progress.notebooks_in(folder)):
        raise InputError(f"There are no notebooks in {folder}. Name a folder that has some.")
    set_language((course.variant_of(paths) or course.Variant()).language)
    marked = progress.mark(folder, paths)
    if options.csv:
        add_all_or_none(options.csv.parent, {Path(options.csv.name): progress.as_csv(marked)})
    print(*progress.summary(marked), sep="\n")
    if course.variant_in(folder):
        print(progress.next_step(marked))
    if options.csv:
        print(_("The table is in {path}", path=options.csv))
    return 0


def _worksheet(options: argparse.Namespace) -> int:
    from rocteach.classroom.worksheet import worksheet_files  # matplotlib is slow to import

    set_language(options.language)
    files = worksheet_files(options.students, options.seed)
    add_all_or_none(options.folder, files)
    print(_("Sheets: {n}. Seed: {seed}.", n=options.students, seed=options.seed))
    print(_("Print these from a browser:"), *(options.folder / name for name in files), sep="\n")
    return 0


def _path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rocteach", description="A course on ROC curves and AUC.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    usual = "default: the course folder that you are in, or else rocteach-course"

    def command(name: str, run: Callable[..., int], about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(run=run)
        return added

    start = command("start", _start, "copy the course, overwriting nothing, and open JupyterLab")
    start.add_argument("folder", nargs="?", type=_path, help=usual)
    start.add_argument("--no-launch", action="store_true", help="only copy")
    start.add_argument("--no-solutions", action="store_true", help="leave out worked solutions")
    start.add_argument("--language", choices=LANGUAGES, help="of a new folder; default: en")

    restore = command("restore", _restore, "get a fresh lesson, and keep your own beside it")
    restore.add_argument("lesson", help="a number such as 04, or the word help or corrections")
    restore.add_argument("folder", nargs="?", type=_path, help=usual)

    marks = command("progress", _progress, "list the exercises' results, as they were saved")
    marks.add_argument("folder", nargs="?", type=_path, help="a course, or students' notebooks")
    marks.add_argument("--csv", type=_path, metavar="FILE", help="also write a table for Excel")

    sheets = command("worksheet", _worksheet, "write a sheet for each student, and the key")
    sheets.add_argument("folder", type=_path, help="where to write worksheets.html and key.html")
    sheets.add_argument("--students", type=int, default=30, help="default: %(default)s")
    sheets.add_argument("--seed", type=int, default=1, help="the same seed gives the same sheets")
    sheets.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")

    for each in (parser, start):
        each.add_argument("--version", action="version", version=f"rocteach {version('rocteach')}")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    language = get_language()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # no file's name may stop the output
    try:
        options = _parser().parse_args(arguments)
        return int(options.run(options))
    except InputError as error:
        print(f"rocteach: {error}", file=sys.stderr)
    except OSError as error:
        print(f"rocteach: cannot write: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    finally:
        set_language(language)  # `%run -m rocteach` shares a process with the learner's cells
    return 1
