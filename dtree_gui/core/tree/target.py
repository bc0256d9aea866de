"""What a tree predicts. Growth and pruning ask the target, and never which kind it is.

Any set of rows is summed up in a few additive statistics, its sums, which lie on the last axis.
Outside `core`, nothing reads them: it reads the node's value.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.table.feature import Feature


class Part(NamedTuple):
    """One class's part of a node."""

    tint: int
    name: str
    rows: float
    probability: float


class KeyEntry(NamedTuple):
    """A tint, and what it stands for."""

    tint: int
    text: str


class Bars(NamedTuple):
    """The coloured stretches of some nodes' bars, each of which runs from 0 to 1."""

    owner: Ints  # a position among the nodes asked for
    starts: Floats
    ends: Floats
    tints: Ints


@dataclass(frozen=True)
class NodeValue(ABC):
    """One node's prediction. A branch with no rows has its parent's."""

    rows: float  # real training rows, fractional where some were shared out
    prediction: str | float  # as programs get it
    text: str  # as people read it
    tint: int

    @property
    @abstractmethod
    def support(self) -> str:
        """The rows behind the prediction, in brief: '5/6'."""

    @property
    @abstractmethod
    def detail(self) -> str:
        """The line under a leaf's prediction: '5/6 · 83%'."""

    @property
    @abstractmethod
    def parts(self) -> Sequence[Part]:
        """Every class in order, with or without rows."""


class NodeValues(ABC):
    """The values of all a tree's nodes. The arrays have an entry per node."""

    predictions: Encoded  # encoded as the label's cells are
    tints: Ints
    confidence: Floats  # the probability of the prediction
    figures: Floats  # nodes x `figure_names`: what goes out beside a prediction

    @abstractmethod
    def __getitem__(self, node: int) -> NodeValue: ...

    @property
    @abstractmethod
    def figure_names(self) -> tuple[str, ...]:
        """Scripts look these up, so they are the same in every language."""

    @property
    @abstractmethod
    def outputs(self) -> Encoded:
        """Each node's `NodeValue.prediction`."""

    @property
    @abstractmethod
    def key(self) -> Sequence[KeyEntry]:
        """The legend."""

    @abstractmethod
    def bars(self, nodes: Ints) -> Bars:
        """The bars of some nodes that have rows."""

    @abstractmethod
    def merit(self, sums: Floats) -> Floats:
        """How well each node, as a leaf, predicts the rows of `sums`: minus its loss, give or take
        a constant. It adds up over leaves."""

    @abstractmethod
    def fine_merit(self, sums: Floats) -> Floats:
        """The same by squared error, which also rewards a split that changes no prediction."""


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
