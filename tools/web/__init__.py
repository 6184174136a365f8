"""Builds the course as a site that needs no Python: `python -m tools.web FOLDER`."""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


class BuildError(Exception):
    """A reason to stop that the author can act on, and that needs no traceback."""
