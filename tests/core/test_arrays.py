"""Array helpers whose shortcuts could go wrong on unusual numbers."""

import numpy as np
import pytest

from dtree_gui.core.arrays import sorted_lines

STEPS = np.arange(1_000)
LARGEST = np.finfo(float).max


@pytest.mark.parametrize(
    "values",
    [
        1 + STEPS * np.finfo(float).eps,
        -1.7e15 - STEPS,  # timestamps in microseconds
        (STEPS - 500) * 5e-324,
        np.resize([0.0, -0.0, np.inf, LARGEST, -LARGEST, np.nextafter(LARGEST, 0), 1.0], 1_000),
    ],
)
def test_numbers_that_differ_only_in_their_last_bits_are_sorted_exactly(values):
    lines = np.random.default_rng(0).permuted(np.tile(values, (3, 1)), axis=1)
    order, ordered = sorted_lines(lines)
    np.testing.assert_array_equal(ordered, np.sort(lines))
    np.testing.assert_array_equal(ordered, lines.take(order))
    np.testing.assert_array_equal(np.sort(order).ravel(), np.arange(lines.size))
