"""What a tree predicts. Growth and pruning ask the target, and never which kind it is.

Any set of rows is summed up in a few additive statistics, its sums, which lie on the last axis.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.values import Focus, NodeValues

if TYPE_CHECKING:
    from dtree_gui.core.tree.tree import Tree


@dataclass(frozen=True)
class Target(ABC):
    """A kind of label."""

    label: Feature
    summary_width: ClassVar[int] = 0  # figures of a node that do not add up, such as quantiles

    @property
    @abstractmethod
    def width(self) -> int:
        """How many sums a set of rows has."""

    @abstractmethod
    def for_growth(self, labels: Encoded) -> Encoded:
        """The labels in the form that is quickest to move about and to sum."""

    @abstractmethod
    def tally(self, group: Ints, count: int, labels: Encoded, weights: Floats | None) -> Floats:
        """Each group's sums of the labels as given, unshifted. `group` may have several lines."""

    def sums(self, group: Ints, count: int, labels: Encoded, weights: Floats | None) -> Floats:
        """Each group's sufficient statistics as a tree stores them, from labels `for_growth`."""
        return self.tally(group, count, labels, weights)

    def summary(self, sizes: Ints, labels: Encoded, weights: Floats | None) -> Floats:
        """Each node's descriptive statistics, from its labels as one sorted run."""
        raise NotImplementedError

    def relative(self, labels: Encoded, sizes: Ints, sums: Floats, summary: Floats) -> Encoded:
        """Each node's labels standardised within it, so that one tolerance suits every node."""
        return labels

    @abstractmethod
    def weight(self, sums: Floats) -> Floats:
        """The weight of each set of rows."""

    @abstractmethod
    def is_pure(self, sums: Floats, summary: Floats) -> Bools:
        """Whether all the rows of each set have one label."""

    @abstractmethod
    def balance(self, sums: Floats) -> Floats:
        """The factor on each of a whole table's sums under which every class weighs the same."""

    @abstractmethod
    def orderings(self, sums: Floats) -> Floats:
        """Keys, on the last axis, to sort categories by before cutting them in two."""

    @abstractmethod
    def strata(self, labels: Encoded) -> Ints:
        """Each row's stratum. Folds and hold-outs take from every one alike."""

    def starting_focus(self, sums: Floats) -> Focus | None:
        """The focus that a table with these sums starts on."""
        return None

    @abstractmethod
    def values(self, tree: "Tree") -> NodeValues:
        """What the nodes of a tree predict."""
