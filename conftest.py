"""Settings for every test, notebooks included, whichever folder pytest starts in."""

import inspect
import re
from functools import cache, partialmethod
from tempfile import TemporaryDirectory

import pytest
from jupyter_client import KernelManager

from tools.kernels import sockets_in

collect_ignore = ["tests/released"]  # they have no outputs; tests/test_released.py runs them

STARTS_A_PROGRAM = re.compile(
    r"\b(NotebookClient|jupyterlab|blank_page|build|sphinx|refresh|subprocess\.\w+)\("
)


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(config.rootpath / "tests" / "nbval.cfg")
    sockets = TemporaryDirectory()
    config.add_cleanup(sockets.cleanup)
    KernelManager.__init__ = partialmethod(KernelManager.__init__, **sockets_in(sockets.name))


@cache
def is_slow(test):
    """Does it start a program, by itself or through a helper or fixture that it names?"""
    reached = [inspect.unwrap(test)]
    for function in reached:  # the list grows
        source = inspect.getsource(function)
        if STARTS_A_PROGRAM.search(source):
            return True
        for name in re.findall(r"(?<![.\w])\w+", source):
            named = inspect.unwrap(function.__globals__.get(name))
            ours = inspect.isfunction(named) and named.__module__.startswith("tests.")
            if ours and named not in reached:
                reached.append(named)
    return False


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        is_cell = item.path.suffix == ".ipynb"
        if is_cell or (isinstance(item, pytest.Function) and is_slow(item.function)):
            item.add_marker("slow")
