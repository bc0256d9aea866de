"""Cuts for print. CHAID cuts at a value of the table, which may have seventeen digits."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.numbers import plain_thresholds
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.feature import Kind
from dtree_gui.core.tree.tree import Tree


def with_short_cuts(fit: Fit) -> Tree:
    """The tree with each cut of over six digits rounded so that none of its rows changes side."""
    tree, tables = (
        fit.tree,
        [rows.columns for rows in (fit.dataset, fit.validation, fit.test) if rows],
    )
    nodes, threshold, listed = tree.nodes, tree.nodes.threshold.copy(), tree.groups.value.copy()
    for index in tree.used_features if tables else ():
        if (feature := tree.schema.features[index]).kind is not Kind.CONTINUOUS or feature.is_whole:
            continue
        cells = np.concatenate([columns[index] for columns in tables])
        values = np.unique(cells[~np.isnan(cells)])
        for cuts, owners in (threshold, nodes.feature), (listed, nodes.feature[tree.groups.node]):
            own = np.flatnonzero((owners == index) & (cuts >= values[0]) & (cuts < values[-1]))
            own = own[[float(f"{cut:.6g}") != cut for cut in cuts[own].tolist()]]
            above = values.searchsorted(cuts[own], "right")
            cuts[own] = plain_thresholds(values[above - 1], values[above], np.array(False))
    groups = replace(tree.groups, value=listed)
    return replace(tree, nodes=replace(nodes, threshold=threshold), groups=groups)
