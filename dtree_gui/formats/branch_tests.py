"""Exactly which cells take each branch, unknown ones included: what rules and code both state."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from dtree_gui.core.tree import ROOT, SplitKind, Tree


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
    def takes_known(self) -> bool:
        return self.all_but or bool(self.values)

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


@dataclass(frozen=True)
class Step:
    """A line of the tree as a program: the first test passed decides, and `None` always passes."""

    depth: int
    test: BranchTest | None
    node: int  # a leaf gives its class; a split is followed by its own steps, one deeper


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


def program_steps(tree: Tree) -> Iterator[Step]:
    """The tree as nested lists of tests, at most log2(leaves) deep however deep the tree is.

    The branch with the most leaves comes last and needs no test, so its own tests carry on the
    same list. Only the other branches nest, and each has at most half the leaves.
    """
    waiting = [Step(0, None, ROOT)]
    while waiting:
        step = waiting.pop()
        if step.test or tree.is_leaf[step.node]:
            yield step
        if not tree.is_leaf[step.node]:
            depth = step.depth + 1 if step.test else step.depth
            waiting.extend(reversed(_branch_steps(tree, step.node, depth)))


def _branch_steps(tree: Tree, node: int, depth: int) -> list[Step]:
    tests = dict(zip(tree.children(node), branch_tests(tree, node), strict=True))
    last = max(
        tests, key=lambda child: (tree.leaves_below[child], tests[child].takes_missing, child)
    )
    del tests[last]
    return [*(Step(depth, test, child) for child, test in tests.items()), Step(depth, None, last)]
