"""The command line."""

import argparse
import sys
from pathlib import Path

from tools.web import BuildError
from tools.web.build import build


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.web", description="Build the course as a site that needs no Python."
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder.resolve()
    try:
        build(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    print(f"Open {(folder / 'index.html').as_uri()}")


if __name__ == "__main__":
    main()
