"""The information gain, or the fall in Gini, at every threshold of a sorted feature.

A *line* holds a level's pieces (rows, or parts of rows) node by node, in one feature's order. Both
impurities are sums with a term for each class. When the cut moves past a piece, only the term of
that piece's class changes, and the change is the piece's *step*. So a scorer:

1. works out the steps with the pieces grouped by class and node;
2. puts them in the feature's order;
3. takes their running sum, which is the sum of the class terms at each cut.

Where all pieces weigh the same, one set of steps serves every feature. Weights are shares of their
node, in fixed point: integer sums never drift, so ties are found exactly.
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
# Takes the labels of each line, and gives the merit of the cut after each piece.
Scorer = Callable[[Ints], Merits]
# Gives those merits from the positions in the lines that each class's pieces have.
ClassScorer = Callable[[list[Ints]], Merits]


@dataclass(frozen=True, eq=False)
class Sides:
    """The weight left and right of the cut after each piece, within its run: a node or a class."""

    left: Floats  # lines x pieces; a single line serves all features
    right: Floats
    totals: Floats  # of each run
    sizes: Ints  # the pieces in each run

    @staticmethod
    def of(weights: Ints, sizes: Ints) -> "Sides":
        """Add up fixed-point weights along runs of the given sizes."""
        starts = run_starts(sizes)
        totals = reduced_runs(np.add, weights, starts)
        left = running_sums(restarted(weights.copy(), starts, totals))
        right = np.repeat(totals, sizes, axis=1)
        right -= left
        return Sides(_shares(left), _shares(right), _shares(totals), sizes)


def _entropy_scorer(nodes: Sides, classes: Sides, class_node: Ints, base: Floats) -> ClassScorer:
    """Information gain = f(node) - f(left) - f(right) + Σ (f(left) + f(right) - f(all)) of each
    class, where f(w) = w log2 w. `base` is 1 at an allowed cut, and far below 0 at any other."""
    terms = fixed(_entropy_terms(classes))
    all_on_one_side = terms[:, np.cumsum(classes.sizes) - 1]
    steps = _steps(terms, classes.sizes, all_on_one_side)  # they cancel out by each node's end
    node_terms = np.repeat(x_log2_x(nodes.totals), nodes.sizes, axis=1)
    offset = fixed(node_terms + base - _entropy_terms(nodes))

    def score(by_class: list[Ints]) -> Merits:
        merits = running_sums(scattered(steps, by_class))
        merits += offset
        return merits

    return score


def _gini_scorer(nodes: Sides, classes: Sides, class_node: Ints, base: Floats) -> ClassScorer:
    """Fall in Gini = q(left) + q(right) - q(node), where q = Σ class weight² / total weight."""
    class_squares = fixed(np.square(classes.totals))
    left_steps = _steps(fixed(np.square(classes.left)), classes.sizes, 0)
    right_steps = _steps(fixed(np.square(classes.right)), classes.sizes, class_squares)
    node_squares = np.zeros(nodes.totals.shape, dtype=np.int64)
    np.add.at(node_squares.T, class_node, class_squares.T)
    starts = run_starts(nodes.sizes)
    per_left, per_right = (1 / np.maximum(side, 1 / ONE) for side in (nodes.left, nodes.right))
    q_node = node_squares / np.maximum(nodes.totals, 1 / ONE)
    offset = base * ONE - np.repeat(q_node, nodes.sizes, axis=1)

    def score(by_class: list[Ints]) -> Merits:
        left, right = scattered(left_steps, by_class), scattered(right_steps, by_class)
        right[:, starts] += node_squares  # each node starts with everything on the right
        merits = scaled_sums(restarted(left, starts, node_squares), per_left)
        merits += scaled_sums(right, per_right)
        merits += offset
        return merits

    return score


def scaled_sums(steps: Ints, factors: Floats) -> Floats:
    """The running sums of `steps`, times `factors`."""
    sums = running_sums(steps).astype(np.float64)
    sums *= factors
    return sums


def two_class_gini_scorer(level: Level, nodes: Sides, base: Floats) -> Scorer:
    """Fall in Gini for two classes and equal weights = 2 d² / (left * right), where d is the
    second class's weight on the left, less what it would have if the sides were alike."""
    second_class = level.sums[:, 1]
    expected = np.repeat(second_class, level.sizes) * nodes.left
    factor = 2 * ONE / np.square(np.repeat(level.node_rows, level.sizes))
    factor = factor / np.where(base > 0, nodes.left * nodes.right, np.inf)
    offset = base * ONE

    def score(labels: Ints) -> Merits:
        steps = restarted(labels.astype(np.int64), level.starts, second_class.astype(np.int64))
        merits = running_sums(steps).astype(np.float64)
        merits -= expected
        merits *= merits
        merits *= factor
        merits += offset
        return merits

    return score


SCORERS: dict[Impurity, Callable[[Sides, Sides, Ints, Floats], ClassScorer]] = {
    entropy: _entropy_scorer,
    gini: _gini_scorer,
}


def _entropy_terms(sides: Sides) -> Floats:
    return x_log2_x(sides.left) + x_log2_x(sides.right)


def _steps(terms: Ints, sizes: Ints, initial: Ints | int) -> Ints:
    """The change from each term to the next along runs. Each run begins from `initial`."""
    steps, starts = np.empty_like(terms), run_starts(sizes)
    np.subtract(terms[:, 1:], terms[:, :-1], out=steps[:, 1:])
    steps[:, starts] = terms[:, starts] - initial
    return steps


def _shares(weights: Ints) -> Floats:
    return np.multiply(weights, 1 / ONE, dtype=np.float64)


def fixed(shares: Floats) -> Ints:
    """Shares of a node, in fixed point."""
    return (shares * ONE).astype(np.int64)
