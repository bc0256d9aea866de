"""Breiman's cost-complexity pruning: the nested trees that minimise impurity + alpha x leaves."""

import heapq
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress, reporting
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.pruning import marked, sums_above
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.scores import Impurity
from dtree_gui.core.tree.tree import ROOT, Stop, Tree

_SAME_ALPHA = 1e-12

# A stretch of the pruning path, as a min-heap wants it: (-alpha, impurity removed, leaves added).
_Link = tuple[float, float, int]


@dataclass(frozen=True, eq=False)
class PruningPath:
    """Where some rows end in a grown tree, which tells where they end at any size of it."""

    parent: Ints
    alphas: Floats  # at which each node becomes a leaf
    grown_leaf: Ints  # of each row
    steps: Floats  # the distinct alphas, rising from 0
    merit: Floats  # of the leaves on the rows, from each step up to the next
    total: Floats  # the sums of all the rows

    @staticmethod
    def of(
        tree: Tree, rows: Dataset, class_weights: Floats, impurity: Impurity, progress: Progress
    ) -> "PruningPath":
        """Send `rows` down `tree` as it was before pruning. Alphas are in units of `impurity`."""
        leaf = route(tree.unpruned(), rows.columns, len(rows), progress).leaf
        sums = sums_above(tree, rows, leaf) * class_weights
        alphas = collapse_alphas(tree, progress, impurity)
        steps = np.unique(alphas)
        merit = sum_over_leaves(tree, alphas, tree.values.merit(sums), steps)
        return PruningPath(tree.nodes.parent, alphas, leaf, steps, merit, sums[ROOT].copy())

    def merit_at(self, alphas: Floats) -> Floats:
        """The merit of the tree as pruned at each of `alphas`."""
        return self.merit[np.searchsorted(self.steps, alphas, side="right") - 1]

    def ends(self, alpha: float) -> Ints:
        """Each row's leaf in the tree as pruned at `alpha`."""
        node = self.grown_leaf.copy()
        rising = np.flatnonzero(node != ROOT)
        while len(rising):
            rising = rising[self.alphas[self.parent[node[rising]]] <= alpha]
            node[rising] = self.parent[node[rising]]
            rising = rising[node[rising] != ROOT]
        return node


def node_costs(tree: Tree, impurity: Impurity | None = None) -> Floats:
    """Each node's impurity x its share of the rows."""
    sums = tree.scored_sums
    costs = (impurity or tree.growth_settings.impurity).mass(sums)
    costs /= tree.schema.target.weight(sums[ROOT])
    return costs


def collapse_alphas(
    tree: Tree, progress: Progress = no_progress, impurity: Impurity | None = None
) -> Floats:
    """The least alpha at which each node of the grown tree is no longer split; 0 for leaves.

    The cost is the impurity that the tree grew by, unless another is given.
    """
    alphas = own_alphas(tree, progress, impurity)
    for level in list(tree.levels(grown=True))[1:]:
        alphas[level] = np.minimum(alphas[level], alphas[tree.nodes.parent[level]])
    return alphas


def own_alphas(
    tree: Tree, progress: Progress = no_progress, impurity: Impurity | None = None
) -> Floats:
    """The alpha at which each node would become a leaf, if the splits above it stayed."""
    nodes = tree.nodes
    cost, grown = node_costs(tree, impurity), tree.grown
    removed = cost - np.bincount(nodes.parent[grown[1:]], cost[grown[1:]], tree.id_count)
    splits = grown[nodes.child_count[grown] > 0][::-1]

    alphas = np.zeros(tree.id_count)
    links_below: dict[int, list[_Link]] = {}
    for node, parent, gain, added in zip(
        reporting(splits.tolist(), progress, 500),
        nodes.parent[splits].tolist(),
        np.maximum(removed[splits], 0).tolist(),
        (nodes.child_count[splits] - 1).tolist(),
        strict=True,
    ):
        # Links that would outlast this node fall with it.
        links = links_below.pop(node, [])
        while links and -links[0][0] * added > gain:
            _, more_gain, more_added = heapq.heappop(links)
            gain, added = gain + more_gain, added + more_added
        alphas[node] = alpha = gain / added
        heapq.heappush(links, (-alpha, gain, added))
        others = links_below.get(parent, [])
        smaller, larger = (links, others) if len(links) < len(others) else (others, links)
        for link in smaller:
            heapq.heappush(larger, link)
        links_below[parent] = larger

    alphas[alphas < _SAME_ALPHA * tree.unit] = 0
    return alphas


def path_alphas(alphas: Floats) -> Floats:
    """The alpha at which each tree of the sequence begins, rising from 0."""
    ordered = np.unique(np.append(alphas, 0.0))
    distinct: Floats = ordered[np.diff(ordered, append=np.inf) > _SAME_ALPHA * ordered[-1]]
    return distinct


def candidate_alphas(alphas: Floats) -> Floats:
    """One alpha for each tree of the sequence, largest tree first, to try on other folds' trees.

    Each is the geometric middle of its tree's range; the last, for the single leaf, is infinite.
    """
    begins = path_alphas(alphas)
    return np.append(np.sqrt(begins[:-1] * begins[1:]), np.inf)


def sum_over_leaves(tree: Tree, alphas: Floats, node_values: Floats, candidates: Floats) -> Floats:
    """For each of the rising `candidates`, the sum of `node_values` over that tree's leaves."""
    grown = tree.grown
    # A node is a leaf from its own alpha up to its parent's.
    begin = np.searchsorted(candidates, alphas[grown])
    end = np.searchsorted(candidates, alphas[tree.nodes.parent[grown]])
    end[0] = len(candidates)
    values, length = node_values[grown], len(candidates) + 1
    changes = np.bincount(begin, values, length) - np.bincount(end, values, length)
    return np.cumsum(changes[:-1], dtype=np.float64)


def at_given_alpha(tree: Tree, alpha: float) -> Tree:
    """The grown tree pruned at the user's alpha. Of two trees that cost the same, the smaller."""
    alphas, chosen = collapse_alphas(tree), np.full(tree.id_count, alpha * (1 + _SAME_ALPHA))
    return marked(tree, alphas <= chosen, Stop.COST_COMPLEXITY, alphas, chosen)


def prune_at(tree: Tree, alphas: Floats, alpha: float, reason: Stop) -> Tree:
    """The grown tree cut back to the one that is best at `alpha`, in place of other pruning."""
    chosen = np.full(tree.id_count, min(alpha, alphas[ROOT]))
    return marked(tree, alphas <= alpha, reason, alphas, chosen)
