"""A Sphinx extension for what stands around each page: the download, the switch, Furo's words."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from rocteach.language import N_, _
from tools.web import HERE, search
from tools.web.downloads import RUN_PAGE, offer_wheel
from tools.web.edition import NAMES, Edition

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
    "html_css_files": ["explorer.css", "live.css", "site.css", "check.css"],
    "html_js_files": ["live.js", "check.js", "site.js"],
    "html_search_language": "en",  # for the stems; searchtools.js cuts Chinese itself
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


def _edition(app: Sphinx) -> Edition:
    return Edition(app.config.html_context["edition"], Path(app.config.html_context["course"]))


def _in_edition(other: Edition, name: str) -> str:
    """The same page in another edition, or its first page if it has no such page."""
    names = {"search", *(page.rpartition(".")[0] for page in other.lessons + other.pages)}
    return f"{other.prefix}{name if name in names else 'index'}.html"


def _add_to_page(app: Sphinx, name: str, template: str, context: dict[str, Any], *__: Any) -> None:
    edition = _edition(app)
    top = "../" * (edition.prefix + name).count("/")
    context["in_our_language"] = _in_our_language
    context["switches"] = [
        (*NAMES[language], top + _in_edition(Edition(language, edition.course), name))
        for language in context["languages"]
        if language != edition.language
    ]
    if f"{name}.ipynb" in edition.lessons:
        context["download"] = _("Download the notebook"), f"{Path(name).name}.ipynb"
        if RUN_PAGE in edition.pages:
            context["run"] = _("How to run it"), context["pathto"](RUN_PAGE.removesuffix(".md"))
    if edition.prefix:
        context["notice"] = _("Translated by a model, and not checked by a native speaker.")


def _name_the_wheel(app: Sphinx, name: str, source: list[str]) -> None:
    if f"{name}.md" == RUN_PAGE:
        source[0] = offer_wheel(source[0])


def _index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        edition = _edition(app)
        search.write_index(Path(app.outdir), edition.lessons + edition.pages)


def setup(app: Sphinx) -> None:
    app.config.nb_code_prompt_show = app.config.nb_code_prompt_hide = _("Code")
    app.connect("source-read", _name_the_wheel)
    app.connect("build-finished", _index)
    app.connect("html-page-context", _add_to_page)
