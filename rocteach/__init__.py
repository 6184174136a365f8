"""The helper package of the rocteach course. To read it, start with `core.py`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rocteach.errors import InputError
    from rocteach.files import read_scores
    from rocteach.language import set_language
    from rocteach.metrics.comparison import compare_auc
    from rocteach.metrics.confusion import Confusion
    from rocteach.metrics.curve import Curve, roc, threshold_table
    from rocteach.metrics.multiclass import multiclass_auc, multiclass_curves
    from rocteach.metrics.uncertainty import auc_interval, curve_band
    from rocteach.reporting import report

__all__ = [
    "Confusion",
    "Curve",
    "InputError",
    "auc_interval",
    "compare_auc",
    "curve_band",
    "multiclass_auc",
    "multiclass_curves",
    "read_scores",
    "report",
    "roc",
    "set_language",
    "threshold_table",
]

# Each name is imported on first use, because NumPy, pandas and matplotlib are slow to load.
_HOMES = {
    "Confusion": "metrics.confusion",
    "Curve": "metrics.curve",
    "InputError": "errors",
    "auc_interval": "metrics.uncertainty",
    "compare_auc": "metrics.comparison",
    "curve_band": "metrics.uncertainty",
    "multiclass_auc": "metrics.multiclass",
    "multiclass_curves": "metrics.multiclass",
    "read_scores": "files",
    "report": "reporting",
    "roc": "metrics.curve",
    "set_language": "language",
    "threshold_table": "metrics.curve",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rocteach' has no attribute {name!r}")
    return getattr(import_module(f"rocteach.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
