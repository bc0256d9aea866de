"""A tree's leaves as groups of rows: how large each is, and how it differs from the rest."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.evaluation.kinds import statistic_of
from dtree_gui.core.evaluation.outcomes import Outcomes, effective_size
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.scores import TINY
from dtree_gui.core.tree.tree import ROOT, Tree

_FALSE_ALARMS = 0.05  # the chance that any line of a file like the training table is marked
_MIN_ROWS_TO_COMPARE = 5
_EXTREMES = 20
_LARGE_SHARE, _LARGE_ROWS = 0.01, 30
_TELLING_SHARE, _TELLING_ROWS = 0.05, 10  # of the whole, which a few rows can hold if it is rare


@dataclass(frozen=True, eq=False)
class Tested:
    """The same groups in a test file. A change is 1 or -1 if it is beyond chance, else 0."""

    rows: Floats
    shares: Floats
    levels: Floats
    size_changes: Ints
    level_changes: Ints


class Segments:
    """Arrays with an entry per leaf, in the rules' order. A figure that a leaf lacks is NaN."""

    def __init__(
        self,
        tree: Tree,
        dataset: Dataset | None = None,
        test: Outcomes | None = None,
        distinct_share: float = 1,
    ) -> None:
        self.tree, self.rules, self.statistic = tree, Rules(tree), statistic_of(tree)
        leaves, statistic = self.rules.leaves, self.statistic
        self.rows, self.shares = tree.rows[leaves], tree.weights[leaves] / tree.weights[ROOT]
        effective_sizes = tree.rows * _design_efficiency(dataset) * distinct_share
        self._effective_sizes = effective_sizes[leaves]
        self.levels, self.lows, self.highs = (
            np.where(self.rows > 0, figures[leaves], math.nan)
            for figures in (statistic.levels, *statistic.ranges(effective_sizes))
        )
        self.lifts = self.levels / np.maximum(statistic.usual[leaves], TINY)
        self.is_small = self._small_groups()
        # The highest level first; but a few rows at 100% are no finding, so small groups follow.
        self.ranking: Ints = np.lexsort((-self.rows, -self.levels, self.is_small))
        self.cumulative = np.full(len(leaves), math.nan)  # of the whole, down the ranking
        if statistic.whole:
            caught = np.nancumsum((self.shares * self.lifts)[self.ranking])
            self.cumulative[self.ranking] = caught / caught[-1]
        self.tested = self._tested(test) if test else None

    def __len__(self) -> int:
        return len(self.rules)

    @cached_property
    def extremes(self) -> list[int]:
        """The largest group, and a few of the smallest, the highest and the lowest."""
        count = min(_EXTREMES, len(self))
        keys = self.rows, self.levels, -self.levels
        ends = (index for key in keys for index in np.argpartition(key, count - 1)[:count].tolist())
        return sorted({int(self.rows.argmax()), *ends})

    def _small_groups(self) -> Bools:
        """Which leaves are too small to rank: none in a small table, or if hardly any are large."""
        total, rows = self.tree.rows[ROOT], self.rows
        is_large = (self.shares >= _LARGE_SHARE) & (rows >= min(_LARGE_ROWS, total / 25))
        if self.statistic.whole:
            is_large |= (self.shares * self.lifts >= _TELLING_SHARE) & (rows >= _TELLING_ROWS)
        has_both = not self.tree.is_of_a_small_table and np.count_nonzero(is_large) > 1
        is_small: Bools = ~is_large & has_both
        return is_small

    def _tested(self, test: Outcomes) -> Tested:
        leaves, predictions = self.rules.leaves, test.predictions
        group = self.rules.position[predictions.ends]

        def totals(readings: Floats) -> Floats:
            return np.bincount(group, readings, len(leaves)).astype(np.float64)

        rows, weights = totals(predictions.cases), totals(test.weights)
        # From each group's own level, so that small differences between large numbers survive.
        own = self.statistic.levels[leaves]
        offsets = self.statistic.readings(predictions) - own[group]
        with np.errstate(invalid="ignore", divide="ignore"):
            shift = totals(test.weights * offsets) / weights
            variance = totals(test.weights * offsets**2) / weights - shift**2
            effective_sizes, shares = rows * (test.effective_size / test.rows), weights / test.rows
            level_changes = _changes(
                shift,
                (self.statistic.variances[leaves], variance),
                (self._effective_sizes, effective_sizes),
            )
            size_changes = _changes(
                shares - self.shares,
                (self.shares * (1 - self.shares), shares * (1 - shares)),
                (
                    np.full(len(leaves), self._effective_sizes.sum()),
                    np.full(len(leaves), test.effective_size),
                ),
            )
        level_changes *= np.minimum(rows, self.rows) >= _MIN_ROWS_TO_COMPARE
        size_changes *= np.maximum(rows, self.shares * test.rows) >= _MIN_ROWS_TO_COMPARE
        levels = totals(test.weights * self.statistic.readings(predictions))
        levels = np.divide(levels, weights, out=np.full(len(leaves), math.nan), where=rows > 0)
        return Tested(rows, shares, levels, size_changes, level_changes)


def _changes(shift: Floats, variances: tuple[Floats, Floats], rows: tuple[Floats, Floats]) -> Ints:
    """Two samples' means compared by their pooled variance, with Bonferroni's correction."""
    both = rows[0] + rows[1]
    pooled = (rows[0] * variances[0] + rows[1] * variances[1]) / both
    pooled += rows[0] * rows[1] * (shift / both) ** 2
    error = np.sqrt(np.maximum(pooled, 0) * (1 / rows[0] + 1 / rows[1]))
    bar = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 4 / len(shift))  # two sides of two figures
    changes: Ints = (shift > bar * error).astype(np.intp) - (shift < -bar * error)
    return changes


def _design_efficiency(dataset: Dataset | None) -> float:
    if dataset is None or dataset.weights is None:
        return 1
    cases = np.ones(len(dataset)) if dataset.cases is None else dataset.cases
    return effective_size(cases * dataset.weights, cases) / dataset.case_count
