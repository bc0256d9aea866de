"""Rows summed by value, and the split that gives each value a branch.

The sums lie on the first axis here, because NumPy adds slowly over a short last one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints, first_in_runs, run_starts
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.tree.scores import TIE, x_log2_x
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import SplitKind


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
