"""The course in one language: where its files are, and which of them become pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rocteach.classroom.course import PAGES, edition_folder
from rocteach.language import LANGUAGES

# Each language's tag for browsers, and its name in its own words.
NAMES = {"en": ("en", "English"), "zh": ("zh-CN", "中文")}
NOTEBOOK_ONLY_PAGES = {"docs/troubleshooting.md"}  # about kernels and installs
SITE_ONLY_PAGES = ["docs/run.md"]
LESSON = re.compile(r"notebooks/(\d\d)_.*\.ipynb")
DECK = "slides/slides.ipynb"


@dataclass(frozen=True)
class Edition:
    language: str
    course: Path  # the English edition's root

    @property
    def prefix(self) -> str:
        return edition_folder(self.language)

    @property
    def root(self) -> Path:
        return self.course / self.prefix

    @cached_property
    def lessons(self) -> list[str]:
        found = self.root.glob("notebooks/[0-9][0-9]_*.ipynb")
        return sorted(filter(self._has, (f"notebooks/{path.name}" for path in found)))

    @cached_property
    def pages(self) -> list[str]:
        wanted = [page for page in [*SITE_ONLY_PAGES, *PAGES] if page not in NOTEBOOK_ONLY_PAGES]
        return list(filter(self._has, wanted))

    def _has(self, name: str) -> bool:
        """A translation is dropped with its English."""
        dropped = self.catalogue(name).exists() and not (self.course / name).exists()
        return (self.root / name).exists() and not dropped

    def catalogue(self, name: str) -> Path:
        """Where the translations that made this file are, if it was made that way."""
        return Path(self.course, "tools/translate", self.language, name).with_suffix(".po")

    def find(self, name: str) -> Path | None:
        """The edition's own file, or else the English one, such as a teacher's image."""
        return next((p for p in (self.root / name, self.course / name) if p.exists()), None)

    def notebooks(self, only: Sequence[str] = ()) -> list[str]:
        """The deck and the lessons, or `only` the parts of these names."""
        every = [DECK, *self.lessons] if self._has(DECK) else self.lessons
        return [name for name in every if not only or part(name) in only]


def part(name: str) -> str:
    """What a notebook is called on the command line: "slides", or a lesson's number."""
    return "slides" if name == DECK else LESSON.findall(name)[0]


def editions(course: Path) -> list[Edition]:
    every = [Edition(language, course) for language in LANGUAGES]
    return [edition for edition in every if edition.notebooks()]


def language_of(name: Path) -> str:
    """The edition that a file belongs to, by its path from the site's root."""
    return name.parts[0] if name.parts[0] in LANGUAGES else "en"
