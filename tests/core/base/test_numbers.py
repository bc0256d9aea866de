"""Thresholds are short, lie between their neighbours, and print as exactly what is stored."""

import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dtree_gui.core.base.numbers import midpoints, number_text, plain_thresholds

finite = st.floats(allow_nan=False, allow_infinity=False)


def threshold_between(lower, upper):
    return midpoints(np.array([float(lower)]), np.array([float(upper)]))[0]


@pytest.mark.parametrize(
    ("lower", "upper", "text"),
    [
        (0.36, 0.403, "0.3815"),
        (7, 9, "8"),
        (0.1, 0.2, "0.15"),
        (-0.1, 0.1, "0"),
        (-1000.1, 1000.3, "0.1"),
        (0, 1e-7, "5e-08"),
        (1e-30, 3e-30, "2e-30"),
        (1e200, 4e200, "2.5e+200"),
        (1e15, 1e15 + 1, "1000000000000000.5"),
        (0.3, math.nextafter(0.3, 1), "0.3"),
    ],
)
def test_examples(lower, upper, text):
    assert number_text(threshold_between(lower, upper)) == text


@settings(derandomize=True, database=None)
@given(finite, finite)
def test_any_threshold_separates_and_reads_back(lower, upper):
    assume(lower < upper)
    threshold = threshold_between(lower, upper)
    assert lower <= threshold < upper
    assert float(number_text(threshold)) == threshold


@settings(derandomize=True, database=None)
@given(st.integers(-(10**9), 10**9), st.integers(1, 10**9), st.integers(0, 9))
def test_decimals_give_their_exact_midpoint(lower, gap, places):
    threshold = threshold_between(float(f"{lower}e-{places}"), float(f"{lower + gap}e-{places}"))
    assert threshold == float(f"{(2 * lower + gap) * 5}e-{places + 1}")


@pytest.mark.parametrize(
    ("lower", "upper", "whole", "plain"),
    [
        (15, 16, True, 15),
        (-3, -2, True, -3),
        (15, 16, False, 15.5),
        (1.9, 3.0, False, 2.5),
        (69.95, 70.07, False, 70),
        (7073, 7298, True, 7200),
        (-2, 3, True, 0),
        (0, 1, True, 0),
        (1, 1 + 2**-52, False, 1),
    ],
)
def test_a_plain_threshold_is_the_roundest_in_the_middle_of_the_gap(lower, upper, whole, plain):
    assert plain_thresholds(*np.array([[lower], [upper]], float), whole).tolist() == [plain]
