"""The tree as nested lists of tests, in which the first test passed decides."""

from collections.abc import Iterator
from dataclasses import dataclass

from dtree_gui.core.base.progress import Progress
from dtree_gui.core.tree.branch_tests import BranchTest, branch_tests
from dtree_gui.core.tree.tree import ROOT, Tree


@dataclass(frozen=True)
class Step:
    """A leaf gives its class. A split is followed by its own steps, one deeper."""

    depth: int
    test: BranchTest | None  # None always passes, and ends its list
    node: int


def shallow_steps(tree: Tree, progress: Progress) -> Iterator[Step]:
    """Steps at most log2(leaves) deep, however deep the tree is.

    The branch with the most leaves comes last and needs no test, so its own tests carry on the
    same list. Only the other branches nest, and each has at most half the leaves.
    """
    waiting, done = [Step(0, None, ROOT)], 0
    while waiting:
        step = waiting.pop()
        progress((done := done + 1) / len(tree.live))
        if step.test or tree.is_leaf[step.node]:
            yield step
        if not tree.is_leaf[step.node]:
            tests = _tests(tree, step.node)
            last = max(tests, key=lambda c: (tree.leaves_below[c], tests[c].takes_missing, c))
            del tests[last]
            depth = step.depth + 1 if step.test else step.depth
            waiting.append(Step(depth, None, last))
            waiting.extend(Step(depth, test, child) for child, test in reversed(tests.items()))


def true_steps(tree: Tree, progress: Progress) -> Iterator[Step]:
    """A step for every node below the root, nested as the tree is."""
    tests: dict[int, BranchTest] = {}
    for done, node in enumerate(tree.preorder()):
        progress(done / len(tree.live))
        if node != ROOT:
            yield Step(int(tree.node_depth[node]) - 1, tests.pop(node), node)
        if not tree.is_leaf[node]:
            tests |= _tests(tree, node)


def _tests(tree: Tree, node: int) -> dict[int, BranchTest]:
    return dict(zip(tree.children(node), branch_tests(tree, node), strict=True))
