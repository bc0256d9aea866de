"""What a tree predicts. Growth and pruning ask the target, and never which kind it is.

Any set of rows is summed up in a few additive statistics, its sums. They lie on the last axis.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.values import NodeValues


@dataclass(frozen=True)
class Target(ABC):
    """A kind of label."""

    label: Feature

    @property
    @abstractmethod
    def width(self) -> int:
        """How many sums a set of rows has."""

    @abstractmethod
    def for_growth(self, labels: Encoded) -> Encoded:
        """The labels in the form that is quickest to move about and to sum."""

    @abstractmethod
    def sums(self, group: Ints, count: int, labels: Encoded, weights: Floats | None) -> Floats:
        """Groups x sums, from labels `for_growth`. `group` may have several lines of rows."""

    @abstractmethod
    def weight(self, sums: Floats) -> Floats:
        """The weight of each set of rows."""

    @abstractmethod
    def is_pure(self, sums: Floats) -> Bools:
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

    @abstractmethod
    def values(self, rows: Floats, sums: Floats, parent: Ints, balance: Floats) -> NodeValues:
        """What the nodes of a tree predict."""
