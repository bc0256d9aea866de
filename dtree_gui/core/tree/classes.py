"""A label of classes. The sums of some rows are their weight in each class."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.base.words import share_text, weight_text
from dtree_gui.core.tree.scores import TINY, first_best
from dtree_gui.core.tree.target import Bars, KeyEntry, NodeValue, NodeValues, Part, Target


class Classes(Target):
    """The classes are the label's values."""

    @property
    def width(self) -> int:
        return len(self.label.values)

    def for_growth(self, labels: Encoded) -> Encoded:
        return labels.astype(np.min_scalar_type(self.width))

    def sums(self, group: Ints, count: int, labels: Encoded, weights: Floats | None) -> Floats:
        cells = group + labels.astype(np.intp) * count
        if weights is not None:
            weights = np.broadcast_to(weights, cells.shape).ravel()
        sums = np.bincount(cells.ravel(), weights, self.width * count)
        return sums.reshape(self.width, count).astype(np.float64, copy=False).T

    def weight(self, sums: Floats) -> Floats:
        weight: Floats = sums.sum(axis=-1)
        return weight

    def is_pure(self, sums: Floats) -> Bools:
        pure: Bools = np.count_nonzero(sums, axis=-1) == 1
        return pure

    def balance(self, sums: Floats) -> Floats:
        factors: Floats = sums.sum() / (np.count_nonzero(sums) * np.where(sums > 0, sums, 1))
        return factors

    def orderings(self, sums: Floats) -> Floats:
        shares: Floats = sums / np.maximum(sums.sum(axis=-1, keepdims=True), TINY)
        return shares

    def strata(self, labels: Encoded) -> Ints:
        return labels

    def values(self, rows: Floats, sums: Floats, parent: Ints, balance: Floats) -> "ClassValues":
        return ClassValues(self.label.values, rows, sums, parent, balance)


@dataclass(frozen=True)
class _ClassValue(NodeValue):
    names: Sequence[str]
    counts: Floats = field(compare=False)
    shares: Floats = field(compare=False)

    @property
    def support(self) -> str:
        return f"{weight_text(self.counts[self.tint])}/{weight_text(self.rows)}"

    @property
    def detail(self) -> str:
        return share_text(self.counts[self.tint], self.rows)

    @property
    def parts(self) -> list[Part]:
        tints = range(len(self.names))
        return list(map(Part, tints, self.names, self.counts.tolist(), self.shares.tolist()))


class ClassValues(NodeValues):
    """A node predicts the class with the largest share, and of equals the one first seen."""

    def __init__(
        self, names: Sequence[str], rows: Floats, sums: Floats, parent: Ints, balance: Floats
    ) -> None:
        self._names, self._rows, self._sums = names, rows, sums
        weighted = sums[np.where(rows > 0, np.arange(len(rows)), parent)] * balance
        self.figures = weighted / weighted.sum(axis=1, keepdims=True)
        self.predictions = self.tints = first_best(self.figures)
        self.confidence = self.figures[np.arange(len(rows)), self.predictions]

    def __getitem__(self, node: int) -> NodeValue:
        index, rows, sums = int(self.predictions[node]), float(self._rows[node]), self._sums[node]
        name, counts = self._names[index], sums * (rows / max(sums.sum(), TINY))
        return _ClassValue(rows, name, name, index, self._names, counts, self.figures[node])

    @property
    def figure_names(self) -> tuple[str, ...]:
        return tuple(f"P({name})" for name in self._names)

    @cached_property
    def outputs(self) -> Encoded:
        return np.array(self._names, dtype=object).take(self.predictions)

    @cached_property
    def key(self) -> list[KeyEntry]:
        return [KeyEntry(*entry) for entry in enumerate(self._names)]

    def bars(self, nodes: Ints) -> Bars:
        shares = self._sums[nodes] / self._sums[nodes].sum(axis=1, keepdims=True)
        owner, tints = np.nonzero(shares)
        ends = shares.cumsum(axis=1)[owner, tints]
        return Bars(owner, ends - shares[owner, tints], ends, tints)

    def merit(self, sums: Floats) -> Floats:
        """The weight predicted right."""
        right: Floats = sums[np.arange(len(sums)), self.predictions]
        return right

    def fine_merit(self, sums: Floats) -> Floats:
        """Minus the Brier score."""
        squares = np.square(self.figures).sum(axis=1) + 1
        merit: Floats = 2 * (sums * self.figures).sum(axis=1) - sums.sum(axis=1) * squares
        return merit
