"""Reading an answer that is typed as text. Nothing in it is ever run.

The site's script applies the same tables, so their patterns must mean the same in JavaScript.
tests/typed_answers.py holds the cases that both must pass.
"""

import ast
import operator
import re
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from rocteach.language import N_, _

Rewrites = list[tuple[str, str]]  # patterns and their replacements, applied in turn

STRAY = N_('"{text}" cannot be read here. Type only the answer, with commas between any parts.')
BROKEN = N_("This cannot be worked out. Look for a missing bracket or number, or a division by 0.")
AMBIGUOUS = N_('The "," may mark decimals or thousands. Write 1.125 or 1125, for example.')


class Unreadable(ValueError):
    """Holds what to tell the learner."""


class Spelling(NamedTuple):
    """How one kind of answer may be written."""

    rewrites: Rewrites
    stray: str  # matches what must not be left after them


_NAME = (r"^[^,]*=", "")  # as in "AUC = 8.5 / 12"
_PUNCTUATION = (r"""[\s,;.()\[\]'"、。【】“”‘’-]""", "")

LETTER = Spelling([_NAME, _PUNCTUATION], "[^a-z0-9]")
LINE_UP = Spelling([_NAME, (r"true|1(\.0)?", "p"), (r"false|0(\.0)?", "n"), _PUNCTUATION], "[^pn]")
NUMBERS = Spelling(
    [
        _NAME,
        ("。", "."),
        (r"\.\s*$", ""),
        ("""['"“”‘’]""", " "),
        (r"[\[【]", "("),
        (r"[\]】]", ")"),
        ("−", "-"),
        (r"÷|out\s+of", "/"),
        ("([0-9]*)½", r"(0\1+1/2)"),  # the pair table writes a tie so
        ("×|x(?![a-z])(?=[ 0-9.(])", "*"),
        (r"([0-9])(\s*(to|[~到至])\s*[0-9.]+\s*%)", r"\1%\2"),  # "70 to 90%"
        (r"[;、~到至和]|(to|,?\s*and)(?![a-z])", ", "),
    ],
    r"[a-z]+|[^0-9\s.,+*/()%-]",
)

# A comma between digits may part two numbers, mark the decimals, or mark the thousands.
COMMAS: list[Rewrites] = [
    [],
    [("([0-9]),(?=[0-9])", r"\1.")],
    [("(^|[^0-9.])([1-9][0-9]{0,2}),(?=[0-9]{3}(?![0-9]))", r"\1\2")],
]
ARITHMETIC: Rewrites = [
    (r"([0-9.]+)\s*%", r"(\1/100)"),
    (r"([0-9.)])\s+(?=[0-9.(])", r"\1,"),  # a space parts two numbers too
    (r"\s", ""),
    ("(^|[^0-9.])0+(?=[0-9])", r"\1"),  # Python allows no 07
]
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
}


def _rewrite(text: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def tidy(text: str, spelling: Spelling) -> str:
    """The text in its plainest form, and in lower case."""
    # Only a Chinese keyboard's wide characters: NFKC on the whole would turn 4² into 42.
    narrow = re.sub("[！-～]", lambda wide: normalize("NFKC", wide[0]), text)
    plain = _rewrite(narrow.lower(), spelling.rewrites)
    if stray := re.search(spelling.stray, plain):
        raise Unreadable(_(STRAY, text=stray[0]))
    return plain


def _values(node: ast.expr) -> list[float]:
    match node:
        case ast.Constant(int(number) | float(number)):
            return [float(number)]
        case ast.Tuple(items):
            return [value for item in items for value in _values(item)]
        case ast.UnaryOp(ast.USub(), operand):
            return [-value for value in _values(operand)]
        case ast.BinOp(left, sign, right):
            (first,), (second,) = _values(left), _values(right)
            return [_OPERATORS[type(sign)](first, second)]
    raise ValueError("not arithmetic")


def readings(text: str, count: int = 1) -> list[list[float]]:
    """Each way to read the text as `count` numbers. If there is none, its plainest reading.

    >>> readings("3,2", 2), readings("3,2", 1), readings("1,600 / 2", 1)
    ([[3.0, 2.0]], [[3.2]], [[0.8], [800.0]])
    """
    plain, found = tidy(text, NUMBERS), []
    for formula in dict.fromkeys(_rewrite(plain, commas + ARITHMETIC) for commas in COMMAS):
        with suppress(SyntaxError, ValueError, KeyError, ArithmeticError, RecursionError):
            found.append(_values(ast.parse(formula, mode="eval").body))
    if not found:
        raise Unreadable(_(BROKEN))
    return [numbers for numbers in found if len(numbers) == count] or found[:1]
