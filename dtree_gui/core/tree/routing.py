"""Sending rows down a tree to their leaves, and the path of one row in words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import takewhile

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.threads import workers
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.categories import MISSING, UNSEEN
from dtree_gui.core.tree.conditions import branch_conditions, condition_text
from dtree_gui.core.tree.split import Splits
from dtree_gui.core.tree.tree import ROOT, Tree

_CHUNK_CELLS = 1_200_000  # a chunk's cells stay in cache while its rows descend
_MAX_VALUES_IN_A_STEP = 6


def cell_matrix(columns: Sequence[Encoded], rows: slice = slice(None)) -> Floats:
    """The columns as one float matrix of features x rows, with NaN for a missing cell."""
    matrix = np.empty((len(columns), len(columns[0][rows]) if columns else 0))
    for cells, column in zip(matrix, columns, strict=True):
        cells[:] = column[rows]
        if column.dtype.kind != "f":
            cells[cells == MISSING] = np.nan
    return matrix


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
    splits = replace(tree.packed_splits, feature=line)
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
            path, path[1:], tree.packed_splits.branches(asked, met).tolist(), strict=False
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
    test = condition_text(feature, replace(condition, takes_missing=False), _MAX_VALUES_IN_A_STEP)
    if step.detour is Detour.NONE or (step.detour is Detour.MISSING and split.missing_alone):
        return test
    if step.detour is Detour.UNSEEN:
        text = translate(
            "Prediction",
            "{name} has a value with no branch here, so it follows most rows: {test}",
        )
    elif split.missing_branch is None:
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
