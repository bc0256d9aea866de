"""How a split divides a node's rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.learning.chaid.categories import TestedSplit
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import node_cells
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.tree import scores
from dtree_gui.core.tree.conditions import Condition, branch_condition, branch_text
from dtree_gui.core.tree.split import Split


@dataclass(frozen=True, eq=False)
class Partition:
    """The rows of one node, divided by a split. Its weights include the class weights."""

    training: Dataset
    level: Level
    split: Split
    branches: Ints  # those that get rows
    sums: Floats  # those branches x the target's sums, less the rows that are shared out
    summary: Floats  # those branches x the target's summary
    shared: float  # the weight of the rows that are shared out for want of a value

    @cached_property
    def weights(self) -> Floats:
        return self.level.target.weight(self.sums)

    @cached_property
    def known(self) -> Floats:
        """The sums of the rows that the split is scored on."""
        known: Floats = self.sums.sum(axis=0)
        return known

    @cached_property
    def known_share(self) -> float:
        return float(self.weights.sum() / (self.weights.sum() + self.shared))

    @cached_property
    def sizes(self) -> Floats:
        """The branches' weights, and the shared-out rows as one more, as C4.5 counts them."""
        return np.append(self.weights, self.shared)

    @cached_property
    def intrinsic_value(self) -> float:
        return scores.intrinsic_value(self.sizes[:, None])

    @cached_property
    def tested(self) -> TestedSplit:
        """The split's significance test, for CHAID."""
        return TestedSplit.of(self.training, self.level, self.split)

    @property
    def threshold(self) -> float | None:
        """The split's cut, if it has just one."""
        return self.split.cuts[0] if len(self.split.cuts) == 1 else None

    @cached_property
    def conditions(self) -> list[Condition]:
        """The condition of each branch that gets rows."""
        conditions = [branch_condition(self.split, branch) for branch in self.branches.tolist()]
        if self.training.schema.features[self.split.feature].kind is not Kind.ORDERED:
            return conditions
        ranks = np.unique(node_cells(self.training, self.level, self.split.feature)).tolist()
        return [each.among(ranks) for each in conditions]

    def is_same_test(self, other: "Partition", feature: Feature) -> bool:
        """Whether two splits are the same test, whichever way round their groups are."""
        if self.split.feature != other.split.feature:
            return False
        own, theirs = ({branch_text(feature, c) for c in each.conditions} for each in (self, other))
        return own == theirs


def branches_taken(training: Dataset, level: Level, split: Split) -> Ints:
    """Each piece's branch in a level of one node, or -1 if it is shared out."""
    return split.branches(node_cells(training, level, split.feature)).clip(-1)


def try_split(training: Dataset, level: Level, split: Split) -> Partition:
    """Divide the rows of a level of one node."""
    target, place = level.target, branches_taken(training, level, split) + 1
    sizes = np.bincount(place)
    branches = np.flatnonzero(sizes[1:])
    line = np.append(0, np.cumsum(sizes[1:] > 0)).take(place)  # line 0 is the rows shared out
    sums = target.sums(line, len(branches) + 1, level.labels, level.weights)
    sums = np.ascontiguousarray(sums) * level.class_weights
    summary = np.empty((len(branches), 0))
    if target.summary_width:
        order = np.argsort(line, kind="stable")[sizes[0] :]
        summary = target.summary(sizes[branches + 1], level.labels[order], level.weights[order])
    return Partition(
        training, level, split, branches, sums[1:], summary, float(target.weight(sums[0]))
    )
