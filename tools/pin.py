"""Pin every library in pyproject.toml: `python -m tools.pin [--upgrade]`.

Without --upgrade, libraries that have a pin keep it. Pins name no index, as a lock file would, and
need no upload dates, so they work with any mirror.
"""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
START = "constraint-dependencies = [\n"  # the last entry of the file


def pins(project: str) -> list[str]:
    uv = os.environ.get("UV", ROOT / ".uv/bin/uv")
    export = "export --quiet --all-groups --no-emit-project --no-hashes --no-header --no-annotate"
    with TemporaryDirectory() as scratch:
        Path(scratch, "pyproject.toml").write_text(project, encoding="utf-8")
        command = [uv, *export.split(), "--python", sys.executable]
        lines = subprocess.check_output(command, cwd=scratch, text=True).splitlines()
    versions = Counter(line.partition("==")[0] for line in lines)
    # A pin installs nothing, so it needs its marker only to choose between two versions.
    return [
        line if versions[line.partition("==")[0]] > 1 else line.split(" ;")[0] for line in lines
    ]


if __name__ == "__main__":
    path = ROOT / "pyproject.toml"
    project = path.read_text(encoding="utf-8")
    head = project.partition(f"\n{START}")[0] + "\n"
    lines = pins(head if "--upgrade" in sys.argv else project)
    body = "".join(f'    "{line}",\n' for line in lines)
    path.write_text(f"{head}{START}{body}]\n", encoding="utf-8")
