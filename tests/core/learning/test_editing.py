"""Steering a tree by hand."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning.editing import can_grow, grow_from, prune_here, split_node
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning, Settings
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT, Reason, Stop
from dtree_gui.formats.code.nested import nested_dict
from tests.core.samples import dataset_of, random_dataset

STEPS = dataset_of(list("aabbcc"), x=np.arange(6.0), same=[0] * 6)


@pytest.mark.parametrize("pruning", [Pruning.NONE, Pruning.ERROR_BASED, Pruning.POST])
@pytest.mark.parametrize("method", Method)
def test_forcing_the_winner_regrows_the_same_tree(method, pruning):
    settings = replace(PRESETS[method], pruning=pruning)
    for seed in range(12):
        dataset = random_dataset(seed)
        validation = dataset.take(np.arange(0, len(dataset), 2))
        tree = edited = learn(dataset, settings, validation)
        for node in [node for node in tree.preorder() if not tree.is_leaf[node]][2::-1]:
            edited = split_node(edited, dataset, node, tree.split(node).feature, validation)
            assert nested_dict(edited) == nested_dict(tree)


def test_a_regrown_subtree_is_pruned_at_the_trees_own_alpha():
    for seed in range(5):
        dataset = random_dataset(seed, max_rows=150)
        tree = learn(dataset, PRESETS[Method.CART])
        for node in [node for node in tree.preorder() if not tree.is_leaf[node]][:3]:
            edited = split_node(tree, dataset, node, tree.split(node).feature)
            assert nested_dict(edited) == nested_dict(tree)


def test_a_leaf_that_the_budget_made_grows_one_split_at_a_time():
    stripes = dataset_of(list("aabbaabbaabb"), x=np.arange(12.0))
    tree = learn(stripes, Settings(max_leaves=1))
    for leaves in 2, 3, 4:
        (cut,) = (node for node in tree.live.tolist() if tree.stop(node) is Stop.LEAF_BUDGET)
        tree = grow_from(tree, stripes, cut)
        assert tree.leaf_count == leaves


def test_a_threshold_of_ones_own():
    edited = split_node(learn(STEPS, Settings()), STEPS, ROOT, Split(0, (3.2,)))
    below = {"x": {"<=1.5": "a", ">1.5": "b"}}
    assert nested_dict(edited) == {"x": {"<=3.2": below, ">3.2": "c"}}
    assert edited.is_edited


def test_missing_values_take_the_better_side_of_ones_own_threshold():
    dataset = dataset_of(list("abbba"), x=[1, 2, 3, 4, np.nan])
    tree = learn(dataset, replace(PRESETS[Method.CART], pruning=Pruning.NONE))
    assert split_node(tree, dataset, ROOT, Split(0, (1.2,))).split(ROOT).missing_branch == 0


def test_missing_values_take_the_best_of_many_branches():
    dataset = dataset_of(list("aabbccb"), x=[1, 2, 3, 4, 5, 6, np.nan])
    tree = split_node(learn(dataset, PRESETS[Method.CART]), dataset, ROOT, Split(0, (2, 4)))
    assert nested_dict(tree) == {"x": {"<=2": "a", ">2 and <=4 or missing": "b", ">4": "c"}}


@pytest.mark.parametrize(
    ("split", "reason"),
    [
        (Split(0, (5.0,)), "branch “x > 5”"),
        (Split(0, (-1.0,)), "branch “x ≤ -1”"),
        (Split(0, (1.2, 1.8)), "branch “1.2 < x ≤ 1.8”"),
        (Split(0, (2.0,), missing_branch=2), "branch “x is missing”"),
        (Split(0, (np.nan,)), "must rise"),
        (Split(0, (3.0, 2.0)), "must rise"),
        (Split(0), "two branches"),
        (1, "do not differ"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(split, reason):
    with pytest.raises(InputError, match=reason):
        split_node(learn(STEPS, Settings()), STEPS, ROOT, split)


@pytest.mark.parametrize("method", Method)
def test_one_level_is_split_and_then_grown_as_if_at_once(method):
    x, y = np.random.default_rng(0).random((2, 300))
    rows = dataset_of((y > 0.5) ^ (x > 0.6), x=np.where(np.arange(300) % 9, x, np.nan), y=y)
    limits = {"least_rows": min(PRESETS[method].least_rows, 5), "least_rows_to_split": 0}
    tree = learn(rows, replace(PRESETS[method], pruning=Pruning.NONE, **limits))
    bands = Split(0, (0.3, 0.6), missing_branch=3)
    stub = grown = split_node(tree, rows, ROOT, bands, grow_below=False)
    assert (stub.split(ROOT), stub.rows[stub.children(ROOT)[3]]) == (bands, 34)
    assert [stub.stop(child) for child in stub.children(ROOT)] == [Stop.NOT_GROWN] * 4
    for child in stub.children(ROOT)[:3]:
        grown = grow_from(grown, rows, child)
    own, at_once = (nested_dict(t)["x"] for t in (grown, split_node(tree, rows, ROOT, bands)))
    assert list(own.items())[:3] == list(at_once.items())[:3]


def test_missing_values_that_were_shared_out_above_cannot_stand_alone_below():
    rows = dataset_of(list("ababab"), x=[1, 2, 3, 4, np.nan, np.nan])
    tree = split_node(learn(rows, PRESETS[Method.C45]), rows, ROOT, Split(0, (3.0,)))
    with pytest.raises(InputError, match="shares out"):
        split_node(tree, rows, tree.children(ROOT)[0], Split(0, missing_branch=1))


def test_growing_undoes_pruning_and_leaves_the_old_tree_alone():
    tree = learn(STEPS, Settings())
    pruned = prune_here(tree, ROOT)
    assert (pruned.leaf_count, pruned.stop(ROOT), tree.leaf_count) == (1, Stop.BY_HAND, 3)
    assert nested_dict(grow_from(pruned, STEPS, ROOT)) == nested_dict(tree)


@pytest.mark.parametrize("limited", [Settings(max_depth=0), Settings(least_rows=4)])
def test_growing_passes_a_limit_by_one_split(limited):
    grown = grow_from(learn(STEPS, limited), STEPS, ROOT)
    assert grown.leaf_count == 2
    assert [can_grow(grown, child) for child in grown.children(ROOT)] == [False, True]


@pytest.mark.parametrize("method", Method)
def test_any_feature_can_be_asked_for_at_any_leaf(method):
    outcomes = set()
    for seed in range(6):
        dataset = random_dataset(seed, max_rows=25)
        tree = learn(dataset, replace(PRESETS[method], pruning=Pruning.NONE))
        for leaf in tree.live[tree.is_leaf[tree.live]].tolist():
            for feature in range(len(dataset.columns)):
                try:
                    edited = split_node(tree, dataset, leaf, feature)
                except InputError:
                    outcomes.add("refused")
                    continue
                outcomes.add("split")
                assert edited.rows[edited.children(leaf)].sum() == pytest.approx(tree.rows[leaf])
    assert outcomes == {"refused", "split"}


def test_the_groups_of_a_split_can_be_chosen():
    rows = dataset_of(list("aabbab"), colour=list("rgbyrb"))
    tree = split_node(
        learn(rows, PRESETS[Method.ID3]), rows, ROOT, Split(0, groups=((0, 3), (1, 2)))
    )
    assert tree.split(ROOT).groups == ((0, 3), (1, 2))
    assert tree.nodes.reason[ROOT] == Reason.BY_HAND
    unlisted = split_node(tree, rows, ROOT, Split(0, groups=((1,), (0,), (3,))))
    assert unlisted.split(ROOT).groups == ((1,), (0, 2), (3,))
    for groups in ((0, 1, 2, 3), ()), ((0, 1), (1, 2)):
        with pytest.raises(InputError):
            split_node(tree, rows, ROOT, Split(0, groups=groups))


def test_id3_gives_no_branch_to_a_value_that_was_grouped_away_above():
    rows = dataset_of(list("abcabc"), colour=list("rgbrgb"))
    groups = Split(0, groups=((0, 2), (1,)))
    tree = split_node(learn(rows, PRESETS[Method.ID3]), rows, ROOT, groups)
    assert nested_dict(tree) == {"colour": {"r, b": {"colour": {"r": "a", "b": "c"}}, "g": "b"}}


def test_a_moved_threshold_can_keep_the_splits_below():
    x, y, z = np.random.default_rng(0).random((3, 400))
    rows = dataset_of(np.where(x > 0.5, 2, y > 0.5), x=x, y=y, z=z)
    tree = learn(rows, replace(PRESETS[Method.ID3], max_depth=2))
    tree = split_node(tree, rows, tree.children(ROOT)[0], Split(2, (0.25,)))
    moved = split_node(tree, rows, ROOT, Split(0, (0.4,)), keep_below=True)
    left = moved.split(moved.children(ROOT)[0])
    assert (moved.split(ROOT).cuts, left) == ((0.4,), Split(2, (0.25,)))
    afresh = split_node(tree, rows, ROOT, Split(0, (0.4,)))
    assert afresh.split(afresh.children(ROOT)[0]).feature == 1
