"""Rows that sum up the cases, such as a total or a mean, and must not be counted as one."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd

from rocteach.files.header import key
from rocteach.files.numbers import Texts
from rocteach.files.scores import NA
from rocteach.files.table import Table
from rocteach.inputs import Mask
from rocteach.language import N_, _

# Without their spaces and stops. Max, Min, Sem and SD are left out: they are names and a state.
WORDS = {
    *("total", "totals", "totale", "subtotal", "sum", "overall", "count"),
    *("mean", "means", "average", "avg", "median", "iqr", "variance"),
    *("stdev", "stddev", "stddeviation", "standarddeviation"),
    *("stderr", "stderror", "standarderror"),
    *("summe", "gesamt", "mittelwert", "moyenne"),
    *("合计", "总计", "小计", "共计", "合計", "總計", "小計", "总和", "汇总", "例数"),
    *("平均", "平均数", "平均值", "均数", "均值", "中位数", "标准差", "标准误", "方差"),
    *("最大值", "最小值"),
}
# What joins a word to a class's name, or trails it: Mean of group 1, Total (n = 30), Mean ± SD.
_TRIMMINGS = re.compile(r"(?i)(?<=.)[(（±].*|\b(of|for|group|grand|values?|scores?)\b|[组\W_]")


def refuse_summaries(table: Table, classes: pd.Categorical) -> None:
    """Refuse a score that sums up its column, and a row that another column gives away."""
    table.doubt(
        [
            row
            for row, column in table.sheet.totals
            for name in table.scores
            if row > table.header[0] and column == table.sheet.columns[table.positions[name]]
        ],
        N_(
            "the score is a formula that sums up its column. Delete this totals row or, if it is "
            "a case, pass {option}."
        ),
    )
    for position in sorted(table.columns.keys() - table.positions.values()):
        cells = table.columns[position]
        suspects = _summaries(cells, classes, first_column=position == 0)
        for cell in pd.unique(cells[suspects]):
            table.doubt(
                table.rows[suspects & (cells == cell)],
                N_(
                    "{cell} marks a summary, not a case. Delete totals rows or, if this is a case, "
                    "pass {option}."
                ),
                cell=repr(cell[:60]) if cell else _("the empty first cell"),
            )


def _summaries(cells: Texts, classes: pd.Categorical, first_column: bool) -> Mask:
    named = _named(cells, classes)
    numbered = np.fromiter(map(str.isdecimal, cells), bool)  # row numbers need no slow search
    numbered[~numbered] = np.fromiter(map(re.compile(r"\d").search, cells[~numbered]), bool)
    pairs = pd.DataFrame({"cell": pd.Series(cells, dtype=object), "class": classes.codes})
    # Identifiers hold a digit and differ, though each class may count from 1.
    if (
        max(2, len(cells) / 2) <= numbered.sum() < len(cells)
        and not pairs[numbered].duplicated().any()
    ):
        return named | _closing_words(cells, classes, ~numbered, first_column)
    # A word that recurs in one class is an ordinary value, like Average beside Good and Poor.
    words = pairs[named].assign(cell=list(map(key, cells[named])))
    named[words.index] = ~words["cell"].isin(words["cell"][words.duplicated()])
    return named


def _named(cells: Texts, classes: pd.Categorical) -> Mask:
    """The cells that are a summary word, alone or joined to the name of their row's class."""
    # Without their digits, a million identifiers are a few words to look through.
    words = set("\n".join(cells).translate(str.maketrans("", "", "0123456789")).split("\n"))
    if not re.search("|".join(WORDS), re.sub(r"\W", "", key("".join(words)))):
        return np.zeros(len(cells), bool)
    return np.fromiter(map(_is_summary, cells, classes.astype(object)), bool)


@lru_cache(1000)
def _is_summary(cell: str, label: object) -> bool:
    text, name = (key(_TRIMMINGS.sub("", words)) for words in (cell, str(label)))
    return not WORDS.isdisjoint([text, text.removeprefix(name), text.removesuffix(name)])


def _closing_words(cells: Texts, classes: pd.Categorical, odd: Mask, first_column: bool) -> Mask:
    """The odd cells among identifiers, if all are words that close the table or a class's block."""
    odd, cases = odd & classes.notna(), ~odd & classes.notna()  # no other row is ever counted
    changes = np.flatnonzero(np.diff(classes.codes[cases])) + 1
    ends = [cases.sum(), *changes] if len(changes) < len(classes.categories) else [cases.sum()]
    closing = np.isin(np.cumsum(cases)[odd], ends).all()
    words = all(_is_word(cell) or (first_column and not cell) for cell in cells[odd])
    return odd & closing & words


def _is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not NA.fullmatch(key(cell))
