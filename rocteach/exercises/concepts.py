"""The concept quiz, as one piece of HTML that needs no kernel.

Options are <details>, which unfold even in an untrusted notebook. There JupyterLab strips the
style and the click handler, and so uncovers a line that says how to get a score.
"""

from html import escape
from pathlib import Path
from urllib.parse import quote

from rocteach.exercises.lessons.questions import QUESTIONS, RIGHT
from rocteach.language import _

# A style reaches every open notebook, so [onclick] keeps it from an untrusted copy.
STYLE = """
.rocteach-quiz summary { cursor: pointer; padding: 0.15em 0 }
.rocteach-quiz .first > summary { font-weight: bold }
.rocteach-quiz .score { border: 1px solid; padding: 1em; margin: 1em 0 }
.rocteach-quiz[onclick] .score { display: block !important }
.rocteach-quiz[onclick] .unscored { display: none }
"""

# A key that unfolds an option fires a click too.
ON_CLICK = f"""
const option = event.target.closest('summary')?.parentNode;
if (!option || option.parentNode.querySelector('.first')) return;
option.classList.add('first');
const all = selector => this.querySelectorAll(selector);
all('.answered')[0].textContent = all('.first').length;
all('.right')[0].textContent = all(`.first[data-lesson='{RIGHT}']`).length;
all('.reread-' + option.dataset.lesson).forEach(part => part.hidden = false);
"""


def _link(lesson: int) -> str:
    """To the lesson beside the running notebook, or its name alone if a teacher has dropped it."""
    name = _("lesson {number:02}", number=lesson)
    files = sorted(Path().glob(f"{lesson:02}_*.ipynb"), key=lambda file: len(file.name))
    return f'<a href="{quote(files[0].name)}">{name}</a>' if files else name  # a copy's is longer


def _option(letter: str, lesson: int, option: str, reason: str) -> str:
    if lesson == RIGHT:
        mark, pointer = _("✓ Right."), ""
    else:
        mark, pointer = _("✗ No."), _("See {lesson}.", lesson=_link(lesson))
    return (
        f'<details data-lesson="{lesson}"><summary>({letter}) {escape(_(option))}</summary>'
        f"<blockquote><b>{mark}</b> {escape(_(reason))} {pointer}</blockquote></details>"
    )


def _score() -> str:
    """Hidden until the style shows it. The sanitiser drops a `hidden` that has no value."""
    score = _(
        "Your score: {right} of {total}. Questions answered: {answered}.",
        right='<span class="right">0</span>',
        total=len(QUESTIONS),
        answered='<span class="answered">0</span>',
    )
    heading = _("Lessons to study:")
    lessons = sorted({option[0] for options in QUESTIONS.values() for option in options} - {RIGHT})
    marks = " ".join(f"reread-{lesson}" for lesson in lessons)
    links = "".join(f'<li class="reread-{x}" hidden="hidden">{_link(x)}</li>' for x in lessons)
    return (
        f'<div class="score" role="status" hidden="hidden"><b>{score}</b>'
        f'<div class="{marks}" hidden="hidden">{heading}<ul>{links}</ul></div></div>'
    )


def quiz() -> None:
    """Show the twelve questions, and keep the score of the first answer to each."""
    from IPython.display import display

    unscored = _("Run this cell to have your score kept, or count your right first answers.")
    page, plain, key = [f'<p class="unscored"><i>{unscored}</i></p>'], [], []
    for position, (question, options) in enumerate(QUESTIONS.items(), start=1):
        lettered = dict(zip("abc", options, strict=True))
        title = f"{position}. {_(question)}"
        choices = "".join(_option(letter, *option) for letter, option in lettered.items())
        page.append(f"<div><p><br><b>{escape(title)}</b></p>{choices}</div>")
        plain += [title, *(f"   ({x}) {_(option[1])}" for x, option in lettered.items())]
        key += [f"{position}{x}" for x, option in lettered.items() if option[0] == RIGHT]
    parts = "\n".join([f"<style>{STYLE}</style>", *page, _score()])
    html = f'<div class="rocteach-quiz" onclick="{escape(ON_CLICK)}">{parts}</div>'
    plain += ["", _("Answers: {key}", key=", ".join(key))]
    display({"text/html": html, "text/plain": "\n".join(plain)}, raw=True)
