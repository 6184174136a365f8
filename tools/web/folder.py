"""Putting a finished build in its folder, over nothing but an earlier build's own files."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.web import BuildError

RECORD = ".rocteach-site"  # a line for each file that a build wrote: its digest and its name


def _entries(folder: Path) -> dict[Path, str]:
    entries = {}
    for path in folder.rglob("*"):
        if path.is_file() and path.name != RECORD:
            name = path.relative_to(folder)
            entries[name] = f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {name.as_posix()}"
    return entries


def _recorded(folder: Path) -> set[str]:
    if (folder / RECORD).is_file():
        return set((folder / RECORD).read_text("utf-8").splitlines())
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise BuildError(f"{folder} is not an earlier build. Name a new or an empty folder.")
    return set()


def _record(folder: Path, lines: set[str]) -> None:
    (folder / RECORD).write_text("\n".join(sorted(lines)) + "\n", "utf-8")


def _publish(built: Path, folder: Path, rebuilt: Callable[[Path], bool]) -> None:
    recorded, new, present = _recorded(folder), _entries(built), _entries(folder)
    own = {name for name, line in present.items() if line in recorded}
    if theirs := sorted(new.keys() & present.keys() - own):
        raise BuildError(
            f"{folder / theirs[0]} is not as the last build left it, and would be overwritten. "
            "Move it away, or name another folder."
        )
    folder.mkdir(exist_ok=True)
    _record(folder, recorded | set(new.values()))  # so that a move cut short can be done again
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(built / name, folder / name)
    kept = {name: present[name] for name in own if not rebuilt(name)} | new
    for name in own - kept.keys():
        (folder / name).unlink()
    _record(folder, set(kept.values()))


@contextmanager
def replacing(folder: Path, rebuilt: Callable[[Path], bool] = lambda name: True) -> Iterator[Path]:
    """An empty place to build in. Its files move to `folder` only if the build succeeds.

    An earlier build's file that is not made again is removed if it is in a part that was `rebuilt`.
    """
    _recorded(folder)  # refuse before the minutes of work
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as built:
        yield Path(built)
        _publish(Path(built), folder, rebuilt)
