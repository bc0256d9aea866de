"""The best threshold of each continuous feature in each node.

Each feature is sorted once. Its order is kept grouped by node as the rows descend, with the missing
values last in each node.
"""

from functools import partial

import numpy as np

from dtree_gui.core.base.arrays import (
    Bools,
    Floats,
    Ints,
    gathered,
    sorted_lines,
    spans,
    stable_groups,
)
from dtree_gui.core.base.threads import RunAll, Task, blocks
from dtree_gui.core.learning.growth.candidates import Candidates
from dtree_gui.core.learning.growth.cuts import ID, ID_BITS, MISSING_RANK, search_cuts
from dtree_gui.core.learning.growth.descent import Move
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.sweep import Sweeper, sweeper_for
from dtree_gui.core.tree.settings import Settings


class SortedFeatures:
    """The continuous features, each a line of entries in sorted order."""

    def __init__(self, settings: Settings, run_all: RunAll) -> None:
        self._settings, self._run_all = settings, run_all
        self.features: Ints = np.empty(0, dtype=np.intp)
        self._entries: Ints = np.empty((0, 0), dtype=np.int64)
        self._has_ties: Bools = np.empty(0, dtype=bool)
        self._has_missing: Bools = np.empty(0, dtype=bool)

    def add(self, matrix: Floats, features: Ints, level: Level) -> None:
        """Sort more features, in the level that the others have reached."""
        count, self._length = len(features), len(level.members)
        entries = np.empty((count + len(self.features), self._length), dtype=np.int64)
        if len(self.features):
            entries[count:] = self._entries[:, : self._length]
        self.features, self._entries = np.concatenate([features, self.features]), entries
        self._has_ties = np.pad(self._has_ties, (count, 0))
        self._has_missing = np.pad(self._has_missing, (count, 0))
        stretches = blocks(count, self._length)
        self._enter(level, [partial(self._sort, matrix, level, block) for block in stretches])

    def searches(self, level: Level, found: Candidates) -> list[Task]:
        """The tasks that fill in these features' candidates."""
        return [partial(self._search, level, self.sweeper, found, b) for b in self._blocks()]

    def follow(self, move: Move, level: Level) -> None:
        """Regroup every order by the next level's nodes."""
        moved = self._entries
        if move.kept > moved.shape[1]:
            moved = np.empty((len(self.features), move.kept), dtype=np.int64)
        self._enter(level, [partial(self._follow, move, moved, block) for block in self._blocks()])
        self._entries, self._length = moved, move.kept

    def _enter(self, level: Level, orderings: list[Task]) -> None:
        """Order the features for a level, and meanwhile prepare to score its cuts."""

        def prepare() -> None:
            self.sweeper = sweeper_for(level, self._settings)

        if len(orderings) > 1:
            self._run_all([prepare, *orderings])
        elif orderings:  # too little work to be worth a thread
            self._run_all(orderings)
            prepare()

    def _blocks(self) -> list[slice]:
        return blocks(len(self.features), self._length)

    def _sort(self, matrix: Floats, level: Level, block: slice) -> None:
        values = matrix[self.features[block]].take(level.rows, axis=1)
        missing = np.isnan(values)
        self._has_missing[block] = missing.any(axis=1)
        values[missing] = np.inf
        order, values = sorted_lines(values)
        entries = self._entries[block]
        entries[:, 0] = 0
        np.not_equal(values[:, 1:], values[:, :-1], out=entries[:, 1:])
        np.cumsum(entries, axis=1, out=entries)  # the ranks
        self._has_ties[block] = entries[:, -1] < self._length - 1
        entries <<= ID_BITS
        entries[values == np.inf] = MISSING_RANK
        order -= np.arange(len(order))[:, None] * self._length
        entries |= level.members.take(order)
        if level.node_count > 1:
            node = level.node.astype(np.min_scalar_type(level.node_count)).take(order)
            gathered(entries, stable_groups(node, level.node_count, self._length), out=entries)

    def _follow(self, move: Move, moved: Ints, block: slice) -> None:
        entries = self._entries[block, : self._length]
        pieces: Ints = entries & ID
        if move.copies is not None:
            copies = move.copies.take(pieces).ravel()
            ranks = np.repeat(entries - pieces, copies).reshape(len(entries), -1)
            first_copy = move.first_copy.take(pieces).ravel()
            pieces = spans(first_copy, copies).reshape(ranks.shape)
            entries = ranks | pieces
        by_branch = stable_groups(move.branch.take(pieces), move.branch_count, move.kept)
        gathered(entries, by_branch, out=moved[block, : move.kept])

    def _search(self, level: Level, sweeper: Sweeper, found: Candidates, block: slice) -> None:
        search_cuts(
            level,
            sweeper,
            self._entries[block, : self._length],
            self.features[block],
            found,
            has_ties=bool(self._has_ties[block].any()),
            has_missing=bool(self._has_missing[block].any()),
        )
