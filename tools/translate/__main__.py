"""Update the catalogues, list faults and remake zh/: python -m tools.translate [SOURCE ...]"""

import shutil
import sys
from pathlib import Path

import nbformat

from tools.refresh import refresh
from tools.translate import edition
from tools.translate.faults import faults


def update(source: Path) -> bool:
    """Whether the catalogue is whole. Until it is, the Chinese file stays as it was."""
    translations, target = edition.catalogue(source), edition.mirror(source)
    edition.save(source, translations)
    found = faults(translations)
    print(f"{edition.catalogue_path(source).relative_to(edition.ROOT)}: {len(found)} to mend")
    print("".join(f"  {fault}\n" for fault in found), end="", flush=True)
    if not found and source != edition.PACKAGE:
        target.parent.mkdir(parents=True, exist_ok=True)
        if source in edition.NOTEBOOKS:
            nbformat.write(edition.notebook(source, translations), target)
            refresh(target)
        else:
            target.write_text(edition.page(source, translations), encoding="utf-8", newline="\n")
    return not found


sources = [Path(name).resolve() for name in sys.argv[1:]] or edition.SOURCES
if unknown := set(sources) - set(edition.SOURCES):
    sys.exit(f"Not translated: {unknown.pop()}. Name rocteach, a notebook or a learners' page.")
for data in edition.ROOT.glob("data/*.csv"):
    edition.mirror(data).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(data, edition.mirror(data))
sys.exit(sum(not update(source) for source in sources) > 0)
