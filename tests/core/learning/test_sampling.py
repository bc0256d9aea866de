"""Dealing rows: copies stay together, and a row's cases are divided."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.settings import PRESETS, Method
from tests.core.samples import dataset_of, random_dataset, shared_dataset


def coin_flips(seed, rows=200, values=None):
    random = np.random.default_rng(seed)
    cells = random.random((5, rows)) if values is None else random.integers(values, size=(5, rows))
    return dataset_of(random.integers(2, size=rows), **{f"x{i}": c for i, c in enumerate(cells)})


@pytest.mark.parametrize(
    ("values", "picked"),
    [
        (None, np.tile(np.arange(200), 4)),
        (3, np.tile(np.arange(200), 3)),
        (None, np.r_[np.arange(200), np.arange(30)]),
        (12, np.random.default_rng(0).integers(200, size=600)),
    ],
)
def test_copies_share_a_fold(values, picked):
    splitter = Splitter(coin_flips(0, values=values).take(picked), 0)
    assert splitter.copied_rows >= len(picked) - 200
    for division in [*splitter.folds(10), splitter.hold_out(0.3)]:
        assert not set(division.kept.table_rows) & set(division.held.table_rows)


@pytest.mark.parametrize("values", [2, 3, 4, 6, 10])
def test_rows_that_are_alike_by_chance_are_dealt_apart(values):
    assert Splitter(coin_flips(values, 2000, values), 0).copied_rows == 0


@pytest.mark.parametrize("name", ["titanic", "breast-cancer", "vote", "iris", "zoo", "soybean"])
def test_natural_repeats_are_dealt_apart(name):
    assert Splitter(shared_dataset(f"benchmark/{name}.csv"), 0).copied_rows == 0


@pytest.mark.parametrize("method", list(Method))
def test_a_table_of_counts_gives_the_tree_of_the_expanded_table(method):
    for seed in range(12):
        rows = random_dataset(seed, 19)
        cases = np.random.default_rng(seed).integers(1, 9, len(rows))
        expanded = rows.take(np.repeat(np.arange(len(rows)), cases))
        one = learn(replace(rows, cases=cases.astype(float)), PRESETS[method])
        other = learn(expanded, PRESETS[method])
        np.testing.assert_array_equal(one.live, other.live)
        np.testing.assert_array_equal(one.nodes.threshold, other.nodes.threshold)
        np.testing.assert_allclose(one.nodes.sums, other.nodes.sums)


@pytest.mark.parametrize("most", [30, 10**9])
def test_folds_divide_every_case_once(most):
    rows = replace(coin_flips(0, 30), cases=np.linspace(1, most, 30).round(), divides_cases=True)
    held = np.zeros(30)
    for fold in Splitter(rows, 0).folds(10):
        held[fold.held_rows] += fold.held.cases
        assert fold.held.case_count == pytest.approx(rows.case_count / 10, rel=0.03)
    np.testing.assert_array_equal(held, rows.cases)


def test_folds_and_hold_outs_keep_the_class_shares():
    rows = dataset_of(np.repeat([0, 1, 2], [70, 20, 10]), x=np.arange(100.0))
    assert all(fold.held.total.tolist() == [7, 2, 1] for fold in Splitter(rows, 0).folds(10))
    one, other = (Splitter(rows, seed).hold_out(0.3) for seed in (0, 1))
    assert one.held.total.tolist() == [21, 6, 3] and (one.held_rows != other.held_rows).any()
    assert sorted([*one.kept.table_rows, *one.held.table_rows]) == list(range(100))


def test_counted_rows_that_would_be_copies_if_written_out_share_a_fold():
    rows = replace(coin_flips(0), cases=np.random.default_rng(0).integers(1, 6, 200) * 1.0)
    splitter = Splitter(rows, 0)
    assert splitter.copied_rows == rows.case_count - 200
    for division in splitter.folds(10):
        assert not set(division.kept.table_rows) & set(division.held.table_rows)


def test_the_cases_of_a_table_of_rounded_counts_are_divided():
    rows = replace(coin_flips(0, values=2), cases=np.full(200, 100.0))
    assert len(Splitter(rows, 0)) == 20_000
