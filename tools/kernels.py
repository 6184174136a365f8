"""How the tools and the tests reach a kernel."""

import os


def sockets_in(folder: str) -> dict[str, str]:
    """KernelManager's options for sockets that are files, where the system has them.

    TCP ports are chosen before the kernel starts, so another process can take one.
    """
    return {"transport": "ipc", "ip": f"{folder}/kernel"} if os.name == "posix" else {}
