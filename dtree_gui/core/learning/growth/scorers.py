"""The gain of every cut of a sorted line, by entropy or by Gini.

Moving a cut past one piece changes only the terms of that piece's class. So the changes are worked
out in (class, node) order, scattered into the feature's order, and added up. Where all pieces count
the same the changes are the same for every feature, and the cost does not grow with the classes.

Weights are shares of their node and sums are kept in fixed point: integer sums never drift, and
NumPy adds them several times faster than floats.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import (
    Floats,
    Ints,
    reduced_runs,
    restarted,
    run_starts,
    running_sums,
    scattered,
)
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.tree.scores import Impurity, entropy, gini, x_log2_x

ONE = 2.0**57  # a node's whole weight in fixed point; a gain is under 10, so sums fit in 63 bits

# A cut's merit is ONE * (1 + its gain), or at most 0 where the cut is not allowed.
Merits = Ints | Floats
# From the labels in sorted order, a line per feature, to the merit of the cut after each.
Scorer = Callable[[Ints], Merits]
# The same from where each piece, taken in (class, node) order, lies in sorted order.
ClassScorer = Callable[[list[Ints]], Merits]


@dataclass(frozen=True, eq=False)
class Sides:
    """The weight on each side of the cut after each piece: a line per feature, or one for all."""

    left: Floats
    right: Floats
    totals: Floats  # of each run
    sizes: Ints

    @staticmethod
    def of(weights: Ints, sizes: Ints) -> "Sides":
        """From fixed-point weights, in runs of `sizes`."""
        starts = run_starts(sizes)
        totals = reduced_runs(np.add, weights, starts)
        left = running_sums(restarted(weights.copy(), starts, totals))
        right = np.repeat(totals, sizes, axis=1)
        right -= left
        return Sides(_shares(left), _shares(right), _shares(totals), sizes)


def _entropy_scorer(sides: Sides, classes: Sides, class_node: Ints, base: Floats) -> ClassScorer:
    """Gain = f(known) - f(left) - f(right) + the change in the class terms, for f = x log2 x."""
    terms = fixed(_both_terms(classes))
    # These add up to nothing over a node, so no sum restarts.
    steps = _steps(terms, classes.sizes, terms[:, np.cumsum(classes.sizes) - 1])
    rest = np.repeat(x_log2_x(sides.totals), sides.sizes, axis=1)
    rest += base
    rest -= _both_terms(sides)
    fixed_base = fixed(rest)

    def score(by_class: list[Ints]) -> Merits:
        merits = running_sums(scattered(steps, by_class))
        merits += fixed_base
        return merits

    return score


def _gini_scorer(sides: Sides, classes: Sides, class_node: Ints, base: Floats) -> ClassScorer:
    """Gain = q(left) + q(right) - q(known), for q = a set's squared class weights over its own."""
    whole = fixed(np.square(classes.totals))
    left_steps = _steps(fixed(np.square(classes.left)), classes.sizes, 0 * whole)
    right_steps = _steps(fixed(np.square(classes.right)), classes.sizes, whole)
    squares = np.zeros(sides.totals.shape, dtype=np.int64)
    np.add.at(squares.T, class_node, whole.T)
    starts = run_starts(sides.sizes)
    per_left, per_right = (1 / np.maximum(side, 1 / ONE) for side in (sides.left, sides.right))
    known = squares / np.maximum(sides.totals, 1 / ONE)
    base = base * ONE - np.repeat(known, sides.sizes, axis=1)

    def score(by_class: list[Ints]) -> Merits:
        left, right = scattered(left_steps, by_class), scattered(right_steps, by_class)
        right[:, starts] += squares  # each node starts with everything on the right
        merits = scaled_sums(restarted(left, starts, squares), per_left)
        merits += scaled_sums(right, per_right)
        merits += base
        return merits

    return score


def scaled_sums(steps: Ints, factors: Floats) -> Floats:
    """The running sums times `factors`. The floats replace the integers, to stay in cache."""
    whole = running_sums(steps)
    sums = whole.view(np.float64)
    sums.ravel()[:] = whole.ravel()
    sums *= factors
    return sums


def two_class_gini_scorer(level: Level, sides: Sides, base: Floats) -> Scorer:
    """Gain = 2 d^2 / (left right), for d = the second class's excess over its due on the left."""
    second = level.sums[:, 1]
    due = np.repeat(second, level.sizes) * sides.left
    factor = 2 * ONE / np.square(np.repeat(level.node_rows, level.sizes))
    factor = factor / np.where(base > 0, sides.left * sides.right, np.inf)
    base = base * ONE

    def score(labels: Ints) -> Merits:
        steps = restarted(labels.astype(np.int64), level.starts, second.astype(np.int64))
        merits = running_sums(steps).astype(np.float64)
        merits -= due
        merits *= merits
        merits *= factor
        merits += base
        return merits

    return score


SCORERS: dict[Impurity, Callable[[Sides, Sides, Ints, Floats], ClassScorer]] = {
    entropy: _entropy_scorer,
    gini: _gini_scorer,
}


def _both_terms(sides: Sides) -> Floats:
    terms = x_log2_x(sides.left)
    terms += x_log2_x(sides.right)
    return terms


def _steps(terms: Ints, sizes: Ints, before: Ints) -> Ints:
    """How each piece changes its class's term as it crosses, from what it is `before` any has."""
    steps, starts = np.empty_like(terms), run_starts(sizes)
    np.subtract(terms[:, 1:], terms[:, :-1], out=steps[:, 1:])
    steps[:, starts] = terms[:, starts] - before
    return steps


def _shares(weights: Ints) -> Floats:
    return np.multiply(weights, 1 / ONE, dtype=np.float64)


def fixed(shares: Floats) -> Ints:
    return (shares * ONE).astype(np.int64)
