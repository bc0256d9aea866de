"""Scoring every cut of every node at once, for features whose pieces are in sorted order."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints, gathered, stable_groups
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.scorers import (
    ONE,
    SCORERS,
    ClassScorer,
    Merits,
    Scorer,
    Sides,
    fixed,
    two_class_gini_scorer,
)
from dtree_gui.core.tree.scores import ClassImpurity, Impurity, SquaredError, gini
from dtree_gui.core.tree.settings import Settings

_FORBIDDEN = -32.0


@dataclass(frozen=True, eq=False)
class Lines:
    """A level's pieces in the sorted order of some features, a line for each."""

    labels: Encoded
    cases: Floats | None = None  # None where every piece counts the same
    weights: Floats | None = None  # None unless rows have weights

    def take(self, positions: Ints) -> "Lines":
        """The same pieces in another order."""
        amounts = (each.take(positions) for each in (self.cases, self.weights) if each is not None)
        return Lines(self.labels.take(positions), *amounts)


class Sweeper(ABC):
    """Scores the cuts of one level."""

    _labels: Encoded  # of each piece, as `merits` takes them

    def __init__(self, level: Level, settings: Settings) -> None:
        self._level, self.settings = level, settings

    def lines(self, ids: Ints, left_out: Bools | None = None) -> Lines:
        """From the pieces' ids. Those `left_out` weigh nothing."""
        pieces, labels = self._level.pieces, self._labels.take(ids)
        if left_out is None and self._level.uniform:
            return Lines(labels)
        amounts = [pieces.cases, pieces.weights] if pieces.are_weighted else [pieces.cases]
        taken = (each.take(ids) for each in amounts)
        return Lines(labels, *(taken if left_out is None else (each * ~left_out for each in taken)))

    @abstractmethod
    def merits(self, lines: Lines) -> tuple[Merits, Sides]:
        """The merit of the cut after each piece."""

    def _shares(self, amounts: Floats, totals: Floats) -> Ints:
        return fixed(amounts / np.repeat(totals, self._level.sizes))

    def _even_sides(self) -> Sides:
        sizes = self._level.sizes
        return Sides.of(np.repeat(fixed(1 / sizes)[None, :], sizes, axis=1), sizes)

    def _base(self, rows: Sides) -> Floats:
        """1 at each cut that leaves enough rows on both sides, and far below 0 at the others."""
        level = self._level
        least = np.repeat(level.least_side(self.settings) / level.node_rows, level.sizes)
        base = np.where(np.minimum(rows.left, rows.right) >= least, 1.0, _FORBIDDEN)
        base[:, level.starts + level.sizes - 1] = _FORBIDDEN
        return base


class _AmountSweeper(Sweeper):
    """Gain = d^2 / (left right), for d = the weighted standard scores summed on the left.

    They add up to nothing over a node, so no running sum restarts.
    """

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        shares = level.weights / np.repeat(level.node_weights, level.sizes)
        steps = shares * level.relative_labels
        steps -= shares * np.repeat(np.add.reduceat(steps, level.starts), level.sizes)
        self._labels = np.empty(len(level.pieces.rows))
        self._labels[level.members] = steps
        self._common = self._terms(*[self._even_sides()] * 2) if level.uniform else None

    def merits(self, lines: Lines) -> tuple[Merits, Sides]:
        level = self._level
        if lines.cases is None:
            assert self._common
            factor, base, sides = self._common
        else:
            sides = rows = Sides.of(self._shares(lines.cases, level.node_rows), level.sizes)
            if lines.weights is not None:
                sides = Sides.of(self._shares(lines.weights, level.node_weights), level.sizes)
            factor, base, _ = self._terms(sides, rows)
        merits = np.cumsum(lines.labels, axis=1)
        merits *= merits
        merits *= factor
        merits += base
        return merits, sides

    def _terms(self, sides: Sides, rows: Sides) -> tuple[Floats, Floats, Sides]:
        base = self._base(rows)
        product = np.maximum(sides.left * sides.right, 1 / ONE)
        return ONE / np.where(base > 0, product, np.inf), base * ONE, sides


class _ClassSweeper(Sweeper):
    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self._labels = level.pieces.labels
        if level.uniform:
            in_class = level.sums.T.astype(np.intp).ravel()
        else:
            in_class = np.bincount(level.labels.astype(np.intp) * level.node_count + level.node)
        present = np.flatnonzero(in_class)
        self._class_sizes, self._class_node = in_class[present], present % level.node_count
        self._common = self._scorer_for_all() if level.uniform else None

    def merits(self, lines: Lines) -> tuple[Merits, Sides]:
        level, labels, rows = self._level, lines.labels, lines.cases
        if rows is None:
            assert self._common
            scorer, sides = self._common
            return scorer(labels), sides
        by_class = _by_class(labels, len(level.class_weights))
        row_shares = self._shares(rows, level.node_rows)
        if level.scores_see_rows:
            class_shares = gathered(row_shares, by_class)
            sides = row_sides = Sides.of(row_shares, level.sizes)
        else:
            weights = rows if lines.weights is None else lines.weights
            weighted = weights * level.class_weights.take(labels)
            shares = self._shares(weighted, level.node_weights)
            class_shares = gathered(shares, by_class)
            sides, row_sides = Sides.of(shares, level.sizes), Sides.of(row_shares, level.sizes)
        return self._scorer(sides, class_shares, self._base(row_sides))(by_class), sides

    def _scorer_for_all(self) -> tuple[Scorer, Sides]:
        """Where every piece counts the same, one scorer serves every feature."""
        level = self._level
        share, sides = fixed(1 / level.sizes)[None, :], self._even_sides()
        base = self._base(sides)
        class_count = len(level.class_weights)  # capturing self would keep every level alive
        if self.settings.impurity is gini and class_count == 2:
            return two_class_gini_scorer(level, sides, base), sides
        class_shares = np.repeat(share[:, self._class_node], self._class_sizes, axis=1)
        scorer = self._scorer(sides, class_shares, base)
        return lambda labels: scorer(_by_class(labels, class_count)), sides

    def _scorer(self, sides: Sides, class_shares: Ints, base: Floats) -> ClassScorer:
        classes = Sides.of(class_shares, self._class_sizes)
        return SCORERS[self.settings.impurity](sides, classes, self._class_node, base)


SWEEPERS: dict[type[Impurity], type[Sweeper]] = {
    ClassImpurity: _ClassSweeper,
    SquaredError: _AmountSweeper,
}


def sweeper_for(level: Level, settings: Settings) -> Sweeper:
    return SWEEPERS[type(settings.impurity)](level, settings)


def _by_class(labels: Ints, class_count: int) -> list[Ints]:
    return stable_groups(labels, class_count, labels.shape[1])
