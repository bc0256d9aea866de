"""The tree: flat arrays indexed by node id. Nothing that walks one recurses."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints, run_starts, spans
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import quoted_list, translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import Settings, is_small_table
from dtree_gui.core.tree.significance import SplitTest
from dtree_gui.core.tree.split import Groups, Split, Splits
from dtree_gui.core.tree.values import Focus, Names, NodeValues

ROOT = 0
NO_NODE = -1
SUBTREE_MARGIN = 0.1  # C4.5 prefers the leaf unless the subtree is better by more than this


class Stop(IntEnum):
    """Why a node is a leaf. The numbers are part of the saved format."""

    NONE = 0  # it is not a leaf
    PURE = 1
    EMPTY = 2
    ONE_ROW = 3  # it holds one row or less
    NO_FEATURES = 4  # the path has used them all
    IDENTICAL_ROWS = 5
    DEPTH_LIMIT = 6
    MIN_ROWS = 7
    NO_GAIN = 8
    ERROR_BASED = 9  # figures: upper bounds on the errors
    COST_COMPLEXITY = 10  # figures: the alpha at which the node collapses, the alpha chosen
    PRE_PRUNED = 11  # figures: validation rows right
    POST_PRUNED = 12  # figures: validation rows right
    CHOSEN_SIZE = 13  # the user picked a size; figures as COST_COMPLEXITY
    BY_HAND = 14
    SAME_CLASS = 15  # every leaf under it had one class
    TOO_FEW_TO_SPLIT = 16
    LEAF_BUDGET = 17
    LEAF_COST = 18  # figures: rows x entropy plus the penalty for each leaf, in bits
    CHANCE = 19  # no split under it gains more than the best of its columns would by chance
    NOT_GROWN = 20  # the user split its parent one level only


class Reason(IntEnum):
    """Why a split was chosen. The numbers are part of the saved format."""

    BEST_SCORE = 0
    LOOK_AHEAD = 1  # it and the splits under it gain more than the best single split would lead to
    SIZE_SEARCH = 2  # it gives a better tree within the leaf budget
    BY_HAND = 3
    CAPPED = 4  # it scores best once the most extreme amounts are capped
    TIE = 5  # the user chose it among the splits that tie for best


@dataclass(frozen=True, eq=False)
class Nodes:
    """The grown tree, an entry per node. A node's children are consecutive and follow it."""

    parent: Ints
    first_child: Ints
    child_count: Ints
    rows: Floats  # real training rows, fractional where shared out
    sums: Floats  # nodes x the target's sums
    stop: Ints  # Stop
    kind: Ints  # SplitKind
    feature: Ints  # index into schema.features, or -1
    threshold: Floats  # NaN unless the kind is THRESHOLD
    heaviest_branch: Ints  # takes a category that has no branch
    missing_branch: Ints  # the branch learnt for missing values, or -1: the heaviest takes them
    summary: Floats  # nodes x the target's summary
    shared: Bools  # it holds a piece of a row
    reason: Ints  # Reason
    test: Floats  # nodes x the fields of a SplitTest under CHAID, and otherwise x none

    @staticmethod
    def joined(parts: Sequence["Nodes"]) -> "Nodes":
        """The entries of all the parts, in order."""
        names = [each.name for each in fields(Nodes)]
        return Nodes(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


@dataclass(frozen=True, eq=False)
class Tree:
    """An immutable tree. Pruning and edits give a new one in which surviving nodes keep their ids.

    Pruning only marks nodes, and an edit leaves the nodes that it replaced unreachable, so the
    arrays hold more than the tree in use: walk it with `children`, `levels` or `preorder`.
    """

    schema: Schema
    settings: Settings
    nodes: Nodes
    groups: Groups
    class_weights: Floats  # a factor on each sum: all 1 unless classes are balanced
    pruned: Ints  # the Stop that made a grown split a leaf, else Stop.NONE
    prune_figures: Floats  # nodes x 2: what pruning compared, as a leaf and as a subtree
    edited: Bools  # the user changed this node
    chosen_alpha: float | None = None  # the user picked this size from the pruning path
    adopted: bool = False  # the user picked its method by comparing them on the folds
    focus: Focus | None = None
    larger_branches: bool = False  # it grew with more rows in a branch than the settings ask
    held_out_cases: int = 0  # the table's cases that it was not grown on
    subtree_margin: float = SUBTREE_MARGIN  # the errors that a subtree must save to stay
    rate_bits: float | None = None  # a leaf's cost, where splits that part rates were kept
    prior_rows: float = 0.0  # how far its probabilities are shrunk toward each parent's
    path_errors: tuple[float, ...] = ()  # cross-validated, of each cost-complexity tree from T₀ on
    names: Names = field(default_factory=Names)

    @property
    def is_of_a_small_table(self) -> bool:
        """Whether its table was small, counting the cases that were held out."""
        return is_small_table(self.rows[ROOT] + self.held_out_cases)

    @property
    def growth_settings(self) -> Settings:
        """The settings that the splits were really chosen by."""
        return self.settings.with_larger_branches() if self.larger_branches else self.settings

    @property
    def id_count(self) -> int:
        """The length of the node arrays."""
        return len(self.nodes.parent)

    @cached_property
    def is_leaf(self) -> Bools:
        leaf: Bools = (self.nodes.child_count == 0) | (self.pruned != Stop.NONE)
        return leaf

    @property
    def rows(self) -> Floats:
        """Each node's real training rows."""
        return self.nodes.rows

    @cached_property
    def weights(self) -> Floats:
        """Each node's training rows, each counted by its weight."""
        return self.schema.target.weight(self.nodes.sums)

    @property
    def scored_sums(self) -> Floats:
        """Each node's sums, multiplied by the class weights."""
        sums: Floats = self.nodes.sums * self.class_weights
        return sums

    @property
    def unit(self) -> float:
        """The scale of the impurity, by which the tolerance for ties is multiplied."""
        return self.growth_settings.impurity.unit(self.nodes.sums[ROOT])

    @cached_property
    def values(self) -> NodeValues:
        """What each node predicts."""
        return self.schema.target.values(self)

    def focused(self, name: str | None, cost: float | None = None) -> "Tree":
        """The same splits with a class of interest, or none, and the cost of missing it."""
        if name is None and cost is None:
            return replace(self, focus=None) if self.focus else self
        classes = self.schema.label.values
        if not classes:
            message = translate("Focus", "A focus and a cost are for classes, not for an amount.")
        elif name is None:
            message = translate("Focus", "A cost needs a focus class.")
        elif name not in classes:
            message = translate("Focus", "“{name}” is not a class of the label: {classes}.")
        elif cost is not None and not 0 < cost < math.inf:
            message = translate("Focus", "The cost must be a number over 0.")
        else:
            return replace(self, focus=Focus(name, None if cost is None else float(cost)))
        raise InputError(message.format(name=name, classes=quoted_list(classes, 12)))

    @cached_property
    def node_depth(self) -> Ints:
        """Each node's distance from the root."""
        depths = np.zeros(self.id_count, dtype=np.intp)
        for depth, level in enumerate(self.levels(grown=True)):
            depths[level] = depth
        return depths

    @cached_property
    def live(self) -> Ints:
        """The nodes of the tree in use, level by level."""
        return self.subtree(ROOT)

    @property
    def splits(self) -> Ints:
        """The internal nodes of the tree in use, level by level."""
        splits: Ints = self.live[~self.is_leaf[self.live]]
        return splits

    @cached_property
    def leaves_below(self) -> Ints:
        """How many leaves each node in use has under it; a leaf counts itself."""
        below = self.is_leaf.astype(np.intp)
        for level in reversed(list(self.levels())[1:]):
            np.add.at(below, self.nodes.parent[level], below[level])
        return below

    @property
    def leaf_count(self) -> int:
        return int(self.leaves_below[ROOT])

    @cached_property
    def grown(self) -> Ints:
        """The nodes before pruning, level by level."""
        return np.concatenate(list(self.levels(grown=True)))

    @cached_property
    def grown_leaf_count(self) -> int:
        """The number of leaves before pruning."""
        return int((self.nodes.child_count[self.grown] == 0).sum())

    @property
    def depth(self) -> int:
        return int(self.node_depth[self.live[-1]])

    @cached_property
    def used_features(self) -> tuple[int, ...]:
        """The features that some split in use tests, in table order."""
        return tuple(np.unique(self.nodes.feature[self.splits]).tolist())

    @property
    def is_edited(self) -> bool:
        return bool(self.edited[self.live].any())

    @property
    def is_capped(self) -> bool:
        """Whether it was grown and pruned on capped amounts."""
        return bool((self.nodes.reason == Reason.CAPPED).any())

    def unpruned(self) -> "Tree":
        """The tree as it was grown."""
        return replace(self, pruned=np.zeros_like(self.pruned)) if self.pruned.any() else self

    def calibrated_like(self, whole: "Tree") -> "Tree":
        """The tree with the margin and the leaf cost at which `whole` was pruned."""
        return replace(self, subtree_margin=whole.subtree_margin, rate_bits=whole.rate_bits)

    def stop(self, node: int) -> Stop:
        """Why the node is a leaf."""
        return Stop(int(self.pruned[node] or self.nodes.stop[node]))

    def feature(self, node: int) -> Feature:
        """The feature that the node's split tests."""
        return self.schema.features[int(self.nodes.feature[node])]

    def children(self, node: int) -> range:
        """The node's children in branch order; none for a leaf."""
        if self.is_leaf[node]:
            return range(0)
        first = int(self.nodes.first_child[node])
        return range(first, first + int(self.nodes.child_count[node]))

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to the node."""
        return node - int(self.nodes.first_child[self.nodes.parent[node]])

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to `node`, both included."""
        path = [node]
        while path[-1] != ROOT:
            path.append(int(self.nodes.parent[path[-1]]))
        return path[::-1]

    def levels(self, top: int = ROOT, *, grown: bool = False) -> Iterator[Ints]:
        """The nodes under `top`, a level at a time; with `grown`, as before pruning."""
        level: Ints = np.array([top])
        while len(level):
            yield level
            if not grown:
                level = level[~self.is_leaf[level]]
            level = spans(self.nodes.first_child[level], self.nodes.child_count[level])

    def subtree(self, top: int) -> Ints:
        """`top` and the nodes in use under it, level by level."""
        return np.concatenate(list(self.levels(top)))

    def preorder(self, top: int = ROOT) -> list[int]:
        """The nodes in use under `top`, each before its children, branches in order."""
        nodes: list[int] = self._in_preorder(top).tolist()
        return nodes

    def _in_preorder(self, top: int) -> Ints:
        levels = list(self.levels(top))
        leaves_before = np.zeros(self.id_count, dtype=np.intp)
        for level in levels[1:]:
            parent, before = self.nodes.parent[level], run_starts(self.leaves_below[level])
            eldest = np.arange(len(level)) - (level - self.nodes.first_child[parent])
            leaves_before[level] = leaves_before[parent] + before - before[eldest]
        nodes = np.concatenate(levels)
        return nodes[np.argsort(leaves_before[nodes], kind="stable")]

    def leaves_in_order(self, top: int = ROOT) -> Ints:
        nodes = self._in_preorder(top)
        leaves: Ints = nodes[self.is_leaf[nodes]]
        return leaves

    def splits_in_order(self, top: int = ROOT) -> list[int]:
        """The internal nodes under `top` in preorder, which is the order of a worked solution."""
        nodes = self._in_preorder(top)
        splits: list[int] = nodes[~self.is_leaf[nodes]].tolist()
        return splits

    def of_nodes(self, kept: Ints) -> "Tree":
        """Only the `kept` nodes, numbered in that order. A link to any other is NO_NODE."""
        new_id = np.full(self.id_count + 1, NO_NODE)  # the extra last entry maps -1 to itself
        new_id[kept] = np.arange(len(kept))
        nodes = Nodes(*(getattr(self.nodes, each.name)[kept] for each in fields(Nodes)))
        nodes = replace(nodes, parent=new_id[nodes.parent], first_child=new_id[nodes.first_child])
        groups = replace(self.groups, node=new_id[self.groups.node])
        return replace(
            self,
            nodes=nodes,
            groups=groups.take(groups.node != NO_NODE),
            pruned=self.pruned[kept],
            prune_figures=self.prune_figures[kept],
            edited=self.edited[kept],
        )

    @cached_property
    def packed_splits(self) -> Splits:
        """The split of every node, as arrays."""
        nodes = self.nodes
        return Splits(nodes.kind, nodes.feature, nodes.threshold, nodes.missing_branch, self.groups)

    def test(self, node: int) -> SplitTest | None:
        """The significance test of a node that CHAID's tree splits, with its p adjusted."""
        is_tested = self.settings.is_chaid and self.nodes.child_count[node] > 0
        return SplitTest(*self.nodes.test[node].tolist()) if is_tested else None

    def split(self, node: int) -> Split:
        """The test of a node that was grown as a split, pruned or not."""
        return self.packed_splits.unpacked(node, self.schema)
