"""How well a tree does on rows that it has not seen."""

from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.comparison import MethodResult, compare_methods
from dtree_gui.core.evaluation.folds import CrossValidation, cross_validate
from dtree_gui.core.evaluation.metrics import Estimate, Outcomes, Roc, Tally
from dtree_gui.core.evaluation.result import Evaluation, Source, Verdict
from dtree_gui.core.evaluation.sizes import SizeCurve

__all__ = [
    "CrossValidation",
    "Estimate",
    "Evaluation",
    "MethodResult",
    "Outcomes",
    "Roc",
    "SizeCurve",
    "Source",
    "Tally",
    "Verdict",
    "compare_methods",
    "cross_validate",
    "evaluate",
]
