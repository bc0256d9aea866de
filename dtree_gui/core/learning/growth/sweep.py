"""Scoring every cut of every node at once, for features whose pieces are in sorted order."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints, gathered, stable_groups
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.scorers import (
    SCORERS,
    ClassScorer,
    Merits,
    Scorer,
    Sides,
    fixed,
    two_class_gini_scorer,
    whole_rows_gini_scorer,
)
from dtree_gui.core.tree.scores import TIE, gini
from dtree_gui.core.tree.settings import Settings

_FORBIDDEN = -32.0


@dataclass(frozen=True, eq=False)
class Lines:
    """A level's pieces in the sorted order of some features, a line for each."""

    labels: Ints
    weights: Floats | None  # None where every piece counts the same

    @staticmethod
    def of(level: Level, pieces: Ints, left_out: Bools | None = None) -> "Lines":
        """From the pieces' ids. Those `left_out` weigh nothing."""
        labels = level.pieces.labels.take(pieces)
        if left_out is not None:
            return Lines(labels, level.pieces.weights.take(pieces) * ~left_out)
        return Lines(labels, None if level.uniform else level.pieces.weights.take(pieces))

    def take(self, positions: Ints) -> "Lines":
        """The same pieces in another order."""
        weights = None if self.weights is None else self.weights.take(positions)
        return Lines(self.labels.take(positions), weights)


class Sweeper:
    """Scores the cuts of one level."""

    def __init__(self, level: Level, settings: Settings) -> None:
        self._level, self._settings = level, settings
        if level.uniform:
            in_class = level.counts.T.astype(np.intp).ravel()
        else:
            in_class = np.bincount(level.labels * level.node_count + level.node)
        present = np.flatnonzero(in_class)
        self._class_sizes, self._class_node = in_class[present], present % level.node_count
        self._common = self._scorer_for_all() if level.uniform else None

    def merits(self, lines: Lines) -> tuple[Merits, Sides]:
        """The merit of the cut after each piece."""
        level, labels, rows = self._level, lines.labels, lines.weights
        if rows is None:
            assert self._common
            scorer, sides = self._common
            return scorer(labels), sides
        by_class = _by_class(labels, len(level.class_weights))
        row_shares = fixed(rows / np.repeat(level.node_rows, level.sizes))
        if (level.class_weights == 1).all():
            class_shares = gathered(row_shares, by_class)
            sides = row_sides = Sides.of(row_shares, level.sizes)
        else:
            weighted = rows * level.class_weights.take(labels)
            shares = fixed(weighted / np.repeat(level.node_weights, level.sizes))
            class_shares = gathered(shares, by_class)
            sides, row_sides = Sides.of(shares, level.sizes), Sides.of(row_shares, level.sizes)
        return self._scorer(sides, class_shares, self._base(row_sides))(by_class), sides

    def _scorer_for_all(self) -> tuple[Scorer, Sides]:
        """Where every piece counts the same, one scorer serves every feature."""
        level = self._level
        share = fixed(1 / level.sizes)[None, :]
        sides = Sides.of(np.repeat(share, level.sizes, axis=1), level.sizes)
        base = self._base(sides)
        class_count = len(level.class_weights)  # capturing self would keep every level alive
        if self._settings.impurity is not gini:
            class_shares = np.repeat(share[:, self._class_node], self._class_sizes, axis=1)
            scorer = self._scorer(sides, class_shares, base)
        elif class_count == 2:
            return two_class_gini_scorer(level, sides, base), sides
        else:
            scorer = whole_rows_gini_scorer(level, sides, self._class_sizes, base)
        return lambda labels: scorer(_by_class(labels, class_count)), sides

    def _base(self, rows: Sides) -> Floats:
        """1 at each cut that leaves enough rows on both sides, and far below 0 at the others."""
        level = self._level
        least = np.repeat((self._settings.least_rows - TIE) / level.node_rows, level.sizes)
        base = np.where(np.minimum(rows.left, rows.right) >= least, 1.0, _FORBIDDEN)
        base[:, level.starts + level.sizes - 1] = _FORBIDDEN
        return base

    def _scorer(self, sides: Sides, class_shares: Ints, base: Floats) -> ClassScorer:
        classes = Sides.of(class_shares, self._class_sizes)
        return SCORERS[self._settings.impurity](sides, classes, self._class_node, base)


def _by_class(labels: Ints, class_count: int) -> list[Ints]:
    return stable_groups(labels, class_count, labels.shape[1])
