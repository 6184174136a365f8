"""What stands on a page in place of an exercise's starter cell. static/check.js runs the forms."""

import json
import re
from html import escape
from pathlib import PurePosixPath

from rocteach.exercises import find
from rocteach.exercises.answers import Choice, Numbers
from rocteach.exercises.verdict import waiting
from rocteach.language import _

_CHECK = re.compile(r"^check\(\"([\d.]+)\".*", re.MULTILINE)
_BLANK = re.compile(r"^\w+ = \.\.\..*", re.MULTILINE)


def form(name: str, exercise: Choice | Numbers) -> str:
    rules, label = exercise.export(), escape(_("Your answer to exercise {name}", name=name))
    if isinstance(exercise, Choice):
        letters = sorted({rule["expected"][0] for rule in rules if rule["expected"]})
        fields = "".join(f'<button value="{x}" aria-pressed="false">{x}</button>' for x in letters)
    else:
        fields = (
            f'<input aria-label="{label}" placeholder="{escape(_("Your answer"))}" '
            f'autocomplete="off" autocapitalize="off"><button>{escape(_("Check"))}</button>'
        )
    return (
        f'<form class="check" name="{name}" aria-label="{label}" '
        f'data-rules="{escape(json.dumps(rules, ensure_ascii=False, allow_nan=False))}" '
        f'data-empty="{escape(waiting().message)}">{fields}<output></output></form>'
    )


def as_markdown(starter: str, lesson: str) -> str:
    """Whatever code the starter gives, and then a form or a pointer to the notebook."""
    (name,) = _CHECK.findall(starter)
    exercise, given = find(name), _BLANK.sub("", _CHECK.sub("", starter)).strip()
    code = f"```python\n{given}\n```\n\n" if given else ""
    if isinstance(exercise, Choice | Numbers):
        return code + form(name, exercise)
    words = escape(_("To have this answer checked, download the notebook."))
    link = f'<a href="{PurePosixPath(lesson).name}" download>{words}</a>'
    return f'{code}<p class="in-notebook">{link}</p>'
