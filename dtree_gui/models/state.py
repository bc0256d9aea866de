"""Everything that is open in the window, as plain immutable data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.words import Phrase, translate
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.evaluation.builds import Build, with_build
from dtree_gui.core.evaluation.comparison import MethodComparison
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.replay import Stage
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit, NamedTable, Recipe
from dtree_gui.core.learning.problem import table_problem
from dtree_gui.core.learning.ties import chosen_ties
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.settings import Problem, Settings
from dtree_gui.core.tree.tree import Tree
from dtree_gui.core.tree.values import Focus, Names
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.atomic import Stamp
from dtree_gui.formats.reading import Reading


@dataclass(frozen=True, eq=False)
class SecondTable(NamedTable):
    """A file of validation or test rows."""

    path: Path | None = None  # with `reading`, None once it comes from a project
    reading: Reading | None = None


class TickedRows(SecondTable):
    """Validation rows from the open table. The same rows are equal in any language."""

    @staticmethod
    def of(table: Table) -> "TickedRows":
        return TickedRows(translate("Editing", "Ticked rows"), table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TickedRows) and other.table is self.table

    def __hash__(self) -> int:
        return hash(self.table)


@dataclass(frozen=True, eq=False)
class Revision:
    """The name of a change, and the fields of the State that Undo or Redo brings back."""

    change: Phrase
    fields: Mapping[str, Any]
    cell_count: int = 0  # of the columns that only this revision keeps in memory
    settings: tuple[Settings, Settings] | None = (
        None  # before and after, if they followed the change
    )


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
    # How each project file was when last read or written here. The worker that writes sets it.
    stamps: dict[Path, Stamp | None] = field(default_factory=dict)
    pasted_text: str | None = None  # in place of a file
    reading: Reading | None = None  # the table as it was opened
    edited: Edited | None = None  # that table and its edits; there whenever `reading` is
    choices: Choices | None = None
    types_set: frozenset[str] = frozenset()  # columns whose type the user has picked
    settings: Settings = field(default_factory=Settings)
    method_chosen: bool = False  # else the table's size picked it
    adopted: Recipe | None = None  # the one last taken from the comparison of methods
    focus: str | None = None  # the class that the user picked, or "" for none; None is as built
    cost: float | None = None
    validation_file: SecondTable | None = None
    test: SecondTable | None = None
    fit: Fit | None = None
    stage: Stage | None = None  # while stepping through
    working: WorkingOptions = field(default_factory=WorkingOptions)
    selected_node: int | None = None
    lit_node: int | None = None  # the end of the lit path
    row_filter: RowFilter | None = None
    view: ViewState | None = None  # None leaves the folding of a new tree to the canvas
    title: str = ""  # over pictures, reports and slides
    sql_dialect: str | None = None
    breakdown: Breakdown = field(default_factory=Breakdown)  # of the findings
    names: Names = field(default_factory=Names)  # the tree carries them too
    evaluation: Evaluation | None = None
    comparison: MethodComparison | None = None  # as much of the last one as holds for this tree
    earlier_builds: tuple[Build, ...] = ()  # they are not saved
    past: tuple[Revision, ...] = ()
    future: tuple[Revision, ...] = ()

    def __post_init__(self) -> None:
        opened = self.reading.table if self.reading else None
        if opened is not (self.edited.opened if self.edited else None):
            object.__setattr__(self, "edited", Edited.of(opened) if opened else None)

    @property
    def table(self) -> Table | None:
        """The rows that Build reads, with the user's edits."""
        return self.edited.table if self.edited else None

    @property
    def validation(self) -> SecondTable | None:
        """The ticked rows, or else the validation file."""
        if self.edited and self.edited.validation:
            return TickedRows.of(self.edited.validation)
        return self.validation_file

    @property
    def problem(self) -> Problem:
        """What the methods' presets go by."""
        return (
            table_problem(self.table, self.choices) if self.table and self.choices else Problem(0)
        )

    @property
    def known_beforehand(self) -> frozenset[str]:
        """The columns that the user has cleared of giving the label away."""
        return self.choices.known_beforehand if self.choices else frozenset()

    @property
    def stem(self) -> str:
        """What the name of a file that is written from it starts with."""
        return Path(self.name).stem

    @property
    def is_exercise(self) -> bool:
        return self.stage is not None and self.stage.is_exercise

    @property
    def is_empty(self) -> bool:
        return self.table is None and self.fit is None

    @property
    def tree(self) -> Tree | None:
        return self.fit.tree if self.fit else None

    @property
    def revealed_tree(self) -> Tree | None:
        """The tree, unless an exercise keeps it secret."""
        return None if self.is_exercise else self.tree

    @property
    def builds(self) -> tuple[Build, ...]:
        """The trees built since the table was opened, led by the present one."""
        return with_build(self.earlier_builds, self.fit, self.evaluation)

    @property
    def shown_tree(self) -> Tree | None:
        """The tree, or as much of it as a replay has reached."""
        return self.stage.tree if self.stage else self.tree

    @property
    def recipe(self) -> Recipe | None:
        """What Build would read now."""
        if self.table is None or self.choices is None:
            return None
        validation = self.validation if self.settings.pruning.needs_validation else None
        return Recipe(self.table, self.choices, self.settings, validation)

    def has_setup_of(self, other: "State") -> bool:
        """Whether a change worked out from `other`'s table and choices holds for this one."""
        return self.edited is other.edited and self.choices is other.choices

    @property
    def out_of_date(self) -> bool:
        """Whether the table, the choices or the settings have changed since the tree was built."""
        return self.fit is not None and self.fit.recipe != self.recipe

    @property
    def input_paths(self) -> tuple[Path, ...]:
        """The files that were read, which nothing may be written over."""
        paths = [self.source_path, *(t.path for t in (self.validation_file, self.test) if t)]
        return tuple(path for path in paths if path)

    @property
    def has_own_tree(self) -> bool:
        """Whether the tree holds edits or choices that a first Build would not give."""
        return self.fit is not None and (self.fit.is_altered or bool(chosen_ties(self.fit.tree)))

    @property
    def replaced_fits(self) -> tuple[Fit, ...]:
        """Those that the user altered and Build then replaced. Only Undo still has them."""
        fits: list[Fit] = [step.fields["fit"] for step in self.past if "fit" in step.fields]
        return tuple(
            old
            for old, new in pairwise([*fits, self.fit] if self.fit else [])
            if old.is_altered and old.dataset is not new.dataset
        )

    @property
    def work(self) -> tuple[object, ...]:
        """What would be lost unsaved. Outside a project, a plain Build is not: it is one click."""
        keeps_tree = self.has_own_tree or self.project_path
        trees = (self.tree if keeps_tree else None, *(old.tree for old in self.replaced_fits))
        opened, edits = (self.edited.opened, self.edited.edits) if self.edited else (None, ())
        table = opened if self.source_path is None or self.project_path else None
        exports = (self.sql_dialect, self.breakdown) if self.project_path else None
        setup = self.choices, self.settings, self.focus, self.cost, self.title, self.names, exports
        return table, edits, setup, self.known_beforehand, self.validation_file, self.test, trees


def starting_focus(fit: Fit) -> Focus | None:
    """The focus that Build gave the tree. A tree without its rows has only its present one."""
    tree = fit.tree
    return (
        tree.focus if fit.dataset is None else tree.schema.target.starting_focus(fit.dataset.total)
    )


def focus_for_label(fit: Fit | None, label: str) -> tuple[str | None, float | None] | None:
    """The State's focus and cost that leave the tree as it is. None if it has another label."""
    if fit is None or fit.tree.schema.label.name != label:
        return None
    if (focus := fit.tree.focus) == starting_focus(fit) and not (focus and focus.cost):
        return None, None
    return (focus.name, focus.cost) if focus else ("", None)
