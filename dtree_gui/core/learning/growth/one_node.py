"""The grower's view of one node of a finished tree, for explaining it or growing it again."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.threads import workers
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.candidates import Candidates, Ranking, rank
from dtree_gui.core.learning.growth.descent import Descent, child_counts, lightest_piece
from dtree_gui.core.learning.growth.level import Level, whole_table
from dtree_gui.core.learning.growth.scorers import ONE
from dtree_gui.core.learning.growth.search import Search
from dtree_gui.core.learning.growth.sweep import sweeper_for
from dtree_gui.core.tree.routing import Splits, cell_matrix
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Groups, SplitKind, Tree


@dataclass(frozen=True, eq=False)
class Survey:
    """Every feature's best split in a level of one node."""

    candidates: Candidates
    ranking: Ranking
    _search: Search

    def split_on(self, feature: int) -> Splits | None:
        """The feature's best split, if it has one that the settings allow."""
        if not np.isfinite(self.candidates.gain[feature, 0]):
            return None
        return self._search.splits(self.candidates, np.array([feature]))


def level_at(tree: Tree, training: Dataset, node: int, progress: Progress = no_progress) -> Level:
    """The node as the grower met it: `rows` and `weights` are its training rows."""
    level, splits = whole_table(training, tree.growth_settings), Splits.of(tree)
    path = tree.path(node)
    for depth, child in enumerate(path[1:]):
        progress(depth / len(path))
        descent = descend(training, level, splits.only(path[depth]))
        level, _, _ = descent.next_level(np.arange(len(descent.parent)) == tree.branch(child))
    return level


def descend(training: Dataset, level: Level, split: Splits) -> Descent:
    """The children that one split would give the node."""
    cells = node_cells(training, level, int(split.feature[0]))
    child_count = child_counts(training.schema, split)
    return Descent(level, split, child_count, cells, lightest_piece(len(training)))


def isolated(training: Dataset, level: Level) -> tuple[Dataset, Level]:
    """A search copies its whole table, so a small node of a large one is given only its rows."""
    if 2 * len(level.pieces) >= len(training):
        return training, level
    pieces = replace(level.pieces, rows=np.arange(len(level.pieces)))
    return training.take(level.rows), replace(level, pieces=pieces)


def survey(
    training: Dataset, settings: Settings, level: Level, progress: Progress = no_progress
) -> Survey:
    """Search nodes that have rows, exactly as growth does."""
    training, level = isolated(training, level)
    with workers(lambda: progress(0.5)) as run_all:
        search = Search(training, settings, level, run_all)
        found = search.candidates(level)
    return Survey(found, rank(found, level.node_rows, settings), search)


def threshold_gains(
    training: Dataset, settings: Settings, level: Level, feature: int
) -> tuple[Floats, Floats, Floats]:
    """For every cut of a continuous feature: the values below and above it, and its gain.

    The gain is NaN where the cut leaves too few rows on a side.
    """
    cells = node_cells(training, level, feature)
    order = np.argsort(cells)
    values, pieces = cells[order], order[None]
    missing = np.isnan(values)
    cuts = np.flatnonzero(values[:-1] < values[1:])
    sweeper = sweeper_for(level, settings)
    left_out = missing[None] if settings.share_missing and missing.any() else None
    merits = sweeper.merits(sweeper.lines(pieces, left_out))[0][0, cuts]
    if missing.any() and not settings.share_missing:
        missing_left = sweeper.merits(sweeper.lines(np.roll(pieces, missing.sum(), axis=1)))[0]
        merits = np.maximum(merits, missing_left[0, cuts + missing.sum()])
    return values[cuts], values[cuts + 1], np.where(merits > 0, merits / ONE - 1, np.nan)


def split_at(
    training: Dataset, settings: Settings, level: Level, feature: int, threshold: float
) -> Splits | None:
    """A split at a given threshold, or None if all the node's values lie on one side of it."""
    cells = node_cells(training, level, feature)
    if not (cells <= threshold).any() or not (cells > threshold).any():
        return None
    kind, unlearnt = np.array([SplitKind.THRESHOLD]), np.array([-1])
    split = Splits(kind, np.array([feature]), np.array([threshold]), unlearnt, Groups.joined())
    return _with_missing_placed(training, settings, level, split)


def grouped_at(
    training: Dataset, settings: Settings, level: Level, feature: int, first: Collection[int]
) -> Splits | None:
    """A split of the `first` values from the node's others, or None if a side is empty."""
    cells = node_cells(training, level, feature)
    values = np.unique(cells[~np.isnan(cells)]).astype(np.intp)
    branch = 1 - np.isin(values, list(first))
    if len(np.unique(branch)) < 2:
        return None
    groups, kind = Groups(np.zeros_like(values), values, branch), np.array([SplitKind.GROUPS])
    split = Splits(kind, np.array([feature]), np.array([np.nan]), np.array([-1]), groups)
    return _with_missing_placed(training, settings, level, split)


def _with_missing_placed(
    training: Dataset, settings: Settings, level: Level, split: Splits
) -> Splits:
    if settings.share_missing or not np.isnan(node_cells(training, level, split.feature[0])).any():
        return split

    def impurity(placed: Splits) -> float:
        descent = descend(training, level, placed)
        sums = level.target.tally(descent.child, 2, level.relative_labels, level.weights)
        sums = sums * level.class_weights
        return float(settings.impurity.mass(sums).sum() / level.node_weights[0])

    left, right = (replace(split, missing_branch=np.array([side])) for side in (0, 1))
    return left if impurity(left) < impurity(right) - TIE else right


def node_cells(training: Dataset, level: Level, feature: int) -> Floats:
    """Each piece's value of one feature, NaN where it is missing."""
    cells: Floats = cell_matrix([training.columns[feature].take(level.rows)])[0]
    return cells
