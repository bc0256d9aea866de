"""Two groups of a discrete feature's values, for a label with too many classes to search by class.

The values are put in order along the first principal component of their class shares (Coppersmith,
Hong and Hosking), and cut as a number is. The work does not grow with the classes.
"""

from functools import partial

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints, run_heads
from dtree_gui.core.base.threads import Task
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.candidates import Candidates, grouping_bits
from dtree_gui.core.learning.growth.cuts import Orders, search_cuts, value_changes
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.sweep import Sweeper
from dtree_gui.core.table.categories import MISSING
from dtree_gui.core.tree.scores import TINY, first_best
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.split import Groups, SplitKind

FEW_CLASSES = 8
_MAX_CELLS_TRIED_IN_FULL = 1024  # groupings x classes
_ITERATIONS = 4


class ProjectedFeatures:
    """The discrete features that have too many groupings to score against so many classes."""

    def __init__(self, dataset: Dataset, features: Ints, settings: Settings) -> None:
        self._dataset, classes = dataset, dataset.schema.target.width
        values = dataset.schema.value_counts[features]
        too_many = values - 1 > np.log2(_MAX_CELLS_TRIED_IN_FULL / classes)
        self.features = features[too_many & (settings.two_groups and classes > FEW_CLASSES)]

    def searches(self, level: Level, sweeper: Sweeper, found: Candidates) -> list[Task]:
        """The tasks that fill in these features' candidates."""
        return [partial(self._search, level, sweeper, found, f) for f in self.features.tolist()]

    def _search(self, level: Level, sweeper: Sweeper, found: Candidates, feature: int) -> None:
        codes = self._dataset.columns[feature].take(level.rows)
        width = int(self._dataset.schema.value_counts[feature]) + 1
        # A cell is one value in one node. A missing value's comes last.
        cells, cell = np.unique(level.node * width + codes % width, return_inverse=True)
        node, value = np.divmod(cells, width)
        known = value != MISSING % width
        keys = np.where(known, _projections(level, cell, node), np.inf)
        rank = np.empty_like(cells)
        rank[np.lexsort((keys, node))] = np.arange(len(cells))

        ids = np.argsort(rank.take(cell))[None]
        missing = None if known.all() else (codes == MISSING).take(ids)
        orders = Orders(ids, value_changes(rank.take(cell.take(ids)), level), missing)
        search_cuts(level, sweeper, orders, np.array([feature]), found)

        # Turn each cut into groups, of which the first holds the value first seen in the table.
        last_left = self._dataset.columns[feature].take(found.lower_row[feature]) % width
        last_left = np.searchsorted(cells, np.arange(level.node_count) * width + last_left)
        goes_right = rank > rank.take(last_left, mode="clip").take(node)
        is_cut = found.kind[feature] == SplitKind.THRESHOLD
        flipped = goes_right[run_heads(node)] & is_cut
        placed = found.missing_branch[feature]
        placed[flipped & (placed >= 0)] ^= 1
        found.kind[feature, is_cut] = SplitKind.GROUPS
        groups = Groups(node, value, (goes_right ^ flipped[node]) * 1).take(known & is_cut[node])
        found.groups.append((np.full(len(groups.node), feature), groups))
        sizes = np.bincount(node[known], minlength=level.node_count)
        penalised = sweeper.settings.charge_splits
        found.split_bits[feature] = grouping_bits(np.maximum(sizes, 1), placed >= 0) * penalised


def _projections(level: Level, cell: Ints, node: Ints) -> Floats:
    """Each cell's place along its node's principal component, by power iteration."""
    classes, heads = level.target.width, run_heads(node)
    weights = level.scored_weights
    group = level.node * classes + level.labels
    cell_weights = np.bincount(cell, weights)
    direction: Floats = np.zeros(level.sums.shape)
    direction[np.arange(level.node_count), first_best(level.sums * level.class_weights)] = 1
    for step in range(_ITERATIONS + 1):
        totals = np.bincount(cell, weights * direction.take(group))
        places: Floats = totals / cell_weights
        places -= (np.add.reduceat(totals, heads) / level.node_weights).take(node)
        places = places / np.maximum(np.maximum.reduceat(np.abs(places), heads), TINY).take(node)
        if step < _ITERATIONS:
            pulls = weights * places.take(cell)
            direction = np.bincount(group, pulls, direction.size).astype(np.float64)
    return places.round(9)  # noise breaks no tie
