"""Finding nodes: by name, and by stepping from one to the next."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.layout import Layout


def search(tree: Tree, query: str) -> Ints:
    """The splits on a feature, and the leaves of a class, whose name holds `query`, top first.

    A name typed in full finds only itself, so the class "A" is not lost among the features.
    """
    wanted = _plain(query)
    if not wanted:
        return tree.live[:0]
    features = tree.schema.features
    _, examples, said = np.unique(tree.values.predictions, return_index=True, return_inverse=True)
    texts = [tree.values[node].text for node in examples.tolist()]
    hits = _matching([*(feature.name for feature in features), *texts], wanted)
    names = np.where(tree.is_leaf, len(features) + said, tree.nodes.feature)
    return tree.live[hits[names[tree.live]]]


def neighbour(layout: Layout, node: int, across: int, along: int) -> int:
    """The node one step across its level, or up (-1) or down (1) its branch; itself at an end."""
    row = int(layout.row_of[node])
    if along < 0:
        return int(layout.nodes[layout.parents[row]])
    if along > 0:
        children = layout.tree.children(node)
        return children[(len(children) - 1) // 2] if children else node
    beside = row + across
    on_level = 0 <= beside < len(layout.nodes) and layout.levels[beside] == layout.levels[row]
    return int(layout.nodes[beside]) if on_level else node


def _matching(names: Sequence[str], wanted: str) -> Bools:
    plain = [_plain(name) for name in names]
    exact = wanted in plain
    return np.array([name == wanted if exact else wanted in name for name in plain])


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
