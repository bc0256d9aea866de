"""What an export is made from."""

from dataclasses import dataclass, field

from dtree_gui.core.base.progress import Progress
from dtree_gui.core.evaluation import Evaluation
from dtree_gui.core.learning.dataset import Choices, Dataset, scoring_set, training_set
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.view import ViewState


@dataclass(frozen=True, eq=False)
class Subject:
    """A tree, and whatever else is known of it. A model has no table."""

    tree: Tree
    title: str = ""  # the name of its table's file
    table: Table | None = None  # with `choices`, what the tree was built from
    choices: Choices | None = None
    validation: Table | None = None
    evaluation: Evaluation | None = None  # of this very tree
    view: ViewState = field(default_factory=ViewState)

    def datasets(self, progress: Progress) -> tuple[Dataset | None, Dataset | None]:
        """The training and validation rows, encoded as they were for learning."""
        if self.table is None or self.choices is None:
            return None, None
        training = training_set(self.table, self.choices, progress)
        if self.validation is None:
            return training, None
        return training, scoring_set(self.validation, self.tree.schema)
