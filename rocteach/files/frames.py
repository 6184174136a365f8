"""From a DataFrame to a table, so that it meets the same checks as a file."""

from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from rocteach.files.header import find_columns, find_header
from rocteach.files.numbers import Stored, Texts
from rocteach.files.overrules import Said
from rocteach.files.sheets import Sheet
from rocteach.files.table import Table
from rocteach.language import _


def frame_table(frame: pd.DataFrame, names: list[str], said: Said) -> Table:
    """Its rows are numbered from 0, because an index may repeat."""
    header = (-1, [*map(str, frame.columns), ""])  # the index goes last, with no name
    sheet = Sheet([header].__iter__, _("DataFrame (rows counted from 0, as in .iloc)"), columns=())
    find_header([sheet], names)
    positions = find_columns(sheet, header[1], names)
    label, *scores = positions.values()
    columns = {
        at: _scores(column) if at in scores else _texts(column)
        for at, (_name, column) in enumerate([*frame.items(), ("", frame.index.to_flat_index())])
        if at in (0, label, *scores) or column.dtype.kind in "OU"  # no other can say "Total"
    }
    return Table(
        sheet,
        names[0],
        names[1:],
        positions,
        said,
        header,
        np.arange(len(frame)),
        columns,
        text_labels=infer_dtype(frame.iloc[:, label].astype(object)) == "string",
    )


def _scores(column: pd.Series) -> NDArray[Any]:
    """Floats stay as they are, in their own precision, so that 0.9 still equals 0.9."""
    precision = np.float32 if column.dtype in ("float32", "Float32") else float
    return (
        column.to_numpy(precision, na_value=np.nan) if column.dtype.kind in "fb" else _texts(column)
    )


def _texts(column: pd.Series | pd.Index) -> Texts:
    texts = [
        Stored(x) if isinstance(x, float | Decimal) else str(x).strip() for x in column.tolist()
    ]
    return np.where(column.isna(), "", np.fromiter(texts, object))
