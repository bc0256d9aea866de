"""Which branch a value takes. Growth and prediction both ask here, so they cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats, Ints
from dtree_gui.core.table.table import MISSING, UNSEEN
from dtree_gui.core.tree.tree import Groups, SplitKind, Tree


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
        one, listed = [node], self.groups.take(self.groups.node == node)
        groups = replace(listed, node=np.zeros_like(listed.node))
        return Splits(
            self.kind[one], self.feature[one], self.threshold[one], self.missing_branch[one], groups
        )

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
        grouped = np.flatnonzero((kind == SplitKind.GROUPS) & ~missing)
        if len(grouped):
            keys = _key(node[grouped], cells[grouped].astype(np.int64))
            found = np.searchsorted(self._group_keys[:-1], keys)
            listed = self._group_keys[found] == keys
            branch[grouped] = np.where(listed, self.groups.branch[found], UNSEEN)
        return branch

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
