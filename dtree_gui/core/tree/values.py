"""What nodes predict, with the figures and words for it. Nothing else reads a node's sums."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dtree_gui.core.base.arrays import Encoded, Floats, Ints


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
