"""Writing files into a user's folder: whole or not at all, and never over another file."""

import os
import secrets
from collections.abc import Mapping
from glob import escape
from itertools import count
from pathlib import Path

from rocteach.errors import InputError
from rocteach.language import _


def _move(source: Path, target: Path) -> bool:
    """Give a file a new name, unless that name is taken."""
    try:
        os.link(source, target)  # unlike a rename, this cannot replace a file
    except OSError:  # the name is taken, or there are no hard links, as on most USB sticks
        if os.path.lexists(target):
            return False
        source.rename(target)
    source.unlink(missing_ok=True)
    return True


def _add(target: Path, content: bytes) -> bool:
    if os.path.lexists(target):
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return _move(draft, target)
    finally:
        for leftover in target.parent.glob(f".{escape(target.name)}.*.part"):  # a killed run's too
            leftover.unlink(missing_ok=True)


def add_files(folder: Path, files: Mapping[Path, bytes]) -> int:
    """Write the files that are not there yet, and return how many that was."""
    return sum(_add(folder / name, content) for name, content in files.items())


def add_all_or_none(folder: Path, files: Mapping[Path, bytes]) -> None:
    for name, content in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != content:
            raise InputError(f"{folder / name} exists. Choose another name, or delete it first.")
    add_files(folder, files)


def renew(path: Path, content: bytes) -> Path | None:
    """Write a file afresh. If a different one was there, return the name that it has moved to."""
    kept = None
    if path.exists() and path.read_bytes() != content:
        names = (_("{name} (my copy {n})", name=path.stem, n=n) for n in count(1))
        kept = next(new for new in map(path.with_stem, names) if _move(path, new))
    _add(path, content)
    return kept
