"""Scoring every cut of every node at once, for features whose pieces are in sorted order.

Moving a cut past one piece changes only the terms of that piece's class. So the changes are worked
out in (class, node) order, scattered into the feature's order, and added up. Where all pieces count
the same the changes are the same for every feature, and the cost does not grow with the classes.

Weights are shares of their node and sums are kept in fixed point: integer sums never drift, and
NumPy adds them several times faster than floats.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.arrays import Bools, Floats, Ints, accumulate_runs, run_starts, stable_grouping
from dtree_gui.core.growth.level import Level
from dtree_gui.core.scores import TIE, Impurity, entropy, gini, x_log2_x
from dtree_gui.core.settings import Settings

ONE = 2.0**57  # a node's whole weight in fixed point; a gain is under 10, so sums fit in 63 bits
_FORBIDDEN = -32.0

# A cut's merit is ONE * (1 + its gain), or at most 0 where the cut is not allowed.
Merits = Ints | Floats
# From the labels in sorted order, a line per feature, to the merit of the cut after each.
Scorer = Callable[[Ints], Merits]
# The same from where each piece, taken in (class, node) order, lies in sorted order.
ClassScorer = Callable[[Ints], Merits]


@dataclass(frozen=True, eq=False)
class Sides:
    """The weight on each side of the cut after each piece: a line per feature, or one for all."""

    left: Floats
    right: Floats
    totals: Floats  # of each run
    sizes: Ints

    @staticmethod
    def of(weights: Ints, sizes: Ints) -> "Sides":
        """From fixed-point weights, which are used up, in runs of `sizes`."""
        totals = accumulate_runs(weights, run_starts(sizes))
        right = np.repeat(totals, sizes, axis=1) - weights
        return Sides(_shares(weights), _shares(right), _shares(totals), sizes)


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
        row_shares = _fixed(rows / np.repeat(level.node_rows, level.sizes))
        if (level.class_weights == 1).all():
            class_shares = row_shares.take(by_class)
            sides = row_sides = Sides.of(row_shares, level.sizes)
        else:
            weighted = rows * level.class_weights.take(labels)
            shares = _fixed(weighted / np.repeat(level.node_weights, level.sizes))
            class_shares = shares.take(by_class)
            sides, row_sides = Sides.of(shares, level.sizes), Sides.of(row_shares, level.sizes)
        return self._scorer(sides, class_shares, self._base(row_sides))(by_class), sides

    def _scorer_for_all(self) -> tuple[Scorer, Sides]:
        """Where every piece counts the same, one scorer serves every feature."""
        level = self._level
        share = _fixed(1 / level.sizes)[None, :]
        sides = Sides.of(np.repeat(share, level.sizes, axis=1), level.sizes)
        if self._settings.impurity is gini and len(level.class_weights) == 2:
            return _two_class_gini_scorer(level, sides, self._base(sides)), sides
        class_shares = np.repeat(share[:, self._class_node], self._class_sizes, axis=1)
        scorer = self._scorer(sides, class_shares, self._base(sides))
        class_count = len(level.class_weights)  # capturing self would keep every level alive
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
        return _SCORERS[self._settings.impurity](sides, classes, self._class_node, base)


def _entropy_scorer(sides: Sides, classes: Sides, class_node: Ints, base: Floats) -> ClassScorer:
    """Gain = f(known) - f(left) - f(right) + the change in the class terms, for f = x log2 x."""
    left_steps, right_steps = _class_steps(classes, x_log2_x)
    steps = left_steps + right_steps  # these add up to nothing over a node, so no sum restarts
    base += np.repeat(x_log2_x(sides.totals), sides.sizes, axis=1)
    fixed_base = _fixed(base - x_log2_x(sides.left) - x_log2_x(sides.right))

    def score(by_class: Ints) -> Merits:
        merits = _scattered(steps, by_class)
        np.cumsum(merits, axis=1, out=merits)
        merits += fixed_base
        return merits

    return score


def _gini_scorer(sides: Sides, classes: Sides, class_node: Ints, base: Floats) -> ClassScorer:
    """Gain = q(left) + q(right) - q(known), for q = a set's squared class weights over its own."""
    left_steps, right_steps = _class_steps(classes, np.square)
    starts = run_starts(sides.sizes)
    per_left, per_right, per_known = (
        1 / np.maximum(weights, 1 / ONE) for weights in (sides.left, sides.right, sides.totals)
    )
    squares = np.zeros(sides.totals.shape, dtype=np.int64)
    np.add.at(squares.T, class_node, _fixed(np.square(classes.totals)).T)
    base = base * ONE - np.repeat(squares * per_known, sides.sizes, axis=1)

    def score(by_class: Ints) -> Merits:
        left, right = _scattered(left_steps, by_class), _scattered(right_steps, by_class)
        left[:, starts[1:]] -= squares[:, :-1]  # each node starts with everything on the right
        right[:, starts] += squares
        merits = np.cumsum(left, axis=1, out=left).astype(np.float64)
        merits *= per_left
        right_terms = np.cumsum(right, axis=1, out=right).astype(np.float64)
        right_terms *= per_right
        merits += right_terms
        merits += base
        return merits

    return score


def _two_class_gini_scorer(level: Level, sides: Sides, base: Floats) -> Scorer:
    """Gain = 2 d^2 / (left right), for d = the second class's excess over its due on the left."""
    second = level.counts[:, 1]
    due = np.repeat(second, level.sizes) * sides.left
    factor = 2 * ONE / np.square(np.repeat(level.node_rows, level.sizes))
    factor = factor / np.where(base > 0, sides.left * sides.right, np.inf)
    base *= ONE

    def score(labels: Ints) -> Merits:
        running = labels.astype(np.int64)
        running[:, level.starts[1:]] -= second[:-1].astype(np.int64)
        merits = np.cumsum(running, axis=1, out=running).astype(np.float64)
        merits -= due
        merits *= merits
        merits *= factor
        merits += base
        return merits

    return score


_SCORERS: dict[Impurity, Callable[[Sides, Sides, Ints, Floats], ClassScorer]] = {
    entropy: _entropy_scorer,
    gini: _gini_scorer,
}


def _class_steps(classes: Sides, term: Callable[[Floats], Floats]) -> tuple[Ints, Ints]:
    """How each piece changes its class's term on the left, and on the right, as it crosses."""
    starts = run_starts(classes.sizes)
    left, right = _fixed(term(classes.left)), _fixed(term(classes.right))
    left_steps, right_steps = np.diff(left, prepend=0), np.diff(right, prepend=0)
    left_steps[:, starts] = left[:, starts]
    right_steps[:, starts] = right[:, starts] - left[:, starts + classes.sizes - 1]
    return left_steps, right_steps


def _by_class(labels: Ints, class_count: int) -> Ints:
    return stable_grouping(labels, class_count, labels.shape[1])


def _scattered(steps: Ints, positions: Ints) -> Ints:
    placed = np.empty(positions.shape, dtype=np.int64)
    placed.ravel()[positions] = steps
    return placed


def _shares(fixed: Ints) -> Floats:
    return np.multiply(fixed, 1 / ONE, dtype=np.float64)


def _fixed(shares: Floats) -> Ints:
    return (shares * ONE).astype(np.int64)
