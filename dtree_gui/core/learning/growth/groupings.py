"""Splitting a discrete feature's values into two groups."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.base.threads import blocks
from dtree_gui.core.learning.growth.value_splits import BestSplits, Tallies
from dtree_gui.core.tree.scores import TIE, first_best, x_log2_x
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import SplitKind

MOST_VALUES_TRIED_IN_FULL = 8
_CELLS_WORTH_A_BATCH = 3_000  # below this, a batch costs more in overhead than padding would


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
