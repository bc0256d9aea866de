"""The leaf budget, the search under it, look-ahead and Segments."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from dtree_gui.core.learning.budget import own_costs, within_budget
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Problem
from dtree_gui.core.tree.tree import ROOT, Reason, Stop
from dtree_gui.formats.code.nested import nested_dict
from tests.core.learning.test_regression import CART, lesson, rounded
from tests.core.samples import dataset_of, predicted, random_amounts, random_dataset

COMPACT = PRESETS[Method.COMPACT]


def columns_of(cells):
    return {f"x{index}": column for index, column in enumerate(cells)}


def every_pruning(tree, node, as_leaf, penalty):
    """The least cost at each number of leaves, by trying every combination."""
    found = {1: as_leaf[node]}
    below = [every_pruning(tree, child, as_leaf, penalty).items() for child in tree.children(node)]
    for parts in product(*below) if below else ():
        leaves, cost = map(sum, zip(*parts, strict=True))
        found[leaves] = min(found.get(leaves, np.inf), cost + penalty)
    return found


@pytest.mark.parametrize("method", [*Method, "amounts"])
def test_the_budget_equals_brute_force(method):
    for seed in range(15):
        rows = random_amounts(seed, 25) if method == "amounts" else random_dataset(seed, 30)
        settings = CART if method == "amounts" else Problem(30).settings(method)
        settings = replace(settings, search_budget=False, least_rows=1)
        whole = replace(learn(rows, settings), rate_bits=None)  # so that one cost decides
        as_leaf, penalty = own_costs(whole)
        costs = every_pruning(whole, ROOT, as_leaf, penalty)
        for budget in (1, 2, 3, 5, 8):
            tree = within_budget(whole, budget)
            is_leaf = tree.is_leaf[tree.live]
            cost = as_leaf[tree.live[is_leaf]].sum() + penalty * (~is_leaf).sum()
            assert learn(rows, replace(settings, max_leaves=budget)).leaf_count <= budget
            assert tree.leaf_count <= budget
            assert cost == pytest.approx(min(c for n, c in costs.items() if n <= budget), abs=1e-7)


def test_cart_with_three_leaves_gives_the_hitters_tree():
    rows, expected = lesson("hitters.csv")
    tree = learn(rows, replace(Problem(len(rows), True).settings(Method.CART), max_leaves=3))
    assert rounded(nested_dict(tree)) == expected["tree_3_leaves"]


def test_the_search_finds_a_better_small_tree_than_the_greedy_root_allows():
    random = np.random.default_rng(0)
    a, b, c = random.integers(2, size=(3, 1200))
    labels = np.where(a, b, c)
    decoy = np.where(random.random(1200) < 0.8, labels, 1 - labels)
    rows = dataset_of(labels, decoy=decoy, a=a, b=b, c=c)
    small = replace(COMPACT, max_leaves=6, look_ahead=False)
    greedy, searched = (learn(rows, replace(small, search_budget=on)) for on in (False, True))
    assert (predicted(greedy, rows) != rows.labels).any()
    assert (predicted(searched, rows) == rows.labels).all()
    assert searched.leaf_count <= 6 and searched.nodes.reason[ROOT] == Reason.SIZE_SEARCH
    assert (searched.nodes.reason[searched.live[1:]] == Reason.BEST_SCORE).all()


@pytest.mark.parametrize("columns", [5, 30])
def test_the_default_finds_continuous_xor(columns):
    for seed in range(20):
        cells = np.random.default_rng(seed).uniform(-1, 1, size=(columns, 400))
        rows = dataset_of((cells[1] > 0) != (cells[3] > 0), **columns_of(cells))
        tree = learn(rows, COMPACT)
        assert (tree.leaf_count, tree.used_features) == (4, (1, 3)), seed
        assert tree.nodes.reason[ROOT] == Reason.LOOK_AHEAD


def test_look_ahead_finds_xor_of_a_category_and_an_off_centre_cut():
    random = np.random.default_rng(0)
    cells, colour = random.random((4, 600)), random.choice(["red", "blue"], 600)
    rows = dataset_of((cells[2] > 0.42) != (colour == "red"), colour=colour, **columns_of(cells))
    tree = learn(rows, COMPACT)
    assert tree.leaf_count == 4 and (predicted(tree, rows) == rows.labels).all()


@pytest.mark.parametrize("method", [Method.COMPACT, Method.SEGMENTS])
@pytest.mark.parametrize("columns", [2, 30])
def test_pure_noise_gives_one_leaf(method, columns):
    settings, sizes = Problem(500).settings(method), []
    for seed in range(20):
        random = np.random.default_rng(seed)
        rows = dataset_of(random.integers(2, size=500), **columns_of(random.random((columns, 500))))
        tree = learn(rows, settings)
        assert Reason.LOOK_AHEAD not in tree.nodes.reason[tree.live]
        sizes.append(tree.leaf_count)
    assert sizes.count(1) >= 19  # no test of chance can be right every time


@pytest.mark.parametrize(("columns", "stop"), [(1, Stop.NONE), (300, Stop.CHANCE)])
def test_a_weak_split_counts_only_among_few_columns(columns, stop):
    """62 against 38 and the reverse is a gain of 8.4 bits."""
    labels = np.repeat([0, 1, 0, 1], [62, 38, 38, 62])
    idle = {f"idle{index}": np.zeros(200) for index in range(columns - 1)}
    rows = dataset_of(labels, x=np.repeat([0.0, 1.0], 100), **idle)
    assert learn(rows, Problem(200).settings(Method.SEGMENTS)).stop(ROOT) is stop


def test_segments_parts_groups_whose_rates_differ_although_their_class_does_not():
    random = np.random.default_rng(0)
    tenure = random.integers(1, 60, 4000).astype(float)
    leaves = random.random(4000) < np.where(tenure <= 15, 0.35, 0.03)
    tree = learn(
        dataset_of(leaves, tenure=tenure, noise=random.random(4000)),
        Problem(4000).settings(Method.SEGMENTS),
    )
    assert (tree.leaf_count, tree.nodes.threshold[ROOT]) == (2, 15)
    assert len(set(tree.values.predictions[tree.live])) == 1
