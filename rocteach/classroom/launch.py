"""Opening a learner's folder in JupyterLab."""

import os
from pathlib import Path

from rocteach.classroom.course import LESSONS


def lab_environment(language: str) -> dict[str, str]:
    """Defaults for JupyterLab: pages open rendered, menus follow the language, no news pops up.

    A notebook cannot scroll past its end, where a short error that replaces a long report would
    be left above the window. The defaults are only read, and the user's own settings win.
    """
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), Path(__file__).parent / "settings" / language]
    return {"JUPYTER_CONFIG_PATH": os.pathsep.join(str(folder) for folder in folders if folder)}


def launch(folder: Path, language: str) -> None:
    """Serve the folder until Ctrl-C, and show its first lesson."""
    os.environ.update(lab_environment(language))
    from jupyterlab.labapp import main

    # Of a lesson and a copy of it, the lesson has the shorter name.
    first = min(folder.glob(LESSONS), key=lambda x: (x.name[:2], len(x.name)), default=folder)
    main(  # type: ignore[no-untyped-call]
        argv=[
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{first.relative_to(folder).as_posix()}",
            "--ServerApp.log_level=WARN",  # or its log pushes our notices off the screen
            "--allow-root",  # as in most containers
        ]
    )
