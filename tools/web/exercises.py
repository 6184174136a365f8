"""What a page shows for a lesson's exercises, practice and quiz. static/check.js runs it."""

import json
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from rocteach.exercises import find, practice, typed
from rocteach.exercises.answers import Choice, Ranking, Ruled
from rocteach.exercises.verdict import unread, waiting
from rocteach.language import _
from tools.web.edition import Edition
from tools.web.runner import tags

PROBLEMS = 36  # of practice, on a page

_CHECK = re.compile(r"""^check\(\s*["']?(\d+\.\d+).*""", re.MULTILINE)
_SCAFFOLD = re.compile(r"^(\w+ *=.*\.\.\.|check\(|from rocteach\.exercises import).*", re.MULTILINE)
_ASSIGNMENT = re.compile(r"```python\n\w+ = ([^#\n]*?)\s*(#.*)?\n```")
_OPTIONS = re.compile(r"(?:^- \*\*[a-z]\.\*\* .*\n?)+\s*\Z", re.MULTILINE)
_PRACTICE = re.compile(r"\bpractice\((\d*)")
_FOR_NOTEBOOKS = re.compile(r'<style>.*?</style>|<p class="unscored">.*?</p>', re.DOTALL)


def _data(kind: str, value: Any) -> str:
    """Data for the script. Nothing in it can end its element, or pass for a Markdown link."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    text = text.replace("<", r"\u003c").replace("](", r"]\u0028")
    return f'<script type="application/json" class="{kind}">{text}</script>'


def _rules(exercise: Ruled) -> list[Any]:
    return [
        (expected, tolerance, v.status, v.message) for expected, tolerance, v in exercise.rules()
    ]


def _box(label: str, exercise: Ruled) -> str:
    count = len(next(exercise.rules()).expected or [])
    shape = ", ".join("?" * count) if count > 1 else _("Your answer")
    return (
        f'<input aria-label="{escape(label)}" placeholder="{escape(shape)}" '
        'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false">'
        f"<button>{escape(_('Check'))}</button>"
    )


def _options(letters: str, question: NotebookNode) -> str:
    """Buttons for the options that end the question, which loses them. Or else bare letters."""
    button = '<button value="{}" aria-pressed="false">{}</button>'
    listed = "".join(_OPTIONS.findall(question.source))
    options = re.findall(r"^- (\*\*([a-z]).*)", listed, re.MULTILINE)
    if "".join(letter for _words, letter in options) != letters:
        return "".join(button.format(letter, letter) for letter in letters)
    question.source = question.source.removesuffix(listed)
    # After a blank line, the words are read as Markdown.
    return "".join(f"\n\n{button.format(letter, words)}\n\n" for words, letter in options)


def _form(name: str, exercise: Ruled, question: NotebookNode) -> str:
    label = _("Your answer to exercise {name}", name=name)
    if isinstance(exercise, Choice):
        kind, fields = "letter", _options(exercise.letters, question)
    else:
        kind = "line-up" if isinstance(exercise, Ranking) else "numbers"
        fields = _box(label, exercise)
    return (
        f'<form class="check" name="{name}" aria-label="{escape(label)}" data-kind="{kind}">'
        f"{fields}<div><output></output>{_data('rules', _rules(exercise))}</div></form>"
    )


def _say_it_needs_python(name: str, question: NotebookNode, lesson: Path) -> str:
    """Right after the exercise's title, before the task is read. With no title, it is returned."""
    words = _(
        "This one needs Python. Skip it, or {link}download the notebook{end} to try it.",
        link=f'<a href="{escape(lesson.name)}" download>',
        end="</a>",
    )
    note = f'<span class="in-notebook">{words}</span>'
    title = re.search(rf"^\*\*{re.escape(name)} .*?\*\* ?", question.source, re.MULTILINE)
    if not title:
        return note
    question.source = question.source.replace(title[0], f"{title[0]} {note}\n\n", 1)
    return ""


def _starter(source: str, question: NotebookNode, edition: Edition, lesson: Path) -> str:
    """Any numbers that the cell gives, and a form. Or, for a function, a way to the notebook."""
    # A translation with no checks.py of its own shares the English one.
    has_own = (edition.root / lesson).with_name("checks.py").exists()
    root = edition.root if has_own else edition.course
    exercises = {name: find(name, root / lesson.parent) for name in _CHECK.findall(source)}
    forms = [_form(name, x, question) for name, x in exercises.items() if isinstance(x, Ruled)]
    if functions := [name for name, x in exercises.items() if not isinstance(x, Ruled)]:
        return "\n\n".join([*forms, _say_it_needs_python(functions[0], question, lesson)])
    given = _SCAFFOLD.sub("", source).strip()
    if re.search(r"^[^#\n]", given, re.MULTILINE):
        forms.insert(0, f"```python\n{given}\n```")
    return "\n\n".join(forms)


def _solution(source: str) -> str:
    """With `choice = "c"` as the answer that a form takes."""

    def as_answer(assignment: re.Match[str]) -> str:
        answer = assignment[1].strip("\"'")
        return _("Answer: {answer}", answer=f"`{answer}`") + "\n"

    return _ASSIGNMENT.sub(as_answer, source)


def _practice(source: str) -> str:
    """The cell's own problem, and those that follow it as data."""
    first, auc = int(_PRACTICE.findall(source)[0] or 1), "auc=False" not in source.replace(" ", "")
    problems = [practice(first + step, auc=auc) for step in range(PROBLEMS)]
    data = [
        {
            "story": problem.story,
            "asks": list(problem.asks.values()),
            "rules": [_rules(exercise) for exercise in problem.exercises.values()],
            "solution": problem.solution(),
        }
        for problem in problems
    ]
    forms = "".join(
        f'<p class="ask" id="practice-{name}">{escape(ask)}</p>'
        f'<form class="check" aria-labelledby="practice-{name}" data-kind="numbers">'
        f"{_box(ask, problems[0].exercises[name])}<div><output></output></div></form>"
        for name, ask in problems[0].asks.items()
    )
    return (
        f'<div class="practice"><p class="story" tabindex="-1">{escape(problems[0].story)}</p>'
        f'{forms}<div class="solution">{problems[0].solution()}</div>'
        f'<button class="new">{escape(_("New numbers"))}</button>{_data("problems", data)}</div>'
    )


def _for_script(rewrites: typed.Rewrites) -> Iterable[tuple[str, str]]:
    return [(pattern, replacement.replace("\\", "$")) for pattern, replacement in rewrites]


def _footer() -> str:
    """The way to clear a page's answers, and what the script needs in order to read them."""
    spellings = {"numbers": typed.NUMBERS, "letter": typed.LETTER, "line-up": typed.LINE_UP}
    verdicts = {
        "empty": waiting(),
        "stray": unread(_(typed.STRAY)),
        "broken": unread(_(typed.BROKEN)),
        "ambiguous": unread(_(typed.AMBIGUOUS)),
    }
    reader = {
        "spellings": {kind: (_for_script(x.rewrites), x.stray) for kind, x in spellings.items()},
        "commas": [_for_script(commas + typed.ARITHMETIC) for commas in typed.COMMAS],
        "verdicts": {name: (x.status, x.message) for name, x in verdicts.items()},
    }
    words = escape(_("Your answers on this page are kept in this browser, and sent nowhere."))
    button = f"<button>{escape(_('Clear my answers'))}</button>"
    return f'<div class="kept" hidden><span>{words}</span>{button}{_data("reader", reader)}</div>'


def _is_quiz(output: NotebookNode) -> bool:
    return 'class="rocteach-quiz"' in output.get("data", {}).get("text/html", "")


def for_page(cells: list[NotebookNode], edition: Edition, lesson: str) -> list[NotebookNode]:
    """A lesson's cells, with forms in place of the code that only asks for an answer."""
    page, asks, has_form = [], False, False
    question = new_markdown_cell()  # the last prose so far
    for cell in cells:
        if cell.cell_type == "markdown":
            question = cell
        code = cell.source if cell.cell_type == "code" else ""
        # A teacher may leave her own exercise untagged.
        if _CHECK.search(code) and ("exercise" in tags(cell) or "..." in code):
            cell = new_markdown_cell(_starter(code, question, edition, Path(lesson)))
            has_form = "<form" in cell.source
            asks = asks or has_form
        elif "solution" in tags(cell) and has_form:
            cell.source = _solution(cell.source)
        elif "practice" in tags(cell):
            cell, asks = new_markdown_cell(_practice(code)), True
        for output in filter(_is_quiz, cell.get("outputs", [])):  # check.css has its style
            output.data["text/html"] = _FOR_NOTEBOOKS.sub("", output.data["text/html"])
            cell.metadata["tags"], asks = [*tags(cell), "remove-input"], True
        page.append(cell)
    return [*page, new_markdown_cell(_footer())] if asks else page
