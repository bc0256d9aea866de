"""The best threshold of each continuous feature in each node.

Each feature is sorted once. Its order is kept grouped by node as the rows descend, with the missing
values last in each node.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from dtree_gui.core.base.arrays import (
    Bools,
    Floats,
    Ints,
    first_in_runs,
    gathered,
    sorted_lines,
    spans,
    stable_groups,
)
from dtree_gui.core.base.threads import RunAll, Task, blocks
from dtree_gui.core.learning.growth.candidates import Candidates, with_missing
from dtree_gui.core.learning.growth.descent import Move
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.scorers import ONE
from dtree_gui.core.learning.growth.sweep import Lines, Sweeper, sweeper_for
from dtree_gui.core.tree.scores import TIE, x_log2_x
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import SplitKind

# An entry packs a piece's id under the rank of its value, so that one move carries both.
_ID_BITS = 32
_ID = (1 << _ID_BITS) - 1
_MISSING = (1 << 30) << _ID_BITS


@dataclass(frozen=True, eq=False)
class _Cuts:
    """The best cut of some features in each node."""

    gain: Floats
    position: Ints  # of the last piece on the left, counted along the line
    left_share: Floats
    known_share: Floats

    def where(self, better: Bools, other: "_Cuts") -> "_Cuts":
        return _Cuts(
            np.where(better, other.gain, self.gain),
            np.where(better, other.position, self.position),
            np.where(better, other.left_share, self.left_share),
            self.known_share,
        )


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
        return [partial(self._search, level, self._sweeper, found, b) for b in self._blocks()]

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
            self._sweeper = sweeper_for(level, self._settings)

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
        entries <<= _ID_BITS
        entries[values == np.inf] = _MISSING
        order -= np.arange(len(order))[:, None] * self._length
        entries |= level.members.take(order)
        if level.node_count > 1:
            node = level.node.astype(np.min_scalar_type(level.node_count)).take(order)
            gathered(entries, stable_groups(node, level.node_count, self._length), out=entries)

    def _follow(self, move: Move, moved: Ints, block: slice) -> None:
        entries = self._entries[block, : self._length]
        pieces: Ints = entries & _ID
        if move.copies is not None:
            copies = move.copies.take(pieces).ravel()
            ranks = np.repeat(entries - pieces, copies).reshape(len(entries), -1)
            first_copy = move.first_copy.take(pieces).ravel()
            pieces = spans(first_copy, copies).reshape(ranks.shape)
            entries = ranks | pieces
        by_branch = stable_groups(move.branch.take(pieces), move.branch_count, move.kept)
        gathered(entries, by_branch, out=moved[block, : move.kept])

    def _search(self, level: Level, sweeper: Sweeper, found: Candidates, block: slice) -> None:
        entries = self._entries[block, : self._length]
        features, ends = self.features[block], level.starts + level.sizes - 1
        lines = np.arange(len(entries))[:, None]
        has_missing = self._has_missing[block].any()
        all_distinct = not (has_missing or self._has_ties[block].any())
        is_cut = None if all_distinct else _value_changes(entries, ends)

        if is_cut is None or not has_missing:
            cuts = _best_cuts(level, sweeper, sweeper.lines(entries & _ID), is_cut)
        elif self._settings.share_missing:
            cuts = self._best_among_known(level, sweeper, entries, is_cut)
        else:
            cuts, found.missing_branch[features] = self._best_side(level, sweeper, entries, is_cut)

        lower = entries[lines, cuts.position]
        upper = entries[lines, np.minimum(cuts.position + 1, self._length - 1)]
        first, last = entries[:, level.starts], entries[:, ends]
        found.gain[features] = cuts.gain
        found.kind[features] = np.where(upper >= _MISSING, SplitKind.KNOWN, SplitKind.THRESHOLD)
        found.lower_row[features] = level.pieces.rows.take(lower & _ID)
        found.upper_row[features] = level.pieces.rows.take(upper & _ID)
        shares = (cuts.left_share, cuts.known_share - cuts.left_share, 1 - cuts.known_share)
        found.intrinsic_value[features] = -sum(x_log2_x(share) for share in shares)

        if is_cut is None:
            cut_count = np.broadcast_to(level.sizes - 1, first.shape)
        else:
            cut_count = np.add.reduceat(is_cut, level.starts, axis=1, dtype=np.int32)
        found.separates[features] = cut_count > 0
        if self._settings.charge_splits or self._settings.charge_thresholds:
            apart = (first < _MISSING) & (last >= _MISSING) & (not self._settings.share_missing)
            with np.errstate(divide="ignore"):
                found.split_bits[features] = with_missing(np.log2(cut_count - apart), apart)

    def _best_among_known(
        self, level: Level, sweeper: Sweeper, entries: Ints, is_cut: Bools
    ) -> _Cuts:
        missing = entries >= _MISSING
        is_cut[:, :-1] &= ~missing[:, 1:]
        return _best_cuts(level, sweeper, sweeper.lines(entries & _ID, missing), is_cut)

    def _best_side(
        self, level: Level, sweeper: Sweeper, entries: Ints, is_cut: Bools
    ) -> tuple[_Cuts, Ints]:
        """Try the missing values on the right, where they lie, and then rotated to the left."""
        missing = np.add.reduceat(entries >= _MISSING, level.starts, axis=1, dtype=np.int32)
        known = level.sizes - missing
        starts = level.starts + np.arange(len(entries))[:, None] * self._length
        rotation = spans(
            np.stack([starts + known, starts], axis=-1).ravel(),
            np.stack([missing, known], axis=-1).ravel(),
        ).reshape(entries.shape)
        lines = sweeper.lines(entries & _ID)
        right = _best_cuts(level, sweeper, lines, is_cut)
        left = _best_cuts(level, sweeper, lines.take(rotation), is_cut.take(rotation))
        left.position[:] -= np.where(left.gain > -np.inf, missing, 0)
        ties = left.gain >= right.gain - TIE
        better = (left.gain > right.gain + TIE) | (ties & (left.position < right.position))
        better &= left.gain > -np.inf
        return right.where(better, left), np.where(missing == 0, -1, np.where(better, 0, 1))


def _value_changes(entries: Ints, ends: Ints) -> Bools:
    """Whether the next piece in the node has another value."""
    changes = np.empty(entries.shape, dtype=bool)
    np.greater(entries[:, 1:] ^ entries[:, :-1], _ID, out=changes[:, :-1])
    changes[:, ends] = False
    return changes


def _best_cuts(level: Level, sweeper: Sweeper, lines: Lines, is_cut: Bools | None) -> _Cuts:
    """The first cut that ties with the best, in each line and node."""
    merits, sides = sweeper.merits(lines)
    if is_cut is not None:
        merits *= is_cut
    best = np.maximum.reduceat(merits, level.starts, axis=1)
    bar = np.maximum(best - int(TIE * ONE), 1)
    first_hit = first_in_runs(merits >= np.repeat(bar, level.sizes, axis=1), level.starts)
    line = np.arange(len(merits))[:, None]
    position = np.where(best > 0, first_hit, 0)
    gain = np.where(best > 0, best / ONE - 1, -np.inf)
    return _Cuts(gain, position, sides.left[line % len(sides.left), position], sides.totals)
