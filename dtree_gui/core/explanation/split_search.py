"""Every feature's best split in one node, ranked by the grower's own search."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.descent import Descent
from dtree_gui.core.learning.growth.grower import whole_table
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import (
    Survey,
    descend,
    level_at,
    node_cells,
    split_at,
    survey,
)
from dtree_gui.core.tree import scores
from dtree_gui.core.tree.conditions import Condition, split_conditions
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Score, Settings
from dtree_gui.core.tree.tree import ROOT, Split, SplitKind, Stop, Tree


@dataclass(frozen=True, eq=False)
class Partition:
    """How a split divides the rows. Weights are as scores see them, after classes are balanced."""

    split: Splits
    branches: Ints  # those that get rows
    counts: Floats  # those branches x classes, without the rows that are shared out
    shared: float  # the weight of the rows that are shared out for want of a value
    value_count: int  # distinct values in the node, counted only where splits are charged for

    @property
    def kind(self) -> SplitKind:
        return SplitKind(int(self.split.kind[0]))

    @property
    def threshold(self) -> float | None:
        return float(self.split.threshold[0]) if self.kind is SplitKind.THRESHOLD else None

    @property
    def missing_branch(self) -> int | None:
        """The branch that takes the rows with no value whole, if any does."""
        branch = int(self.split.missing_branch[0])
        return None if branch < 0 else branch

    @cached_property
    def known(self) -> Floats:
        """The classes of the rows that the split is scored on."""
        known: Floats = self.counts.sum(axis=0)
        return known

    @cached_property
    def known_share(self) -> float:
        return float(self.known.sum() / (self.known.sum() + self.shared))

    @cached_property
    def conditional_entropy(self) -> float:
        return scores.conditional_entropy(self.counts)

    @cached_property
    def gain(self) -> float:
        return self.known_share * scores.information_gain(self.counts)

    @cached_property
    def sizes(self) -> Floats:
        """The branches' weights, and the shared-out rows as one more, as C4.5 counts them."""
        return np.append(self.counts.sum(axis=1), self.shared)

    @cached_property
    def intrinsic_value(self) -> float:
        return scores.intrinsic_value(self.sizes[:, None])

    @cached_property
    def gini_index(self) -> float:
        return scores.gini_index(self.counts)

    def fall(self, impurity: scores.Impurity) -> float:
        """How much of an impurity the split removes."""
        after = float(impurity.mass(self.counts).sum() / self.counts.sum())
        return self.known_share * (float(impurity(self.known)) - after)

    @cached_property
    def conditions(self) -> list[Condition]:
        """What each branch that gets rows asks of them."""
        split, branches = self.split, self.branches.tolist()
        groups = [(value,) for value in branches]
        if self.kind is SplitKind.GROUPS:
            groups = [
                tuple(split.groups.value[split.groups.branch == side].tolist()) for side in branches
            ]
        missing = None if self.missing_branch is None else branches.index(self.missing_branch)
        feature, threshold = int(split.feature[0]), float(split.threshold[0])
        return split_conditions(Split(self.kind, feature, threshold, tuple(groups), 0, missing))


def try_split(training: Dataset, settings: Settings, level: Level, split: Splits) -> Partition:
    """Divide the rows of a level of one node."""
    cells = node_cells(training, level, int(split.feature[0]))
    branch = split.branches(level.node, cells)
    branch[branch < 0] = split.missing_branch[0]
    # Rows left at -1 are shared out, and are counted in line 0.
    occupied = np.bincount(branch + 1) > 0
    occupied[0] = True
    line = (np.cumsum(occupied) - 1).take(branch + 1)
    sums = level.target.sums(line, int(occupied.sum()), level.labels, level.weights)
    weighted = np.ascontiguousarray(sums) * level.class_weights
    value_count = len(np.unique(cells[~np.isnan(cells)])) if settings.charge_splits else 0
    return Partition(
        split, np.flatnonzero(occupied[1:]), weighted[1:], float(weighted[0].sum()), value_count
    )


class Standing(IntEnum):
    """Whether a candidate could win, and if not, why. They are listed in this order."""

    BY_HAND = 0  # a split of the user's, which the search did not put forward
    RUNNING = 1
    BELOW_AVERAGE = 2
    NO_GAIN = 3
    TOO_FEW_ROWS = 4
    CONSTANT = 5
    USED = 6


@dataclass(frozen=True, eq=False)
class Candidate:
    """A feature's split of the node."""

    feature: int
    standing: Standing
    partition: Partition | None  # None where the feature has no split to offer
    charge: float
    score: float  # what the grower compares, highest best; for Gini, the fall in it
    wins: bool = False
    ties: bool = False  # for first place
    made: bool = False  # it is the node's split in the tree


@dataclass(frozen=True, eq=False)
class SplitSearch:
    """The candidates of a node, best first, and the rows that they were tried on."""

    tree: Tree
    node: int
    training: Dataset
    level: Level
    candidates: tuple[Candidate, ...]
    tied: tuple[int, ...]  # the features that share first place, the winner first
    averaged_gains: Floats  # after any charge, of the features whose average sets the bar
    average_gain: float

    @property
    def settings(self) -> Settings:
        return self.tree.growth_settings

    @property
    def winner(self) -> Candidate | None:
        return next((each for each in self.candidates if each.wins), None)

    @property
    def foremost(self) -> Candidate:
        """The split that was made, or else the best."""
        return next((each for each in self.candidates if each.made), self.candidates[0])

    def name(self, candidate: Candidate) -> str:
        return self.tree.schema.features[candidate.feature].name

    def at_threshold(self, candidate: Candidate, threshold: float) -> Candidate | None:
        """A continuous feature cut elsewhere, or None if all its values lie on one side."""
        split = split_at(self.training, self.settings, self.level, candidate.feature, threshold)
        if split is None:
            return None
        return _by_hand(self.training, self.settings, self.level, split, candidate.charge)


def has_search(tree: Tree, node: int) -> bool:
    """Whether there was anything to search for: the node's counts alone may make it a leaf."""
    settled = tree.stop(node) in (Stop.PURE, Stop.EMPTY, Stop.ONE_ROW)
    return bool(tree.schema.features) and not settled


def search_at(
    tree: Tree, training: Dataset, node: int, progress: Progress = no_progress
) -> SplitSearch:
    """Search a node again. `training` is the part that the tree was grown on."""
    level = level_at(tree, training, node, part(progress, 0, 0.2))
    return search_in(tree, training, node, level, progress=part(progress, 0.2, 1))


def search_in(
    tree: Tree,
    training: Dataset,
    node: int,
    level: Level,
    most: int | None = None,
    progress: Progress = no_progress,
) -> SplitSearch:
    """Search a node whose rows are at hand, keeping the `most` best candidates."""
    settings = tree.growth_settings
    found = _survey_own_rows(training, settings, level, part(progress, 0, 0.7))
    gains = found.candidates.gain[:, 0] - found.ranking.charge[:, 0]
    standings = _standings(training, settings, level, found, gains)
    scores = _score(settings, gains, found.candidates.intrinsic_value[:, 0])
    running, winner = standings == Standing.RUNNING, int(found.ranking.winner[0])
    first = running & (scores >= scores.max(where=running, initial=-np.inf) - TIE)
    tied = tuple(np.flatnonzero(first).tolist())

    candidates = []
    order = np.lexsort((np.where(first, -np.inf, -scores.round(9)), standings))[:most].tolist()
    for place, feature in enumerate(order):
        progress(0.7 + 0.3 * place / len(order))
        split = found.split_on(feature)
        candidates.append(
            Candidate(
                feature,
                Standing(standings[feature]),
                try_split(training, settings, level, split) if split else None,
                float(found.ranking.charge[feature, 0]),
                float(scores[feature]),
                wins=feature == winner,
                ties=len(tied) > 1 and bool(first[feature]),
            )
        )
    if not tree.is_leaf[node]:
        split = Splits.of(tree).only(node)
        charge = float(found.ranking.charge[split.feature[0], 0])
        candidates = _with_made(candidates, _by_hand(training, settings, level, split, charge))
    averaged, average = gains[standings <= Standing.BELOW_AVERAGE], found.ranking.average_gain[0]
    return SplitSearch(
        tree, node, training, level, tuple(candidates), tied, averaged, float(average)
    )


def _survey_own_rows(
    training: Dataset, settings: Settings, level: Level, progress: Progress
) -> Survey:
    """A search copies its whole table, so a small node of a large one is given only its rows."""
    if 2 * len(level.members) < len(training):
        own = np.arange(len(level.members))
        pieces = replace(level.pieces.take(level.members), rows=own)
        training, level = training.take(level.rows), replace(level, pieces=pieces, members=own)
    return survey(training, settings, level, progress)


def _standings(
    training: Dataset, settings: Settings, level: Level, found: Survey, gains: Floats
) -> Ints:
    continuous = np.array([feature.is_numeric for feature in training.schema.features])
    once = np.where(continuous, settings.continuous_once, not settings.two_groups)
    tests = {
        Standing.RUNNING: np.isfinite(found.ranking.score[:, 0]),
        Standing.NO_GAIN: np.isfinite(gains) & (gains <= TIE) & (not settings.split_at_zero_gain),
        Standing.BELOW_AVERAGE: np.isfinite(gains),
        Standing.TOO_FEW_ROWS: found.candidates.separates[:, 0],
        Standing.USED: level.used[:, 0] & once,
    }
    return np.select(list(tests.values()), list(tests), Standing.CONSTANT)


def _score(settings: Settings, gains: Floats, intrinsic_values: Floats) -> Floats:
    """The grower's score, for the features that it rules out as well."""
    if settings.score is Score.GAIN_RATIO:
        return gains / np.maximum(intrinsic_values, TIE)
    return gains


def _by_hand(
    training: Dataset, settings: Settings, level: Level, split: Splits, charge: float
) -> Candidate:
    partition = try_split(training, settings, level, split)
    gain = partition.fall(settings.impurity)
    score = _score(settings, np.array(gain - charge), np.array(partition.intrinsic_value))
    return Candidate(int(split.feature[0]), Standing.BY_HAND, partition, charge, float(score))


def _with_made(candidates: list[Candidate], made: Candidate) -> list[Candidate]:
    """Mark the candidate that is the tree's split, or put that first if none is."""
    assert made.partition
    for place, each in enumerate(candidates):
        if (
            each.feature == made.feature
            and each.partition
            and _same_test(each.partition, made.partition)
        ):
            return [*candidates[:place], replace(each, made=True), *candidates[place + 1 :]]
    return [replace(made, made=True), *candidates]


def _same_test(one: Partition, other: Partition) -> bool:
    return (one.kind, one.threshold) == (other.kind, other.threshold) and np.array_equal(
        one.split.groups.branch, other.split.groups.branch
    )


def growth_order(tree: Tree) -> list[int]:
    """The splits in use: each branch is finished before the next is begun."""
    return [node for node in tree.preorder() if not tree.is_leaf[node]]


def growth_levels(tree: Tree, training: Dataset) -> Iterator[tuple[int, Level]]:
    """Each split in growth order, with its rows. Every node's rows are divided only once."""
    splits = Splits.of(tree)
    waiting: dict[int, Descent] = {}
    for node in growth_order(tree):
        if node == ROOT:
            level = whole_table(training, tree.growth_settings)
        else:
            above = waiting.pop(node)
            level, _, _ = above.next_level(np.arange(len(above.parent)) == tree.branch(node))
        yield node, level
        descent = descend(training, level, splits.only(node))
        waiting.update({child: descent for child in tree.children(node) if not tree.is_leaf[child]})
