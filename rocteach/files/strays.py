"""Rows that are not what they seem: summaries among the cases, and cases among the notes."""

import re

import numpy as np
import pandas as pd

from rocteach.files.numbers import is_number
from rocteach.files.table import Table, key, keys
from rocteach.inputs import Counts, Floats

_SUMMARY = re.compile(
    r"\W*(sum|summe|gesamt|overall|average|avg|mittelwert|moyenne|median|sd|st(d|andard)?\W*dev\w*"
    r"|s\.?e\.?m|st(d|andard)?\W*err\w*|variance|iqr|count|max|min|maximum|minimum"
    r"|总和|平均|中位数|标准[差误]|方差|例数|最[大小]值)"
    r"( ?(score|value)s?)?(\W*| ?[(（±].*)"
    r"|(.*[\W_])?(grand|sub)?(total[se]?|mean)([\W_].*)?"  # these also in a phrase: Total ill
    r"|.*([合总總小共]\s*[计計]|汇总|平均数|均值)(\W*|[(（].*)",
    re.IGNORECASE,
).fullmatch
_NO_DIGITS = str.maketrans("", "", "0123456789")
_NAMES = ("sd", "sum", "max", "min", "sem")  # also a state, and people's names
_DELETE = "Delete this totals row or, if it is a case, reword the cell."


def refuse_summaries(table: Table, labels: pd.Categorical) -> None:
    """Refuse a row whose first filled cell says Total, Mean or the like.

    Such a word is an ordinary value, like Average beside Good, if it recurs within one class,
    among other words, and not just between blocks of them. Subjects often stand second, after
    their group, so a second column of identifiers counts too.
    """
    for row, column in table.sheet.totals:
        if row > table.header_row and column == table.sheet.columns[table.positions[1]]:
            raise table.error(row, f"the score is a formula that sums up its column. {_DELETE}")
    for cells in table.firsts, table.seconds:
        # Without their digits, a million identifiers are a few words to look through.
        words = set("\0".join(cells).translate(_NO_DIGITS).split("\0"))
        if not (found := any(map(_SUMMARY, words)) and set(filter(_SUMMARY, set(cells)))):
            continue
        names, named = pd.Series(keys(cells), dtype=object), pd.Series(cells).isin(found)
        others = names[~named]
        numbered = len(others) > 0 and all(map(is_number, others))
        in_blocks = (others != others.shift()).sum() == others.nunique() > 1
        identifiers = len(set(zip(others, labels.codes[~named], strict=True))) == len(others) > 3
        if cells is table.seconds and not identifiers:
            continue
        for word, at in names[named].groupby(names, sort=False).groups.items():
            recurs = len(set(labels.codes[at])) < len(at) and labels[at].notna().all()
            a_name = word in _NAMES and (len(at) == 1 or word == "sd")
            ordinary = recurs or (a_name and (labels == labels[at[0]]).sum() > 1)
            if numbered or not ordinary or (in_blocks and (np.diff(at) > 1).any()):
                problem = f"{cells[at[0]][:60]!r} marks a summary, not a case. {_DELETE}"
                raise table.error(table.rows[at[0]], problem)


def refuse_unnamed_totals(table: Table, rows: Counts, y_true: pd.Series, scores: Floats) -> None:
    """Refuse sums and means that no word gives away, whether of the table or of each class."""
    remedy = "Delete totals rows or, if this is a case, move it up under the header."
    if y_true.dtype.kind in "if" and (y_true == y_true.iloc[-1]).sum() == 1:
        if all(_ends_in_summary(column, 0.02) for column in (y_true.to_numpy(), scores)):
            raise table.error(rows[-1], f"this is the sum or mean of the rows above. {remedy}")
    elif 1 < len(classes := y_true.unique()) <= 20:
        members = [np.flatnonzero(y_true == label) for label in classes]
        if all(_ends_in_summary(scores[at], 0.001) for at in members):
            problem = "each class ends in the sum or mean of its other scores, as here."
            raise table.error(rows[members[0][-1]], f"{problem} {remedy}")


def _ends_in_summary(values: Floats, tolerance: float) -> bool:
    """Whether the last value is the sum or mean of the rest, and not just one more like them."""
    last, rest = values[-1], values[:-1]
    if len(rest) < 4 or last in rest:
        return False
    return bool(np.isclose(last, [rest.sum(), rest.mean()], rtol=tolerance, atol=0).any())


def refuse_cases_above(table: Table, labels: pd.Categorical, scores: Floats) -> None:
    """Sorting a sheet can carry its header into the data; what is above is then no title."""
    seen = set(labels.categories)
    for i, (number, row) in enumerate(table.above):
        label, score = (row[at].strip() if at < len(row) else "" for at in table.positions[:2])
        if label and is_number(score):
            touches = table.header_row - number == len(table.above) - i
            a_count = score.isdigit() and np.mean(scores % 1 > 0) > 0.5  # such as "Rows, 120"
            if key(label) in seen or (touches and not a_count):
                raise table.error(
                    number,
                    f"there is data above the header. Move the header (row {table.header_row}) "
                    "to the top or, if this is a title, leave an empty row under it.",
                )
            seen.add(key(label))


def refuse_swallowed_cases(table: Table, labels: pd.Categorical) -> None:
    """A cell of several lines is a note, unless its lines read as cases: then a quote is astray."""
    sep, width, (label, score, *_) = table.sheet.sep, len(table.header), table.positions
    known = set(labels.categories)

    def is_case(cells: list[str]) -> bool:
        return len(cells) > max(label, score) and (
            key(cells[label]) in known or (len(cells) == width and is_number(cells[score]))
        )

    for number, row in table.sheet.rows() if table.sheet.lines > table.rows[-1] else ():
        if number >= table.header_row and "\n" in (text := sep.join(row)):
            lines = [line.split(sep) for line in text.split("\n")]
            if sum(is_case(line) or is_case(line[-width:]) for line in lines) > is_case(row):
                raise table.error(number, 'a quote mark (") joins this row to the next. Remove it.')


def refuse_other_layouts(table: Table, labels: pd.Categorical) -> None:
    """Refuse a table that does not give each case a row with its own label and score."""
    fill = "Unmerge and fill down, so that each row has its own."
    for block in sorted(table.sheet.merged, key=lambda block: block.min_row):
        for column, position in enumerate(table.positions):
            across = block.min_col <= table.sheet.columns[position] <= block.max_col
            if across and block.max_row > block.min_row > table.header_row:
                under = (block.min_row < table.rows) & (table.rows <= block.max_row)
                table.refuse(column, under, f"is merged with the one above. {fill}")
    names, labelled = labels.categories, labels.notna()
    if labelled[0] and 1 < len(names) == labelled.sum() <= len(labels) / 2:
        table.refuse(0, ~labelled, f"has no label: only the first row of each group does. {fill}")
    only_these = sum(map(bool, table.header)) == len(table.positions)
    varied = len(names) > max(2, 0.8 * labelled.sum()) and all(map(is_number, names))
    if only_these and varied and not all(re.fullmatch(r"-?\d([.,]0)?", name) for name in names):
        table.refuse(
            0,
            labelled,
            "looks like a measurement, not a label. If each group has a column, stack them: "
            "one row for each case, with its group in one column and its score in another.",
        )
