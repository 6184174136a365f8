"""A Sphinx extension for what stands around each page: the download, the switch, Furo's words."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from rocteach.language import N_, _
from tools.web import HERE
from tools.web.edition import NAMES, Edition, editions
from tools.web.search import SearchChinese

_COLOURS = {"color-brand-primary": "#00654a", "color-foreground-muted": "#5a5c63"}
_DARK_COLOURS = {"color-brand-primary": "#5fd3b0", "color-foreground-muted": "#a4a9b0"}
_LINKS = dict.fromkeys(["color-brand-content", "color-brand-visited"], "var(--color-brand-primary)")
SETTINGS = {
    "extensions": [__name__],
    "html_theme": "furo",
    "html_title": "rocteach",
    "html_favicon": str(HERE / "static" / "icon.svg"),
    "html_show_copyright": False,
    "html_show_sphinx": False,
    "html_css_files": ["explorer.css", "live.css", "site.css"],
    "html_js_files": ["live.js", "check.js", "site.js"],
    "templates_path": [str(HERE / "templates")],
    "pygments_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
    "html_theme_options": {
        "top_of_page_buttons": [],
        "light_css_variables": _COLOURS | _LINKS,
        "dark_css_variables": _DARK_COLOURS | _LINKS,
    },
}

# Furo's own words, which Sphinx's catalogues lack.
_FURO = [
    N_("Skip to content"),
    N_("Back to top"),
    N_("On this page"),
    N_("Next"),
    N_("Previous"),
    N_("Home"),
    N_("Made with"),
    N_("Toggle site navigation sidebar"),
    N_("Toggle table of contents sidebar"),
    N_("Toggle Light / Dark / Auto color theme"),
]


def _in_our_language(html: str) -> str:
    words = rf'(>\s*|aria-label=")({"|".join(_FURO)})(?=\s*[<"])'
    return re.sub(words, lambda match: match[1] + _(match[2]), html)


def _add_to_page(app: Sphinx, name: str, template: str, context: dict[str, Any], *__: Any) -> None:
    edition = Edition(context["edition"], Path(context["course"]))
    top = "../" * (edition.prefix + name).count("/")
    context["in_our_language"] = _in_our_language
    context["switches"] = [
        (*NAMES[other.language], f"{top}{other.prefix}{name}.html")
        for other in editions(edition.course)
        if other != edition
    ]
    if f"{name}.ipynb" in edition.lessons:
        context["download"] = _("Download the notebook"), f"{Path(name).name}.ipynb"
    if edition.prefix:
        context["notice"] = _("Translated by a model, and not checked by a native speaker.")


def setup(app: Sphinx) -> None:
    app.add_search_language(SearchChinese)
    app.connect("html-page-context", _add_to_page)
