"""Groupings found along a principal component, where there are many classes and values."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.learning.growth import many_classes
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.growth.one_node import descend, level_at, survey
from dtree_gui.core.learning.pruning import sums_at_nodes
from dtree_gui.core.tree.settings import PRESETS, Method
from dtree_gui.core.tree.tree import ROOT
from tests.core.samples import dataset_of


def shops(seed, rows=600, gone=0.1):
    random = np.random.default_rng(seed)
    shop = random.integers(40, size=rows)
    labels = (random.normal(size=40)[shop] * 4 + random.normal(size=rows) * 2).round()
    return dataset_of(labels, shop=np.where(random.random(rows) < gone, None, shop))


@pytest.mark.parametrize("share_missing", [False, True])
@pytest.mark.parametrize("balance_classes", [False, True])
def test_each_split_has_the_gain_that_it_was_chosen_for(share_missing, balance_classes):
    rows = shops(0, gone=0 if share_missing else 0.1)
    settings = replace(
        PRESETS[Method.CART], share_missing=share_missing, balance_classes=balance_classes
    )
    tree = grow(rows, settings)
    np.testing.assert_allclose(sums_at_nodes(tree, rows), tree.nodes.sums)
    for node in tree.live[~tree.is_leaf[tree.live]].tolist():
        level, split = level_at(tree, rows, node), tree.split(node)
        masses = [
            settings.impurity.mass(s * tree.class_weights).sum()
            for s in (level.sums, descend(rows, level, split).sums)
        ]
        gain = survey(rows, settings, level).candidates.gain[0, 0]
        assert gain == pytest.approx((masses[0] - masses[1]) / level.node_weights[0])
        groups = tree.split(node).groups
        assert not groups or groups[0] < groups[1]


def test_it_gains_about_as_much_as_trying_the_order_of_every_class(monkeypatch):
    def root_gains():
        settings = replace(PRESETS[Method.COMPACT], max_depth=0)
        for rows in map(shops, range(8)):
            yield survey(
                rows, settings, level_at(grow(rows, settings), rows, ROOT)
            ).candidates.gain[0, 0]

    projected = sum(root_gains())
    monkeypatch.setattr(many_classes, "FEW_CLASSES", 1000)
    assert projected > 0.97 * sum(root_gains())
