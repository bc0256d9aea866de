"""Real rows are counted apart from weight."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.words import weight_text
from dtree_gui.core.learning.growth import look_ahead
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import PRESETS, Method
from dtree_gui.core.tree.tree import ROOT
from tests.core.samples import dataset_of, random_dataset

TAKE_WEIGHTS = [method for method in Method if method is not Method.CHAID]


@pytest.mark.parametrize("method", TAKE_WEIGHTS)
@pytest.mark.parametrize("weight", [0.01, 64])
def test_one_weight_on_every_row_changes_nothing(method, weight):
    for seed in range(15):
        plain = random_dataset(seed)
        weighted = replace(plain, weights=np.full(len(plain), float(weight)))
        one, other = (learn(rows, PRESETS[method]) for rows in (plain, weighted))
        np.testing.assert_array_equal(one.live, other.live)
        np.testing.assert_array_equal(one.nodes.threshold, other.nodes.threshold)
        np.testing.assert_allclose(one.rows, other.rows)


@pytest.mark.parametrize("method", TAKE_WEIGHTS)
def test_scaling_unequal_weights_changes_nothing(method):
    for seed in range(8):
        rows, random = random_dataset(seed), np.random.default_rng(seed)
        weights = random.uniform(0.2, 5, len(rows))
        one, other = (
            learn(replace(rows, weights=weights * scale), PRESETS[method])
            for scale in (1, 10 ** random.uniform(-3, 3))
        )
        np.testing.assert_array_equal(one.live, other.live)
        np.testing.assert_array_equal(one.nodes.threshold, other.nodes.threshold)
        np.testing.assert_array_equal(one.values.predictions, other.values.predictions)


def test_look_ahead_breaks_a_tie_alike_for_counts_and_for_their_rows():
    settings = replace(PRESETS[Method.COMPACT], balance_classes=True, max_depth=2)
    for seed in range(12):
        random = np.random.default_rng(seed)
        (a, b), counts = random.integers(0, 2, (2, 60)), random.integers(1, 5, 60)
        labels = (a ^ b) & (random.random(60) < 0.8)
        hint = labels ^ (random.random(60) < 0.3)
        rows = dataset_of(list(map(str, labels)), a=a * 1.0, b=b * 1.0, hint=hint * 1.0)
        counted = learn(replace(rows, cases=counts * 1.0), settings)
        expanded = learn(rows.take(np.repeat(np.arange(60), counts)), settings)
        np.testing.assert_array_equal(counted.nodes.feature, expanded.nodes.feature)


def test_look_ahead_samples_counts_as_it_does_their_rows(monkeypatch):
    monkeypatch.setattr(look_ahead, "_SAMPLE", 100)
    for seed in range(8):
        random = np.random.default_rng(seed)
        cells, counts = random.random((3, 150)), random.integers(1, 9, 150)
        labels = (cells[0] > 0.5) ^ (cells[1] > 0.5) ^ (random.random(150) < 0.15)
        rows = dataset_of(labels, a=cells[0], b=cells[1], c=cells[2])
        settings = replace(PRESETS[Method.COMPACT], max_depth=3)
        counted = learn(replace(rows, cases=counts * 1.0), settings)
        expanded = learn(rows.take(np.repeat(np.arange(150), counts)), settings)
        np.testing.assert_array_equal(counted.nodes.threshold, expanded.nodes.threshold)


def test_two_sums_of_the_same_rows_read_alike():
    assert weight_text(6.875 - 1e-15) == weight_text(6.875 + 1e-15) == "6.88"


def test_weight_decides_the_class_and_real_rows_meet_the_limits():
    rows = dataset_of(list("baaa"), x=[1.0, 2, 2, 2])
    rows = replace(rows, weights=np.array([10.0, 1, 1, 1]))
    tree = learn(rows, replace(PRESETS[Method.ID3], least_rows=2))
    assert (tree.leaf_count, tree.values[ROOT].text, tree.values[ROOT].rows) == (1, "b", 4)
