"""The helper package of the rocteach course: confusion matrices, ROC curves and AUC."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rocteach.errors import InputError
from rocteach.language import set_language
from rocteach.metrics.comparison import compare_auc
from rocteach.metrics.confusion import Confusion
from rocteach.metrics.curve import Curve, roc, threshold_table
from rocteach.metrics.multiclass import multiclass_auc, multiclass_curves
from rocteach.metrics.uncertainty import auc_interval, curve_band

if TYPE_CHECKING:
    from rocteach.files import read_scores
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

# Imported on first use, because pandas and matplotlib are slow to load.
_LATER = {"read_scores": "rocteach.files", "report": "rocteach.reporting"}


def __getattr__(name: str) -> Any:
    if name in _LATER:
        return getattr(import_module(_LATER[name]), name)
    raise AttributeError(f"module 'rocteach' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
