"""Exactly which cells take each branch, unknown ones included: what rules and code both state."""

import math
from dataclasses import dataclass

from dtree_gui.core.tree.tree import SplitKind, Tree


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
    def comparison(self) -> tuple[str, float] | None:
        """The operator and threshold, if this is one branch of a split on a threshold."""
        if self.up_to < math.inf:
            return "<=", self.up_to
        return (">", self.above) if self.above > -math.inf else None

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
    split = tree.split(node)
    feature, missing = split.feature, split.missing_branch
    if split.kind is SplitKind.KNOWN:
        return [BranchTest(feature, False), BranchTest(feature, True, all_but=False)]
    if split.kind is SplitKind.THRESHOLD:
        return [
            BranchTest(feature, missing == 0, up_to=split.threshold),
            BranchTest(feature, missing == 1, above=split.threshold),
        ]
    tests = [
        BranchTest(feature, missing == branch, values=frozenset(values), all_but=False)
        for branch, values in enumerate(split.groups)
    ]
    heaviest = split.heaviest_branch
    elsewhere = frozenset().union(*split.groups[:heaviest], *split.groups[heaviest + 1 :])
    tests[heaviest] = BranchTest(feature, missing == heaviest, values=elsewhere)
    return tests
