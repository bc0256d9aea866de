"""What a .dtree file holds once it is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.dataset import Choices
from dtree_gui.core.learning.fit import Fit, NamedTable, Recipe, saved_fit
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.project.damage import require
from dtree_gui.formats.project.model import bare_model
from dtree_gui.formats.reading import Reading

EXTENSION = ".dtree"


@dataclass(frozen=True, eq=False)
class Project:
    """A table with the work done on it. A model has a tree and no tables."""

    reading: Reading | None = None
    choices: Choices | None = None
    settings: Settings = field(default_factory=Settings)
    validation: Reading | None = None
    test: Reading | None = None
    tree: Tree | None = None
    tree_choices: Choices | None = None  # None unless the tree was built from this table
    view: ViewState = field(default_factory=ViewState)
    method_chosen: bool = False  # else the table's size picked the method
    sources: Mapping[str, str] = field(default_factory=dict)  # each table's name, by role

    @staticmethod
    def model(tree: Tree, view: ViewState) -> "Project":
        """The tree alone, with nothing else of its table."""
        bare, bare_view = bare_model(tree, view)
        return Project(settings=tree.settings, tree=bare, view=bare_view, method_chosen=True)

    def fit(self, progress: Progress = no_progress) -> Fit | None:
        """The tree, with its rows if they are here."""
        tree, reading, choices = self.tree, self.reading, self.tree_choices
        if tree is None:
            return None
        if not (reading and choices and _fits(choices, reading)):
            return Fit(tree)
        validation = None
        if self.validation and tree.settings.pruning.needs_validation:
            name = self.sources.get("validation", "validation")
            validation = NamedTable(name, self.validation.table)
        return saved_fit(tree, Recipe(reading.table, choices, tree.settings, validation), progress)

    @property
    def readings(self) -> dict[str, Reading]:
        """The tables that it has, by role."""
        roles = {"table": self.reading, "validation": self.validation, "test": self.test}
        return {role: reading for role, reading in roles.items() if reading}


def check_choices(project: Project) -> None:
    """Raise `Damaged` unless there is something to open and the choices are about its table."""
    require(project.reading or project.tree, "project")
    require((project.reading is None) == (project.choices is None), "project.choices")
    if project.reading and project.choices:
        require(_fits(project.choices, project.reading), "project.choices")


def _fits(choices: Choices, reading: Reading) -> bool:
    """Whether the choices name the table's columns."""
    names = set(reading.table.names)
    return choices.label in names and choices.types.keys() >= names
