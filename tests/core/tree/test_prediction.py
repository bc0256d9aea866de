"""Where rows go, and how a path reads."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.learning.editing import prune_here
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.pruning import sums_at_nodes
from dtree_gui.core.table.categories import MISSING, UNSEEN
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.routing import Detour, route, step_text, trace
from dtree_gui.core.tree.settings import PRESETS, Method
from tests.core.samples import dataset_of, random_dataset

ID3, CART = PRESETS[Method.ID3], PRESETS[Method.CART]


def outcome(tree, *cells):
    steps = trace(tree, cells)
    return tree.values[steps[-1].child].text, steps[-1].detour


def rules(tree):
    leaves = [node for node in tree.preorder() if tree.is_leaf[node]]
    return [rule_text(tree, path_conditions(tree, leaf)) for leaf in leaves]


def test_a_value_equal_to_the_threshold_goes_left():
    tree = grow(dataset_of(["low", "high"], x=[0.1, 0.2]), ID3)
    assert rules(tree) == ["x ≤ 0.15", "x > 0.15"]
    assert outcome(tree, 0.15) == ("low", Detour.NONE)
    assert outcome(tree, np.nextafter(0.15, 1)) == ("high", Detour.NONE)


def test_minus_one_is_a_number_and_not_the_missing_code():
    tree = grow(dataset_of(["low", "high", "high"], x=[-1.0, 1.0, 2.0]), ID3)
    assert outcome(tree, -1) == ("low", Detour.NONE)


@pytest.mark.parametrize("settings", [ID3, CART])
def test_unknown_values_take_the_heaviest_branch_and_say_so(settings):
    tree = grow(dataset_of(["few", "many", "many"], x=["a", "b", "b"]), settings)
    assert outcome(tree, UNSEEN) == ("many", Detour.UNSEEN)
    assert outcome(tree, MISSING) == ("many", Detour.MISSING)
    assert "follows most rows: x = b" in step_text(tree, trace(tree, [UNSEEN])[0])
    routes = route(tree, [np.array([0, UNSEEN, MISSING], dtype=np.int32)], 3)
    assert routes.met_unknown.tolist() == [False, True, True]


def test_missing_values_take_the_learnt_side_and_new_ones_the_heaviest():
    labels = ["few", "few", "many", "many", "many"]
    tree = grow(dataset_of(labels, x=["a", None, "b", "b", "b"]), CART)
    assert rules(tree) == ["(x = a or missing)", "x = b"]
    assert outcome(tree, MISSING) == ("few", Detour.MISSING)
    assert outcome(tree, UNSEEN) == ("many", Detour.UNSEEN)


def test_missing_against_the_rest():
    tree = grow(dataset_of(["a", "a", "b"], x=[1.0, 2.0, np.nan]), CART)
    assert rules(tree) == ["x is not missing", "x is missing"]
    assert (outcome(tree, 9)[0], outcome(tree, np.nan)[0]) == ("a", "b")


def test_conditions_on_one_feature_merge():
    tree = grow(dataset_of(["a", "b", "c"], x=[1.0, 2.0, 3.0]), ID3)
    assert rules(tree) == ["x ≤ 1.5", "1.5 < x ≤ 2.5", "x > 2.5"]


@pytest.mark.parametrize("two_groups", [False, True])
def test_training_rows_are_predicted_along_the_way_that_they_grew(two_groups):
    for seed in range(30):
        dataset = random_dataset(seed)
        tree = grow(dataset, replace(CART, two_groups=two_groups))
        np.testing.assert_array_equal(sums_at_nodes(tree, dataset), tree.nodes.sums)


def test_preorder_is_the_walk_from_any_node_of_a_pruned_tree():
    def walk(tree, node):
        return [node, *(below for child in tree.children(node) for below in walk(tree, child))]

    for seed in range(20):
        tree = grow(random_dataset(seed), ID3)
        if len(tree.splits) > 2:
            tree = prune_here(tree, int(tree.splits[2]))
        for top in tree.live[:5].tolist():
            assert tree.preorder(top) == walk(tree, top)
