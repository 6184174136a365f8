"""Pin every library in pyproject.toml: `python -m tools.pin [--upgrade]`.

Without --upgrade, libraries that have a pin keep it. Pins name no index, as a lock file would, and
need no upload dates, so they work with any mirror. Pins that would need a compiler are refused.
"""

import os
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
START = "constraint-dependencies = [\n"  # the last entry of the file

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
LAPTOPS = {
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": PYTHONS[1:],  # no release of PyYAML has a wheel for 3.11 there
    "x86_64-apple-darwin": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
}
HELD_BACK = [
    "argon2-cffi-bindings<26",  # has no wheel for Intel Macs
    "nbconvert<7.18",  # needs turbohtml, which has none for them or for Windows on ARM
]


def _uv(arguments: str, project: str) -> subprocess.CompletedProcess[str]:
    """Run uv beside this pyproject.toml, in a folder that has no lock file."""
    uv = os.environ.get("UV", ROOT / ".uv/bin/uv")
    with TemporaryDirectory() as scratch:
        Path(scratch, "pyproject.toml").write_text(project, encoding="utf-8")
        command = [uv, *arguments.split(), "--quiet", "--python", sys.executable]
        return subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8")


def with_pins(project: str, pins: list[str]) -> str:
    head = project.partition(f"\n{START}")[0]
    body = "".join(f'    "{pin}",\n' for pin in pins)
    return f"{head}\n{START}{body}]\n"


def resolve(project: str) -> list[str]:
    export = "export --all-groups --no-emit-project --no-hashes --no-header --no-annotate"
    done = _uv(export, project)
    if done.returncode:
        sys.exit(done.stderr)
    lines = done.stdout.splitlines()
    versions = Counter(line.partition("==")[0] for line in lines)
    # A pin installs nothing, so it needs its marker only to choose between two versions.
    return [
        line if versions[line.partition("==")[0]] > 1 else line.split(" ;")[0] for line in lines
    ]


def demand_wheels(project: str) -> None:
    """Stop unless the course and its tests install from wheels alone on every kind of laptop."""
    for platform, pythons in LAPTOPS.items():
        for python in pythons:
            target = f"--python-platform {platform} --python-version {python}"
            done = _uv(f"pip compile pyproject.toml --group dev --no-build {target}", project)
            if done.returncode:
                sys.exit(
                    f"{done.stderr}\nThese pins need a compiler on {platform} with Python {python}."
                    " Add the library to HELD_BACK in tools/pin.py, and remove its pin."
                )


if __name__ == "__main__":
    path = ROOT / "pyproject.toml"
    project = path.read_text(encoding="utf-8")
    kept = []
    if "--upgrade" not in sys.argv:
        kept = tomllib.loads(project)["tool"]["uv"]["constraint-dependencies"]
    project = with_pins(project, resolve(with_pins(project, kept + HELD_BACK)))
    demand_wheels(project)
    path.write_text(project, encoding="utf-8", newline="\n")
