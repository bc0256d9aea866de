"""Pruning rules that compare a node as a leaf with the subtree under it. They only mark nodes."""

from collections.abc import Callable
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.scores import TIE, TINY, entropy
from dtree_gui.core.tree.settings import Method, Pruning
from dtree_gui.core.tree.tree import ROOT, SUBTREE_MARGIN, Stop, Tree

_MIN_RATE_BITS = 10.0
_RATE_SHARE = 0.005  # of the root's bits
_MAX_ROWS_AT_C45_MARGIN = 5_000


def marked(tree: Tree, cut: Bools, reason: Stop, as_leaf: Floats, as_subtree: Floats) -> Tree:
    """The tree with the splits in `cut` made leaves, and the figures that decided it."""
    cut = cut & (tree.nodes.child_count > 0)
    pruned = np.where(cut, reason, Stop.NONE).astype(np.int8)
    return replace(tree, pruned=pruned, prune_figures=np.column_stack([as_leaf, as_subtree]))


def error_bound(rows: Floats, errors: Floats, confidence: float) -> Floats:
    """C4.5's upper confidence bound on the errors of a leaf."""
    z = NormalDist().inv_cdf(1 - confidence)
    rows = np.maximum(rows, TIE)

    def approximate(errors: Floats) -> Floats:
        """Wilson's bound with a continuity correction."""
        rate = np.minimum((errors + 0.5) / rows, 1)
        spread = z * np.sqrt(rate * (1 - rate) / rows + z * z / (4 * rows * rows))
        bound: Floats = rows * (rate + z * z / (2 * rows) + spread) / (1 + z * z / rows)
        return np.where(errors + 0.5 >= rows, np.maximum(rows, errors), bound)

    # With no errors the bound is exact; between none and one it is interpolated.
    at_none = rows * (1 - confidence ** (1 / rows))
    under_one = at_none + errors * (approximate(np.ones_like(errors)) - at_none)
    return np.where(errors < 1, under_one, approximate(errors))


def error_bounds(tree: Tree, confidence: float) -> Floats:
    """Each node's bound as a leaf. Rows give the bound its width, and their weights its cost."""
    sums = tree.scored_sums
    weight = sums.sum(axis=1)
    errors = tree.rows * (1 - sums.max(axis=1) / np.maximum(weight, TINY))
    bounds = error_bound(tree.rows, errors, confidence)
    bounds *= weight / np.maximum(tree.rows, TINY)
    return bounds


def mean_weight(tree: Tree) -> float:
    """The mean weight of a row, which scales the costs that are stated in rows."""
    return float(tree.schema.target.weight(tree.nodes.sums[ROOT]) / tree.rows[ROOT])


def calibrated(tree: Tree) -> Tree:
    """A whole grown tree with the margin and the leaf cost at which Compact prunes its table."""
    settings, rows = tree.settings, float(tree.rows[ROOT])
    if settings.method is not Method.COMPACT or settings.pruning is not Pruning.ERROR_BASED:
        return tree
    if rows > _MAX_ROWS_AT_C45_MARGIN:
        # Among so many rows, noise alone saves a tenth of an error in thousands of places.
        error_rate = float(error_based(tree).prune_figures[ROOT].min()) / rows
        tree = replace(tree, subtree_margin=min(SUBTREE_MARGIN + 2 * error_rate**2, 1.0))
    bits = _RATE_SHARE * float(leaf_costs(tree, 0)[ROOT])
    return replace(tree, rate_bits=max(_MIN_RATE_BITS, bits))


def error_based(tree: Tree) -> Tree:
    """Bottom-up: a leaf replaces a subtree unless its bound on errors is clearly higher."""
    as_leaf = error_bounds(tree, tree.settings.confidence) / mean_weight(tree)
    margin = tree.subtree_margin + TIE
    return _bottom_up(tree, as_leaf, Stop.ERROR_BASED, lambda leaf, below: leaf <= below + margin)


def by_errors_or_rates(tree: Tree) -> Tree:
    """The splits that error-based pruning keeps, and those that part rates."""
    by_errors, stays = error_based(tree), parts_rates(tree)
    marks = np.where(stays, Stop.NONE, by_errors.pruned).astype(np.int8)
    stays[by_errors.splits] = True
    # A split that stays for its rates brings back none of those that fell with it.
    both = replace(by_errors, pruned=np.where(stays, Stop.NONE, Stop.ERROR_BASED))
    ends = both.leaves_in_order()
    marks[ends[tree.nodes.child_count[ends] > 0]] = Stop.ERROR_BASED
    return replace(by_errors, pruned=marks)


def parts_rates(tree: Tree) -> Bools:
    """Which splits pay for their leaves at the tree's `rate_bits`, if it has them."""
    if tree.rate_bits is None:
        return np.zeros(tree.id_count, dtype=bool)
    return ~by_leaf_cost(tree, tree.rate_bits).is_leaf


def leaf_costs(tree: Tree, bits: float) -> Floats:
    """Each node's rows x entropy, and the penalty for being a leaf, in bits."""
    return entropy.mass(tree.scored_sums) / mean_weight(tree) + bits


def by_leaf_cost(tree: Tree, bits: float) -> Tree:
    """Bottom-up: a leaf replaces a subtree that costs no less."""
    return _bottom_up(
        tree, leaf_costs(tree, bits), Stop.LEAF_COST, lambda leaf, subtree: leaf <= subtree + TIE
    )


def post_prune(tree: Tree, validation: Dataset) -> Tree:
    """Deepest first: a leaf replaces a subtree where it gets more validation rows right."""
    as_leaf = tree.values.merit(sums_at_nodes(tree, validation) * tree.class_weights)
    tie = TIE * tree.unit
    return _bottom_up(tree, as_leaf, Stop.POST_PRUNED, lambda leaf, subtree: leaf > subtree + tie)


def pre_prune(tree: Tree, validation: Dataset) -> Tree:
    """A node is split only where its children, as leaves, get more validation rows right."""
    as_leaf = tree.values.merit(sums_at_nodes(tree, validation) * tree.class_weights)
    as_split = np.zeros(tree.id_count)
    np.add.at(as_split, tree.nodes.parent[ROOT + 1 :], as_leaf[ROOT + 1 :])
    return marked(tree, as_split <= as_leaf + TIE * tree.unit, Stop.PRE_PRUNED, as_leaf, as_split)


def without_same_class(tree: Tree) -> Tree:
    """Make a leaf of each subtree whose leaves all have one class: anywhere if the settings say
    so, and otherwise only where a shared-out piece of a row keeps a node from being pure.

    Splits that part rates stay.
    """
    nodes = tree.nodes
    allowed = nodes.shared | tree.settings.merge_same_class
    if not allowed.any():
        return tree
    said, mixed = tree.values.predictions, parts_rates(tree) & ~tree.is_leaf
    for level in reversed(list(tree.levels())[1:]):
        differs = mixed[level] | (said[level] != said[nodes.parent[level]])
        mixed[nodes.parent[level[differs]]] = True
    cut = tree.live[(allowed & ~mixed & ~tree.is_leaf)[tree.live]]
    pruned = tree.pruned.copy()
    pruned[cut] = Stop.SAME_CLASS
    return replace(tree, pruned=pruned)


def unless_chance(tree: Tree, training: Dataset) -> Tree:
    """The tree, or a single leaf if no split gains more than chance would among so many columns.

    The MDL penalty allows for a column's many cuts, but not for the many columns and splits.
    """
    settings, nodes = tree.settings, tree.nodes
    judges_itself = settings.pruning in (Pruning.ERROR_BASED, Pruning.LEAF_COST)
    applies = judges_itself and settings.charge_splits and settings.impurity is entropy
    if not applies or tree.is_of_a_small_table or tree.is_leaf[ROOT]:
        return tree
    tries = len(training.columns) * len(tree.splits)
    for node in tree.splits.tolist():
        whole, *parts = entropy.mass(nodes.sums[[node, *tree.children(node)]] * tree.class_weights)
        split = tree.split(node)
        choices = 2.0 ** min(sum(map(len, split.groups)) - 1, 1_000) - 1
        if not split.groups:
            choices = min(len(np.unique(training.columns[split.feature])), tree.rows[node]) - 1
        if (whole - sum(parts)) / mean_weight(tree) > 1 + np.log2(choices * tries):
            return tree
    marks = tree.pruned.copy()
    marks[ROOT] = Stop.CHANCE
    return replace(tree, pruned=marks)


def sums_at_nodes(tree: Tree, dataset: Dataset, progress: Progress = no_progress) -> Floats:
    """The sums of the rows that pass each node of the grown tree, as before pruning."""
    leaf = route(tree.unpruned(), dataset.columns, len(dataset), progress).leaf
    return sums_above(tree, dataset, leaf)


def sums_above(tree: Tree, dataset: Dataset, leaf: Ints) -> Floats:
    """`sums_at_nodes`, given each row's leaf in the grown tree."""
    sums = np.ascontiguousarray(dataset.sums(leaf, tree.id_count))
    for level in reversed(list(tree.levels(grown=True))[1:]):
        np.add.at(sums, tree.nodes.parent[level], sums[level])
    return sums


def _bottom_up(
    tree: Tree, as_leaf: Floats, reason: Stop, leaf_wins: Callable[[Floats, Floats], Bools]
) -> Tree:
    cut = tree.nodes.child_count == 0
    as_subtree = np.zeros(tree.id_count)
    for level in reversed(list(tree.levels(grown=True))):
        cut[level] |= leaf_wins(as_leaf[level], as_subtree[level])
        if level[0] != ROOT:
            kept = np.where(cut[level], as_leaf[level], as_subtree[level])
            np.add.at(as_subtree, tree.nodes.parent[level], kept)
    return marked(tree, cut, reason, as_leaf, as_subtree)
