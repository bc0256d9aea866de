"""Awkward tables, and tables whose structure a default tree must find."""

import gc
import math
import threading
from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import Cancelled, LimitError
from dtree_gui.core.learning.growth import descent, grower
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import level_at
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning, Settings
from dtree_gui.core.tree.tree import ROOT, Stop
from tests.core.samples import dataset_of, predicted, random_dataset

ID3, COMPACT = PRESETS[Method.ID3], PRESETS[Method.COMPACT]


def learnt_exactly(dataset):
    tree = learn(dataset, ID3)
    assert (predicted(tree, dataset) == dataset.labels).all()
    return tree


def test_xor_beside_a_constant_column():
    tree = learnt_exactly(dataset_of([0, 1, 1, 0], same=[7] * 4, a=[0, 0, 1, 1], b=[0, 1, 0, 1]))
    assert (tree.leaf_count, tree.used_features) == (4, (1, 2))


@pytest.mark.parametrize("pruning", Pruning)
@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(
    "dataset",
    [
        dataset_of(["a"], x=[1.0]),
        dataset_of(["a"] * 3, x=[1.0, 2.0, 3.0]),
        dataset_of(["a", "b", "a", "a", "a"], x=[1.0] * 5, y=["p"] * 5),
        dataset_of(["a", "b", "a", "a", "a"], x=[np.nan] * 5, y=[None] * 5),
        dataset_of(["a", "b", "a", "a", "a"]),
    ],
    ids=["one row", "one class", "identical rows", "all missing", "no features"],
)
def test_nothing_to_split_gives_one_leaf(dataset, method, pruning):
    tree = learn(dataset, replace(PRESETS[method], pruning=pruning))
    assert (tree.leaf_count, tree.values[ROOT].text) == (1, "a")


def test_a_tie_between_classes_goes_to_the_first_seen():
    assert learn(dataset_of(["z", "a"], x=[1.0, 1.0]), ID3).values[ROOT].text == "z"


def test_thirty_classes():
    assert learnt_exactly(dataset_of(np.arange(90) // 3, x=np.arange(90.0))).leaf_count == 30


@pytest.mark.parametrize(("method", "leaves"), [(Method.ID3, 200), (Method.COMPACT, 2)])
def test_two_hundred_values(method, leaves):
    values = np.arange(2000) % 200
    dataset = dataset_of(values % 3 == 0, x=values)
    tree = learn(dataset, PRESETS[method])
    assert tree.leaf_count == leaves
    assert (predicted(tree, dataset) == dataset.labels).all()


def test_two_thousand_levels():
    assert learnt_exactly(dataset_of(np.arange(2001) % 2, x=np.arange(2001.0))).depth == 2000


@pytest.mark.parametrize(
    "pair", [(0.0, 1e-7), (1.0, math.nextafter(1, 2)), (0.0, 5e-324), (-1.7e308, 1.7e308)]
)
def test_close_and_distant_numbers_are_told_apart(pair):
    assert learnt_exactly(dataset_of([0, 1], x=list(pair))).leaf_count == 2


@pytest.mark.parametrize(
    ("dataset", "settings", "stop"),
    [
        (dataset_of([0, 0], x=[0, 1]), ID3, Stop.PURE),
        (dataset_of([0, 1], x=[0, 0]), ID3, Stop.IDENTICAL_ROWS),
        (dataset_of([0, 1, 1], x=[0, 0, 1]), ID3, Stop.NO_FEATURES),
        (dataset_of([0, 1, 0], x=[1.0, 2, 3]), Settings(max_depth=0), Stop.DEPTH_LIMIT),
        (dataset_of([0, 1, 0], x=[1.0, 2, 3]), Settings(least_rows=2), Stop.MIN_ROWS),
        (dataset_of([0, 1, 0, 1], x=[0, 0, 1, 1]), PRESETS[Method.C45], Stop.NO_GAIN),
    ],
)
def test_a_leaf_says_why_it_stopped(dataset, settings, stop):
    tree = learn(dataset, settings)
    assert next(tree.stop(node) for node in tree.preorder() if tree.is_leaf[node]) is stop


def rare_segment(seed):
    random = np.random.default_rng(seed)
    segment = random.choice(list("ABCDEFGHIJK"), 5000)
    positive = random.random(5000) < np.where(segment == "K", 0.35, 0.02)
    noise = {f"noise{index}": random.normal(size=5000) for index in range(3)}
    return dataset_of(positive, region=random.integers(5, size=5000), segment=segment, **noise)


@pytest.mark.parametrize("seed", range(3))
def test_the_default_tree_shows_a_risky_segment_that_stays_a_minority(seed):
    dataset = rare_segment(seed)
    tree = learn(dataset, Problem(len(dataset)).settings())
    rules = [rule_text(tree, path_conditions(tree, node)) for node in tree.children(ROOT)]
    assert "segment = K" in rules
    assert tree.leaf_count <= 6


def test_balancing_predicts_the_rare_class_in_its_segment():
    dataset = rare_segment(0)
    tree = learn(dataset, replace(COMPACT, balance_classes=True))
    rare = dataset.labels == dataset.schema.label.values.index("True")
    assert np.mean(predicted(tree, dataset)[rare] == dataset.labels[rare]) > 0.55


@pytest.mark.parametrize("seed", range(3))
def test_the_default_tree_learns_continuous_xor(seed):
    x, y, noise = np.random.default_rng(seed).uniform(-1, 1, size=(3, 3000))
    dataset = dataset_of(x * y > 0, x=x, y=y, noise=noise)
    tree = learn(dataset.take(np.arange(1000)), Problem(1000).settings())
    new = dataset.take(np.arange(1000, 3000))
    assert np.mean(predicted(tree, new) == new.labels) > 0.85
    assert tree.settings.method is Method.COMPACT


def test_light_pieces_stop_being_shared_on_large_tables(monkeypatch):
    monkeypatch.setattr(descent, "MAX_ROWS_SHARED_EXACTLY", 10)
    monkeypatch.setattr(descent, "_PIECE_BUDGET", 1)
    random = np.random.default_rng(0)
    cells = np.where(random.random((6, 200)) < 0.4, np.nan, random.normal(size=(6, 200)))
    dataset = dataset_of(random.integers(2, size=200), **dict(zip("abcdef", cells, strict=True)))
    tree = learn(dataset, replace(ID3, max_depth=8))
    leaves = tree.live[tree.is_leaf[tree.live]].tolist()
    pieces = [level_at(tree, dataset, leaf) for leaf in leaves]
    assert tree.rows[leaves].sum() == pytest.approx(200)
    assert [level.weights.sum() for level in pieces] == pytest.approx(tree.rows[leaves])
    assert sum(len(level.pieces) for level in pieces) < 200 * 8


def test_a_tree_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(grower, "MAX_NODES", 50)
    with pytest.raises(LimitError, match="over 50 nodes"):
        learn(dataset_of(np.arange(100) % 2, x=np.arange(100)), ID3)


@pytest.mark.parametrize("method", Method)
def test_levels_are_freed_without_the_cyclic_collector(method):
    """The window turns the collector off while a job runs."""
    dataset = dataset_of(np.arange(30) % 3, x=np.arange(30.0), y=np.arange(30) % 4)
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Level for each in gc.get_objects())
        learn(dataset, PRESETS[method])
        assert sum(type(each) is Level for each in gc.get_objects()) == before
    finally:
        gc.enable()


def test_cancelling_stops_the_work_and_leaves_no_thread():
    def cancel_soon(done):
        if done > 0.2:
            raise Cancelled

    before = threading.active_count()
    cells = np.random.default_rng(0).normal(size=(8, 30_000))
    dataset = dataset_of(cells.sum(axis=0) > 0, **dict(zip("abcdefgh", cells, strict=True)))
    with pytest.raises(Cancelled):
        learn(dataset, ID3, progress=cancel_soon)
    assert threading.active_count() == before


@pytest.mark.parametrize("pruning", Pruning)
def test_pruning_only_marks_the_grown_tree(pruning):
    for seed in range(8):
        dataset = random_dataset(seed)
        grown = learn(dataset, ID3)
        tree = learn(dataset, replace(ID3, pruning=pruning), validation=random_like(dataset))
        assert tree.grown_leaf_count == grown.grown_leaf_count >= tree.leaf_count
        np.testing.assert_array_equal(tree.nodes.sums, grown.nodes.sums)


def random_like(dataset):
    return replace(dataset, labels=np.random.default_rng(0).permutation(dataset.labels))


@pytest.mark.parametrize("gone", [1, 9, 15])
def test_one_missing_cell_grows_no_chain_of_splits_that_say_the_same(gone):
    x = np.where(np.arange(24) == gone, np.nan, np.arange(24.0))
    assert learn(dataset_of(np.arange(24) // 12, x=x), ID3).leaf_count == 2


@pytest.mark.parametrize("method", [Method.C45, Method.COMPACT])
def test_no_split_has_one_class_on_every_side(method):
    settings = replace(PRESETS[method], pruning=Pruning.NONE)
    for seed in range(20):
        tree = learn(random_dataset(seed, 100), settings)
        for node in tree.live[~tree.is_leaf[tree.live]]:
            leaves = [each for each in tree.preorder(node) if tree.is_leaf[each]]
            assert len(set(tree.values.predictions[leaves])) > 1
