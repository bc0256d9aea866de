"""Splitting a discrete feature: a branch per value, or its values in two groups.

The sums lie on the first axis here, because NumPy adds slowly over a short last one.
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
from dtree_gui.core.tree.tree import SplitKind

MOST_VALUES_TRIED_IN_FULL = 8
_CELLS_WORTH_A_BATCH = 3_000  # below this, a batch costs more in overhead than padding would


@dataclass(frozen=True, eq=False)
class Tallies:
    """Sums by value, for pairs of a feature and a node. Each pair's values are a run.

    Where rows have weights, the real rows follow the target's sums as one more.
    """

    sums: Floats  # sums x values present
    sizes: Ints  # values in each pair
    missing: Floats  # sums x pairs
    level: Level

    @cached_property
    def starts(self) -> Ints:
        return run_starts(self.sizes)

    @cached_property
    def _balanced(self) -> bool:
        return bool((self.level.class_weights != 1).any())

    def scored(self, sums: Floats) -> Floats:
        """`sums` as scores see them, on the last axis."""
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
    """Each pair's best split."""

    gain: Floats  # times the node's weight; -inf where no split is allowed
    intrinsic_value: Floats
    kind: Ints
    missing_branch: Ints  # counted among the values present, for a branch per value
    value_branch: Ints  # per value, for two groups


def branch_per_value(tallies: Tallies, settings: Settings) -> BestSplits:
    """Score the one split of each pair."""
    sums, starts, sizes = tallies.sums, tallies.starts, tallies.sizes

    def mass(sums: Floats) -> Floats:
        return settings.impurity.mass(tallies.scored(sums))

    joined = np.zeros(len(sizes), dtype=np.intp)
    shared = tallies.weight(tallies.missing)
    if not settings.share_missing:
        weight = shared + np.add.reduceat(tallies.weight(sums), starts)
        cost = mass(sums + np.repeat(tallies.missing, sizes, axis=1)) - mass(sums)
        bar = np.minimum.reduceat(cost, starts) + TIE * weight
        cheapest = cost <= np.repeat(bar, sizes)
        joined = first_in_runs(cheapest[None], starts)[0] - starts
        sums, shared = sums.copy(), np.zeros(len(sizes))
        sums[:, starts + joined] += tallies.missing

    gain = mass(np.add.reduceat(sums, starts, axis=1)) - np.add.reduceat(mass(sums), starts)
    large_enough = tallies.rows(sums) >= settings.least_rows - TIE
    allowed = np.add.reduceat(large_enough, starts, dtype=np.intp) >= 2
    branches = tallies.weight(sums)
    total = np.add.reduceat(branches, starts) + shared
    spread = x_log2_x(total) - np.add.reduceat(x_log2_x(branches), starts) - x_log2_x(shared)
    kind = np.full(len(sizes), SplitKind.PER_VALUE)
    return BestSplits(np.where(allowed, gain, -np.inf), spread / total, kind, joined, joined[:0])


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
    to_place: Bools = (tallies.rows(tallies.missing) > 0) & (not settings.share_missing)
    for pairs in _batches(tallies, to_place):
        _Batch(tallies, settings, pairs, bool(to_place[pairs].any())).fill(best)
    return best


def _batches(tallies: Tallies, to_place: Bools) -> Iterator[Ints]:
    """The pairs that can be split, in batches of about as many values."""
    width = len(tallies.sums)
    in_full = tallies.sizes <= MOST_VALUES_TRIED_IN_FULL
    for alike in (~in_full, in_full & (tallies.sizes + to_place > 1)):
        pairs = np.flatnonzero(alike)
        pairs = pairs[np.argsort(-tallies.sizes[pairs], kind="stable")]
        while len(pairs):
            size = int(tallies.sizes[pairs[0]])
            tried = 2 ** (size - 1) if size <= MOST_VALUES_TRIED_IN_FULL else size * width
            cells = tried * width
            similar = np.count_nonzero(tallies.sizes[pairs] > size * 7 // 8)
            count = max(int(similar), _CELLS_WORTH_A_BATCH // cells)
            batch, pairs = pairs[:count], pairs[count:]
            yield from (batch[block] for block in blocks(len(batch), cells))


class _Batch:
    """Pairs padded with empty values to one size. With `place`, missing rows join a side."""

    def __init__(self, tallies: Tallies, settings: Settings, pairs: Ints, place: bool) -> None:
        self._tallies, self._settings, self._pairs, self._place = tallies, settings, pairs, place
        self._sizes = tallies.sizes[pairs, None]
        self._size = max(int(self._sizes.max()), 2)
        self._in_full = self._size <= MOST_VALUES_TRIED_IN_FULL
        self._real = np.arange(self._size) < self._sizes
        self._values = (tallies.starts[pairs, None] + np.arange(self._size)) * self._real
        self._sums = tallies.sums.take(self._values, axis=1) * self._real
        self._missing = tallies.missing.take(pairs[:, None], axis=1)
        self._known = self._sums.sum(axis=2, keepdims=True)

    def fill(self, best: BestSplits) -> None:
        """Write each pair's best grouping into `best`."""
        pairs, place = self._pairs, self._place
        weight = self._tallies.weight(self._known + self._missing)
        gains = self._option_gains()
        chosen = first_best(gains / weight)
        alone = (chosen == gains.shape[1] - 1) & place
        grouping, missing_left = np.divmod(chosen, 1 + place)
        goes_right = self._goes_right(np.where(alone, 0, grouping)) & ~alone[:, None]
        missing_right = missing_left == 0

        missing = self._tallies.weight(self._missing)[:, 0]
        right = (self._tallies.weight(self._sums) * goes_right).sum(axis=1)
        parts = np.array([right + missing * missing_right * place, missing * (not place)])
        parts /= weight[:, 0]
        best.gain[pairs] = gains[np.arange(len(pairs)), chosen]
        best.intrinsic_value[pairs] = -x_log2_x(parts).sum(axis=0) - x_log2_x(1 - parts.sum(axis=0))
        best.kind[pairs[alone]] = SplitKind.KNOWN
        best.missing_branch[pairs] = missing_right ^ goes_right[:, 0]
        best.value_branch[self._values[self._real]] = (goes_right ^ goes_right[:, :1])[self._real]

    def _option_gains(self) -> Floats:
        """Pairs x options: each grouping with missing rows right and then left, then them alone."""
        known, missing = self._known, self._missing
        options = []
        for right, is_real in self._groupings():
            left = known - right
            if self._place:
                sides = self._mass(left, right + missing), self._mass(left + missing, right)
                after = np.where(is_real[..., None], np.stack(sides, axis=-1), np.inf)
            else:
                after = np.where(is_real, self._mass(left, right), np.inf)
            options.append(after.reshape(len(self._pairs), -1))
        if self._place:
            options.append(np.where(missing.any(axis=0), self._mass(known, missing), np.inf))
        whole = self._tallies.scored(known + missing if self._place else known)
        gains: Floats = self._settings.impurity.mass(whole) - np.concatenate(options, axis=1)
        return gains

    def _groupings(self) -> Iterator[tuple[Floats, Bools]]:
        """What each grouping sends right (sums x pairs x groupings), and if no padding did."""
        if self._in_full:
            masks = _every_grouping(self._size)
            is_real = np.arange(1, len(masks) + 1) < 2 ** (self._sizes - 1)
            yield np.einsum("cpv,vg->cpg", self._sums, masks.T.astype(float, order="C")), is_real
            return
        width, pair_count, size = self._sums.shape
        flat = self._sums.reshape(width, -1)
        for orderings in blocks(self._orders.shape[1], flat.size):
            order = self._orders[:, orderings] + np.arange(pair_count)[:, None, None] * size
            above = np.cumsum(flat.take(order[..., :0:-1], axis=1), axis=3)[..., ::-1]
            is_real = np.tile(self._real[:, 1:], order.shape[1])
            yield above.reshape(width, pair_count, -1), is_real

    def _goes_right(self, grouping: Ints) -> Bools:
        """Pairs x values: one grouping per pair, numbered as `_groupings` yields them."""
        if self._in_full:
            return _every_grouping(self._size)[grouping]
        ordering, cut = np.divmod(grouping, self._size - 1)
        order = self._orders[np.arange(len(grouping)), ordering]
        goes_right: Bools = np.argsort(order, axis=1) > cut[:, None]
        return goes_right

    @cached_property
    def _orders(self) -> Ints:
        """Pairs x orderings x values: the values by each of the target's keys, padding last."""
        keys = self._tallies.level.target.orderings(self._tallies.scored(self._sums))
        keys = keys.swapaxes(1, 2).round(9)  # noise breaks no tie
        return np.argsort(np.where(self._real[:, None], keys, np.inf), axis=2, kind="stable")

    def _mass(self, left: Floats, right: Floats) -> Floats:
        """The impurity that a split leaves, or infinity if a side has too few rows."""
        mass, scored = self._settings.impurity.mass, self._tallies.scored
        smaller = np.minimum(self._tallies.rows(left), self._tallies.rows(right))
        after = mass(scored(left)) + mass(scored(right))
        return np.where(smaller >= self._settings.least_rows - TIE, after, np.inf)


@cache
def _every_grouping(size: int) -> Bools:
    """Groupings x values. The first value stays left, and the rest count up in binary."""
    bits: Bools = (2 * np.arange(1, 2 ** (size - 1))[:, None] >> np.arange(size)) & 1 == 1
    return bits
