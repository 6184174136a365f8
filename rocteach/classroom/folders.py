"""Writing files into a user's folder without replacing any."""

from collections.abc import Mapping
from pathlib import Path


def add_files(folder: Path, files: Mapping[Path, bytes]) -> int:
    """Write the files that are not there yet, and return how many that was."""
    added = 0
    for name, content in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            file = target.open("xb")
        except FileExistsError:
            continue
        try:
            with file:
                file.write(content)
        except BaseException:
            target.unlink()  # or the next run would keep the stump as the learner's own
            raise
        added += 1
    return added
