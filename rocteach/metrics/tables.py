"""Threshold tables as DataFrames that show their numbers faithfully."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from rocteach.text import score_text


class Line(pd.Series):  # type: ignore[misc]
    """A row or column of a ThresholdTable, which prints any threshold in it in full."""

    @property
    def _constructor(self) -> type["Line"]:
        return Line

    def to_string(self, *args: Any, **options: Any) -> Any:
        if self.name == "threshold" or "threshold" in self.index:
            options.setdefault("float_format", score_text)
        return super().to_string(*args, **options)


class ThresholdTable(pd.DataFrame):  # type: ignore[misc]
    """A DataFrame. Only its display differs: pandas' six decimals would merge thresholds."""

    _metadata = ["_forms"]  # noqa: RUF012 (pandas hands these on to slices)
    _forms: Mapping[str, Callable[[Any], str]] = {"threshold": score_text}
    _constructor_sliced = Line

    @property
    def _constructor(self) -> type["ThresholdTable"]:
        return ThresholdTable

    def _formatters(self) -> dict[str, Callable[[Any], str]]:
        floats = {name for name, dtype in self.dtypes.items() if dtype.kind == "f"}
        formatters = {name: form for name, form in self._forms.items() if name in floats}
        return formatters | {"predictions": lambda flags: str(flags).replace(" ", "")}

    def to_string(self, *args: Any, **options: Any) -> Any:
        usual = {"formatters": self._formatters()}
        if "predictions" in self and len(self):  # pandas versions pad this column differently
            widest = max(map(len, map(usual["formatters"]["predictions"], self["predictions"])))
            options["col_space"] = options.get("col_space") or {"predictions": min(widest, 49) + 1}
        return super().to_string(*args, **usual | options)

    def _repr_html_(self) -> Any:
        return self.to_html(
            formatters=self._formatters(),
            index=not isinstance(self.index, pd.RangeIndex),
            max_rows=pd.get_option("display.max_rows"),
            classes="tex2jax_ignore mathjax_ignore",  # a name such as $5$ is not a formula
            border=0,
        )
