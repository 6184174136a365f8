"""What to keep of a learner's work when a fresh copy takes its place."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from rocteach.folders import read
from rocteach.language import _


def _cells(content: bytes | None) -> set[str] | None:
    """The text of each cell, or None if this is no whole notebook."""
    try:
        return {"".join(cell["source"]) for cell in json.loads(content or b"")["cells"]}
    except (ValueError, LookupError, TypeError):
        return None


def _free_names(path: Path, label: str) -> Iterator[Path]:
    """The label comes first, because JupyterLab's file list cuts off the end of a long name."""
    names = (path.with_stem(label.format(n=n, name=path.stem)) for n in count(1))
    return (name for name in names if not name.exists())


def set_aside(path: Path, fresh: bytes) -> Iterator[tuple[Path, Path]]:
    """Each file that holds work which `fresh` lacks, with the path to keep it under."""
    own, copies = read(path), _free_names(path, _("(my copy {n}) {name}"))
    if own not in (None, fresh):
        whole = path.suffix != ".ipynb" or _cells(own)
        yield path, next(copies if whole else _free_names(path, _("(damaged {n}) {name}")))
    # JupyterLab's spare copy, which the next save of the fresh lesson would overwrite.
    checkpoint = path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint{path.suffix}"
    if (_cells(read(checkpoint)) or set()).difference(_cells(own) or (), _cells(fresh) or ()):
        yield checkpoint, next(copies)
