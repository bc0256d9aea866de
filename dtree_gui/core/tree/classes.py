"""A label of classes. The sums of some rows are their weight in each class."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.base.words import rate_text, share_text, weight_text
from dtree_gui.core.tree.scores import TIE, TINY, first_best
from dtree_gui.core.tree.shrinkage import shrunk
from dtree_gui.core.tree.target import Target
from dtree_gui.core.tree.values import SCALE_HUE, Bars, Focus, KeyEntry, NodeValue, NodeValues, Part

if TYPE_CHECKING:
    from dtree_gui.core.tree.tree import Tree

_SHORT = 0.98  # of the way to a tie


class Classes(Target):
    """The target of a classification tree, whose classes are the label's values."""

    @property
    def width(self) -> int:
        return len(self.label.values)

    def for_growth(self, labels: Encoded) -> Encoded:
        return labels.astype(np.min_scalar_type(self.width))

    def tally(self, group: Ints, count: int, labels: Encoded, weights: Floats | None) -> Floats:
        cells = group + labels.astype(np.intp) * count
        if weights is not None:
            weights = np.broadcast_to(weights, cells.shape).ravel()
        sums = np.bincount(cells.ravel(), weights, self.width * count)
        return sums.reshape(self.width, count).astype(np.float64, copy=False).T

    def weight(self, sums: Floats) -> Floats:
        weight: Floats = sums.sum(axis=-1)
        return weight

    def is_pure(self, sums: Floats, summary: Floats) -> Bools:
        pure: Bools = np.count_nonzero(sums, axis=-1) == 1
        return pure

    def balance(self, sums: Floats) -> Floats:
        factors: Floats = sums.sum() / (np.count_nonzero(sums) * np.where(sums > 0, sums, 1))
        return factors

    def orderings(self, sums: Floats) -> Floats:
        return _shares(sums)

    def strata(self, labels: Encoded) -> Ints:
        return labels

    def starting_focus(self, sums: Floats) -> Focus | None:
        """The rarer of two classes."""
        return Focus(self.label.values[int(np.argmin(sums))]) if self.width == 2 else None

    def values(self, tree: "Tree") -> "ClassValues":
        return ClassValues(tree)


@dataclass(frozen=True)
class _ClassValue(NodeValue):
    index: int
    names: Sequence[str]
    counts: Floats = field(compare=False)
    shares: Floats = field(compare=False)
    probabilities: Floats = field(compare=False)
    tints: Ints = field(compare=False)

    @property
    def support(self) -> str:
        return f"{weight_text(self.counts[self.index])}/{weight_text(self.rows)}"

    @property
    def detail(self) -> str:
        return share_text(self.counts[self.index], self.rows)

    @property
    def parts(self) -> list[Part]:
        figures = self.counts.tolist(), self.shares.tolist(), self.probabilities.tolist()
        return list(map(Part, self.tints.tolist(), self.names, *figures))


class ClassValues(NodeValues):
    """A classification tree's node values. Balance and a cost change the class, not the shares."""

    best_merit = _highest_rate = 1.0

    def __init__(self, tree: "Tree") -> None:
        nodes, focus = tree.nodes, tree.focus
        self._names, self._rows, self._sums = tree.schema.label.values, nodes.rows, nodes.sums
        sums = nodes.sums[np.where(nodes.rows > 0, np.arange(tree.id_count), nodes.parent)]
        self.figures = self._shares = self.scored_shares = _shares(sums)
        if (tree.class_weights != 1).any():
            self.scored_shares = _shares(sums * tree.class_weights)
        self.predictions, self.rates = first_best(self.scored_shares), None
        if tree.prior_rows:
            self.figures = _shrunk_within_class(tree, self._shares, self.predictions)
        self.predicted_rates = self.figures[:, self._names.index(focus.name) if focus else 0]
        self.on_scale = focus is not None and not tree.is_of_a_small_table
        self._class_tints = np.arange(len(self._names))
        if focus:
            index = self._names.index(focus.name)
            if self.on_scale and len(self._names) > SCALE_HUE:
                self._class_tints[[index, SCALE_HUE]] = SCALE_HUE, index
            self.rates, self._live = self._shares[:, index], tree.live
            if focus.cost is not None:
                self.predictions = cheapest(self._shares, self.scored_shares, index, focus.cost)

    def __getitem__(self, node: int) -> NodeValue:
        index, rows, sums = int(self.predictions[node]), float(self._rows[node]), self._sums[node]
        name, counts = self._names[index], sums * (rows / max(sums.sum(), TINY))
        parts = self._names, counts, self._shares[node], self.figures[node], self._class_tints
        return _ClassValue(rows, name, name, int(self.tints[node]), index, *parts)

    @property
    def figure_names(self) -> tuple[str, ...]:
        return tuple(f"P({name})" for name in self._names)

    @cached_property
    def outputs(self) -> Encoded:
        return np.array(self._names, dtype=object).take(self.predictions)

    @cached_property
    def confidence(self) -> Floats:
        shares: Floats = self._shares[np.arange(len(self._shares)), self.predictions]
        return shares

    def tints_of(self, labels: Encoded) -> Ints:
        return self._class_tints.take(labels)

    @cached_property
    def label_key(self) -> Sequence[KeyEntry]:
        return list(map(KeyEntry, self._class_tints.tolist(), self._names))

    @cached_property
    def key(self) -> Sequence[KeyEntry]:
        return super().key if self.on_scale else self.label_key

    def rate_text(self, rate: float) -> str:
        return rate_text(rate)

    def figure_text(self, figure: float) -> str:
        return f"{figure:.3f}"

    def rounded(self, figures: Floats) -> Floats:
        return figures.round(10)  # dividing leaves noise in a share's last digits

    def bars(self, nodes: Ints) -> Bars:
        shares = self._shares[nodes]
        owner, label = np.nonzero(shares)
        ends = shares.cumsum(axis=1)[owner, label]
        return Bars(owner, ends - shares[owner, label], ends, self.tints_of(label))

    def merit(self, sums: Floats) -> Floats:
        """The weight predicted right."""
        right: Floats = sums[np.arange(len(sums)), self.predictions]
        return right


def cheapest(shares: Floats, scored_shares: Floats, focus: int, cost: float) -> Ints:
    """The focus class wherever flagging it pays at that cost, and elsewhere the best other."""
    others = np.where(np.arange(shares.shape[1]) == focus, -1, scored_shares)
    return np.where(shares[:, focus] >= 1 / (1 + cost) - TIE, focus, first_best(others))


def _shrunk_within_class(tree: "Tree", shares: Floats, classes: Ints) -> Floats:
    """Each node's shares drawn toward its parent's, stopping short of a change in its class."""
    figures = shrunk(tree, shares, tree.prior_rows)
    before, after = (
        weighed[np.arange(len(classes)), classes, None] - weighed
        for weighed in (shares * tree.class_weights, figures * tree.class_weights)
    )
    overtakes = (after <= TIE) & (after < before)
    way = np.divide(_SHORT * before, before - after, out=np.ones_like(before), where=overtakes)
    within: Floats = shares + way.min(axis=1, keepdims=True).clip(0, 1) * (figures - shares)
    return within


def _shares(sums: Floats) -> Floats:
    shares: Floats = sums / np.maximum(sums.sum(axis=-1, keepdims=True), TINY)
    return shares
