"""Finding a split that gains little alone, but much together with the next: XOR and its like.

Rough cuts of a sample of the rows pick a pair of columns. Only a pair that looks better there than
the greedy split is refitted and judged exactly. Worth is counted in bits: rows x penalised gain.
"""

import math
from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.many_classes import FEW_CLASSES
from dtree_gui.core.learning.growth.one_node import (
    descend,
    grouped_at,
    node_cells,
    split_at,
    survey,
)
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.learning.growth.search import thresholds_for
from dtree_gui.core.tree.routing import cell_matrix
from dtree_gui.core.tree.scores import TIE, entropy, first_best, x_log2_x
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.split import Split, Splits
from dtree_gui.core.tree.tree import Reason

MIN_ROWS = 40
MAX_NODES = 32  # in one tree, from the top
_MIN_SHARE = 0.02  # of the table's rows
_SAMPLE = 2_000
_MAX_CELLS = 500_000  # rough cuts squared, times classes, at one node
_MAX_CELLS_IN_ALL = 1_000_000
_MAX_CELLS_JUDGED = 2_000_000  # rows x columns, over the nodes where a pair is judged exactly
_MIN_CATEGORY_SHARE = 0.05
_BITS_PER_COLUMN_BIT = 3
_MIN_LEAD = 0.25  # as a share of the greedy split's worth


@dataclass(frozen=True)
class _Cut:
    """`cell <= value` of a numeric feature, `cell == value` of another. Missing cells fail."""

    feature: int
    value: float
    is_numeric: bool

    def passes(self, cells: Floats) -> Bools:
        passing: Bools = cells <= self.value if self.is_numeric else cells == self.value
        return passing


class LookAhead:
    """Looks ahead at the large nodes of one tree, for as long as its allowance of work lasts."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._dataset, self._settings = dataset, settings
        self._penalty = _BITS_PER_COLUMN_BIT * math.log2(max(len(dataset.columns), 1))
        self._least_rows = max(MIN_ROWS, _MIN_SHARE * dataset.case_count)
        applies = len(dataset.columns) > 1 and dataset.schema.target.width <= FEW_CLASSES
        self._nodes_left = MAX_NODES if settings.uses("look_ahead") and applies else 0
        self._cells_left, self._judged_left = _MAX_CELLS_IN_ALL, _MAX_CELLS_JUDGED

    def plans(
        self, level: Level, greedy: Splits, penalties: Floats, settled: Container[int]
    ) -> dict[int, Plan]:
        """A plan for each node, bar the `settled`, where another split beats the greedy one."""
        plans = {}
        deepest = self._settings.max_depth
        has_room = deepest is None or level.depth + 2 <= deepest
        for node in np.flatnonzero(has_room & (level.node_rows >= self._least_rows)).tolist():
            if self._nodes_left <= 0 or self._cells_left <= 0:
                break
            own = greedy.unpacked(node, self._dataset.schema) if greedy.feature[node] >= 0 else None
            if node in settled or (own and self._judged_left <= 0):
                continue
            self._nodes_left -= 1
            if split := self._better_split(level.only(node), own, penalties[:, node]):
                plans[node] = Plan(split, Reason.LOOK_AHEAD)
        return plans

    def _better_split(self, level: Level, greedy: Split | None, penalties: Floats) -> Split | None:
        pair = self._promising_pair(level, greedy)
        if pair is None:
            return None
        first, second = pair
        self._judged_left -= round(level.node_rows[0]) * len(self._dataset.columns)
        first = self._refitted(level, first, second)
        first = self._refitted(level, first, self._refitted(level, second, first))
        if first.is_numeric:
            split = split_at(self._dataset, self._settings, level, first.feature, first.value)
        else:
            split = grouped_at(
                self._dataset, self._settings, level, first.feature, [int(first.value)]
            )
        if split is None:
            return None
        own, to_beat = (
            self.two_level_gain(level, each, penalties[each.feature]) if each else 0
            for each in (split, greedy)
        )
        return split if own > to_beat + self.lead_needed(to_beat) + TIE else None

    def lead_needed(self, to_beat: float) -> float:
        """The bits by which a split must beat the greedy one, whose worth is `to_beat`."""
        return max(self._penalty, _MIN_LEAD * to_beat)

    def _promising_pair(self, level: Level, greedy: Split | None) -> tuple[_Cut, _Cut] | None:
        """The rough cuts of two columns whose four cells have the least entropy."""
        # Of cases, so that a table of counts is sampled as its expansion is.
        ends = np.cumsum(level.cases)
        places = np.linspace(0, ends[-1] - 1, min(round(ends[-1]), _SAMPLE)).astype(int)
        sample = np.searchsorted(ends, places, side="right")
        matrix = cell_matrix([column.take(level.rows[sample]) for column in self._dataset.columns])
        cuts = self._rough_cuts(matrix)
        cells = len(cuts) ** 2 * level.target.width
        self._cells_left -= cells
        if not 0 < cells <= _MAX_CELLS:
            return None
        sides = [cut.passes(matrix[cut.feature]) for cut in cuts]
        if greedy:
            sides.append(greedy.branches(matrix[greedy.feature]) == 0)
        labels, weights = level.labels[sample], (_row_weights(level) / level.cases)[sample]
        inside, outside = _masses(np.array(sides), labels, weights)
        features = np.array([cut.feature for cut in cuts])
        four_cells = (inside + outside)[: len(cuts), : len(cuts)]
        four_cells[features[:, None] == features] = np.inf
        first, second = np.unravel_index(first_best(-four_cells.ravel()), four_cells.shape)
        # Each side goes on to its own best cut, as it would in the tree.
        after = inside.min(axis=1) + outside.min(axis=1)
        if after[second] < after[first] - TIE:
            first, second = second, first
        as_leaf = entropy.mass(level.target.tally(0 * sample, 1, labels, weights)[0])
        to_beat = after[-1] if greedy else as_leaf - self._penalty
        promises = np.isfinite(four_cells.min()) and after[first] + self._penalty < to_beat
        return (cuts[first], cuts[second]) if promises else None

    def _rough_cuts(self, matrix: Floats) -> list[_Cut]:
        """Each numeric column at its quartiles, and each common category against the rest."""
        cuts = []
        for index, (feature, cells) in enumerate(
            zip(self._dataset.schema.features, matrix, strict=True)
        ):
            values, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
            shares = counts / counts.sum()
            if len(values) <= 2:
                chosen = values[:-1]
            elif feature.is_numeric:
                quartiles = np.searchsorted(np.cumsum(shares), np.array([0.25, 0.5, 0.75]) - TIE)
                chosen = values[np.unique(np.minimum(quartiles, len(values) - 2))]
            else:
                chosen = values[shares >= _MIN_CATEGORY_SHARE]
            cuts += [_Cut(index, value, feature.is_numeric) for value in chosen.tolist()]
        return cuts

    def _refitted(self, level: Level, cut: _Cut, given: _Cut) -> _Cut:
        """A numeric cut, moved to where the four cells have the least entropy."""
        if not cut.is_numeric:
            return cut
        cells, other = (node_cells(self._dataset, level, each.feature) for each in (cut, given))
        order = np.argsort(cells)
        values, side = cells[order], given.passes(other[order])
        labels, weights = level.labels[order], _row_weights(level)[order]
        mass = np.zeros(len(values))
        for inside in (side, ~side):
            mass += _terms(weights * inside)
            for label in np.flatnonzero(level.sums[0]):
                mass -= _terms(weights * (inside & (labels == label)))
        between = np.flatnonzero(values[:-1] < values[1:])
        best = between[np.argmax(mass[between] <= mass[between].min() + TIE * len(values))]
        gap = cut.feature, values[[best]], values[[best + 1]]
        return replace(cut, value=float(thresholds_for(self._dataset, self._settings, *gap)[0]))

    def two_level_gain(self, level: Level, split: Split, penalty: float) -> float:
        """The bits gained by a split and by each child's best split, less their penalties."""
        descent, rows = descend(self._dataset, level, split), float(level.node_rows[0])
        if descent.rows.min() < max(self._settings.least_rows, 1) - TIE:
            return -math.inf
        before, after = (
            entropy.mass(s * level.class_weights).sum() for s in (level.sums, descent.sums)
        )
        two_level_gain = rows * ((before - after) / level.node_weights[0] - penalty)
        below, _, _ = descent.next_level(np.ones(len(descent.rows), dtype=bool))
        found = survey(self._dataset, self._settings, below)
        best = (found.candidates.gain - found.ranking.penalty).max(axis=0)
        return float(two_level_gain + np.maximum(best, 0) @ below.node_rows)


def _row_weights(level: Level) -> Floats:
    """Each piece's weight as scores see it, scaled to the node's real rows."""
    return level.scored_weights * float(level.node_rows[0] / level.node_weights[0])


def _terms(weights: Floats) -> Floats:
    """For every cut, the sum over its two sides of x log2 x, x being the side's weight."""
    left = np.cumsum(weights)
    return x_log2_x(left) + x_log2_x(np.maximum(left[-1] - left, 0))


def _masses(sides: Bools, labels: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """Cuts x cuts: the entropy mass that the second leaves inside the first, and outside it."""
    by_class = []
    for label in np.unique(labels):
        own = labels == label
        passing = sides[:, own] * weights[own]
        both, first = passing @ sides[:, own].T.astype(np.float64), passing.sum(axis=1)
        neither = weights[own].sum() - first[:, None] - first + both
        by_class.append([both, first[:, None] - both, first - both, neither])
    cells = np.maximum(np.array(by_class), 0)
    mass = x_log2_x(cells.sum(axis=0)) - x_log2_x(cells).sum(axis=0)
    return mass[0] + mass[1], mass[2] + mass[3]
