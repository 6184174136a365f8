"""What can be known about installing without a download; `.ci/run` does the installs."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rocteach.language import LANGUAGES
from tests.examples import ROOT
from tests.folders import contents, start

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def test_conda_installs_what_pip_does():
    python, *libraries, pip, itself = yaml.safe_load((ROOT / "environment.yml").read_bytes())[
        "dependencies"
    ]
    assert re.fullmatch(r"python=3\.1[1-4]", python)  # the only form that Binder recognises
    left_to_pip = ("chardet", "jupyterlab-language-pack")
    wanted = [n for n in PROJECT["project"]["dependencies"] if not n.startswith(left_to_pip)]
    assert [name.replace("-base", "") for name in libraries] == wanted
    assert (pip, itself) == ("pip", {"pip": ["-e ."]})


def test_every_library_has_a_lowest_version_and_a_pin():
    assert "exclude-newer" not in PROJECT["tool"]["uv"]
    pinned = {Requirement(pin).name for pin in PROJECT["tool"]["uv"]["constraint-dependencies"]}
    for group in [PROJECT["project"]["dependencies"], *PROJECT["dependency-groups"].values()]:
        for library in (Requirement(entry) for entry in group if isinstance(entry, str)):
            assert ">=" in str(library.specifier)
            assert canonicalize_name(library.name) in pinned, "run python -m tools.pin"


def test_colabs_versions_are_all_allowed():
    lines = (ROOT / ".ci/colab.txt").read_text(encoding="utf-8").splitlines()
    colab = dict(line.split("==") for line in lines if "==" in line)
    for library in map(Requirement, PROJECT["project"]["dependencies"]):
        if library.name in colab:
            assert colab[library.name] in library.specifier


def test_pytest_starts_from_the_notebooks_folder():
    command = [sys.executable, "-m", "pytest", "-n0", "-q", "00_start_here.ipynb"]
    done = subprocess.run(command, cwd=ROOT / "notebooks", capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "site", "zip")
    return folder / "site"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_wheel_works_outside_the_checkout(tmp_path, site, language):
    code = (
        "from rocteach import cli, datasets;"
        f"cli.main(['start', '--no-launch', '--language', '{language}']);"
        "print(datasets.COURSE, len(datasets.thyroid()[1]))"
    )
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONIOENCODING": "utf-8"}
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert f"{site / 'rocteach/course'} 3086" in shown.decode()
    assert list(site.glob(f"rocteach/classroom/settings/{language}/labconfig/*.json"))
    from_checkout = start(tmp_path / "from-checkout", "--language", language)
    assert contents(tmp_path / "rocteach-course") == contents(from_checkout)
