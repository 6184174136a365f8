"""What was read, and which of its two classes is which."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from rocteach.errors import InputError
from rocteach.files.overrules import Said, offer
from rocteach.files.scores import CODES
from rocteach.inputs import Counts, binary_labels, distinct_labels
from rocteach.language import _
from rocteach.text import listing


@dataclass(frozen=True)
class Cases:
    """A table's cases, and what became of its other rows.

    A file's rows count as in a spreadsheet, and a DataFrame's from 0, as for `.iloc`.
    """

    labels: pd.Series
    scores: pd.DataFrame
    source: str  # the file's name and the sheet's, or that it is a DataFrame
    rows: Counts  # of each case
    dropped: list[int]  # left out for a missing label or score
    skipped: list[int]  # filled rows above the header
    merged: dict[str, list[str]]  # a label as kept, and its other spellings
    said: Said  # these two for the remedies that a refusal offers
    if_garbled: str

    def classes(self, pos_label: object) -> tuple[Any, Any]:
        """The positive and the negative label, each with two cases or more."""
        column = _("{source}, column {name!r}", source=self.source, name=self.labels.name)
        found = distinct_labels(self.labels.to_numpy(), column, self._too_many_labels)
        if len(found) < 2 or self.labels.value_counts().min() < 2:
            raise InputError(
                _(
                    "{column} has {labels}. A report needs two cases or more of each class.",
                    column=column,
                    labels=listing(
                        f"{x!r} ({n:,}×)" for x, n in self.labels.value_counts().items()
                    ),
                )
            )
        return binary_labels(found, pos_label, self.if_garbled)[1]

    def _too_many_labels(self, commonest_first: list[Any]) -> str:
        odd = sorted(commonest_first, key=CODES.__contains__)[2:]  # 999 is odd however common
        # Offering na_values would undo an empty list, which said that NA is a class.
        none_missing = self.said["na_values"].get(str(self.labels.name)) == []
        if len(odd) > 3 or isinstance(odd[0], float) or none_missing:
            return _(
                "Correct the odd ones, or check that label= names the column of true classes. If "
                "each group has a column, stack them, so that each case has one label and one "
                "score."
            )
        return _(
            "Rows with {odd}: {rows}. Correct them, or check that label= names the column of true "
            'classes. If their class is not known, pass {option} and missing="drop".',
            odd=listing(map(repr, odd)),
            rows=listing(self.rows[self.labels.isin(odd)]),
            option=offer(self.said, "na_values", str(self.labels.name), odd),
        )
