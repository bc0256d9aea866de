"""The open nodes at one depth, and the rows in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints, run_starts
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.target import Target

_SIZED_SHARE, _MAX_SIZED_ROWS = 0.1, 25
_PER_NODE = ("sizes", "node_rows", "sums", "summary", "tree")


@dataclass(frozen=True, eq=False)
class Pieces:
    """Training rows, or the fractions that they were shared into."""

    rows: Ints
    cases: Floats  # the real rows that each stands for
    weights: Floats  # `cases` itself, unless rows have weights
    labels: Encoded
    shared: Bools | None = None  # which are fractions, if any are

    @cached_property
    def all_whole(self) -> bool:
        return bool((self.cases == 1).all())

    @property
    def are_weighted(self) -> bool:
        return self.weights is not self.cases

    @property
    def uneven_weights(self) -> Floats | None:
        """The weights, or None where every piece weighs 1, which is quicker to sum."""
        return None if self.all_whole and not self.are_weighted else self.weights

    @staticmethod
    def joined(parts: Sequence["Pieces"]) -> "Pieces":
        def of(name: str) -> Encoded:
            return np.concatenate([getattr(part, name) for part in parts])

        cases, shared = of("cases"), None if parts[0].shared is None else of("shared")
        weights = of("weights") if parts[0].are_weighted else cases
        return Pieces(of("rows"), cases, weights, of("labels"), shared)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, ids: Ints | slice) -> "Pieces":
        cases = self.cases[ids]
        weights = self.weights[ids] if self.are_weighted else cases
        shared = None if self.shared is None else self.shared[ids]
        return Pieces(self.rows[ids], cases, weights, self.labels[ids], shared)


@dataclass(frozen=True, eq=False)
class Level:
    """Nodes that may still be split, and their pieces, a run per node.

    A piece's id is its place in the level, so whatever is looked up for one node stays in cache.
    """

    target: Target
    pieces: Pieces  # by rising label in each node, if the target has a summary
    sizes: Ints  # pieces in each node
    node_rows: Floats  # real rows in each node
    sums: Floats  # nodes x the target's sums
    summary: Floats  # nodes x the target's summary
    class_weights: Floats
    used: Bools  # features x nodes: split on already along the node's path
    tree: Ints  # each node's, among the trees that grow together
    depth: int

    @staticmethod
    def joined(levels: Sequence["Level"]) -> "Level":
        """Some levels of one node and of one depth, each the top of a tree of its own."""
        pieces = Pieces.joined([each.pieces for each in levels])
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(each, name) for each in levels]) for name in _PER_NODE
        }
        arrays["tree"] = np.arange(len(levels))
        used = np.hstack([each.used for each in levels])
        return replace(levels[0], pieces=pieces, used=used, **arrays)

    @property
    def node_count(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> Ints:
        return run_starts(self.sizes)

    @cached_property
    def ends(self) -> Ints:
        """Each node's last piece."""
        return self.starts + self.sizes - 1

    @cached_property
    def goes_on(self) -> Bools:
        """Whether each piece has another after it in its node."""
        goes_on = np.ones(len(self.pieces), dtype=bool)
        goes_on[self.ends] = False
        return goes_on

    @cached_property
    def node(self) -> Ints:
        """Each piece's node."""
        return np.repeat(np.arange(self.node_count), self.sizes)

    @property
    def rows(self) -> Ints:
        return self.pieces.rows

    @property
    def labels(self) -> Encoded:
        return self.pieces.labels

    @property
    def cases(self) -> Floats:
        return self.pieces.cases

    @property
    def weights(self) -> Floats:
        return self.pieces.weights

    @cached_property
    def relative_labels(self) -> Encoded:
        """Each piece's label as its node's cuts are scored on it."""
        return self.target.relative(self.labels, self.sizes, self.sums, self.summary)

    @cached_property
    def scored_weights(self) -> Floats:
        """Each piece's weight, multiplied by its class weight."""
        if (self.class_weights == 1).all():
            return self.weights
        return self.weights * self.class_weights.take(self.labels)

    @cached_property
    def node_weights(self) -> Floats:
        """Each node's total of `scored_weights`."""
        return self.target.weight(self.sums * self.class_weights)

    @cached_property
    def scores_see_rows(self) -> bool:
        """Whether there are neither row weights nor class weights."""
        return not self.pieces.are_weighted and bool((self.class_weights == 1).all())

    def run(self, node: int) -> slice:
        """Where a node's pieces lie."""
        return slice(self.starts[node], self.starts[node] + self.sizes[node])

    def only(self, node: int) -> "Level":
        """One of the nodes, as a level of its own."""
        one = slice(node, node + 1)
        arrays = {name: getattr(self, name)[one] for name in _PER_NODE}
        return replace(self, pieces=self.pieces[self.run(node)], used=self.used[:, one], **arrays)

    def min_side(self, settings: Settings) -> Floats:
        """The fewest rows that a threshold may leave on a side, in each node."""
        sized = np.minimum(_SIZED_SHARE * self.node_rows / self.target.width, _MAX_SIZED_ROWS)
        least: Floats = np.maximum(sized * settings.sized_thresholds, settings.least_rows) - TIE
        return least

    @property
    def uniform(self) -> bool:
        """Whether every piece counts the same."""
        return self.pieces.all_whole and self.scores_see_rows


def whole_table(dataset: Dataset, settings: Settings) -> Level:
    """The root's level, which holds every training row."""
    target, count, sums = dataset.schema.target, len(dataset), dataset.total
    class_weights = target.balance(sums) if settings.balance_classes else np.ones(target.width)
    rows, sizes = np.arange(count), np.array([count])
    cases = np.ones(count) if dataset.cases is None else dataset.cases
    weights = cases if dataset.weights is None else cases * dataset.weights
    pieces = Pieces(rows, cases, weights, target.for_growth(dataset.labels))
    summary = np.empty((1, 0))
    if target.summary_width:
        pieces = pieces[np.argsort(pieces.labels, kind="stable")]
        summary = target.summary(sizes, pieces.labels, pieces.weights)
    used, total = np.zeros((len(dataset.columns), 1), dtype=bool), cases.sum(keepdims=True)
    tree = np.zeros(1, dtype=np.intp)
    return Level(target, pieces, sizes, total, sums[None], summary, class_weights, used, tree, 0)
