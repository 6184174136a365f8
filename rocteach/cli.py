"""The `rocteach` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from rocteach.classroom.course import FIRST_LESSON, course_files, has_solutions
from rocteach.classroom.folders import add_files
from rocteach.inputs import InputError


def _start(options: argparse.Namespace) -> int:
    folder, files = options.folder, course_files(solutions=not options.no_solutions)
    present = [folder / name for name in files if (folder / name).exists()]
    if options.no_solutions and any(map(has_solutions, present)):
        raise InputError(
            f"{folder} already holds lessons with solutions, and they are never overwritten. "
            "Name a new folder for the homework copy."
        )
    added = add_files(folder, files)
    print(
        f"The course is in {folder}: {added} files copied, {len(files) - added} left as they were."
    )
    return 0 if options.no_launch else _launch(folder.resolve())


def _launch(folder: Path) -> int:
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    command.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON.as_posix()}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that Ctrl-C reaches JupyterLab alone
    return subprocess.call(command)


def _worksheet(options: argparse.Namespace) -> int:
    from rocteach.classroom.worksheet import worksheet_files  # matplotlib is slow to import

    folder, files = options.folder, worksheet_files(options.students, options.seed)
    for name, content in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != content:
            raise InputError(f"{folder / name} exists. Name another folder, or delete it first.")
    add_files(folder, files)
    print(f"{options.students} sheets with seed {options.seed}. Print these from a browser:")
    print(*(folder / name for name in files), sep="\n")
    return 0


def _folder(text: str) -> Path:
    return Path(text).expanduser()


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="rocteach", description="A course on ROC curves and AUC.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    about = "copy the course into a folder, keeping any file that is there, and open JupyterLab"
    start = commands.add_parser("start", help=about, description=about)
    start.add_argument(
        "folder", nargs="?", type=_folder, default="rocteach-course", help="default: %(default)s"
    )
    start.add_argument("--no-launch", action="store_true", help="only copy")
    start.add_argument("--no-solutions", action="store_true", help="leave out worked solutions")
    start.set_defaults(run=_start)

    about = "write a printable sheet for each student, and the teacher's key"
    sheets = commands.add_parser("worksheet", help=about, description=about)
    sheets.add_argument("folder", type=_folder, help="where to write worksheets.html and key.html")
    sheets.add_argument("--students", type=int, default=30, help="default: %(default)s")
    sheets.add_argument("--seed", type=int, default=1, help="the same seed gives the same sheets")
    sheets.set_defaults(run=_worksheet)

    options = parser.parse_args(arguments)
    try:
        return int(options.run(options))
    except InputError as error:
        print(f"rocteach: {error}", file=sys.stderr)
    except OSError as error:
        print(f"rocteach: cannot write to {options.folder}: {error}", file=sys.stderr)
    return 1
