"""Threshold tables as DataFrames that show their numbers faithfully."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pandas as pd

from rocteach.inputs import Counts
from rocteach.text import rate_text, score_text

if TYPE_CHECKING:
    from rocteach.curve import Curve


class Line(pd.Series):  # type: ignore[misc]
    """A row or column of a Table, which prints any threshold in it in full."""

    @property
    def _constructor(self) -> type["Line"]:
        return Line

    def to_string(self, *args: Any, **options: Any) -> Any:
        if self.name == "threshold" or "threshold" in self.index:
            options.setdefault("float_format", score_text)
        return super().to_string(*args, **options)


class Table(pd.DataFrame):  # type: ignore[misc]
    """A DataFrame. Only its display differs: pandas' six decimals would merge thresholds."""

    _metadata = ["_curve"]  # noqa: RUF012 (pandas hands these on to slices)
    _curve: "Curve | None" = None
    _constructor_sliced = Line

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def _formatters(self) -> dict[str, Callable[[Any], str]]:
        threshold: Callable[[Any], str] = score_text
        digits, tiny = 2, False
        if curve := self._curve:
            threshold = curve.rule if curve.lower_is_positive else curve.threshold_text
            digits = 2 if max(curve.positives, curve.negatives) <= 100 else 3
            tiny = curve.positives + curve.negatives <= 5  # written as in the worked example

        def rate(value: float) -> str:
            return f"{value:.1f}" if tiny and value == round(value, 1) else rate_text(value, digits)

        floats = {name for name, dtype in self.dtypes.items() if dtype.kind == "f"}
        numeric = {"threshold": threshold, "TPR": rate, "FPR": rate}
        formatters = {name: text for name, text in numeric.items() if name in floats}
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


def table(curve: "Curve", rows: slice | Counts) -> Table:
    tp, fp = curve.tp[rows], curve.fp[rows]
    frame = Table(
        {
            "threshold": curve.thresholds[rows],
            "TP": tp,
            "FP": fp,
            "FN": curve.positives - tp,
            "TN": curve.negatives - fp,
            "TPR": tp / curve.positives,
            "FPR": fp / curve.negatives,
        }
    )
    frame._curve = curve
    return frame
