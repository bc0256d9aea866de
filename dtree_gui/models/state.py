"""Everything that is open in the window, as plain immutable data."""

from dataclasses import dataclass, field
from pathlib import Path

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.words import Phrase
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit, NamedTable, Recipe
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.reading import Reading


@dataclass(frozen=True, eq=False)
class SecondTable(NamedTable):
    """A file of validation or test rows."""

    path: Path | None = None  # with `reading`, None once it comes from a project
    reading: Reading | None = None


@dataclass(frozen=True, eq=False)
class Revision:
    """A tree that Undo or Redo brings back, and the name of the change in between."""

    fit: Fit
    change: Phrase


@dataclass(frozen=True, eq=False)
class RowFilter:
    """Some rows of a table, shown in place of the whole."""

    table: Table  # the open table, or the validation or test table
    rows: Ints
    description: Phrase  # which rows these are, without their count
    node: int | None = None  # if they are a node's


@dataclass(frozen=True, eq=False)
class State:
    """One moment of the open document."""

    name: str = ""
    identity: object = field(default_factory=object)  # the same until another file is opened
    source_path: Path | None = None  # the table's file
    project_path: Path | None = None  # where Save writes
    pasted_text: str | None = None  # in place of a file
    reading: Reading | None = None
    choices: Choices | None = None
    settings: Settings = field(default_factory=Settings)
    method_chosen: bool = False  # else the table's size picked it
    adopted: Recipe | None = None  # the one last taken from the comparison of methods
    validation: SecondTable | None = None
    test: SecondTable | None = None
    fit: Fit | None = None
    shown_splits: frozenset[int] | None = None  # while stepping through: the nodes split so far
    selected_node: int | None = None
    lit_node: int | None = None  # the end of the lit path
    row_filter: RowFilter | None = None
    view: ViewState | None = None  # None leaves the folding of a new tree to the canvas
    evaluation: Evaluation | None = None
    past: tuple[Revision, ...] = ()
    future: tuple[Revision, ...] = ()

    @property
    def table(self) -> Table | None:
        return self.reading.table if self.reading else None

    @property
    def is_empty(self) -> bool:
        return self.table is None and self.fit is None

    @property
    def tree(self) -> Tree | None:
        return self.fit.tree if self.fit else None

    @property
    def recipe(self) -> Recipe | None:
        """What Build would read now."""
        if self.table is None or self.choices is None:
            return None
        validation = self.validation if self.settings.pruning.needs_validation else None
        return Recipe(self.table, self.choices, self.settings, validation)

    @property
    def out_of_date(self) -> bool:
        """Whether the table, the choices or the settings have changed since the tree was built."""
        return self.fit is not None and self.fit.recipe != self.recipe

    @property
    def input_paths(self) -> tuple[Path, ...]:
        """The files that were read, which nothing may be written over."""
        paths = [self.source_path, *(t.path for t in (self.validation, self.test) if t)]
        return tuple(path for path in paths if path)

    @property
    def work(self) -> tuple[object, ...]:
        """What would be lost unsaved. Outside a project, a plain Build is not: it is one click."""
        keeps_tree = self.fit is not None and (self.fit.is_altered or self.project_path)
        tree = self.tree if keeps_tree else None
        table = self.table if self.source_path is None or self.project_path else None
        return table, self.choices, self.settings, self.validation, self.test, tree
