"""Writing a source's catalogue and its Chinese file."""

import shutil
from pathlib import Path

from babel.messages import Catalog

from tools.refresh import refresh
from tools.translate import edition
from tools.translate.faults import faults


def update(source: Path, remake: bool = True) -> Catalog:
    """While a translation is faulty, the Chinese file stays as it was."""
    translations, target = edition.catalogue(source), edition.mirror(source)
    edition.save(source, translations)
    if remake and source != edition.PACKAGE and not faults(translations):
        target.parent.mkdir(parents=True, exist_ok=True)
        if source in edition.NOTEBOOKS:
            refresh(target, edition.notebook(source, translations))
        else:
            target.write_text(edition.page(source, translations), encoding="utf-8", newline="\n")
    return translations


def copy_data() -> None:
    for data in edition.ROOT.glob("data/*.csv"):
        edition.mirror(data).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(data, edition.mirror(data))
