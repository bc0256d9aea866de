"""The array helpers, against the plain NumPy that they stand in for."""

import numpy as np
import pytest

from dtree_gui.core.base.arrays import (
    gathered,
    reduced_runs,
    restarted,
    running_sums,
    scattered,
    stable_groups,
)


@pytest.mark.parametrize("key_count", [1, 2, 4, 5, 30])
def test_groups_gather_as_a_stable_sort_and_scatter_back(key_count):
    random = np.random.default_rng(key_count)
    keys = random.permuted(np.tile(random.integers(key_count + 1, size=200), (3, 1)), axis=1)
    values, kept = random.integers(1_000, size=keys.shape), int((keys[0] < key_count).sum())
    expected = np.take_along_axis(values, np.argsort(keys, kind="stable"), axis=1)
    np.testing.assert_array_equal(
        scattered(expected, stable_groups(keys, key_count + 1, 200)), values
    )
    gathered(values, stable_groups(keys, key_count, kept), out=values[:, :kept])
    np.testing.assert_array_equal(values[:, :kept], expected[:, :kept])


def test_running_sums_restart_with_each_run_of_each_line():
    steps, starts = np.array([[1, 2, 3, 4], [10, 20, 30, 40]]), np.array([0, 3])
    totals = reduced_runs(np.add, steps, starts)
    assert totals.tolist() == [[6, 4], [60, 40]]
    sums = running_sums(restarted(steps, starts, totals))
    assert sums.tolist() == [[1, 3, 6, 4], [10, 30, 60, 40]]
