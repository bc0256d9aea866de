"""Hierarchical shrinkage: each node's figures drawn toward its parent's."""

from typing import TYPE_CHECKING

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.tree.scores import TINY

if TYPE_CHECKING:
    from dtree_gui.core.tree.tree import Tree


def shrunk(tree: "Tree", figures: Floats, prior_rows: float | Floats) -> Floats:
    """Nodes x figures, from the root down, as if each node also held `prior_rows` of its parent's.

    `prior_rows` is one number, or one for each column of `figures`.
    """
    result = np.array(figures, dtype=np.float64)
    for level in list(tree.levels(grown=True))[1:]:
        pull = prior_rows / np.maximum(tree.rows[level, None] + prior_rows, TINY)
        result[level] += pull * (result[tree.nodes.parent[level]] - result[level])
    return result
