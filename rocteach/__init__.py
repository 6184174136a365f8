"""The helper package of the rocteach course: confusion matrices, ROC curves and AUC."""

from typing import TYPE_CHECKING, Any

from rocteach.inputs import InputError
from rocteach.language import set_language
from rocteach.metrics.comparison import compare_auc
from rocteach.metrics.confusion import Confusion
from rocteach.metrics.curve import Curve, roc, threshold_table
from rocteach.metrics.multiclass import multiclass_auc, multiclass_curves
from rocteach.metrics.uncertainty import auc_interval, curve_band

if TYPE_CHECKING:
    from rocteach.files import read_scores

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
    "roc",
    "set_language",
    "threshold_table",
]


def __getattr__(name: str) -> Any:
    if name == "read_scores":  # on first use, because pandas is slow to import
        from rocteach.files import read_scores

        return read_scores
    raise AttributeError(f"module 'rocteach' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
