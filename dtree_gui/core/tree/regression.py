"""A label that is an amount. The sums of some rows are Σw, Σwy and Σwy².

Squares lose small differences between large numbers, so y is measured from the label's `origin`,
and each node also has a summary that is worked out from its own rows alone.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints, run_starts
from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.scores import TIE, TINY
from dtree_gui.core.tree.target import Target
from dtree_gui.core.tree.values import Bars, NodeValue, NodeValues

if TYPE_CHECKING:
    from dtree_gui.core.tree.tree import Tree

# The columns of a summary. LOW and HIGH hold the middle 80% of the rows between them.
MEAN, SQUARED_ERROR, LOW, HIGH = range(4)
_TAIL = 0.1
_LARGEST = 1e100  # its square can still be summed
_MAX_STRATA = 20
_MEAN_DIGITS = 14


class Regression(Target):
    """The target of a regression tree: a leaf predicts the mean of its rows."""

    summary_width: ClassVar[int] = 4

    @property
    def width(self) -> int:
        return 3

    @property
    def origin(self) -> float:
        """The training label that is nearest to 0, or 0 if that lies among them."""
        return float(np.clip(0, *self.label.span or (0, 0)))

    def mean(self, sums: Floats) -> Floats:
        """The mean label of each set of rows."""
        means: Floats = self.origin + self.orderings(sums)[..., 0]
        return means

    def for_growth(self, labels: Encoded) -> Encoded:
        if np.abs(labels).max(initial=0) > _LARGEST:
            message = translate("Amount", "The label “{name}” has a number beyond ±1e100.")
            raise LimitError(message.format(name=self.label.name))
        return labels

    def tally(self, group: Ints, count: int, labels: Encoded, weights: Floats | None) -> Floats:
        first = labels if weights is None else weights * labels
        sums = np.empty((self.width, count))
        for line, terms in zip(sums, (weights, first, first * labels), strict=True):
            each = None if terms is None else np.broadcast_to(terms, group.shape).ravel()
            line[:] = np.bincount(group.ravel(), each, count)
        return sums.T

    def sums(self, group: Ints, count: int, labels: Encoded, weights: Floats | None) -> Floats:
        return self.tally(group, count, labels - self.origin, weights)

    def summary(self, sizes: Ints, labels: Encoded, weights: Floats | None) -> Floats:
        starts = run_starts(sizes)

        def total(values: Floats) -> Floats:
            return np.add.reduceat(values if weights is None else weights * values, starts)

        lowest = labels.take(starts)
        weight = sizes if weights is None else np.add.reduceat(weights, starts)
        above = labels - np.repeat(lowest, sizes)
        mean_above = total(above) / weight
        above -= np.repeat(mean_above, sizes)
        reached = np.outer([_TAIL + TIE, 1 - _TAIL - TIE], weight)
        if weights is None:
            places = starts + np.ceil(reached).astype(np.intp) - 1
        else:
            running = np.cumsum(weights)
            places = np.searchsorted(running, running.take(starts) - weights.take(starts) + reached)
        low, high = labels.take(places.clip(starts, starts + sizes - 1))
        return np.column_stack([lowest + mean_above, total(above * above), low, high])

    def relative(self, labels: Encoded, sizes: Ints, sums: Floats, summary: Floats) -> Encoded:
        """Standard scores, so that a gain is a share of its node's squared error."""
        deviation = np.sqrt(summary[:, SQUARED_ERROR] / np.maximum(self.weight(sums), TINY))
        scores = labels - np.repeat(summary[:, MEAN], sizes)
        scores /= np.repeat(np.where(deviation > 0, deviation, 1), sizes)
        return scores

    def weight(self, sums: Floats) -> Floats:
        return sums[..., 0]

    def is_pure(self, sums: Floats, summary: Floats) -> Bools:
        pure: Bools = summary[..., SQUARED_ERROR] == 0
        return pure

    def balance(self, sums: Floats) -> Floats:
        return np.ones(self.width)

    def orderings(self, sums: Floats) -> Floats:
        """The key that categories are sorted by: their mean label."""
        means: Floats = sums[..., 1:2] / np.maximum(sums[..., :1], TINY)
        return means

    def strata(self, labels: Encoded) -> Ints:
        count = min(len(labels) // 10, _MAX_STRATA)
        edges = np.sort(labels)[np.arange(1, count) * len(labels) // max(count, 1)]
        return np.searchsorted(edges, labels, side="right")

    def values(self, tree: "Tree") -> "RegressionValues":
        return RegressionValues(tree, self.origin)


@dataclass(frozen=True)
class _RegressionValue(NodeValue):
    label: Feature
    low: float
    high: float

    @property
    def support(self) -> str:
        return rows_text(self.rows)

    @property
    def detail(self) -> str:
        return self.support

    @property
    def spread(self) -> str:
        text = translate("Amount", "middle 80%: {low} to {high}")
        return text.format(low=self.label.brief(self.low), high=self.label.brief(self.high))


class RegressionValues(NodeValues):
    """A regression tree's node values. The figures bound the middle 80% of each node's rows."""

    rates: Floats
    on_scale = True
    best_merit = 0.0

    def __init__(self, tree: "Tree", origin: float) -> None:
        summary = tree.nodes.summary
        self._label, self._rows, self._origin = tree.schema.label, tree.nodes.rows, origin
        self._live = tree.live
        self.squared_errors = summary[:, SQUARED_ERROR]
        self.predictions = self.rates = _without_noise(summary[:, MEAN], self.squared_errors)
        self.predicted_rates = self.rates
        self.figures = summary[:, [LOW, HIGH]]

    def __getitem__(self, node: int) -> NodeValue:
        mean, tint = float(self.predictions[node]), int(self.tints[node])
        rows, (low, high) = float(self._rows[node]), self.figures[node].tolist()
        return _RegressionValue(rows, mean, self.rate_text(mean), tint, self._label, low, high)

    @property
    def figure_names(self) -> tuple[str, ...]:
        return ("low", "high")

    @property
    def figure_titles(self) -> tuple[str, ...]:
        return translate("Batch", "80% from"), translate("Batch", "80% to")

    @property
    def outputs(self) -> Encoded:
        return self.predictions

    @cached_property
    def confidence(self) -> Floats:
        return np.full(len(self._rows), np.nan)

    def rate_text(self, rate: float) -> str:
        return self._label.brief(rate)

    def figure_text(self, figure: float) -> str:
        return self._label.brief(figure)

    def tints_of(self, labels: Encoded) -> Ints:
        return self._on_steps(labels)

    def bars(self, nodes: Ints) -> Bars:
        count = len(nodes)
        return Bars(np.arange(count), np.zeros(count), np.ones(count), self.tints[nodes])

    def merit(self, sums: Floats) -> Floats:
        """Minus the squared error."""
        means = self.predictions - self._origin
        merit: Floats = means * (2 * sums[:, 1] - means * sums[:, 0]) - sums[:, 2]
        return merit


def _without_noise(means: Floats, squared_errors: Floats) -> Floats:
    """4.72 for 4.720000000000001, unless the rows themselves differ by as little."""
    places = _MEAN_DIGITS - np.ceil(np.log10(np.maximum(np.abs(means), TINY)))
    scale = 10.0 ** places.clip(0, 22)  # larger powers of ten are not exact
    rounded = np.round(means * scale) / scale
    return np.where(np.abs(rounded - means) < TIE * np.sqrt(squared_errors), rounded, means)
