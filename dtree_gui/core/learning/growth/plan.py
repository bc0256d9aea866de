"""Splits that are settled before growth, in place of those that the search would find."""

from dataclasses import dataclass, field, replace

import numpy as np

from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import node_cells
from dtree_gui.core.table.categories import MISSING, UNSEEN
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.split import Split, SplitKind, Splits
from dtree_gui.core.tree.tree import Reason, Tree


@dataclass(frozen=True, eq=False)
class Plan:
    """One node's split, and the plans of any of its branches."""

    split: Split
    reason: Reason
    below: dict[int, "Plan"] = field(default_factory=dict)

    @staticmethod
    def of(tree: Tree, top: int) -> "Plan":
        """The plan that repeats a tree's splits from `top` down."""
        plans = {}
        for node in tree.splits_in_order(top):
            plans[node] = Plan(tree.split(node), Reason(int(tree.nodes.reason[node])))
            if node != top:
                plans[int(tree.nodes.parent[node])].below[tree.branch(node)] = plans[node]
        return plans[top]

    def reason_against(self, greedy: Splits, node: int, schema: Schema) -> Reason:
        """The reason to record: the size search takes no credit for the node's greedy split."""
        is_tried = self.reason is Reason.SIZE_SEARCH and greedy.kind[node] != SplitKind.NONE
        is_greedy = is_tried and greedy.unpacked(node, schema) == self.split
        return Reason.BEST_SCORE if is_greedy else self.reason

    def fitted(self, dataset: Dataset, settings: Settings, level: Level) -> "Plan | None":
        """The plan adapted to a node's rows, which may be new to it; None if it parts none.

        Values that it has no branch for go with most of the rows.
        """
        split, cells = self.split, node_cells(dataset, level, self.split.feature)
        branch = split.branches(cells)
        placed, new = branch >= 0, branch == UNSEEN
        rows = np.bincount(branch[placed], level.cases[placed], split.branch_count)
        outdated = split.kind is SplitKind.PRESENT and rows[split.known_count - 1] > 0
        if outdated or np.count_nonzero(rows) < 2:
            return None
        largest = int(rows[: split.known_count].argmax())
        if new.any():
            groups = list(split.groups)
            groups[largest] = tuple(sorted({*groups[largest], *cells[new].astype(int).tolist()}))
            split = replace(split, groups=tuple(groups))
        if (branch == MISSING).any() and not settings.share_missing:
            split = replace(split, missing_branch=largest)
        return replace(self, split=split)
