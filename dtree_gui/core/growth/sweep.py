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
# From the position in sorted order of each piece in class order, to the merit of each cut.
Scorer = Callable[[Ints], Merits]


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


class Sweeper:
    """Scores the cuts of one level."""

    def __init__(self, level: Level, settings: Settings) -> None:
        self._level, self._settings = level, settings
        self._class_count = len(level.class_weights)
        if level.uniform:
            in_class = level.counts.T.astype(np.intp).ravel()
        else:
            in_class = np.bincount(level.labels * level.node_count + level.node)
        present = np.flatnonzero(in_class)
        self._class_sizes = in_class[present]
        self._common: tuple[Scorer, Sides] | None = None
        if level.uniform:
            share = _fixed(1 / level.sizes)[None, :]
            sides = Sides.of(np.repeat(share, level.sizes, axis=1), level.sizes)
            by_class = np.repeat(share[:, present % level.node_count], self._class_sizes, axis=1)
            self._common = self._scorer(sides, sides, by_class), sides

    def merits(self, pieces: Ints, left_out: Bools | None) -> tuple[Merits, Sides]:
        """The merit of the cut after each position. `pieces` has a line of ids per feature."""
        level = self._level
        labels = level.pieces.labels.take(pieces)
        by_class = stable_grouping(labels, self._class_count, labels.shape[1])
        if self._common and left_out is None:
            scorer, sides = self._common
            return scorer(by_class), sides
        rows = level.pieces.weights.take(pieces)
        if left_out is not None:
            rows *= ~left_out
        row_shares = _fixed(rows / np.repeat(level.node_rows, level.sizes))
        if (level.class_weights == 1).all():
            class_shares = row_shares.take(by_class)
            sides = row_sides = Sides.of(row_shares, level.sizes)
        else:
            rows *= level.class_weights.take(labels)
            shares = _fixed(rows / np.repeat(level.node_weights, level.sizes))
            class_shares = shares.take(by_class)
            sides, row_sides = Sides.of(shares, level.sizes), Sides.of(row_shares, level.sizes)
        return self._scorer(sides, row_sides, class_shares)(by_class), sides

    def _scorer(self, sides: Sides, row_sides: Sides, class_shares: Ints) -> Scorer:
        level = self._level
        least = np.repeat((self._settings.least_rows - TIE) / level.node_rows, level.sizes)
        base = np.where(np.minimum(row_sides.left, row_sides.right) >= least, 1.0, _FORBIDDEN)
        base[:, level.starts + level.sizes - 1] = _FORBIDDEN
        classes = Sides.of(class_shares, self._class_sizes)
        return _SCORERS[self._settings.impurity](sides, classes, base)


def _entropy_scorer(sides: Sides, classes: Sides, base: Floats) -> Scorer:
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


def _gini_scorer(sides: Sides, classes: Sides, base: Floats) -> Scorer:
    """Gain = q(left) + q(right) - q(known), for q = a set's squared class weights over its own."""
    left_steps, right_steps = _class_steps(classes, np.square)
    starts, ends = run_starts(sides.sizes), np.cumsum(sides.sizes) - 1
    per_left, per_right, per_known = (
        1 / np.maximum(weights, 1 / ONE) for weights in (sides.left, sides.right, sides.totals)
    )
    base *= ONE

    def score(by_class: Ints) -> Merits:
        left, right = _scattered(left_steps, by_class), _scattered(right_steps, by_class)
        accumulate_runs(left, starts)
        squares = left[:, ends]
        right[:, starts] += squares
        np.cumsum(right, axis=1, out=right)
        merits = left * per_left
        merits += right * per_right
        merits += base
        merits -= np.repeat(squares * per_known, sides.sizes, axis=1)
        return merits

    return score


_SCORERS: dict[Impurity, Callable[[Sides, Sides, Floats], Scorer]] = {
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


def _scattered(steps: Ints, positions: Ints) -> Ints:
    placed = np.empty(positions.shape, dtype=np.int64)
    placed.ravel()[positions] = steps
    return placed


def _shares(fixed: Ints) -> Floats:
    return np.multiply(fixed, 1 / ONE, dtype=np.float64)


def _fixed(shares: Floats) -> Ints:
    return (shares * ONE).astype(np.int64)
