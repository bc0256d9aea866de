"""The making of a tree, step by step: its growth in full, and then its pruning."""

from dataclasses import dataclass

from dtree_gui.core.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Stage:
    """A moment of a replay or an exercise."""

    tree: Tree  # with the finished tree's ids, but only the pruning done so far
    decided: frozenset[int]  # any other node, split or leaf, is a question with nothing below it
