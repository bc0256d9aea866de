"""What an export may be told besides the tree and its rows."""

from dataclasses import dataclass, field

from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.drawing.view import ViewState


@dataclass(frozen=True, eq=False)
class ExportOptions:
    """Each format takes what it has a use for."""

    title: str = ""  # the name of the table's file
    view: ViewState = field(default_factory=ViewState)
    evaluation: Evaluation | None = None  # of this very tree
