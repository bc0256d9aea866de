"""Moving a level's rows into its children, sharing out those whose value is missing."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import (
    Bools,
    Encoded,
    Floats,
    Ints,
    first_in_runs,
    gathered,
    run_heads,
    run_starts,
    spans,
    stable_groups,
)
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.table.survey import MOST_CATEGORIES
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.tree import Groups, SplitKind

MOST_ROWS_SHARED_EXACTLY = 2_000
_PIECE_BUDGET = 400_000
_LARGEST_FLOOR = 0.25


def child_counts(schema: Schema, splits: Splits) -> Ints:
    """How many branches each split has."""
    counts = np.where(splits.kind == SplitKind.NONE, 0, 2)
    per_value, present = splits.kind == SplitKind.PER_VALUE, splits.kind == SplitKind.PRESENT
    counts[per_value] = schema.value_counts[splits.feature[per_value]]
    counts[present] = splits.listed_counts[present] + 1
    return counts


def without_empty_branches(schema: Schema, level: Level, splits: Splits, cells: Floats) -> Splits:
    """Where a feature has many values, those that no row of a node has share one branch."""
    value_counts = schema.value_counts[splits.feature]
    many = (splits.kind == SplitKind.PER_VALUE) & (value_counts > MOST_CATEGORIES)
    if not many.any():
        return splits
    known, width = many.take(level.node) & ~np.isnan(cells), int(value_counts.max())
    pairs = np.unique(level.node[known] * width + cells[known].astype(np.intp))
    many &= np.bincount(pairs // width, minlength=len(many)) < value_counts - 1
    node, value = np.divmod(pairs[many.take(pairs // width)], width)
    present = Groups(node, value, np.arange(len(node)) - np.searchsorted(node, node))
    missing_branch = splits.missing_branch.copy()
    takes_missing = present.take(value == missing_branch[node])
    missing_branch[takes_missing.node] = takes_missing.branch
    kind, groups = np.where(many, SplitKind.PRESENT, splits.kind), [splits.groups, present]
    return replace(splits, kind=kind, missing_branch=missing_branch, groups=Groups.joined(groups))


def lightest_piece(row_count: int) -> float:
    """The least mean weight that a row is cut into; a lighter piece follows the heaviest branch.

    Pieces multiply at every split, so without a floor a large table would fill the memory.
    """
    if row_count <= MOST_ROWS_SHARED_EXACTLY:
        return 0.0
    return min(row_count / _PIECE_BUDGET, _LARGEST_FLOOR)


@dataclass(frozen=True, eq=False)
class Move:
    """How to regroup any ordering of a level's pieces by the nodes of the next."""

    copies: Ints | None  # how many new pieces each old one became, where any was shared
    branch: Ints  # of each new piece, or `branch_count` if its node is closed
    branch_count: int
    kept: int

    @cached_property
    def first_copy(self) -> Ints:
        """The id of each old piece's first copy."""
        assert self.copies is not None
        return run_starts(self.copies)


class Descent:
    """The children of a level's splits, numbered node by node and branch by branch."""

    def __init__(
        self, level: Level, splits: Splits, child_count: Ints, cells: Floats, lightest: float
    ) -> None:
        """`cells` holds each member's value of the feature that its node splits on."""
        self._level, self._splits = level, splits
        self.first_child = run_starts(child_count)
        self.parent = np.repeat(np.arange(level.node_count), child_count)
        self._total = len(self.parent)
        self.pieces, self.members = level.pieces, level.members
        self._copies: Ints | None = None

        node, cases = level.node, level.cases
        if not child_count.all():
            going = np.flatnonzero(np.repeat(child_count > 0, level.sizes))
            node, cases, cells = node.take(going), cases.take(going), cells.take(going)
            self.members = self.members.take(going)
        branch = splits.branches(node, cells)
        unknown = np.flatnonzero(branch < 0)
        branch[unknown] = splits.missing_branch[node[unknown]]
        unknown = unknown[branch[unknown] < 0]
        self.child = self.first_child.take(node) + branch
        if len(unknown):
            cases = self._share_out(node, cases, unknown, lightest)

        labels, are_weighted = self.pieces.labels.take(self.members), self.pieces.are_weighted
        weights = self.pieces.weights.take(self.members) if are_weighted else cases
        self.sums = level.target.sums(self.child, self._total, labels, weights).copy()
        self.rows = level.target.weight(self.sums)
        if are_weighted:
            self.rows = np.bincount(self.child, cases, self._total).astype(np.float64)
        self.heaviest_branch = self._heaviest(self.rows)
        self.summary = self._summary(labels, weights)
        self.shared = np.zeros(self._total, dtype=bool)  # which children hold a fraction of a row
        if self.pieces.shared is not None:
            self.shared[self.child[self.pieces.shared.take(self.members)]] = True

    def next_level(self, is_open: Bools) -> tuple[Level, Ints, Move]:
        """The level of the open children, which child each of its nodes is, and the move there.

        Nodes are ordered by branch and then by parent, so one stable pass regroups any ordering.
        """
        level = self._level
        branch = np.arange(self._total) - self.first_child[self.parent]
        children = np.flatnonzero(is_open)
        children = children[np.argsort(branch[children], kind="stable")]
        branch_count = int(branch[children[-1]]) + 1
        key_type = np.min_scalar_type(branch_count)
        member_branch = np.where(is_open, branch, branch_count).astype(key_type).take(self.child)
        piece_branch = np.full(len(self.pieces.rows), branch_count, dtype=key_type)
        piece_branch[self.members] = member_branch
        sizes = np.bincount(self.child, minlength=self._total)[children]
        move = Move(self._copies, piece_branch, branch_count, int(sizes.sum()))

        by_branch = stable_groups(member_branch[None], branch_count, move.kept)
        members = gathered(self.members, by_branch)[0]
        parents = self.parent[children]
        used = level.used.take(parents, axis=1)
        used[self._splits.feature[parents], np.arange(len(children))] |= (
            self._splits.kind[parents] != SplitKind.KNOWN
        )
        below = replace(
            level,
            pieces=self.pieces,
            members=members,
            sizes=sizes,
            node_rows=self.rows[children],
            sums=self.sums[children],
            summary=self.summary[children],
            used=used,
            depth=level.depth + 1,
        )
        return below, children, move

    def _summary(self, labels: Encoded, weights: Floats) -> Floats:
        target = self._level.target
        summary = np.zeros((self._total, target.summary_width))
        if target.summary_width and len(labels):
            # One stable pass by branch makes a run of each child, with its labels still rising.
            branch = np.arange(self._total) - self.first_child[self.parent]
            count = int(branch.max()) + 1
            keys = branch.astype(np.min_scalar_type(count)).take(self.child)
            order = np.hstack(stable_groups(keys[None], count, len(keys)))[0]
            child = self.child.take(order)
            heads = run_heads(child)
            sizes = np.diff(heads, append=len(order))
            summary[child[heads]] = target.summary(sizes, labels.take(order), weights.take(order))
        return summary

    def _heaviest(self, child_rows: Floats) -> Ints:
        """Each node's first branch that ties with its heaviest."""
        heaviest = np.zeros(self._level.node_count)
        np.maximum.at(heaviest, self.parent, child_rows)
        tied = child_rows >= heaviest[self.parent] - TIE
        first = first_in_runs(tied[None], self.first_child)[0]
        return np.where(heaviest > 0, first - self.first_child, 0)

    def _share_out(self, node: Ints, cases: Floats, unknown: Ints, lightest: float) -> Floats:
        """Replace each unknown member by a piece in every branch that has known rows."""
        known_cases = cases.copy()
        known_cases[unknown] = 0
        self.child[unknown] = 0
        child_rows = np.bincount(self.child, known_cases, self._total).astype(np.float64)
        occupied = np.flatnonzero(child_rows)
        node_count = self._level.node_count
        ways = np.bincount(self.parent[occupied], minlength=node_count)
        known_rows = np.bincount(self.parent, child_rows, node_count)

        self.child[unknown] = (self.first_child + self._heaviest(child_rows))[node[unknown]]
        shared = unknown[cases[unknown] >= lightest * ways[node[unknown]]]
        copies = np.ones(len(node), dtype=np.intp)
        copies[shared] = ways[node[shared]]
        fractions = spans(run_starts(copies)[shared], copies[shared])
        self.child, cases = np.repeat(self.child, copies), np.repeat(cases, copies)
        into = occupied[spans(run_starts(ways)[node[shared]], copies[shared])]
        self.child[fractions] = into
        cases[fractions] *= child_rows[into] / known_rows[self.parent[into]]

        # Copies take consecutive ids, in the order of the ids that they replace.
        self._copies = np.zeros(len(self.pieces.rows), dtype=np.intp)
        self._copies[self.members] = copies
        self.members = spans(run_starts(self._copies)[self.members], copies)
        copied = self.pieces.take(np.repeat(np.arange(len(self._copies)), self._copies))
        piece_cases = np.empty(len(cases))
        piece_cases[self.members] = cases
        weights = (
            copied.weights / copied.cases * piece_cases if copied.are_weighted else piece_cases
        )
        fractional = np.repeat(self._copies > 1, self._copies)
        if copied.shared is not None:
            fractional |= copied.shared
        self.pieces = replace(copied, cases=piece_cases, weights=weights, shared=fractional)
        return cases
