"""Rows counted by value, and the split that gives each value a branch.

Classes lie on the first axis here, because NumPy sums slowly over a short last one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints, first_in_runs, run_starts
from dtree_gui.core.tree.scores import TIE, x_log2_x
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import SplitKind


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
        cheapest = cost <= np.repeat(bar, sizes)
        joined = first_in_runs(cheapest[None], starts)[0] - starts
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
