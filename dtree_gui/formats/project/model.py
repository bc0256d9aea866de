"""A tree cut down to what viewing and predicting need, so that it tells least about its rows."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.tree import NO_NODE, ROOT, Nodes, SplitKind, Stop, Tree
from dtree_gui.drawing.view import ViewState


def bare_model(tree: Tree, view: ViewState) -> tuple[Tree, ViewState]:
    """Only the nodes in use, renumbered, and the view to match."""
    kept, nodes = np.sort(tree.live), tree.nodes
    leaf = tree.is_leaf[kept]
    # The extra last entry maps -1 to itself.
    new_id = np.full(tree.id_count + 1, NO_NODE)
    new_id[kept] = np.arange(len(kept))
    groups = tree.groups.take(np.isin(tree.groups.node, kept[~leaf]))
    model = replace(
        tree,
        schema=_without_untested_values(tree),
        nodes=Nodes(
            parent=new_id[nodes.parent[kept]],
            first_child=np.where(leaf, NO_NODE, new_id[nodes.first_child[kept]]),
            child_count=np.where(leaf, 0, nodes.child_count[kept]),
            rows=nodes.rows[kept],
            sums=nodes.sums[kept],
            stop=np.where(tree.pruned != Stop.NONE, tree.pruned, nodes.stop)[kept],
            kind=np.where(leaf, SplitKind.NONE, nodes.kind[kept]),
            feature=np.where(leaf, -1, nodes.feature[kept]),
            threshold=np.where(leaf, np.nan, nodes.threshold[kept]),
            heaviest_branch=np.where(leaf, -1, nodes.heaviest_branch[kept]),
            missing_branch=np.where(leaf, -1, nodes.missing_branch[kept]),
        ),
        groups=replace(groups, node=new_id[groups.node]),
        pruned=np.zeros(len(kept), dtype=np.intp),
        prune_figures=tree.prune_figures[kept],
        edited=tree.edited[kept],
    )
    renumbered = dict(zip(kept.tolist(), range(len(kept)), strict=True))
    folded = frozenset(renumbered[node] for node in view.folded if node in renumbered)
    return model, replace(view, folded=folded, top=renumbered.get(view.top, ROOT))


def _without_untested_values(tree: Tree) -> Schema:
    """An untested feature keeps its name, place and marks, which match a file with no header."""
    tested = set(tree.used_features)
    features = tuple(
        feature if index in tested else Feature(feature.name, feature.kind, feature.rules)
        for index, feature in enumerate(tree.schema.features)
    )
    return Schema(features, tree.schema.label)
