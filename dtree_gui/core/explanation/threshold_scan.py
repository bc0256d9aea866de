"""A continuous feature's score at every threshold in a node, and how the node's rows are spread."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints, run_heads
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.scorings import SCORINGS
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import node_cells, threshold_gains
from dtree_gui.core.learning.growth.search import thresholds_for
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.tree import Tree

_BINS = 24
_COLUMNS = 400


class Histogram(NamedTuple):
    """A node's rows along one column, stacked by the tints of their labels."""

    feature: Feature
    edges: Floats
    tints: Ints
    rows: Floats  # tints x bins


@dataclass(frozen=True, eq=False)
class Scan:
    """The thresholds that the limits allow, in rising order."""

    feature: Feature
    score_name: str
    lower: Floats  # the values either side of each threshold
    upper: Floats
    between: Callable[[Floats, Floats], Floats]
    scores: Floats
    best: Ints  # those that tie for the best score
    some_barred: bool  # others leave too few rows on a side
    outline: tuple[Floats, Floats]  # thresholds and scores, thinned for plotting
    spread: Histogram

    def threshold(self, index: int) -> float:
        return float(self.between(self.lower[[index]], self.upper[[index]])[0])

    def nearest(self, value: float) -> float:
        """The threshold that lies closest to a value."""
        after = int(np.searchsorted(self.upper, value))
        near = range(max(after - 1, 0), min(after + 2, len(self.upper)))
        return min(map(self.threshold, near), key=lambda threshold: abs(threshold - value))


def scan_thresholds(search: SplitSearch, candidate: Candidate) -> Scan | None:
    """Score every threshold of the candidate's feature. None if it has none."""
    training, settings, level = search.training, search.settings, search.level
    partition, feature = candidate.partition, search.feature(candidate)
    if partition is None or not feature.is_numeric or settings.is_chaid:
        return None
    lower, upper, gains = threshold_gains(training, settings, level, candidate.feature)
    allowed = ~np.isnan(gains)
    if not allowed.any():
        return None
    lower, upper, gains = lower[allowed], upper[allowed], gains[allowed]
    figure = SCORINGS[settings.score].of_cuts[-1]
    between = partial(thresholds_for, training, settings, candidate.feature)
    scores = MEASURES[settings.impurity].left_by(gains, partition) if figure.lowest_wins else gains
    if len(scores) > 2 * _COLUMNS:
        outline = _thinned(lower / 2 + upper / 2, scores)
    else:
        outline = between(lower, upper), scores
    cells = node_cells(training, level, candidate.feature)
    return Scan(
        feature,
        str(figure.name),
        lower,
        upper,
        between,
        scores,
        np.flatnonzero(gains >= gains.max() - TIE),
        not allowed.all(),
        outline,
        _histogram(search.tree, level, feature, cells),
    )


def label_spread(tree: Tree, level: Level) -> Histogram | None:
    """How the amounts of a level of one node are spread. None for classes, and for one amount."""
    label = tree.schema.label
    if not label.is_numeric or level.labels.min() == level.labels.max():
        return None
    return _histogram(tree, level, label, level.labels)


def _histogram(tree: Tree, level: Level, feature: Feature, cells: Floats) -> Histogram:
    """A histogram of one node's rows over a numeric column."""
    known = ~np.isnan(cells)
    edges = _edges(cells[known], _BINS)
    every_tint = tree.values.tints_of(level.labels[known]).astype(np.intp)
    is_present = np.bincount(every_tint) > 0
    keys = (np.cumsum(is_present) - 1).take(every_tint) * _BINS + _bins(cells[known], edges)
    rows = np.bincount(keys, level.weights[known], int(is_present.sum()) * _BINS)
    stacks = rows.reshape(-1, _BINS).astype(np.float64)
    return Histogram(feature, edges, np.flatnonzero(is_present), stacks)


def _thinned(thresholds: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """A long curve cut down to the lowest and highest score in each column of pixels."""
    heads = run_heads(_bins(thresholds, _edges(thresholds, _COLUMNS)))
    ends = [extreme.reduceat(scores, heads) for extreme in (np.minimum, np.maximum)]
    return np.repeat(thresholds[heads], 2), np.column_stack(ends).ravel()


def _edges(values: Floats, count: int) -> Floats:
    """Even steps from the lowest value to the highest, without subtracting, which can overflow."""
    along = np.linspace(0, 1, count + 1)
    edges: Floats = np.maximum.accumulate(values.min() * (1 - along) + values.max() * along)
    return edges


def _bins(values: Floats, edges: Floats) -> Ints:
    return np.searchsorted(edges[1:-1], values, side="right")
