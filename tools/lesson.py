"""After editing a lesson: `python -m tools.lesson 03` reruns, translates and tests it."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from nbclient.exceptions import CellExecutionError

from rocteach.exercises import catalogue
from tools.refresh import refresh
from tools.translate import edition, faults
from tools.translate.update import update

TESTS = ["lessons", "exercises", "glossary", "translation"]


def _number(notebook: Path) -> str:
    """03 for a lesson, and "slides" for the deck."""
    return notebook.stem.partition("_")[0]


def _passes(*command: object) -> bool:
    return subprocess.call([sys.executable, "-m", *map(str, command)], cwd=edition.ROOT) == 0


def _tests(lesson: Path) -> list[object]:
    """pytest's arguments: the lesson itself, and the quick tests that name no other lesson."""
    others = [source.stem for source in edition.NOTEBOOKS if source != lesson]
    exercises = [f"[{int(name[:2])}." for name in others if name[:2].isdigit()]
    own = edition.ROOT.glob(f"tests/test_lesson{_number(lesson)}.py")
    files = [lesson, *own, *(f"tests/test_{name}.py" for name in TESTS)]
    return [*files, "-k", f"not ({' or '.join(others + exercises)})"]


def _unchecked(lesson: Path) -> list[str]:
    """A line for each exercise whose cell would fail for want of a check."""
    asked = re.findall(r'check\(\\"(\d+)\.(\d+)', lesson.read_text(encoding="utf-8"))
    return [
        f'Add "{position}" to EXERCISES in rocteach/exercises/lessons/lesson{number:0>2}.py.'
        for number, position in asked
        if f"{number}.{position}" not in catalogue()
    ]


def check(lesson: Path) -> tuple[list[str], list[str]]:
    """What the author must do, and what may wait for a translator."""
    checks = edition.ROOT.glob(f"rocteach/exercises/lessons/lesson{_number(lesson)}.py")
    code, to_do, to_translate = [lesson, *checks], [], []
    if not (_passes("ruff", "format", "-q", *code) and _passes("ruff", "check", "-q", *code)):
        to_do.append("Mend what ruff says, at the top.")
    if unchecked := _unchecked(lesson):
        return to_do + unchecked, []
    # The pages are quick to remake, and a lesson's new term or misconception changes one.
    sources = [each for each in edition.SOURCES if each == lesson or each not in edition.NOTEBOOKS]
    try:
        print(f"Running {lesson.name}", flush=True)
        refresh(lesson)
        print("Making its Chinese copy", flush=True)
        catalogues = {source: update(source) for source in sources}
    except CellExecutionError as error:
        return [*to_do, f"Mend the cell that failed.\n{error}"], []
    for source, translations in catalogues.items():
        name = edition.catalogue_path(source).relative_to(edition.ROOT)
        to_do += [f"In {name}, {fault}." for fault in faults.faults(translations)]
        if count := len(faults.missing(translations)):
            to_translate.append(f"{name}: {count}")
    print("Testing", flush=True)
    if not _passes("pytest", "-q", "--tb=short", *_tests(lesson)):
        to_do.append("Mend what the failed tests say, above.")
    return to_do, to_translate


def main() -> None:
    lessons = {_number(source): source for source in edition.NOTEBOOKS}
    parser = argparse.ArgumentParser(prog="python -m tools.lesson", description=__doc__)
    parser.add_argument("lesson", choices=lessons, type=lambda typed: typed.zfill(2))
    to_do, to_translate = check(lessons[parser.parse_args().lesson])
    print()
    if to_translate:
        print("Passages that stand in English in the Chinese edition:", *to_translate, sep="\n  ")
        print("They can wait for a translator: only .ci/run demands them.\n")
    if to_do:
        print("Left to do, before you run this again:", *to_do, sep="\n- ")
        sys.exit(1)
    print("The tests pass. They read no prose and see no picture, so look at those yourself.")


if __name__ == "__main__":
    main()
