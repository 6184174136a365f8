"""The command line."""

import argparse
import sys
from pathlib import Path

from rocteach.language import LANGUAGES
from tools.web import BuildError
from tools.web.build import build


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.web", description="Build the course as a site that needs no Python."
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    parser.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        metavar="PART",
        help="build just these: slides, or lessons by number, such as 03 04",
    )
    parser.add_argument("--language", choices=LANGUAGES, help="build just this edition")
    asked = parser.parse_args()
    try:
        page = build(asked.folder.resolve(), only=asked.only, language=asked.language)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    print(f"Open {page.as_uri()}")


if __name__ == "__main__":
    main()
