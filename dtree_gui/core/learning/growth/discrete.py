"""The best split of each discrete feature in each node."""

from functools import partial

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints, run_heads
from dtree_gui.core.base.threads import Task, blocks
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.candidates import Candidates, grouping_bits
from dtree_gui.core.learning.growth.groupings import Tallies, branch_per_value, two_groups
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.table.categories import MISSING
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.split import Groups, SplitKind


class CodedFeatures:
    """The discrete features. Each value of each, and its missing mark, has a slot number."""

    def __init__(self, dataset: Dataset, features: Ints, settings: Settings) -> None:
        self.features, self._settings = features, settings
        widths = dataset.schema.value_counts[features] + 1
        self._first_slot = np.cumsum([0, *widths])
        self._slot_line = np.repeat(np.arange(len(features)), widths)
        self._slot_value = np.arange(widths.sum()) - self._first_slot[self._slot_line] + MISSING
        self._slots = np.empty((len(features), len(dataset)), dtype=np.int32)
        for line, feature in enumerate(features):
            self._slots[line] = dataset.columns[feature] + (self._first_slot[line] - MISSING)

    def searches(self, level: Level, found: Candidates) -> list[Task]:
        """The tasks that fill in these features' candidates."""
        stretches = blocks(len(self.features), len(level.pieces) // 4)
        return [partial(self._search, level, found, block) for block in stretches]

    def _search(self, level: Level, found: Candidates, block: slice) -> None:
        node, slot, sums = self._count(level, block)
        line, value = self._slot_line[slot], self._slot_value[slot]
        # A pair is one feature in one node. Its missing mark, if any, precedes its values.
        pair_key = node * len(self.features) + line
        known = np.flatnonzero(value != MISSING)
        heads = run_heads(pair_key[known])
        if len(heads) == 0:
            return
        first = known[heads]
        has_missing = (value[first - 1] == MISSING) & (pair_key[first - 1] == pair_key[first])
        tallies = Tallies(
            sums=sums.take(known, axis=1),
            sizes=np.diff(heads, append=len(known)),
            missing=sums.take(first - 1, axis=1) * has_missing,
            level=level,
        )
        settings = self._settings
        best = (two_groups if settings.two_groups else branch_per_value)(tallies, settings)

        pairs = self.features[line[first]], node[first]
        apart = has_missing & (not settings.share_missing)
        found.gain[pairs] = best.gain / level.node_weights[node[first]]
        found.intrinsic_value[pairs] = best.intrinsic_value
        found.separates[pairs] = (tallies.sizes > 1) | (apart & settings.two_groups)
        found.kind[pairs] = best.kind
        if settings.charge_splits:
            found.split_bits[pairs] = grouping_bits(tallies.sizes, apart)
        if settings.two_groups:
            found.missing_branch[pairs] = np.where(apart, best.missing_branch, -1)
            listed = np.repeat(best.kind == SplitKind.GROUPS, tallies.sizes)
            groups = Groups(node[known], value[known], best.value_branch).take(listed)
            found.groups.append((self.features[line[known[listed]]], groups))
        else:
            joined = value[first + best.missing_branch]
            found.missing_branch[pairs] = np.where(apart, joined, -1)

    def _count(self, level: Level, block: slice) -> tuple[Ints, Ints, Floats]:
        """The (node, slot) cells that hold any piece, in order, and their sums as in Tallies."""
        low, high = self._first_slot[block.start], self._first_slot[block.stop]
        width = high - low
        keys = self._slots[block].take(level.rows, axis=1) + (level.node * width - low)
        if level.node_count * width <= 8 * keys.size:
            occupied = np.zeros(level.node_count * width, dtype=bool)
            occupied[keys] = True
            cells = np.flatnonzero(occupied)
            numbering = np.empty(len(occupied), dtype=np.intp)
            numbering[cells] = np.arange(len(cells))
            cell = numbering.take(keys)
        else:  # many values in many nodes: a table of them all would be nearly empty
            cells, cell = np.unique(keys, return_inverse=True)
        pieces = level.pieces
        sums = level.target.tally(cell, len(cells), level.relative_labels, pieces.uneven_weights).T
        if pieces.are_weighted:
            rows = np.bincount(cell.ravel(), np.tile(level.cases, len(keys)), len(cells))
            sums = np.vstack([sums, rows])
        node, slot = np.divmod(cells, width)
        return node, slot + low, sums
