"""How much each feature does in a tree."""

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.tree import Tree


def feature_importance(tree: Tree) -> Floats:
    """Each feature's share of the impurity that the splits remove; all 0 if they remove none."""
    impurity = tree.growth_settings.impurity
    live, nodes = tree.live, tree.nodes
    mass = np.zeros(tree.id_count)
    mass[live] = impurity.mass(nodes.sums[live] * tree.class_weights)
    children = live[1:]
    mass_below = np.bincount(nodes.parent[children], mass[children], tree.id_count)

    splits = tree.splits
    removed = np.zeros(len(tree.schema.features))
    np.add.at(removed, nodes.feature[splits], np.maximum(mass[splits] - mass_below[splits], 0))
    total = float(removed.sum())
    return removed / total if total > TIE * tree.unit else np.zeros_like(removed)


def ranked_features(tree: Tree) -> list[tuple[str, float]]:
    """The features that the tree uses, with their importance, the most important first."""
    importance = feature_importance(tree)
    used = sorted(tree.used_features, key=lambda feature: -importance[feature])
    return [(tree.schema.features[at].name, float(importance[at])) for at in used]
