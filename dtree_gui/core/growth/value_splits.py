"""Splitting on a discrete feature's values: a branch for each, or two groups.

Classes lie on the first axis here, because NumPy sums slowly over a short last one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from dtree_gui.core.arrays import Bools, Floats, Ints, run_starts
from dtree_gui.core.scores import TIE, TINY, first_best, x_log2_x
from dtree_gui.core.settings import Settings
from dtree_gui.core.tree import SplitKind
from dtree_gui.core.workers import blocks

MOST_VALUES_TRIED_IN_FULL = 8


@dataclass(frozen=True, eq=False)
class Tallies:
    """Rows by class and value, for pairs of a feature and a node. Each pair's values are a run."""

    counts: Floats  # classes x values present
    sizes: Ints  # values in each pair
    missing: Floats  # classes x pairs
    class_weights: Floats

    @cached_property
    def starts(self) -> Ints:
        return run_starts(self.sizes)

    @cached_property
    def _balanced(self) -> bool:
        return bool((self.class_weights != 1).any())

    def weighted(self, counts: Floats) -> Floats:
        """`counts` as scores see them, with classes on the last axis."""
        by_class = counts.transpose(*range(1, counts.ndim), 0)
        return by_class * self.class_weights if self._balanced else by_class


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
    counts, starts, sizes = tallies.counts, tallies.starts, tallies.sizes

    def mass(counts: Floats) -> Floats:
        return settings.impurity.mass(tallies.weighted(counts))

    joined = np.zeros(len(sizes), dtype=np.intp)
    shared = tallies.weighted(tallies.missing).sum(axis=-1)
    if not settings.share_missing:
        weight = shared + np.add.reduceat(tallies.weighted(counts).sum(axis=-1), starts)
        cost = mass(counts + np.repeat(tallies.missing, sizes, axis=1)) - mass(counts)
        bar = np.minimum.reduceat(cost, starts) + TIE * weight
        cheapest = np.flatnonzero(cost <= np.repeat(bar, sizes))
        joined = cheapest[np.searchsorted(cheapest, starts)] - starts
        counts, shared = counts.copy(), np.zeros(len(sizes))
        counts[:, starts + joined] += tallies.missing

    gain = mass(np.add.reduceat(counts, starts, axis=1)) - np.add.reduceat(mass(counts), starts)
    large_enough = counts.sum(axis=0) >= settings.least_rows - TIE
    allowed = np.add.reduceat(large_enough, starts, dtype=np.intp) >= 2
    branches = tallies.weighted(counts).sum(axis=-1)
    total = np.add.reduceat(branches, starts) + shared
    spread = x_log2_x(total) - np.add.reduceat(x_log2_x(branches), starts) - x_log2_x(shared)
    kind = np.full(len(sizes), SplitKind.PER_VALUE)
    return BestSplits(np.where(allowed, gain, -np.inf), spread / total, kind, joined, joined[:0])


def two_groups(tallies: Tallies, settings: Settings) -> BestSplits:
    """Find the best grouping of each pair. Branch 0 holds the value first seen in the table."""
    pair_count, class_count = len(tallies.sizes), len(tallies.class_weights)
    best = BestSplits(
        gain=np.full(pair_count, -np.inf),
        intrinsic_value=np.zeros(pair_count),
        kind=np.full(pair_count, SplitKind.GROUPS),
        missing_branch=np.ones(pair_count, dtype=np.intp),
        value_branch=np.zeros(tallies.counts.shape[1], dtype=np.intp),
    )
    # Pairs with as many values, and alike in having a side to find for missing ones, go together.
    places_missing = tallies.missing.any(axis=0) & (not settings.share_missing)
    batch = 2 * tallies.sizes + places_missing
    for number in np.flatnonzero(np.bincount(batch)).tolist():
        size, place = divmod(number, 2)
        if size + place > 1:
            pairs = np.flatnonzero(batch == number)
            tried = 2 ** (size - 1) if size <= MOST_VALUES_TRIED_IN_FULL else size
            for block in blocks(len(pairs), tried * class_count):
                _group_batch(tallies, settings, pairs[block], size, bool(place), best)
    return best


def _group_batch(
    tallies: Tallies, settings: Settings, pairs: Ints, size: int, place: bool, best: BestSplits
) -> None:
    """Fill in `best` for pairs of `size` values; with `place`, missing rows join a side."""
    values = tallies.starts[pairs, None] + np.arange(size)
    counts, missing = tallies.counts[:, values], tallies.missing[:, pairs, None]
    known = counts.sum(axis=2, keepdims=True)
    weight = tallies.weighted(known + missing).sum(axis=-1)
    before = settings.impurity.mass(tallies.weighted(known + missing if place else known))

    def gains(left: Floats, right: Floats) -> Floats:
        after = sum(settings.impurity.mass(tallies.weighted(side)) for side in (left, right))
        allowed = np.minimum(left.sum(axis=0), right.sum(axis=0)) >= settings.least_rows - TIE
        return np.where(allowed, before - after, -np.inf)

    # In order of preference: each grouping with missing rows right and then left, then them alone.
    options = []
    for right in _right_counts(tallies, counts):
        left = known - right
        if place:
            both = np.stack([gains(left, right + missing), gains(left + missing, right)], axis=-1)
            options.append(both.reshape(len(pairs), -1))
        else:
            options.append(gains(left, right))
    if place:
        options.append(gains(known, missing))
    option_gains = np.concatenate(options, axis=1)
    chosen = first_best(option_gains / weight)
    alone = (chosen == option_gains.shape[1] - 1) & place
    grouping, missing_left = np.divmod(chosen, 1 + place)

    goes_right = _goes_right(tallies, counts, np.where(alone, 0, grouping)) & ~alone[:, None]
    missing_right = missing_left == 0
    value_weights = tallies.weighted(counts).sum(axis=-1)
    missing_weight = tallies.weighted(missing).sum(axis=-1)[:, 0]
    right_weight = (value_weights * goes_right).sum(axis=1) + missing_weight * missing_right * place
    parts = np.stack([right_weight, missing_weight * (not place)]) / weight[:, 0]

    best.gain[pairs] = option_gains[np.arange(len(pairs)), chosen]
    best.intrinsic_value[pairs] = -x_log2_x(parts).sum(axis=0) - x_log2_x(1 - parts.sum(axis=0))
    best.kind[pairs[alone]] = SplitKind.KNOWN
    best.missing_branch[pairs] = missing_right ^ goes_right[:, 0]
    best.value_branch[values] = goes_right ^ goes_right[:, :1]


def _right_counts(tallies: Tallies, counts: Floats) -> Iterator[Floats]:
    """Classes x pairs x groupings: the rows that each grouping tried sends right."""
    size = counts.shape[2]
    if size <= MOST_VALUES_TRIED_IN_FULL:
        yield np.einsum("cpv,gv->cpg", counts, _every_grouping(size).astype(np.float64))
        return
    pairs = np.arange(counts.shape[1])[:, None]
    for order in _orders_by_share(tallies, counts):
        ordered = counts[:, pairs, order]
        yield np.cumsum(ordered[:, :, :0:-1], axis=2)[:, :, ::-1]


def _goes_right(tallies: Tallies, counts: Floats, grouping: Ints) -> Bools:
    """Pairs x values: one grouping per pair, numbered as `_right_counts` yields them."""
    size = counts.shape[2]
    if size == 1:
        return np.zeros((len(grouping), 1), dtype=bool)
    if size <= MOST_VALUES_TRIED_IN_FULL:
        return _every_grouping(size)[grouping]
    by_class, cut = np.divmod(grouping, size - 1)
    order = _orders_by_share(tallies, counts)[by_class, np.arange(len(grouping))]
    goes_right: Bools = np.argsort(order, axis=1) > cut[:, None]
    return goes_right


@cache
def _every_grouping(size: int) -> Bools:
    """Groupings x values. The first value stays left, and the rest count up in binary."""
    bits: Bools = (2 * np.arange(1, 2 ** (size - 1))[:, None] >> np.arange(size)) & 1 == 1
    return bits


def _orders_by_share(tallies: Tallies, counts: Floats) -> Ints:
    """Classes x pairs x values: the values in rising order of each class's share."""
    weighted = counts * tallies.class_weights[:, None, None]
    shares = weighted / np.maximum(weighted.sum(axis=0), TINY)
    return np.argsort(shares.round(9), axis=2, kind="stable")  # so that noise breaks no tie
