"""The course in one language: where its files are, and which of them become pages."""

from dataclasses import dataclass
from pathlib import Path

from rocteach.classroom.course import PAGES, edition_folder
from rocteach.language import LANGUAGES

# Each language's tag for browsers, and its name in its own words.
NAMES = {"en": ("en", "English"), "zh": ("zh-CN", "中文")}
NOTEBOOK_ONLY_PAGES = {"docs/troubleshooting.md"}  # about kernels and installs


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

    @property
    def lessons(self) -> list[str]:
        found = self.root.glob("notebooks/[0-9][0-9]_*.ipynb")
        return sorted(f"notebooks/{path.name}" for path in found)

    @property
    def pages(self) -> list[str]:
        wanted = [page for page in PAGES if page not in NOTEBOOK_ONLY_PAGES]
        return [page for page in wanted if (self.root / page).exists()]


def editions(course: Path) -> list[Edition]:
    every = [Edition(language, course) for language in LANGUAGES]
    return [edition for edition in every if edition.lessons]


def language_of(name: Path) -> str:
    """The edition that a file belongs to, by its path from the site's root."""
    return name.parts[0] if name.parts[0] in LANGUAGES else "en"
