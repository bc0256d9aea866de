"""Growing on a skewed amount with its extremes capped, and reporting the real amounts."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.pruning import sums_at_nodes
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.scores import squared_error
from dtree_gui.core.tree.tree import Reason, Tree

_TAIL = 0.02


def capped(training: Dataset) -> Dataset:
    """The rows with their labels held between the 2nd and the 98th percentile."""
    labels, cases = training.labels, training.cases
    ends = np.quantile(labels, [_TAIL, 1 - _TAIL], weights=cases, method="inverted_cdf")
    if ends[0] == ends[1]:  # nearly all are alike, so only whether a row differs is left to learn
        below, above = labels[labels < ends[0]], labels[labels > ends[1]]
        ends = np.array([below.max() if len(below) else ends[0], min(above, default=ends[1])])
    return replace(training, labels=labels.clip(*ends))


def share_left(training: Dataset) -> float:
    """The share of the labels' squared error that is left once they are capped."""
    whole, left = (squared_error.mass(rows.total) for rows in (training, capped(training)))
    return float(left / whole)


def with_real_labels(tree: Tree, training: Dataset) -> Tree:
    """A tree that grew on capped labels, with the sums, means and ranges of the real ones."""
    rows = training.take(np.argsort(training.labels))
    node, weights = route(tree.unpruned(), rows.columns, len(rows)).leaf, rows.row_weights
    summary = tree.nodes.summary.copy()
    for depth in range(tree.node_depth.max(), -1, -1):
        here = np.flatnonzero(tree.node_depth[node] == depth)
        here = here[np.argsort(node[here], kind="stable")]
        nodes, sizes = np.unique(node[here], return_counts=True)
        own = None if weights is None else weights[here]
        summary[nodes] = tree.schema.target.summary(sizes, rows.labels[here], own)
        node[here] = tree.nodes.parent[node[here]]
    reason = np.where(tree.nodes.reason == Reason.BEST_SCORE, Reason.CAPPED, tree.nodes.reason)
    sums = sums_at_nodes(tree, training)
    return replace(tree, nodes=replace(tree.nodes, sums=sums, summary=summary, reason=reason))
