"""Settings for every test, notebooks included, whichever folder pytest starts in."""

import os
from functools import partialmethod
from tempfile import TemporaryDirectory

from jupyter_client import KernelManager

collect_ignore = ["tests/released"]  # they have no outputs; tests/test_released.py runs them


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(config.rootpath / "tests" / "nbval.cfg")
    if os.name == "posix":
        # A kernel's TCP ports are chosen before it starts, and another worker can take one.
        sockets = TemporaryDirectory()
        config.add_cleanup(sockets.cleanup)
        local = {"transport": "ipc", "ip": f"{sockets.name}/kernel"}
        KernelManager.__init__ = partialmethod(KernelManager.__init__, **local)
