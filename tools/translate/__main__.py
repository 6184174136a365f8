"""The command line."""

import argparse
import sys
from pathlib import Path

from tools.translate import edition, faults
from tools.translate.update import copy_data, update


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.translate", description="Update the catalogues, and remake zh/."
    )
    parser.add_argument("sources", nargs="*", type=Path, help="default: all of them")
    parser.add_argument("--check", action="store_true", help="write nothing; fail unless whole")
    parser.add_argument("--catalogues", action="store_true", help="leave zh/ as it is")
    options = parser.parse_args()
    sources = [path.resolve() for path in options.sources] or edition.SOURCES
    if unknown := set(sources) - set(edition.SOURCES):
        sys.exit(f"Not translated: {unknown.pop()}. Name rocteach, a notebook or a page of zh/.")
    remake = not (options.check or options.catalogues)
    if remake:
        copy_data()
    failed = False
    for source in sources:
        catalogue = edition.catalogue(source) if options.check else update(source, remake)
        wrong, missing = faults.faults(catalogue), faults.missing(catalogue)
        name = edition.catalogue_path(source).relative_to(edition.ROOT)
        print(f"{name}: {len(wrong)} to mend, {len(missing)} to translate")
        print("".join(f"  {line}\n" for line in wrong + missing), end="", flush=True)
        failed |= bool(wrong or (missing and options.check))
    sys.exit(failed)


if __name__ == "__main__":
    main()
