"""Running Sphinx on prepared sources."""

import io
import shutil
import tempfile
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from rocteach.explore import layers
from tools.web import HERE, BuildError
from tools.web.edition import NAMES, Edition

_STATIC = [str(HERE / "static"), str(Path(layers.__file__).with_name("explorer.css"))]
_SHARED: dict[str, Any] = {
    "project": "rocteach",
    "nb_execution_mode": "off",
    "nb_merge_streams": True,
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 4,
    "myst_heading_slug_func": "tools.web.links.slug",
    "html_math_renderer": "mathml",
    "html_static_path": _STATIC,
    "html_copy_source": False,
    "html_use_index": False,
    "smartquotes": False,
}


def sphinx(source: Path, target: Path, edition: Edition, **settings: Any) -> None:
    """Any warning, such as a dead link, fails the build."""
    settings = _SHARED | settings
    settings["language"] = NAMES[edition.language][0].replace("-", "_")
    settings["extensions"] = ["myst_nb", "tools.web.formulas", *settings.get("extensions", [])]
    warnings = io.StringIO()
    nocolor()
    # MyST-NB leaves files beside the output, so that is not made in place.
    with tempfile.TemporaryDirectory() as work, patch_docutils(), docutils_namespace():
        made, doctrees = Path(work, "made"), Path(work, "doctrees")
        Path(work, "conf.py").write_text(f"globals().update({settings!r})", "utf-8")
        Sphinx(source, work, made, doctrees, "html", status=None, warning=warnings).build()
        unused = shutil.ignore_patterns(".buildinfo", "objects.inv", "*.map")
        shutil.copytree(made, target, ignore=unused, dirs_exist_ok=True)
    if warnings.getvalue():
        raise BuildError(warnings.getvalue().replace(f"{source}/", edition.prefix))
