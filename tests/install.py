"""The README's start command, and the pins. These download, so only `.ci/run` names this file."""

import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
from collections import defaultdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.examples import ROOT
from tools import pin


@pytest.fixture
def mirror(tmp_path):
    """An index on loopback that lists the files of the local lock file, without their dates."""
    links = defaultdict(str)
    for package in tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]:
        for file in filter(None, [*package.get("wheels", []), package.get("sdist")]):
            links[package["name"]] += f'<a href="{file["url"]}">{file["url"].split("/")[-1]}</a>'
    for name, page in links.items():
        (tmp_path / "index" / name).mkdir(parents=True)
        (tmp_path / "index" / name / "index.html").write_text(page)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "张三" / "课"  # nine bytes in UTF-8: not even valid as GBK
    for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT).split(b"\0")[:-1]:
        target = clone / os.fsdecode(name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / os.fsdecode(name), target)
    return clone


def test_a_mirror_with_no_dates_a_chinese_path_and_a_gbk_locale(tmp_path, mirror, clone):
    subprocess.run(["localedef", "-f", "GBK", "-i", "zh_CN", tmp_path / "zh_CN.GBK"], check=True)
    environment = os.environ | {
        "LOCPATH": str(tmp_path),
        "LC_ALL": "zh_CN.GBK",
        "UV_DEFAULT_INDEX": mirror,
        "UV_PYTHON": sys._base_executable,
        # The machine's python3, which has pip, and not this environment's.
        "PATH": os.environ["PATH"].replace(f"{sys.prefix}/bin:", ""),
    }
    environment.pop("VIRTUAL_ENV", None)

    def run(command):
        return subprocess.check_output(command, shell=True, cwd=clone, env=environment)

    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    run(re.search(r"^python3 .* rocteach start", readme, flags=re.M)[0] + " --no-launch")
    assert (clone / "rocteach-course/notebooks/00_start_here.ipynb").exists()
    assert run(".venv/bin/python -c 'import locale; print(locale.getencoding())'") == b"GBK\n"
    assert b"The course is in" in run(".venv/bin/rocteach start --no-launch")  # the next time
    assert b"not attempted: 0.1" in run(".venv/bin/rocteach progress")

    assert mirror in (clone / "uv.lock").read_text(encoding="utf-8")
    freeze = "LC_ALL=C.UTF-8 .uv/bin/uv pip freeze -p .venv --exclude-editable"
    installed = set(run(freeze).decode().split())
    pins = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["uv"]
    assert installed <= {line.split(" ;")[0] for line in pins["constraint-dependencies"]}
    names = {line.partition("==")[0] for line in installed}
    assert "jupyterlab" in names
    assert not names & {"playwright", "mypy", "ruff", "pytest", "sphinx"}
    # OneDrive refuses hard links, which uv makes unless it is told to copy.
    assert next(clone.glob(".venv/lib/*/site-packages/numpy/__init__.py")).stat().st_nlink == 1


def test_the_pins_have_wheels_for_every_laptop():
    pin.demand_wheels((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def test_a_pin_that_needs_a_compiler_is_refused():
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    newer = re.sub(r"argon2-cffi-bindings==[\d.]+", "argon2-cffi-bindings==26.2.0", project)
    with pytest.raises(SystemExit, match="need a compiler on x86_64-apple-darwin"):
        pin.demand_wheels(newer)
