"""The level-wise grower and the pruning rules equal their plain twins."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base import threads
from dtree_gui.core.learning import cost_complexity
from dtree_gui.core.learning.growth import few_values
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method, Score, Settings
from dtree_gui.core.tree.split import SplitKind
from dtree_gui.core.tree.tree import Stop
from tests.core import reference
from tests.core.samples import dataset_of, random_dataset


def outline(tree):
    for node in tree.preorder():
        test = None
        if not tree.is_leaf[node]:
            split = tree.split(node)
            groups = split.groups if split.kind is SplitKind.GROUPS else None
            detail = split.cuts[0] if split.cuts else groups
            test = (split.feature, split.kind.name, detail, split.missing_branch)
        yield test, tree.nodes.sums[node]


def assert_same(tree, root):
    tests, counts = zip(*outline(tree), strict=True)
    expected_tests, expected_counts = zip(*reference.outline(root), strict=True)
    assert tests == expected_tests
    np.testing.assert_allclose(counts, expected_counts, atol=1e-9)


def random_settings(seed):
    random = np.random.default_rng(seed)
    switches = ["charge_splits", "two_groups", "share_missing", "split_at_zero_gain"]
    switches += ["charge_thresholds", "sized_thresholds", "plain_thresholds"]
    return Settings(
        score=list(Score)[random.integers(3)],
        least_rows=int(random.choice([0, 1, 2, 4])),
        least_rows_to_split=6 * (seed % 5 == 0),
        continuous_once=random.random() < 0.3,
        max_depth=2 if random.random() < 0.2 else None,
        balance_classes=random.random() < 0.3,
        **{name: random.random() < 0.5 for name in switches},
    )


@pytest.mark.parametrize("method", Method)
def test_each_method_grows_the_reference_tree(method):
    for seed in range(60):
        dataset, settings = random_dataset(seed), replace(PRESETS[method], look_ahead=False)
        assert_same(grow(dataset, settings), reference.Reference(dataset, settings).grow())


def test_any_mix_of_settings_grows_the_reference_tree():
    for seed in range(100, 250):
        dataset, settings = random_dataset(seed), random_settings(seed)
        assert_same(grow(dataset, settings), reference.Reference(dataset, settings).grow())


@pytest.mark.parametrize("counted_to_the_end", [False, True])
def test_counting_features_of_few_values_grows_the_reference_tree(monkeypatch, counted_to_the_end):
    monkeypatch.setattr(few_values, "MIN_ROWS", 0)
    monkeypatch.setattr(threads, "BLOCK_CELLS", 40)
    if counted_to_the_end:
        monkeypatch.setattr(few_values.FewValuedFeatures, "suit", lambda _, level: level.uniform)
    for seed in range(600, 700):
        dataset = random_dataset(seed, max_rows=100)
        settings = replace(random_settings(seed), balance_classes=seed % 10 == 0)
        assert_same(grow(dataset, settings), reference.Reference(dataset, settings).grow())


@pytest.mark.parametrize("method", Method)
def test_a_large_table_of_grades_grows_the_same_tree_counted_or_sorted(monkeypatch, method):
    random = np.random.default_rng(0)
    grades = random.integers([[1], [2], [5], [30], [200]], size=(5, 3_000)) / 4
    grades[3, -1] = np.nan  # past the rows that are glanced at
    labels = (grades[2] * 3 + grades[1] * 4 + grades[4] / 20 + random.random(3_000)).astype(int)
    dataset = dataset_of(labels, **{f"x{index}": line for index, line in enumerate(grades)})
    counted = grow(dataset, PRESETS[method])
    monkeypatch.setattr(few_values, "MIN_ROWS", np.inf)
    swept = grow(dataset, PRESETS[method])
    assert {1, 2, 4} <= set(counted.nodes.feature)
    assert [test for test, _ in outline(counted)] == [test for test, _ in outline(swept)]


@pytest.mark.parametrize("method", [Method.C45, Method.COMPACT])
def test_error_based_pruning_equals_the_reference(method):
    # Under C4.5's name, Compact's splits are pruned by their errors alone.
    settings = replace(PRESETS[method], method=Method.C45, look_ahead=False)
    for seed in range(300, 340):
        dataset = random_dataset(seed, max_rows=100)
        root = reference.Reference(dataset, settings).grow()
        reference.prune_by_errors(root, settings.confidence)
        assert_same(learn(dataset, settings), root)


@pytest.mark.parametrize("method", [Method.ID3, Method.CART])
def test_each_tree_of_the_pruning_path_is_the_best_at_its_alpha(method):
    for seed in range(400, 415):
        dataset = random_dataset(seed)
        plain = reference.Reference(dataset, PRESETS[method])
        root, tree = plain.grow(), grow(dataset, PRESETS[method])
        alphas = cost_complexity.collapse_alphas(tree)
        candidates = cost_complexity.candidate_alphas(alphas)
        sizes = cost_complexity.sum_over_leaves(tree, alphas, np.ones(tree.id_count), candidates)
        for alpha, size in zip(candidates, sizes, strict=True):
            reference.prune_by_cost(root, min(alpha, 100), plain.impurity, len(dataset))
            pruned = cost_complexity.prune_at(tree, alphas, alpha, Stop.COST_COMPLEXITY)
            assert_same(pruned, root)
            assert pruned.leaf_count == size


@pytest.mark.parametrize("count", [1, 3])
def test_threads_and_blocks_do_not_change_the_tree(monkeypatch, count):
    monkeypatch.setattr(threads, "THREADS", count)
    monkeypatch.setattr(threads, "BLOCK_CELLS", 40)
    for seed in range(500, 530):
        dataset, settings = random_dataset(seed), random_settings(seed)
        assert_same(grow(dataset, settings), reference.Reference(dataset, settings).grow())


@pytest.mark.parametrize("method", [Method.ID3, Method.CART])
def test_columns_with_and_without_ties_may_change_blocks_between_levels(monkeypatch, method):
    monkeypatch.setattr(threads, "BLOCK_CELLS", 150)
    for seed in range(10):
        random = np.random.default_rng(seed)
        distinct, tied = random.random((2, 120)), random.integers(9, size=(2, 120)) / 2
        tied[1, ::7] = np.nan
        labels = random.choice(["a", "b"], 120).tolist()
        dataset = dataset_of(labels, a=distinct[0], b=tied[0], c=distinct[1], d=tied[1])
        settings = PRESETS[method]
        assert_same(grow(dataset, settings), reference.Reference(dataset, settings).grow())
