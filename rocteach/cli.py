"""The `rocteach` command: its options, its language and its refusals."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn
from unittest.mock import patch

from rocteach.classroom import commands
from rocteach.classroom.course import Variant, course_around, variant_in
from rocteach.errors import InputError
from rocteach.language import LANGUAGES, N_, _, get_language, set_language

# What argparse says itself, for the catalogue.
ARGPARSE_WORDS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
    N_("expected one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("ignored explicit argument %r"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(_("{fault}. See {help}", fault=message, help=f"{self.prog} --help"))


def _path(text: str) -> Path:
    """Inside the course `homework`, that name means the course, and not a new folder in it."""
    path = Path(os.path.expanduser(text)).resolve()
    around = course_around(path)
    return around if around and around.name == path.name and not path.exists() else path


def _language(arguments: Sequence[str] | None, usual: Path) -> str:
    """That of --language, or of a course that is named, or of the usual one."""
    early = _Parser(add_help=False)
    early.add_argument("--language", nargs="?")
    known, others = early.parse_known_args(arguments)
    named = (course_around(_path(word)) for word in others)  # any word, so most give the usual
    folder = next((each for each in named if each not in (None, usual)), None)
    spoken = variant_in(folder or usual) or Variant()
    return known.language if known.language in LANGUAGES else spoken.language


def _parser(usual: Path) -> argparse.ArgumentParser:
    parser = _Parser(prog="rocteach", description=_("A course on ROC curves and AUC."))
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    where = _("default: the course folder that you are in, or else rocteach-course")

    def command(name: str, run: Callable[..., None], about: str) -> Callable[..., object]:
        added = choices.add_parser(name, help=about, description=about)
        added.set_defaults(run=run)
        return added.add_argument

    start = command("start", commands.start, _("make a course, unless it is there, and open it"))
    start("--no-solutions", action="store_true", help=_("leave out worked solutions"))
    reopen = command("open", commands.open_course, _("open a course, and never make a new one"))
    for add in start, reopen:
        add("folder", nargs="?", type=_path, default=usual, help=where)
        add("--no-launch", action="store_true", help=_("do not start JupyterLab"))

    add = command("restore", commands.restore, _("get a fresh lesson, and keep your own beside it"))
    add("lesson", help=_("a number such as 04, or the word help or corrections"))
    add("folder", nargs="?", type=_path, default=usual, help=where)

    add = command(
        "progress", commands.progress, _("list the exercises' results, as they were saved")
    )
    add(
        "folder",
        nargs="?",
        type=_path,
        default=usual if usual.exists() else Path.cwd(),
        help=_("a course, a notebook, or students' notebooks"),
    )
    add("--csv", type=_path, metavar="FILE", help=_("also write a table for Excel"))

    add = command("handout", commands.handout, _("make a folder of your lessons for students"))
    add("folder", type=_path, help=_("a new folder"))
    add("--solutions", action="store_true", help=_("keep the worked solutions"))

    add = command("worksheet", commands.worksheet, _("write a sheet for each student, and the key"))
    add("folder", type=_path, help=_("where to write worksheets.html and key.html"))
    add("--students", type=int, default=30, help=_("default: {value}", value=30))
    add("--seed", type=int, default=1, help=_("the same seed gives the same sheets"))

    for each in parser, *choices.choices.values():
        each.add_argument(
            "--language",
            choices=LANGUAGES,
            default=None if each is parser else argparse.SUPPRESS,  # before the command, or after
            help=_("default: that of your course; for a new course, en"),
        )
        each.add_argument(
            "--version",
            action="version",
            version=f"rocteach {version('rocteach')}",
            help=_("show the version and exit"),
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    language = get_language()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # No file's name may stop the output, and no notice may wait behind a running server.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        usual = course_around(Path.cwd()) or Path.cwd() / "rocteach-course"
        set_language(_language(arguments, usual))
        with patch("argparse._", _):  # its own gettext would follow the machine's locale
            options = _parser(usual).parse_args(arguments)
        options.run(options)
        return 0
    except InputError as error:
        print(f"rocteach: {error}", file=sys.stderr)
    except OSError as error:
        refusal = _(
            "Nothing has changed, because a file cannot be read or written. "
            "Is the disk full, or the folder locked? {error}",
            error=error,
        )
        print(f"rocteach: {refusal}", file=sys.stderr)
    finally:
        set_language(language)  # `%run -m rocteach` shares a process with the learner's cells
    return 1
