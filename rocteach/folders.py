"""Writing files into a user's folder: all of them or none, and never over another file."""

import os
import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from glob import escape
from pathlib import Path

from rocteach.errors import InputError
from rocteach.language import _


def read(path: Path) -> bytes | None:
    """A file's bytes, or None if there is no file there that can be read."""
    return path.read_bytes() if os.path.isfile(path) and os.access(path, os.R_OK) else None


def _move(source: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise InputError(_("{path} exists. Choose another name, or delete it first.", path=target))
    source.rename(target)


def _draft(target: Path, content: bytes, undo: ExitStack) -> Path:
    """Write the content under a hidden name, beside its target."""
    for folder in reversed(target.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(folder.rmdir)
    for leftover in target.parent.glob(f".{escape(target.name)}.*.part"):  # of a killed run
        leftover.unlink()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    with draft.open("xb") as file:
        undo.callback(draft.unlink, missing_ok=True)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return draft


def add_all_or_none(
    folder: Path, files: Mapping[Path, bytes], aside: Sequence[tuple[Path, Path]] = ()
) -> None:
    """Write the files into the folder, after moving each file of `aside` to its new path.

    A file that is there already must have the same content, or `InputError` is raised. After any
    error, a full disk or Ctrl-C among them, everything is as it was.
    """
    with ExitStack() as undo:
        drafts = [
            (_draft(folder / name, content, undo), folder / name)
            for name, content in files.items()
            if read(folder / name) != content
        ]
        for source, target in [*aside, *drafts]:
            _move(source, target)
            undo.callback(_move, target, source)
        undo.pop_all()
