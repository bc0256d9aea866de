"""Merging one column's categories into the groups that CHAID would split a node into."""

import math
from enum import Enum, auto
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.learning.chaid.categories import NodeCategories, label_test, tested
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.tree.scores import TIE, first_best
from dtree_gui.core.tree.settings import Settings

_MAX_SUMS_AT_ONCE = 1_000_000

Group = tuple[int, ...]  # places among the node's categories


class Outcome(Enum):
    """What became of a pair of groups, and by which rule."""

    ALIKE = auto()
    DIFFERENT = auto()  # so merging ends
    MISSING_JOINS = auto()
    MISSING_ALONE = auto()
    TOO_SMALL = auto()


class MergeStep(NamedTuple):
    """The pair that was most alike at one moment."""

    first: Group
    second: Group
    log_p: float
    outcome: Outcome


class Merging:
    """The `groups` of a column in a level of one node, and the `steps` that led to them."""

    def __init__(self, categories: NodeCategories, level: Level, settings: Settings) -> None:
        self.categories, self._level, count = categories, level, len(categories)
        self.steps: list[MergeStep] = []
        # A group goes by its first category, which is also its line of the sums.
        self._groups: dict[int, Group] = {place: (place,) for place in range(count)}
        self._sums = categories.sums.copy()
        self._log_p = np.full((count, count), -np.inf)  # of each pair that may merge
        self._floats = categories.is_ordered and categories.has_missing
        least = settings.least_rows - TIE
        if count > 2 or level.target.weight(self._sums).min() < least:
            self._test_pairs(self._pairs())
            self._merge_alike(math.log(settings.alpha))
            if self._floats and count > 1:
                self._place_missing()
            self._absorb_small(least)

    @property
    def groups(self) -> list[Group]:
        return list(self._groups.values())

    @property
    def table(self) -> Floats:
        """The sums of each group."""
        return self._sums[list(self._groups)]

    def _merge_alike(self, log_alpha: float) -> None:
        known = len(self._sums) - self._floats
        while len(self._groups) - self._floats > 2:
            pair = _most_alike(self._log_p[:known, :known])
            if self._log_p[pair] <= log_alpha:
                self._note(pair, Outcome.DIFFERENT)
                return
            self._merge(pair, Outcome.ALIKE)

    def _place_missing(self) -> None:
        """Join missing values to the group most like them, unless the whole table's p rises."""
        pair = int(first_best(self._log_p[:, -1])), len(self._sums) - 1
        joined = self._sums.copy()
        joined[pair[0]] += joined[-1]
        apart = tested(self._level, self.table).log_p
        if tested(self._level, joined[list(self._groups)[:-1]]).log_p <= apart + TIE:
            self._merge(pair, Outcome.MISSING_JOINS)
        else:
            self._note(pair, Outcome.MISSING_ALONE)

    def _absorb_small(self, least: float) -> None:
        while len(self._groups) > 1:
            is_small = self._level.target.weight(self._sums) < least
            if not is_small[list(self._groups)].any():
                return
            allowed = np.where(is_small[:, None] | is_small, self._log_p, -np.inf)
            self._merge(_most_alike(allowed), Outcome.TOO_SMALL)

    def _note(self, pair: tuple[int, int], outcome: Outcome) -> None:
        first, second = (self._groups[each] for each in pair)
        self.steps.append(MergeStep(first, second, float(self._log_p[pair]), outcome))

    def _merge(self, pair: tuple[int, int], outcome: Outcome) -> None:
        self._note(pair, outcome)
        kept, gone = pair
        self._groups[kept] += self._groups.pop(gone)
        self._sums[kept] += self._sums[gone]
        self._log_p[gone] = self._log_p[:, gone] = -np.inf
        if self.categories.is_ordered:
            self._test_pairs([each for each in self._pairs() if kept in each])
        else:
            others = np.array([each for each in self._groups if each != kept])
            self._test_pairs(np.column_stack([np.minimum(others, kept), np.maximum(others, kept)]))

    def _pairs(self) -> list[tuple[int, int]]:
        """The groups that may merge: any two, or if ordered, neighbours and missing with any."""
        groups, missing = list(self._groups), len(self.categories.values)
        if not self.categories.is_ordered:
            return list(combinations(groups, 2))
        if missing not in self._groups:
            return list(pairwise(groups))
        return [*pairwise(groups[:-1]), *((each, missing) for each in groups[:-1])]

    def _test_pairs(self, pairs: list[tuple[int, int]] | Ints) -> None:
        test, step = label_test(self._level), _MAX_SUMS_AT_ONCE // self._sums.shape[1]
        for start in range(0, len(pairs), step):
            some = np.array(pairs[start : start + step])
            self._log_p[some[:, 0], some[:, 1]] = test(self._sums[some])[-1]


def _most_alike(log_p: Floats) -> tuple[int, int]:
    """The pair with the largest p, the first of equals."""
    return divmod(int(first_best(log_p.ravel())), len(log_p))
