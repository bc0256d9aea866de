"""The best split of a discrete feature: a branch per value, or its values in two groups.

Many searches run at once, one for each *pair* of a feature and a node. Arrays of sums have the sums
on their first axis, because NumPy adds slowly over a short last one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints, first_in_runs, run_starts
from dtree_gui.core.base.threads import blocks
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.tree.scores import TIE, first_best, x_log2_x
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.split import SplitKind

MAX_VALUES_TRIED_IN_FULL = 8
_MIN_BATCH_CELLS = 3_000  # a smaller batch costs more in overhead than it saves in padding


@dataclass(frozen=True, eq=False)
class Tallies:
    """The label's sums for each value of each pair. A pair's values lie side by side.

    Where rows have weights, one more sum follows the label's: the count of real rows.
    """

    sums: Floats  # sums x values present
    sizes: Ints  # how many values each pair has
    missing: Floats  # sums x pairs, of the rows that have no value
    level: Level

    @cached_property
    def starts(self) -> Ints:
        return run_starts(self.sizes)

    @cached_property
    def _balanced(self) -> bool:
        return bool((self.level.class_weights != 1).any())

    def scored(self, sums: Floats) -> Floats:
        """The label's sums, times the class weights, moved to the last axis for an impurity."""
        last = sums[: self.level.target.width].transpose(*range(1, sums.ndim), 0)
        return last * self.level.class_weights if self._balanced else last

    def weight(self, sums: Floats) -> Floats:
        return self.level.target.weight(self.scored(sums))

    def rows(self, sums: Floats) -> Floats:
        if self.level.pieces.are_weighted:
            return sums[-1, ...]
        return self.level.target.weight(sums.transpose(*range(1, sums.ndim), 0))


@dataclass(frozen=True, eq=False)
class BestSplits:
    """The best split of each pair."""

    gain: Floats  # times the node's weight; -inf where no split is allowed
    intrinsic_value: Floats
    kind: Ints
    missing_branch: Ints  # with a branch per value, it counts only the values present
    value_branch: Ints  # with two groups, the branch of each value


def branch_per_value(tallies: Tallies, settings: Settings) -> BestSplits:
    """Score each pair's split into one branch for each value."""
    sums, starts, sizes = tallies.sums, tallies.starts, tallies.sizes

    def mass(sums: Floats) -> Floats:
        return settings.impurity.mass(tallies.scored(sums))

    missing_branch = np.zeros(len(sizes), dtype=np.intp)
    shared = tallies.weight(tallies.missing)
    if not settings.share_missing:  # missing rows join the first branch that they harm least
        weight = shared + np.add.reduceat(tallies.weight(sums), starts)
        harm = mass(sums + np.repeat(tallies.missing, sizes, axis=1)) - mass(sums)
        limit = np.minimum.reduceat(harm, starts) + TIE * weight
        missing_branch = first_in_runs((harm <= np.repeat(limit, sizes))[None], starts)[0] - starts
        sums, shared = sums.copy(), np.zeros(len(sizes))
        sums[:, starts + missing_branch] += tallies.missing

    gain = mass(np.add.reduceat(sums, starts, axis=1)) - np.add.reduceat(mass(sums), starts)
    large_enough = tallies.rows(sums) >= settings.least_rows - TIE
    gain[np.add.reduceat(large_enough, starts, dtype=np.intp) < 2] = -np.inf
    branches = tallies.weight(sums)
    total = np.add.reduceat(branches, starts) + shared
    bits = x_log2_x(total) - np.add.reduceat(x_log2_x(branches), starts) - x_log2_x(shared)
    kind = np.full(len(sizes), SplitKind.PER_VALUE)
    return BestSplits(gain, bits / total, kind, missing_branch, np.empty(0, dtype=np.intp))


def two_groups(tallies: Tallies, settings: Settings) -> BestSplits:
    """Find the best grouping of each pair. Branch 0 holds the value first seen in the table."""
    pair_count = len(tallies.sizes)
    best = BestSplits(
        gain=np.full(pair_count, -np.inf),
        intrinsic_value=np.zeros(pair_count),
        kind=np.full(pair_count, SplitKind.GROUPS),
        missing_branch=np.ones(pair_count, dtype=np.intp),
        value_branch=np.zeros(tallies.sums.shape[1], dtype=np.intp),
    )
    missing_joins: Bools = (tallies.rows(tallies.missing) > 0) & (not settings.share_missing)
    for pairs in _batches(tallies, missing_joins):
        _Batch(tallies, settings, pairs, bool(missing_joins[pairs].any())).fill(best)
    return best


def _batches(tallies: Tallies, missing_joins: Bools) -> Iterator[Ints]:
    """The pairs that can be split, batched by their number of values to keep padding small."""
    width, sizes = len(tallies.sums), tallies.sizes
    exhaustive = sizes <= MAX_VALUES_TRIED_IN_FULL
    for searched_alike in (~exhaustive, exhaustive & (sizes + missing_joins > 1)):
        pairs = np.flatnonzero(searched_alike)
        pairs = pairs[np.argsort(-sizes[pairs], kind="stable")]
        while len(pairs):
            size = int(sizes[pairs[0]])
            groupings = 2 ** (size - 1) if exhaustive[pairs[0]] else size * width
            cells = groupings * width
            nearly_as_large = int(np.count_nonzero(sizes[pairs] > size * 7 // 8))
            count = max(nearly_as_large, _MIN_BATCH_CELLS // cells)
            batch, pairs = pairs[:count], pairs[count:]
            yield from (batch[block] for block in blocks(len(batch), cells))


class _Batch:
    """The search for two groups in several pairs, padded with empty values to one size.

    With few values, every grouping is tried. With more, the values are sorted by each of the
    label's keys (a class's share, or the mean) and each order is cut at every place.
    """

    def __init__(self, tallies: Tallies, settings: Settings, pairs: Ints, joins: bool) -> None:
        self._tallies, self._settings, self._pairs = tallies, settings, pairs
        self._missing_joins = joins  # missing rows take one side, and are not shared out
        self._sizes = tallies.sizes[pairs, None]
        self._size = max(int(self._sizes.max()), 2)
        self._exhaustive = self._size <= MAX_VALUES_TRIED_IN_FULL
        self._is_value = np.arange(self._size) < self._sizes  # pairs x values; False is padding
        self._values = (tallies.starts[pairs, None] + np.arange(self._size)) * self._is_value
        self._sums = tallies.sums.take(self._values, axis=1) * self._is_value
        self._missing = tallies.missing.take(pairs[:, None], axis=1)
        self._known = self._sums.sum(axis=2, keepdims=True)

    def fill(self, best: BestSplits) -> None:
        """Write each pair's best grouping into `best`."""
        pairs, joins, weight = self._pairs, self._missing_joins, self._tallies.weight
        total, gains = weight(self._known + self._missing), self._candidate_gains()
        chosen = first_best(gains / total)
        missing_alone = (chosen == gains.shape[1] - 1) & joins
        grouping, missing_left = np.divmod(chosen, 2 if joins else 1)
        goes_right = self._goes_right(grouping * ~missing_alone) & ~missing_alone[:, None]
        missing_right = missing_left == 0

        # The intrinsic value is the entropy of three shares: right, shared out, and the rest.
        missing, right = weight(self._missing)[:, 0], (weight(self._sums) * goes_right).sum(axis=1)
        parts = np.array([right + missing * missing_right * joins, missing * (not joins)])
        parts /= total[:, 0]
        best.intrinsic_value[pairs] = -x_log2_x(parts).sum(axis=0) - x_log2_x(1 - parts.sum(axis=0))
        best.gain[pairs] = gains[np.arange(len(pairs)), chosen]
        best.kind[pairs[missing_alone]] = SplitKind.KNOWN
        swapped = goes_right[:, :1]  # the side of the first value becomes branch 0
        best.missing_branch[pairs] = missing_right ^ swapped[:, 0]
        best.value_branch[self._values[self._is_value]] = (goes_right ^ swapped)[self._is_value]

    def _candidate_gains(self) -> Floats:
        """The gain of each candidate split, as pairs x candidates.

        A candidate is a grouping. Where missing rows join a side, each grouping comes twice, with
        them on the right and then on the left, and a last candidate parts them from all the rest.
        """
        known, missing, mass = self._known, self._missing, self._mass_after
        masses = []
        for right, is_valid in self._groupings():
            left = known - right
            if self._missing_joins:
                sides = [mass(left, right + missing), mass(left + missing, right)]
            else:
                sides = [mass(left, right)]
            after = np.where(is_valid[..., None], np.stack(sides, axis=-1), np.inf)
            masses.append(after.reshape(len(self._pairs), -1))
        if self._missing_joins:
            masses.append(np.where(missing.any(axis=0), mass(known, missing), np.inf))
        whole = self._tallies.scored(known + missing if self._missing_joins else known)
        gains: Floats = self._settings.impurity.mass(whole) - np.concatenate(masses, axis=1)
        return gains

    def _groupings(self) -> Iterator[tuple[Floats, Bools]]:
        """Blocks of groupings: the sums that each sends right, as sums x pairs x groupings, and
        whether each is a real grouping and not one that the padding adds."""
        if self._exhaustive:
            masks = _every_grouping(self._size)
            is_valid = np.arange(1, len(masks) + 1) < 2 ** (self._sizes - 1)
            yield np.einsum("cpv,vg->cpg", self._sums, masks.T.astype(float, order="C")), is_valid
            return
        width, pair_count, size = self._sums.shape
        flat = self._sums.reshape(width, -1)
        for block in blocks(self._orders.shape[1], flat.size):
            order = self._orders[:, block] + np.arange(pair_count)[:, None, None] * size
            right_of_cut = np.cumsum(flat.take(order[..., :0:-1], axis=1), axis=3)[..., ::-1]
            is_valid = np.tile(self._is_value[:, 1:], order.shape[1])
            yield right_of_cut.reshape(width, pair_count, -1), is_valid

    def _goes_right(self, grouping: Ints) -> Bools:
        """Which values each pair sends right, given its grouping's place in `_groupings`."""
        if self._exhaustive:
            return _every_grouping(self._size)[grouping]
        key, cut = np.divmod(grouping, self._size - 1)
        order = self._orders[np.arange(len(grouping)), key]
        goes_right: Bools = np.argsort(order, axis=1) > cut[:, None]
        return goes_right

    @cached_property
    def _orders(self) -> Ints:
        """The values sorted by each of the label's keys, padding last: pairs x keys x values."""
        keys = self._tallies.level.target.orderings(self._tallies.scored(self._sums))
        keys = keys.swapaxes(1, 2).round(9)  # rounding errors must not break ties
        return np.argsort(np.where(self._is_value[:, None], keys, np.inf), axis=2, kind="stable")

    def _mass_after(self, left: Floats, right: Floats) -> Floats:
        """The weighted impurity that a split leaves, or infinity if a side has too few rows."""
        mass, scored = self._settings.impurity.mass, self._tallies.scored
        smaller = np.minimum(self._tallies.rows(left), self._tallies.rows(right))
        after = mass(scored(left)) + mass(scored(right))
        return np.where(smaller >= self._settings.least_rows - TIE, after, np.inf)


@cache
def _every_grouping(size: int) -> Bools:
    """Which values go right, as groupings x values. The first stays left; the rest are bits."""
    bits: Bools = (2 * np.arange(1, 2 ** (size - 1))[:, None] >> np.arange(size)) & 1 == 1
    return bits
