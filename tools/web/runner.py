"""Running a notebook so that each explorer comes out as HTML that needs no kernel."""

import shutil
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from traitlets.config import Config

from tools.kernels import sockets_in
from tools.web import ROOT, BuildError
from tools.web.edition import Edition

_SETUP = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import tools.web.live"


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def _prose_around(cells: list[NotebookNode], position: int) -> str:
    """The Markdown from the code cell before this one to the code cell after it."""
    marked = [c.source if c.cell_type == "markdown" else "\0" for c in cells]
    before, after = "\n".join(marked[:position]), "\n".join(marked[position + 1 :])
    return before.rpartition("\0")[2] + "\n" + after.partition("\0")[0]


def read(edition: Edition, name: str) -> NotebookNode:
    """The notebook as it was saved, without its `notebook-only` cells."""
    try:
        notebook: NotebookNode = nbformat.read(edition.root / name, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise BuildError(f"{edition.prefix}{name} is not a readable notebook. {error}") from None
    notebook.cells = [cell for cell in notebook.cells if "notebook-only" not in tags(cell)]
    notebook.metadata.setdefault("language_info", {"name": "python"})  # some editors save none
    return notebook


def run(edition: Edition, name: str) -> NotebookNode:
    """The same with fresh outputs."""
    notebook = read(edition, name)
    cells = notebook.cells
    notebook.cells = [nbformat.v4.new_code_cell(_SETUP)]
    for position, cell in enumerate(cells):
        if cell.cell_type == "code":
            prose = _prose_around(cells, position)
            notebook.cells += [nbformat.v4.new_code_cell(f"tools.web.live.watch({prose!r})"), cell]
    with tempfile.TemporaryDirectory() as copy:  # a lesson may save files beside itself
        # What a translation lacks, such as a teacher's data or checks.py, comes from the English.
        for root in dict.fromkeys([edition.course, edition.root]):
            for folder in (Path(name).parent, Path("data")):
                if (root / folder).is_dir():
                    shutil.copytree(root / folder, copy / folder, dirs_exist_ok=True)
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            store_widget_state=False,
            coalesce_streams=True,
            config=Config(KernelManager=sockets_in(copy)),
        )
        try:
            client.execute(cwd=str(Path(copy, name).parent))
        except CellExecutionError as error:
            raise BuildError(f"{edition.prefix}{name} failed. {error}") from None
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        if output.get("name") == "stderr":  # or it would be published, local paths and all
            raise BuildError(f"{edition.prefix}{name} gave a warning. {output.text:.500}")
    notebook.cells = cells
    return notebook
