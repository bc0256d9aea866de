"""Splits that are settled before growth, in place of those that the search would find."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Groups, Reason, SplitKind, Tree


@dataclass(frozen=True, eq=False)
class Plan:
    """One node's split, and the plans of any of its branches."""

    split: Splits
    reason: Reason
    below: dict[int, "Plan"] = field(default_factory=dict)

    @staticmethod
    def of(tree: Tree, top: int) -> "Plan":
        """The splits in use under a node."""
        splits, plans = Splits.of(tree), {}
        for node in tree.splits_in_order(top):
            plans[node] = Plan(splits.only(node), Reason(int(tree.nodes.reason[node])))
            if node != top:
                plans[int(tree.nodes.parent[node])].below[tree.branch(node)] = plans[node]
        return plans[top]

    def reason_against(self, greedy: Splits, node: int) -> Reason:
        """The search for a size takes no credit for a split that scores best anyway."""
        if self.reason is not Reason.SIZE_SEARCH or not self.split.is_same(greedy.only(node)):
            return self.reason
        return Reason.BEST_SCORE

    def fitted(self, cells: Floats, cases: Floats, settings: Settings) -> "Plan | None":
        """The plan for rows that it may not have been made on; None if it does not part them.

        Values that it has no branch for go with most of the rows.
        """
        split = self.split
        branch = split.branches(np.zeros(len(cells), dtype=np.intp), cells)
        missing, placed = np.isnan(cells), branch >= 0
        if split.missing_branch[0] >= 0:
            branch[missing], placed = split.missing_branch[0], placed | missing
        rows = np.bincount(branch[placed], cases[placed])
        outdated = split.kind[0] == SplitKind.PRESENT and len(rows) > len(split.groups.value)
        if outdated or np.count_nonzero(rows) < 2:
            return None
        if split.kind[0] == SplitKind.GROUPS:
            new = np.unique(cells[~placed & ~missing]).astype(np.intp)
            added = Groups(np.zeros_like(new), new, np.full(len(new), rows.argmax()))
            split = replace(split, groups=Groups.joined([split.groups, added]))
        if (missing & ~placed).any() and not settings.share_missing:
            split = replace(split, missing_branch=np.array([rows.argmax()]))
        return replace(self, split=split)


def overruled(splits: Splits, plans: Mapping[int, Plan]) -> Splits:
    """A level's splits, with those of some of its nodes replaced."""
    if not plans:
        return splits
    nodes, new = list(plans), [plan.split for plan in plans.values()]
    arrays = {}
    for name in ("kind", "feature", "threshold", "missing_branch"):
        arrays[name] = getattr(splits, name).copy()
        arrays[name][nodes] = [getattr(split, name)[0] for split in new]
    groups = [splits.groups.take(~np.isin(splits.groups.node, nodes))]
    groups += [replace(s.groups, node=s.groups.node + n) for n, s in zip(nodes, new, strict=True)]
    return Splits(**arrays, groups=Groups.joined(groups))
