"""A tree's growth one split at a time, in the order of the textbook's recursion."""

from collections.abc import Iterator

import numpy as np

from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.descent import Descent
from dtree_gui.core.learning.growth.grower import whole_table
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import descend
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.tree import ROOT, Tree


def growth_order(tree: Tree) -> list[int]:
    """The splits in use: each branch is finished before the next is begun."""
    return [node for node in tree.preorder() if not tree.is_leaf[node]]


def growth_levels(tree: Tree, training: Dataset) -> Iterator[tuple[int, Level]]:
    """Each split in growth order, with its rows. Every node's rows are divided only once."""
    splits = Splits.of(tree)
    waiting: dict[int, Descent] = {}
    for node in growth_order(tree):
        if node == ROOT:
            level = whole_table(training, tree.growth_settings)
        else:
            above = waiting.pop(node)
            level, _, _ = above.next_level(np.arange(len(above.parent)) == tree.branch(node))
        yield node, level
        descent = descend(training, level, splits.only(node))
        waiting.update({child: descent for child in tree.children(node) if not tree.is_leaf[child]})
