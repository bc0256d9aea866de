"""The textbook's formulas. A set's sums lie on the last axis, with any axes before it."""

import math
from abc import ABC, abstractmethod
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


class Impurity(ABC):
    """A measure of how far some rows are from having one label, worked out from their sums."""

    mdl_factor = 1.0  # what a split is charged, times its node's rows, for each bit of choice

    @abstractmethod
    def weight(self, sums: Floats) -> Floats: ...

    @abstractmethod
    def mass(self, sums: Floats) -> Floats:
        """A set's weight times its impurity."""

    def unit(self, sums: Floats) -> float:
        """The impurity that counts as 1 in judging ties, for a table with these sums."""
        return 1.0

    def __call__(self, sums: Floats) -> Floats:
        impurity: Floats = np.maximum(self.mass(sums), 0) / np.maximum(self.weight(sums), TINY)
        return impurity


@dataclass(frozen=True)
class ClassImpurity(Impurity):
    """A measure of mixing, split into a term per class so that it can be summed row by row."""

    class_term: Callable[[Floats], Floats]
    # From a set's weight and the sum of its class terms: its weight times its impurity.
    combine: Callable[[Floats, Floats], Floats]

    def weight(self, sums: Floats) -> Floats:
        weight: Floats = sums.sum(axis=-1)
        return weight

    def mass(self, sums: Floats) -> Floats:
        return self.combine(self.weight(sums), self.class_term(sums).sum(axis=-1))


class SquaredError(Impurity):
    """SSE(D) = sum(w y^2) - sum(w y)^2 / sum(w). The impurity is the variance."""

    mdl_factor = 2 * math.log(2)  # 2 ln S

    def weight(self, sums: Floats) -> Floats:
        return sums[..., 0]

    def mass(self, sums: Floats) -> Floats:
        mass: Floats = sums[..., 2] - np.square(sums[..., 1]) / np.maximum(sums[..., 0], TINY)
        return mass

    def unit(self, sums: Floats) -> float:
        return float(self(sums)) or 1.0


# Ent(D) = -sum(p log2 p), so |D| Ent(D) = |D| log2 |D| - sum(c log2 c).
entropy = ClassImpurity(x_log2_x, lambda weight, terms: x_log2_x(weight) - terms)
# Gini(D) = 1 - sum(p^2), so |D| Gini(D) = |D| - sum(c^2) / |D|.
gini = ClassImpurity(np.square, lambda weight, terms: weight - terms / np.maximum(weight, TINY))
squared_error = SquaredError()


def intrinsic_value(branches: Floats) -> float:
    """The entropy of the branches' sizes, also called split information."""
    return float(entropy(branches.sum(axis=1)))
