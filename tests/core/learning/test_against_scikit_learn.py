"""On float32-exact numbers, unpruned CART is scikit-learn's tree until a tie lets them differ."""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from dtree_gui.core.learning import cost_complexity
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.growth.one_node import level_at, threshold_gains
from dtree_gui.core.tree.settings import PRESETS, Method
from dtree_gui.core.tree.tree import ROOT
from tests.core.samples import dataset_of

CART = PRESETS[Method.CART]


def both_trees(seed, rows, features):
    cells, labels = make_classification(
        rows,
        features,
        n_informative=features,
        n_redundant=0,
        n_classes=2 + seed % 2 * (features > 1),
        n_clusters_per_class=1,
        flip_y=0.2,
        random_state=seed,
    )
    cells = np.round(cells * 1024) / 1024
    dataset = dataset_of(labels, **{f"x{index}": column for index, column in enumerate(cells.T)})
    peer = DecisionTreeClassifier(random_state=0).fit(cells, labels)
    return dataset, grow(dataset, CART), peer, peer.cost_complexity_pruning_path(cells, labels)


def is_tied(tree, dataset, node):
    level = level_at(tree, dataset, node)
    features = range(len(dataset.columns))
    gains = np.concatenate([threshold_gains(dataset, CART, level, f)[2] for f in features])
    return np.sum(gains >= gains.max() - 1e-9) > 1


def compare(tree, dataset, peer):
    """How many splits agree, and at how many tied nodes the trees part."""
    same, parted, waiting = 0, 0, [(ROOT, 0)]
    while waiting:
        node, twin = waiting.pop()
        assert tree.rows[node] == peer.n_node_samples[twin]
        assert tree.is_leaf[node] == (peer.children_left[twin] < 0)
        if tree.is_leaf[node]:
            continue
        split = tree.split(node)
        if (split.feature, *split.cuts) == (peer.feature[twin], peer.threshold[twin]):
            same += 1
            twins = peer.children_left[twin], peer.children_right[twin]
            waiting.extend(zip(tree.children(node), twins, strict=True))
        else:
            assert is_tied(tree, dataset, node)
            parted += 1
    return same, parted


@pytest.mark.parametrize("seed", range(6))
def test_the_trees_part_only_at_ties(seed):
    dataset, tree, peer, _ = both_trees(seed, rows=500, features=4)
    same, _ = compare(tree, dataset, peer.tree_)
    assert same >= 30


def test_equal_trees_have_the_same_pruning_path():
    compared = 0
    for seed in range(12):
        dataset, tree, peer, path = both_trees(seed, rows=60, features=1)
        if compare(tree, dataset, peer.tree_)[1]:
            continue
        compared += 1
        alphas = cost_complexity.collapse_alphas(tree)
        last_of_equals = np.diff(path.ccp_alphas, append=1) > 1e-12
        ours = cost_complexity.path_alphas(alphas)
        np.testing.assert_allclose(ours, path.ccp_alphas[last_of_equals], atol=1e-12)
        cost = CART.impurity.mass(tree.nodes.sums) / len(dataset)
        impurities = cost_complexity.sum_over_leaves(tree, alphas, cost, ours)
        np.testing.assert_allclose(impurities, path.impurities[last_of_equals], atol=1e-12)
    assert compared >= 5
