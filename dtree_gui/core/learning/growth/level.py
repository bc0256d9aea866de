"""The open nodes at one depth, and the rows in them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints, run_starts


@dataclass(frozen=True, eq=False)
class Pieces:
    """Training rows, or the fractions that they were shared into. A piece's id is its index."""

    rows: Ints
    weights: Floats
    labels: Ints

    @cached_property
    def all_whole(self) -> bool:
        return bool((self.weights == 1).all())


@dataclass(frozen=True, eq=False)
class Level:
    """Nodes that may still be split. Their pieces lie in one array, a run per node."""

    pieces: Pieces
    members: Ints  # piece ids
    sizes: Ints  # pieces in each node
    counts: Floats  # nodes x classes, in rows
    class_weights: Floats
    used: Bools  # features x nodes: split on already along the node's path
    depth: int

    @property
    def node_count(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> Ints:
        return run_starts(self.sizes)

    @cached_property
    def node(self) -> Ints:
        """Each member's node."""
        return np.repeat(np.arange(self.node_count), self.sizes)

    @cached_property
    def rows(self) -> Ints:
        """Each member's row."""
        return self.pieces.rows.take(self.members)

    @cached_property
    def labels(self) -> Ints:
        """Each member's class."""
        return self.pieces.labels.take(self.members).astype(np.intp)

    @cached_property
    def weights(self) -> Floats:
        """Each member's weight in rows."""
        if self.pieces.all_whole:
            return np.ones(len(self.members))
        return self.pieces.weights.take(self.members)

    @cached_property
    def node_rows(self) -> Floats:
        """Each node's weight in rows."""
        rows: Floats = self.counts.sum(axis=1)
        return rows

    @cached_property
    def node_weights(self) -> Floats:
        """Each node's weight as scores see it, after classes are balanced."""
        weights: Floats = (self.counts * self.class_weights).sum(axis=1)
        return weights

    @cached_property
    def uniform(self) -> bool:
        """Whether every piece counts the same."""
        return self.pieces.all_whole and bool((self.class_weights == 1).all())
