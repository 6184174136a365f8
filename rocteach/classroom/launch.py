"""Opening a learner's folder in JupyterLab."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from rocteach.classroom.course import FIRST_LESSON


def lab_environment(language: str) -> dict[str, str]:
    """Defaults for JupyterLab: pages open rendered, and menus follow the language.

    A notebook cannot scroll past its end, where a short error that replaces a long report would
    be left above the window. The defaults are only read, and the user's own settings win.
    """
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), Path(__file__).parent / "settings" / language]
    return {"JUPYTER_CONFIG_PATH": os.pathsep.join(str(folder) for folder in folders if folder)}


def launch(folder: Path, language: str) -> int:
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    command.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON.as_posix()}")
    command.append("--ServerApp.log_level=WARN")  # or its log pushes our notices off the screen
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    environment = os.environ | lab_environment(language)
    sys.stdout.flush()
    if sys.platform != "win32":
        os.execve(sys.executable, command, environment)
    # Windows has no exec. Ctrl-C reaches both processes, and JupyterLab needs time to shut down.
    signal.signal(signal.SIGINT, lambda *arguments: None)
    return subprocess.call(command, env=environment)
