"""Sending rows down a tree. Growth and prediction both ask here, so they cannot disagree."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial
from itertools import takewhile

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.threads import workers
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.categories import MISSING, UNSEEN
from dtree_gui.core.tree.conditions import branch_conditions, condition_text
from dtree_gui.core.tree.tree import ROOT, Groups, SplitKind, Tree

_CHUNK_CELLS = 1_200_000  # a chunk's cells stay in cache while its rows descend
_MOST_VALUES_IN_A_STEP = 6


@dataclass(frozen=True, eq=False)
class Splits:
    """The tests of some nodes, an entry per node."""

    kind: Ints
    feature: Ints
    threshold: Floats
    missing_branch: Ints  # or -1 where none was learnt
    groups: Groups

    @staticmethod
    def of(tree: Tree) -> "Splits":
        """The tests of every node of a tree."""
        nodes = tree.nodes
        return Splits(nodes.kind, nodes.feature, nodes.threshold, nodes.missing_branch, tree.groups)

    def only(self, node: int) -> "Splits":
        """One node's test, as that of a level of one node."""
        one, listed = [node], self.groups.take(self.groups.of(node))
        groups = replace(listed, node=np.zeros_like(listed.node))
        return Splits(
            self.kind[one], self.feature[one], self.threshold[one], self.missing_branch[one], groups
        )

    def is_same(self, other: "Splits") -> bool:
        own, theirs = (
            (s.kind, s.feature, s.threshold, s.missing_branch, s.groups.value, s.groups.branch)
            for s in (self, other)
        )
        return all(map(partial(np.array_equal, equal_nan=True), own, theirs))

    def branches(self, node: Ints, cells: Floats) -> Ints:
        """The branch that each cell takes at its node, or MISSING, or UNSEEN for want of one."""
        threshold = self.threshold.take(node)
        above = cells > threshold
        branch = above.astype(np.intp)
        # Neither holds with a NaN, which is a missing cell or another kind of split.
        others = np.flatnonzero(above == (cells <= threshold))
        if len(others):
            branch[others] = self._other_branches(node[others], cells[others])
        return branch

    def _other_branches(self, node: Ints, cells: Floats) -> Ints:
        kind, missing = self.kind.take(node), np.isnan(cells)
        branch = np.where(missing, MISSING, 0)
        per_value = np.flatnonzero((kind == SplitKind.PER_VALUE) & ~missing)
        branch[per_value] = cells[per_value]
        present = kind == SplitKind.PRESENT
        grouped = np.flatnonzero((present | (kind == SplitKind.GROUPS)) & ~missing)
        if len(grouped):
            keys = _key(node[grouped], cells[grouped].astype(np.int64))
            found = np.searchsorted(self._group_keys[:-1], keys)
            listed = self._group_keys[found] == keys
            branch[grouped] = np.where(listed, self.groups.branch[found], UNSEEN)
            others = np.flatnonzero(present & (branch == UNSEEN) & (cells != UNSEEN))
            branch[others] = self.listed_counts[node[others]]
        return branch

    @cached_property
    def listed_counts(self) -> Ints:
        """How many values each node has in `groups`."""
        return np.bincount(self.groups.node, minlength=len(self.kind))

    @cached_property
    def _group_keys(self) -> Ints:
        return _key(self.groups.node, self.groups.value)


def cell_matrix(columns: Sequence[Encoded], rows: slice = slice(None)) -> Floats:
    """Features x rows in one type, NaN where missing, so that one gather serves many nodes."""
    matrix = np.empty((len(columns), len(columns[0][rows]) if columns else 0))
    for cells, column in zip(matrix, columns, strict=True):
        cells[:] = column[rows]
        if column.dtype.kind != "f":
            cells[cells == MISSING] = np.nan
    return matrix


def _key(node: Ints, value: Ints) -> Ints:
    return (node.astype(np.int64) << 32) + value


@dataclass(frozen=True, eq=False)
class Routes:
    """Where each row ended."""

    leaf: Ints
    met_unknown: Bools  # it met a missing value, or a category with no branch, on the way


class Detour(Enum):
    """Why a row's own value did not choose its branch."""

    NONE = auto()
    MISSING = auto()
    UNSEEN = auto()


@dataclass(frozen=True)
class Step:
    """One edge of a row's path."""

    node: int
    child: int
    detour: Detour


def route(
    tree: Tree, columns: Sequence[Encoded], row_count: int, progress: Progress = no_progress
) -> Routes:
    """Send every row to its leaf. `columns` line up with the tree's features."""
    routes = Routes(np.full(row_count, ROOT), np.zeros(row_count, dtype=bool))
    if tree.is_leaf[ROOT] or row_count == 0:
        return routes
    used = [columns[feature] for feature in tree.used_features]
    line = np.searchsorted(tree.used_features, tree.nodes.feature)
    splits = replace(Splits.of(tree), feature=line)
    step = _CHUNK_CELLS // min(len(used), 100)

    def route_chunk(start: int) -> None:
        progress(start / row_count)
        rows = slice(start, start + step)
        _descend(tree, splits, cell_matrix(used, rows), routes.leaf[rows], routes.met_unknown[rows])

    with workers() as run_all:
        run_all([partial(route_chunk, start) for start in range(0, row_count, step)])
    return routes


def trace(tree: Tree, cells: Sequence[float]) -> list[Step]:
    """The path of one encoded row: NaN or MISSING where a value is unknown."""
    columns = [
        np.array([np.nan if cell == MISSING and not feature.is_numeric else float(cell)])
        for feature, cell in zip(tree.schema.features, cells, strict=True)
    ]
    path = tree.path(int(route(tree, columns, 1).leaf[0]))
    asked = np.array(path[:-1], dtype=np.intp)
    met = np.array([columns[feature][0] for feature in tree.nodes.feature[asked]])
    detours = {MISSING: Detour.MISSING, UNSEEN: Detour.UNSEEN}
    return [
        Step(node, child, detours.get(branch, Detour.NONE))
        for node, child, branch in zip(
            path, path[1:], Splits.of(tree).branches(asked, met).tolist(), strict=False
        )
    ]


def answered(tree: Tree, steps: Sequence[Step], unanswered: Collection[int]) -> Sequence[Step]:
    """The steps before the first that asks about one of the `unanswered` features."""
    return list(takewhile(lambda step: tree.nodes.feature[step.node] not in unanswered, steps))


def step_text(tree: Tree, step: Step) -> str:
    """One step of a path in words, saying so where the row's value did not decide it."""
    split = tree.split(step.node)
    feature = tree.schema.features[split.feature]
    condition = branch_conditions(tree, step.node)[tree.branch(step.child)]
    if split.kind is SplitKind.KNOWN:
        return condition_text(feature, condition)
    test = condition_text(feature, replace(condition, takes_missing=False), _MOST_VALUES_IN_A_STEP)
    if step.detour is Detour.NONE:
        return test
    if step.detour is Detour.UNSEEN:
        text = translate(
            "Prediction",
            "{name} has a value with no branch here, so it follows most rows: {test}",
        )
    elif split.learnt_missing_branch is None:
        text = translate("Prediction", "{name} is unknown, so it follows most rows: {test}")
    else:
        text = translate(
            "Prediction", "{name} is unknown, so it goes where missing values went: {test}"
        )
    return text.format(name=feature.name, test=test)


def _descend(tree: Tree, splits: Splits, matrix: Floats, leaf: Ints, met_unknown: Bools) -> None:
    nodes = tree.nodes
    rows = np.arange(len(leaf))
    node = leaf.copy()
    while len(rows):
        branch = splits.branches(node, matrix.take(splits.feature.take(node) * len(leaf) + rows))
        if branch.min() < 0:
            lost = np.flatnonzero(branch < 0)
            met_unknown[rows[lost]] = True
            learnt = np.where(branch[lost] == MISSING, nodes.missing_branch[node[lost]], -1)
            branch[lost] = np.where(learnt < 0, nodes.heaviest_branch[node[lost]], learnt)
        node = nodes.first_child.take(node) + branch
        arrived = tree.is_leaf.take(node)
        if arrived.any():
            done, going = np.flatnonzero(arrived), np.flatnonzero(~arrived)
            leaf[rows.take(done)] = node.take(done)
            rows, node = rows.take(going), node.take(going)
