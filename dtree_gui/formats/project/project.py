"""What a .dtree file holds once it is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit, NamedTable, Recipe, saved_fit
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.split import SplitKind
from dtree_gui.core.tree.tree import ROOT, Reason, Stop, Tree
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.project.plain_data import require
from dtree_gui.formats.reading import Reading

EXTENSION = ".dtree"


@dataclass(frozen=True, eq=False)
class Project:
    """A table with the work done on it. A model has a tree and no tables."""

    reading: Reading | None = None  # the table as it was opened
    choices: Choices | None = None
    settings: Settings = field(default_factory=Settings)
    validation: Reading | None = None
    test: Reading | None = None
    tree: Tree | None = None
    tree_choices: Choices | None = None  # None unless the tree was built from this table
    view: ViewState = field(default_factory=ViewState)
    method_chosen: bool = False  # else the table's size picked the method
    sources: Mapping[str, str] = field(default_factory=dict)  # each table's name, by role
    edited: Edited | None = None  # that table with any edits, which the choices are about
    tree_table: Table | None = None  # if the tree was built after other edits
    types_set: frozenset[str] = frozenset()  # the columns whose type the user picked
    focus: str | None = None  # with `cost`, for the next Build
    cost: float | None = None
    title: str = ""  # with `sql_dialect`, for exports
    sql_dialect: str | None = None
    breakdown: Breakdown = field(default_factory=Breakdown)

    @staticmethod
    def model(tree: Tree, view: ViewState) -> "Project":
        """The tree alone, with nothing else of its table."""
        bare, bare_view = bare_model(tree, view)
        return Project(settings=tree.settings, tree=bare, view=bare_view, method_chosen=True)

    def fit(self, progress: Progress = no_progress) -> Fit | None:
        """The tree, with its rows if they are here."""
        tree, choices = self.tree, self.tree_choices
        if tree is None:
            return None
        table = self.tree_table or self.table
        if not (table and choices and _fits(choices, table)):
            return Fit(tree)
        validation = None
        if tree.settings.pruning.needs_validation:
            edited = Edited.behind(table, part(progress, 0, 0)) if self.tree_table else self.edited
            ticked = edited.validation if edited else None
            if rows := ticked or (self.validation.table if self.validation else None):
                validation = NamedTable(self.sources.get("validation", "validation"), rows)
        return saved_fit(tree, Recipe(table, choices, tree.settings, validation), progress)

    @property
    def table(self) -> Table | None:
        """The rows that the choices are about."""
        source = self.edited or self.reading
        return source.table if source else None

    @property
    def readings(self) -> dict[str, Reading]:
        """The main, validation and test tables that the project has, by role."""
        roles = {"table": self.reading, "validation": self.validation, "test": self.test}
        return {role: reading for role, reading in roles.items() if reading}


def check_choices(project: Project) -> None:
    """Raise `Damaged` unless there is something to open and the choices are about its table."""
    require(project.reading or project.tree, "project")
    require((project.reading is None) == (project.choices is None), "project.choices")
    if project.table and project.choices:
        require(_fits(project.choices, project.table), "project.choices")


def _fits(choices: Choices, table: Table) -> bool:
    """Whether the choices name the table's columns."""
    names = set(table.names)
    return choices.label in names and choices.types.keys() >= names


def bare_model(tree: Tree, view: ViewState) -> tuple[Tree, ViewState]:
    """The tree with only its nodes in use, renumbered, and the view to match."""
    live = tree.of_nodes(kept := np.sort(tree.live))
    nodes, leaf = live.nodes, live.is_leaf
    model = replace(
        live,
        schema=_without_untested_values(tree),
        nodes=replace(
            nodes,
            child_count=np.where(leaf, 0, nodes.child_count),
            stop=np.where(live.pruned != Stop.NONE, live.pruned, nodes.stop),
            kind=np.where(leaf, SplitKind.NONE, nodes.kind),
            feature=np.where(leaf, -1, nodes.feature),
            threshold=np.where(leaf, np.nan, nodes.threshold),
            heaviest_branch=np.where(leaf, -1, nodes.heaviest_branch),
            missing_branch=np.where(leaf, -1, nodes.missing_branch),
            reason=np.where(leaf, Reason.BEST_SCORE, nodes.reason),
        ),
        groups=live.groups.take(~leaf[live.groups.node]),
        pruned=np.zeros(len(kept), dtype=np.intp),
    )
    renumbered = dict(zip(kept.tolist(), range(len(kept)), strict=True))
    folded = frozenset(renumbered[node] for node in view.folded if node in renumbered)
    return model, replace(view, folded=folded, top=renumbered.get(view.top, ROOT))


def _without_untested_values(tree: Tree) -> Schema:
    """The schema less untested features' values. Names and marks stay, for headerless files."""
    tested = set(tree.used_features)
    features = tuple(
        feature if index in tested else _bare(feature)
        for index, feature in enumerate(tree.schema.features)
    )
    return replace(tree.schema, features=features)


def _bare(feature: Feature) -> Feature:
    rules = replace(feature.rules, renames=())  # they name values
    codebook = replace(feature.codebook, labels={})
    bare = Feature(feature.name, feature.kind, rules, scale=feature.scale, codebook=codebook)
    return replace(bare, formula=feature.formula, sources=feature.sources)
