"""Scoring every cut of every node at once, for features whose pieces are in sorted order."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints, gathered, stable_groups
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.scorers import (
    SCORERS,
    ClassScorer,
    Merits,
    Scorer,
    Sides,
    fixed,
    two_class_gini_scorer,
)
from dtree_gui.core.tree.scores import TIE, gini
from dtree_gui.core.tree.settings import Settings

_FORBIDDEN = -32.0


@dataclass(frozen=True, eq=False)
class Lines:
    """A level's pieces in the sorted order of some features, a line for each."""

    labels: Encoded
    cases: Floats | None = None  # None where every piece counts the same
    weights: Floats | None = None  # None unless rows have weights

    @staticmethod
    def of(level: Level, ids: Ints, left_out: Bools | None = None) -> "Lines":
        """From the pieces' ids. Those `left_out` weigh nothing."""
        pieces = level.pieces
        if left_out is None and level.uniform:
            return Lines(pieces.labels.take(ids))
        amounts = [pieces.cases, pieces.weights] if pieces.are_weighted else [pieces.cases]
        taken = (
            each.take(ids) if left_out is None else each.take(ids) * ~left_out for each in amounts
        )
        return Lines(pieces.labels.take(ids), *taken)

    def take(self, positions: Ints) -> "Lines":
        """The same pieces in another order."""
        amounts = (each.take(positions) for each in (self.cases, self.weights) if each is not None)
        return Lines(self.labels.take(positions), *amounts)


class Sweeper:
    """Scores the cuts of one level."""

    def __init__(self, level: Level, settings: Settings) -> None:
        self._level, self._settings = level, settings
        if level.uniform:
            in_class = level.sums.T.astype(np.intp).ravel()
        else:
            in_class = np.bincount(level.labels.astype(np.intp) * level.node_count + level.node)
        present = np.flatnonzero(in_class)
        self._class_sizes, self._class_node = in_class[present], present % level.node_count
        self._common = self._scorer_for_all() if level.uniform else None

    def merits(self, lines: Lines) -> tuple[Merits, Sides]:
        """The merit of the cut after each piece."""
        level, labels, rows = self._level, lines.labels, lines.cases
        if rows is None:
            assert self._common
            scorer, sides = self._common
            return scorer(labels), sides
        by_class = _by_class(labels, len(level.class_weights))
        row_shares = fixed(rows / np.repeat(level.node_rows, level.sizes))
        if level.scores_see_rows:
            class_shares = gathered(row_shares, by_class)
            sides = row_sides = Sides.of(row_shares, level.sizes)
        else:
            weights = rows if lines.weights is None else lines.weights
            weighted = weights * level.class_weights.take(labels)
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
        if self._settings.impurity is gini and class_count == 2:
            return two_class_gini_scorer(level, sides, base), sides
        class_shares = np.repeat(share[:, self._class_node], self._class_sizes, axis=1)
        scorer = self._scorer(sides, class_shares, base)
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
