"""From a column's cells to labels."""

import re

import numpy as np
import pandas as pd

from rocteach.files.header import key
from rocteach.files.numbers import parse
from rocteach.files.scores import NA, SHEET_FAULTS, own_missing
from rocteach.files.table import Table
from rocteach.inputs import Mask


def label_classes(table: Table) -> pd.Categorical:
    """Each row's label with case and spaces ignored, or NaN for a missing one."""
    codes, spellings = pd.factorize(table.cells(table.label))
    names = pd.Series(map(key, spellings), dtype=object)
    own = table.said["na_values"].get(table.label)
    usual = names == "" if own == [] else names.str.fullmatch(NA)
    missing = usual | own_missing(spellings, parse(spellings), own)
    return pd.Categorical(names.mask(missing)).take(codes)


def read_labels(table: Table, keep: Mask) -> tuple[pd.Series, dict[str, list[str]]]:
    """The kept labels as booleans, numbers or text, and the spellings that were merged."""
    codes, cells = pd.factorize(table.cells(table.label)[keep])
    for pattern, problem in SHEET_FAULTS.items():
        if faulty := [cell for cell in cells if re.match(pattern, cell)]:
            table.refuse(table.label, table.cells(table.label) == faulty[0], problem)
    spellings: dict[str, list[str]] = {}
    for cell in cells[np.argsort(-np.bincount(codes), kind="stable")]:
        spellings.setdefault(key(cell), []).append(str(cell))
    commonest = [spellings[key(cell)][0] for cell in cells]
    labels = pd.Index(commonest) if table.text_labels else _typed(commonest)
    return pd.Series(labels.take(codes)), {
        kept: others for kept, *others in spellings.values() if others
    }


def _typed(texts: list[str]) -> pd.Index:
    if set(map(key, texts)) <= {"true", "false"}:
        return pd.Index([key(text) == "true" for text in texts])
    values = parse(np.array(texts, object), comma_file=True)
    if (np.abs(values) < 2**53).all() and "%" not in key("".join(texts)):  # larger could merge
        return pd.Index(values if (values % 1).any() else values.astype(np.int64))
    return pd.Index(texts)
