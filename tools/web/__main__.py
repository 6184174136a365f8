"""The command line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from rocteach.language import LANGUAGES
from tools.web import ROOT, BuildError
from tools.web.build import build
from tools.web.edition import Edition
from tools.web.outdated import outdated


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m tools.web", description="Build the course as a site that needs no Python."
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    parser.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        type=lambda part: part.zfill(2),
        metavar="PART",
        help="build just these: slides, or lessons by number, such as 03 04",
    )
    parser.add_argument("--language", choices=LANGUAGES, help="build just this edition")
    return parser


def _default_language(course: Path, only: Sequence[str]) -> str | None:
    """English alone if the Chinese would tell another story, or ask other questions."""
    if edited := outdated(Edition("zh", course), only):
        print(
            f"Building the English alone, because zh/ lacks the edits to {', '.join(edited)}.\n"
            "`python -m tools.translate` carries them over. `--language zh` builds zh/ as it is."
        )
        return "en"
    return None


def main(arguments: Sequence[str] | None = None, course: Path = ROOT) -> None:
    asked = _parser().parse_args(arguments)
    try:
        language = asked.language or _default_language(course, asked.only)
        page = build(asked.folder.resolve(), course, only=asked.only, language=language)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    print(f"Open {page.as_uri()}")


if __name__ == "__main__":
    main()
