"""The build's one addition: an editable install that works under any path, in any locale."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPath(BuildHookInterface):
    """Python 3.11 reads .pth files in the locale's encoding, so ours is pure ASCII."""

    def initialize(self, version, build_data):
        if version == "editable":
            self.scratch = TemporaryDirectory()
            file = Path(self.scratch.name, "rocteach.pth")
            root = os.fsencode(self.root)
            file.write_text(f"import os, sys; sys.path.append(os.fsdecode({root!r}))\n")
            build_data["force_include_editable"][str(file)] = file.name
