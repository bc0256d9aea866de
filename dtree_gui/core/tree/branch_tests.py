"""Exactly which cells take each branch, unknown ones included: what rules and code both state."""

import math
from dataclasses import dataclass

from dtree_gui.core.tree.conditions import comparisons, split_conditions
from dtree_gui.core.tree.tree import Tree


@dataclass(frozen=True)
class BranchTest:
    """The cells of one feature that pass. The defaults pass every cell that is not missing."""

    feature: int
    takes_missing: bool
    above: float = -math.inf
    up_to: float = math.inf
    values: frozenset[int] = frozenset()
    all_but: bool = True  # every category passes but `values`; else only `values` do

    @property
    def comparisons(self) -> list[tuple[str, float]]:
        return comparisons(self.above, self.up_to)

    def narrowed(self, other: "BranchTest") -> "BranchTest":
        """Both tests at once."""
        if self.all_but:
            values = self.values | other.values if other.all_but else other.values - self.values
        else:
            values = self.values - other.values if other.all_but else self.values & other.values
        return BranchTest(
            self.feature,
            self.takes_missing and other.takes_missing,
            max(self.above, other.above),
            min(self.up_to, other.up_to),
            values,
            self.all_but and other.all_but,
        )


def branch_tests(tree: Tree, node: int) -> list[BranchTest]:
    """The test of each branch of a split. Every cell passes exactly one."""
    split, heaviest = tree.split(node), int(tree.nodes.heaviest_branch[node])
    missing = heaviest if split.missing_branch is None else split.missing_branch
    tests = [
        BranchTest(
            split.feature,
            branch == missing,
            asked.above,
            asked.up_to,
            frozenset(asked.values or ()),
            all_but=asked.takes_known and asked.values is None,
        )
        for branch, asked in enumerate(split_conditions(split))
    ]
    if split.groups:  # the heaviest branch also takes every value that has no branch
        elsewhere = frozenset().union(*split.groups[:heaviest], *split.groups[heaviest + 1 :])
        tests[heaviest] = BranchTest(split.feature, missing == heaviest, values=elsewhere)
    return tests
