"""What an export may be told besides the tree and its rows."""

from collections.abc import Callable
from dataclasses import dataclass, field

from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.evaluation.builds import Build
from dtree_gui.core.evaluation.comparison import MethodComparison
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.drawing.pictures.options import NATURAL, PictureOptions
from dtree_gui.drawing.view import ViewState


@dataclass(frozen=True, eq=False)
class ExportOptions:
    """Each format takes what it has a use for."""

    source: str = ""  # the name of the table's file
    view: ViewState = field(default_factory=ViewState)
    evaluation: Evaluation | None = None  # of this very tree
    title: str = ""  # the user's own, over a picture or a document
    working: WorkingOptions = field(default_factory=WorkingOptions)
    sql_dialect: str | None = None
    breakdown: Breakdown = field(default_factory=Breakdown)
    comparison: MethodComparison | None = field(default=None, kw_only=True)  # if one was run
    builds: tuple[Build, ...] = field(default=(), kw_only=True)  # led by this very tree
    picture: PictureOptions = NATURAL
    warn: Callable[[str], object] = str  # takes notes for the user, which by default go unread
