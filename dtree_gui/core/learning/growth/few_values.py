"""The best threshold of continuous features that have few values, such as grades and counts.

While nodes are large, counting the rows at each value is quicker than keeping them sorted, and
gives the same candidates. A table here is values x features x nodes, or x groups: a group is one
class's rows in one node.
"""

import math
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TypeVar

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.threads import Task, blocks
from dtree_gui.core.learning.growth.candidates import Candidates
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.tree.scores import TIE, ClassImpurity, x_log2_x
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.split import SplitKind

MAX_VALUES = 32
MIN_ROWS = 2_000  # with fewer, a search of their own costs more than it saves
_GROUP_COST = 0.25  # a group's cell of a table, in the time of a node's
_GLANCE = 200  # rows, enough to rule out most features without sorting them

_Table = TypeVar("_Table", Ints, Floats)


@dataclass(frozen=True, eq=False)
class _Groups:
    """The groups of a level that have rows."""

    node: Ints
    sizes: Ints
    of_piece: Ints

    @staticmethod
    def of(level: Level) -> "_Groups":
        present = level.sums > 0
        numbers = np.cumsum(present) - 1
        of_piece = numbers.take(level.node * present.shape[1] + level.labels)
        return _Groups(np.nonzero(present)[0], level.sums[present].astype(np.intp), of_piece)


class FewValuedFeatures:
    """Those of `features` that are worth counting. A cell is held as the rank of its value."""

    def __init__(self, matrix: Floats, features: Ints, top: Level, settings: Settings) -> None:
        self._settings = settings
        impurity = settings.impurity
        self._impurity = impurity if isinstance(impurity, ClassImpurity) else None
        worth_it = self._impurity and top.uniform and len(top.pieces) >= MIN_ROWS
        values = _few_values(matrix, features, top) if worth_it else {}
        self.features = np.array(list(values), dtype=np.intp)
        self._value_counts = [len(distinct) for distinct in values.values()]
        self._row_with = np.zeros((len(values), MAX_VALUES), dtype=np.intp)
        ranks = np.zeros((len(values), matrix.shape[1]), dtype=np.uint8)
        for line, (feature, distinct) in enumerate(values.items()):
            for value in distinct[:-1]:  # quicker than a binary search among so few
                ranks[line] += matrix[feature] > value
            self._row_with[line][ranks[line].take(top.rows)] = top.rows
        self._ranks = np.ascontiguousarray(ranks.T)  # so that one gather moves a whole row
        row_counts = np.arange(len(top.pieces) + 1.0 if values else 0)
        self._class_terms = self._impurity.class_term(row_counts) if self._impurity else row_counts

    def suit(self, level: Level) -> bool:
        """Whether every row still counts as one, and the tables are full enough to beat a sweep."""
        group_count = np.count_nonzero(level.sums)
        cells = (level.node_count + group_count * _GROUP_COST) * max(self._value_counts)
        return level.uniform and bool(cells <= len(level.pieces))

    def searches(self, level: Level, found: Candidates) -> list[Task]:
        """The tasks that fill in these features' candidates."""
        groups, ranks = _Groups.of(level), self._ranks.take(level.rows, axis=0).T
        stretches = blocks(len(self.features), len(level.pieces) // 4)
        return [partial(self._search, level, groups, ranks, found, block) for block in stretches]

    def _search(
        self, level: Level, groups: _Groups, ranks: Ints, found: Candidates, block: slice
    ) -> None:
        left, *terms = self._cuts(level, groups, ranks[block], max(self._value_counts[block]))
        is_cut = left < level.node_rows
        is_cut[0] &= left[0] > 0
        is_cut[1:] &= left[1:] > left[:-1]
        least = level.min_side(self._settings)
        allowed = np.flatnonzero(is_cut & (left >= least) & (left <= level.node_rows - least))
        gains = np.full(left.shape, -np.inf)
        gains.ravel()[allowed] = self._gains(
            level, allowed % level.node_count, *(table.take(allowed) for table in (left, *terms))
        )
        best = gains.max(axis=0)
        lower = np.argmax(gains >= best - TIE, axis=0)
        left_rows = np.take_along_axis(left, lower[None], axis=0)[0]
        upper = np.argmax(left > left_rows, axis=0)

        features, lines = self.features[block], np.arange(block.start, block.stop)[:, None]
        found.gain[features] = best
        found.kind[features] = SplitKind.THRESHOLD
        found.lower_row[features] = self._row_with[lines, lower]
        found.upper_row[features] = self._row_with[lines, upper]
        share = left_rows / level.node_rows
        found.intrinsic_value[features] = -x_log2_x(share) - x_log2_x(1 - share)
        cut_count = is_cut.sum(axis=0, dtype=np.uint8).astype(np.float64)
        found.separates[features] = cut_count > 0
        if self._settings.charge_splits or self._settings.charge_thresholds:
            found.split_bits[features] = np.log2(np.maximum(cut_count, 1))

    def _cuts(self, level: Level, groups: _Groups, ranks: Ints, value_count: int) -> list[Floats]:
        """For a cut after each value: the rows on its left, and each side's sum of class terms."""
        feature_count, group_count = len(ranks), len(groups.node)
        keys = np.multiply(ranks, feature_count * group_count, dtype=np.intp, order="C")
        keys += np.arange(feature_count)[:, None] * group_count
        keys += groups.of_piece
        counts = np.bincount(keys.ravel(), minlength=value_count * feature_count * group_count)

        # Only a value that holds some of a group's rows changes that group's terms.
        held = np.flatnonzero(counts > 0)
        line = held // group_count
        group, rows = held - line * group_count, counts.take(held)
        left = _summed_up_to_each_value(counts.reshape(value_count, -1)).take(held)
        right, term = groups.sizes.take(group) - left, self._class_terms.take
        steps = rows, term(left) - term(left - rows), term(right) - term(right + rows)
        cell = line * level.node_count + groups.node.take(group)
        shape = value_count, feature_count, level.node_count
        tables = [_totals(cell, step, shape) for step in steps]
        tables[-1][0] += np.bincount(groups.node, term(groups.sizes))  # all start on the right
        return [_summed_up_to_each_value(table) for table in tables]

    def _gains(
        self, level: Level, node: Ints, left: Floats, left_terms: Floats, right_terms: Floats
    ) -> Floats:
        assert self._impurity
        impurity, rows = self._impurity, level.node_rows.take(node)
        after = impurity.combine(left, left_terms) + impurity.combine(rows - left, right_terms)
        gains: Floats = (impurity.mass(level.sums).take(node) - after) / rows
        return gains


def _totals(cell: Ints, steps: Ints | Floats, shape: tuple[int, ...]) -> Floats:
    return np.bincount(cell, steps, math.prod(shape)).astype(np.float64, copy=False).reshape(shape)


def _summed_up_to_each_value(table: _Table) -> _Table:
    for below, at_value in pairwise(table):  # far quicker than cumsum along this axis
        at_value += below
    return table


def _few_values(matrix: Floats, features: Ints, top: Level) -> dict[int, Floats]:
    """The sorted values of each feature that has few, and none missing."""
    glance = np.sort(matrix[np.ix_(features, top.rows[:_GLANCE])])
    likely = features[np.count_nonzero(glance[:, 1:] != glance[:, :-1], axis=1) < MAX_VALUES]
    values = ((int(feature), np.unique(matrix[feature].take(top.rows))) for feature in likely)
    return {f: each for f, each in values if len(each) <= MAX_VALUES and not np.isnan(each[-1])}
