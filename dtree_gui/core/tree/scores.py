"""The textbook's formulas. `counts` has classes on its last axis, and any axes before it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints

TIE = 1e-9  # scores this close are equal
TINY = np.finfo(np.float64).tiny


def first_best(scores: Floats) -> Ints:
    """Along the last axis, the first position that ties with the largest."""
    first: Ints = np.argmax(scores >= scores.max(axis=-1, keepdims=True) - TIE, axis=-1)
    return first


def x_log2_x(weights: Floats) -> Floats:
    """x log2 x, which is 0 at 0."""
    terms: Floats = np.log2(np.maximum(weights, TINY))
    terms *= weights
    return terms


@dataclass(frozen=True)
class Impurity:
    """A measure of mixing, split into a term per class so that it can be summed row by row."""

    class_term: Callable[[Floats], Floats]
    # From a set's weight and the sum of its class terms: its weight times its impurity.
    combine: Callable[[Floats, Floats], Floats]

    def mass(self, counts: Floats) -> Floats:
        """A set's weight times its impurity."""
        return self.combine(counts.sum(axis=-1), self.class_term(counts).sum(axis=-1))

    def __call__(self, counts: Floats) -> Floats:
        impurity: Floats = np.maximum(self.mass(counts), 0) / np.maximum(counts.sum(axis=-1), TINY)
        return impurity


# Ent(D) = -sum(p log2 p), so |D| Ent(D) = |D| log2 |D| - sum(c log2 c).
entropy = Impurity(x_log2_x, lambda weight, terms: x_log2_x(weight) - terms)
# Gini(D) = 1 - sum(p^2), so |D| Gini(D) = |D| - sum(c^2) / |D|.
gini = Impurity(np.square, lambda weight, terms: weight - terms / np.maximum(weight, TINY))


def conditional_entropy(branches: Floats) -> float:
    """The mean entropy of a split's branches (branches x classes), weighted by their rows."""
    return float(entropy.mass(branches).sum() / branches.sum())


def information_gain(branches: Floats) -> float:
    """How much entropy the split removes."""
    return float(entropy(branches.sum(axis=0))) - conditional_entropy(branches)


def intrinsic_value(branches: Floats) -> float:
    """The entropy of the branches' sizes, also called split information."""
    return float(entropy(branches.sum(axis=1)))


def gain_ratio(branches: Floats) -> float:
    """Information gain over intrinsic value."""
    return information_gain(branches) / intrinsic_value(branches)


def gini_index(branches: Floats) -> float:
    """The mean Gini impurity of a split's branches, weighted by their rows."""
    return float(gini.mass(branches).sum() / branches.sum())
