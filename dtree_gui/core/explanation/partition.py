"""One split tried on one node's rows, and its textbook scores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import node_cells
from dtree_gui.core.tree import scores
from dtree_gui.core.tree.conditions import Condition, split_conditions
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Split, SplitKind


@dataclass(frozen=True, eq=False)
class Partition:
    """How a split divides the rows. Weights are as scores see them, after classes are balanced."""

    split: Splits
    branches: Ints  # those that get rows
    counts: Floats  # those branches x classes, without the rows that are shared out
    shared: float  # the weight of the rows that are shared out for want of a value
    value_count: int  # distinct values in the node, counted only where splits are charged for

    @property
    def kind(self) -> SplitKind:
        return SplitKind(int(self.split.kind[0]))

    @property
    def threshold(self) -> float | None:
        return float(self.split.threshold[0]) if self.kind is SplitKind.THRESHOLD else None

    @property
    def missing_branch(self) -> int | None:
        """The branch that takes the rows with no value whole, if any does."""
        branch = int(self.split.missing_branch[0])
        return None if branch < 0 else branch

    @cached_property
    def known(self) -> Floats:
        """The classes of the rows that the split is scored on."""
        known: Floats = self.counts.sum(axis=0)
        return known

    @cached_property
    def known_share(self) -> float:
        return float(self.known.sum() / (self.known.sum() + self.shared))

    @cached_property
    def conditional_entropy(self) -> float:
        return scores.conditional_entropy(self.counts)

    @cached_property
    def gain(self) -> float:
        return self.known_share * scores.information_gain(self.counts)

    @cached_property
    def sizes(self) -> Floats:
        """The branches' weights, and the shared-out rows as one more, as C4.5 counts them."""
        return np.append(self.counts.sum(axis=1), self.shared)

    @cached_property
    def intrinsic_value(self) -> float:
        return scores.intrinsic_value(self.sizes[:, None])

    @cached_property
    def gini_index(self) -> float:
        return scores.gini_index(self.counts)

    def fall(self, impurity: scores.Impurity) -> float:
        """How much of an impurity the split removes."""
        after = float(impurity.mass(self.counts).sum() / self.counts.sum())
        return self.known_share * (float(impurity(self.known)) - after)

    @cached_property
    def conditions(self) -> list[Condition]:
        """What each branch that gets rows asks of them."""
        split, branches = self.split, self.branches.tolist()
        groups = [(value,) for value in branches]
        if self.kind is SplitKind.GROUPS:
            groups = [
                tuple(split.groups.value[split.groups.branch == side].tolist()) for side in branches
            ]
        missing = None if self.missing_branch is None else branches.index(self.missing_branch)
        feature, threshold = int(split.feature[0]), float(split.threshold[0])
        return split_conditions(Split(self.kind, feature, threshold, tuple(groups), 0, missing))


def try_split(training: Dataset, settings: Settings, level: Level, split: Splits) -> Partition:
    """Divide the rows of a level of one node."""
    cells = node_cells(training, level, int(split.feature[0]))
    branch = split.branches(level.node, cells)
    branch[branch < 0] = split.missing_branch[0]
    # Rows left at -1 are shared out, and are counted in line 0.
    occupied = np.bincount(branch + 1) > 0
    occupied[0] = True
    line = (np.cumsum(occupied) - 1).take(branch + 1)
    sums = level.target.sums(line, int(occupied.sum()), level.labels, level.weights)
    weighted = np.ascontiguousarray(sums) * level.class_weights
    value_count = len(np.unique(cells[~np.isnan(cells)])) if settings.charge_splits else 0
    return Partition(
        split, np.flatnonzero(occupied[1:]), weighted[1:], float(weighted[0].sum()), value_count
    )
