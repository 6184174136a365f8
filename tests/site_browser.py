"""What the site's tests share: a finished build, and Chromium to visit it with."""

import os
import re
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from tools.lab import blank_page, find_browser
from tools.web import ROOT
from tools.web.build import build
from tools.web.edition import editions

EDITIONS = editions(ROOT)
ENGLISH, CHINESE = EDITIONS
LESSONS = [
    pytest.param(edition, name, id=edition.prefix + name)
    for edition in EDITIONS
    for name in edition.lessons
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


def lesson_with(edition, code):
    return next(
        name for name in edition.lessons if code in (edition.root / name).read_text("utf-8")
    )


def page_of(edition, name):
    return edition.prefix + Path(name).with_suffix(".html").as_posix()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One build for the whole run: the first worker to ask makes it, and the others wait."""
    if "ROCTEACH_SITE" in os.environ:
        return Path(os.environ["ROCTEACH_SITE"]).resolve()
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder, tried = shared / "site", shared / "site.tried"
    with FileLock(shared / "site.lock"):
        if not tried.exists():
            tried.touch()
            build(folder)
    assert (folder / "index.html").exists(), "The build failed, in the first test that needed it."
    return folder


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        pytest.skip("needs Chromium or Chrome")
    with blank_page() as page:
        yield page.context.browser


class UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith("/a/course/")
        return super().translate_path(path.removeprefix("/a/course") if inside else "/nothing")

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(UnderSubPath, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a/course/"
        server.shutdown()


@pytest.fixture
def visit(site, browser, address):
    """Opens a page. The test fails on a script's error, or a request that the site cannot meet."""
    faults = []

    def open_page(name, *, served=False, **device):
        base = address if served else f"{site.as_uri()}/"
        context = stack.enter_context(browser.new_context(**device or DESKTOP))
        outside = re.compile(f"^(?!{re.escape(base)}|data:|blob:)")
        context.route(outside, lambda route: (faults.append(route.request.url), route.abort()))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(base + name)
        return page

    with ExitStack() as stack:
        yield open_page
    assert not faults
