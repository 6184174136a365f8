"""A real Jupyter server on loopback, driven through Chromium, for tests and benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclassic import nbclassic_path
from playwright.sync_api import Locator, Page, sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
}


def find_browser() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def blank_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=_QUIET)
        yield browser.new_page(viewport={"width": 1400, "height": 1000})
        browser.close()


class Lab:
    """JupyterLab, in a page that is logged in."""

    URL = "{address}/lab/tree/notebooks/{name}?reset"

    def __init__(self, page: Page, address: str, course: Path) -> None:
        self.page, self.address, self.course = page, address, course

    def open(self, name: str) -> None:
        """Open one notebook in a clean workspace, and wait for its kernel."""
        self.page.goto(self.URL.format(address=self.address, name=name))
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            timeout=90_000,
        )

    def command(self, name: str, **arguments: object) -> None:
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def run_cells(self, name: str, *sources: str) -> None:
        """Make a notebook of these code cells, open it and run it."""
        cells = list(map(nbformat.v4.new_code_cell, sources))
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, self.course / "notebooks" / name)
        self.open(name)
        self.run_all()

    def close(self) -> None:
        """Save the notebook, and stop its kernel."""
        self.command("docmanager:save")
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    def explorer(self, index: int = 0) -> Locator:
        return self.page.locator(".rocteach-live").nth(index)

    def summary(self, index: int = 0) -> Locator:
        """An explorer's moving picture, whose accessible name is its summary."""
        return self.explorer(index).locator(".rocteach-front").get_by_role("img")


class Notebook7(Lab):
    """Jupyter Notebook 7, which the same server offers once it is installed."""

    URL = "{address}/notebooks/notebooks/{name}"


class Classic(Lab):
    """nbclassic, likewise. It has none of JupyterLab's commands."""

    def open(self, name: str) -> None:
        self.page.goto(f"{self.address}{nbclassic_path()}/notebooks/notebooks/{name}")
        self.page.wait_for_function(
            """() => {
                const kernel = window.Jupyter?.notebook?.kernel;
                return kernel?.info_reply.status && "jupyter.widget" in kernel.comm_manager.targets;
            }""",
            timeout=90_000,
        )

    def run_all(self) -> None:
        self.page.evaluate("Jupyter.notebook.execute_all_cells()")

    def close(self) -> None:
        self.page.evaluate("async () => { await Jupyter.notebook.save_notebook() }")
        self.page.evaluate(
            "new Promise((done, fail) => Jupyter.notebook.session.delete(done, fail))"
        )


@contextmanager
def jupyterlab(folder: Path) -> Iterator[Lab]:
    """`rocteach start` in `folder`, with settings of its own, and a page that is logged in."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, config = secrets.token_hex(), folder / "config"
    files = {
        config / "jupyter_config.json": {
            "ServerApp": {"ip": "127.0.0.1", "port": port, "open_browser": False},
            "IdentityProvider": {"token": token},
            "JupyterNotebookApp": {"expose_app_in_browser": True},
            "LabApp": {
                "expose_app_in_browser": True,
                "extension_manager": "readonly",
                "open_browser": False,
            },
        }
    }
    for name, settings in _SETTINGS.items():
        files[config / f"lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"] = settings
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content), encoding="utf-8")
    own = {"JUPYTER_CONFIG_DIR": str(config), "JUPYTER_DATA_DIR": str(folder / "state")}
    command = [sys.executable, "-m", "rocteach", "start", str(folder / "course")]
    with (folder / "server.log").open("wb") as log:
        server = subprocess.Popen(command, env=os.environ | own, stdout=log, stderr=log)
    try:
        _wait_for(port, folder / "server.log")
        with blank_page() as page:
            address = f"http://127.0.0.1:{port}"
            page.goto(f"{address}/?token={token}")
            yield Lab(page, address, folder / "course")
    finally:
        server.terminate()
        server.wait(30)


def _wait_for(port: int, log: Path) -> None:
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise TimeoutError(f"JupyterLab did not start:\n{log.read_text('utf-8', 'replace')}")
