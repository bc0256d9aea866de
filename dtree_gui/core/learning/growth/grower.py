"""Growing a tree, or one node of a tree again, a level at a time."""

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.threads import workers
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.builder import Builder
from dtree_gui.core.learning.growth.candidates import Candidates, rank
from dtree_gui.core.learning.growth.descent import Descent, lightest_piece
from dtree_gui.core.learning.growth.level import Level, Pieces
from dtree_gui.core.learning.growth.search import Search
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import SplitKind, Stop, Tree


def whole_table(dataset: Dataset, settings: Settings) -> Level:
    """The root: every row, whole."""
    target, count, sums = dataset.schema.target, len(dataset), dataset.total
    class_weights = target.balance(sums) if settings.balance_classes else np.ones(target.width)
    rows, cases, sizes = np.arange(count), np.ones(count), np.array([count])
    weights = cases if dataset.weights is None else dataset.weights
    pieces = Pieces(rows, cases, weights, target.for_growth(dataset.labels))
    used = np.zeros((len(dataset.columns), 1), dtype=bool)
    return Level(target, pieces, rows, sizes, sizes * 1.0, sums[None], class_weights, used, 0)


def child_counts(schema: Schema, splits: Splits) -> Ints:
    """How many branches each split has."""
    counts = np.where(splits.kind == SplitKind.NONE, 0, 2)
    per_value = np.flatnonzero(splits.kind == SplitKind.PER_VALUE)
    if len(per_value):
        value_counts = np.array([len(feature.values) for feature in schema.features])
        counts[per_value] = value_counts[splits.feature[per_value]]
    return counts


def grow(
    dataset: Dataset,
    settings: Settings,
    top: Level | None = None,
    first_split: Splits | None = None,
    progress: Progress = no_progress,
) -> Tree:
    """The unpruned tree under `top`, a level of one node. `first_split` overrules its search."""
    level = top or whole_table(dataset, settings)
    builder = Builder(level, settings)
    if first_split or builder.stop_of_top == Stop.NONE:
        with workers(lambda: progress(builder.share_done)) as run_all:
            search = Search(dataset, settings, level, run_all)
            _grow_levels(dataset, settings, search, level, first_split, builder)
    nodes, groups = builder.finish()
    count = len(nodes.parent)
    return Tree(
        dataset.schema,
        settings,
        nodes,
        groups,
        level.class_weights,
        pruned=np.zeros(count, dtype=np.int8),
        prune_figures=np.zeros((count, 2)),
        edited=np.zeros(count, dtype=bool),
    )


def _grow_levels(
    dataset: Dataset,
    settings: Settings,
    search: Search,
    level: Level,
    splits: Splits | None,
    builder: Builder,
) -> None:
    lightest = lightest_piece(len(dataset))
    open_nodes: Ints = np.array([0])
    while True:
        stops: Ints = np.zeros(level.node_count, dtype=np.int8)
        if splits is None:
            found = search.candidates(level)
            winner = rank(found, level.node_rows, settings).winner
            splits, stops = search.splits(found, winner), _unsplit(found, winner, search, level)
        child_count = child_counts(dataset.schema, splits)
        builder.close(open_nodes, stops)
        if not child_count.any():
            return
        builder.check_room(int(child_count.sum()))
        descent = Descent(level, splits, child_count, search.cells(level, splits), lightest)
        position, is_open = builder.add_children(open_nodes, splits, child_count, descent)
        if not is_open.any():
            return
        level, children, move = descent.next_level(is_open)
        search.follow(move, level)
        open_nodes, splits = position[children], None


def _unsplit(found: Candidates, winner: Ints, search: Search, level: Level) -> Ints:
    """Why each node without a winner has none."""
    stops = np.where(search.spent(level) == len(found.gain), Stop.NO_FEATURES, Stop.IDENTICAL_ROWS)
    stops[found.separates.any(axis=0)] = Stop.LEAST_ROWS
    stops[np.isfinite(found.gain).any(axis=0)] = Stop.NO_GAIN
    stops[winner >= 0] = Stop.NONE
    return stops
