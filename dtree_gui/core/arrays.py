"""Array types, and helpers for runs: consecutive stretches of one flat array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
# One feature's cells: float64 numbers if it is continuous, int32 codes if it is discrete.
Encoded = NDArray[Any]


def run_starts(sizes: Ints) -> Ints:
    """Where each run begins."""
    return np.cumsum(sizes) - sizes


def spans(starts: Ints, sizes: Ints) -> Ints:
    """The ranges from each start, of each size, joined."""
    return np.repeat(starts - run_starts(sizes), sizes) + np.arange(sizes.sum())


def run_heads(keys: Ints) -> Ints:
    """Where each run of equal keys begins."""
    is_head = np.ones(len(keys), dtype=bool)
    is_head[1:] = keys[1:] != keys[:-1]
    return np.flatnonzero(is_head)


def accumulate_runs(steps: Ints, starts: Ints) -> Ints:
    """Turn each line of `steps` into running sums that restart with each run. Gives run totals."""
    totals: Ints = np.add.reduceat(steps, starts, axis=1)
    steps[:, starts[1:]] -= totals[:, :-1]
    np.cumsum(steps, axis=1, out=steps)
    return totals


def stable_grouping(keys: Ints, key_count: int, kept: int) -> Ints:
    """Flat positions of the `kept` lowest keys in each line, ordered by key and then position.

    Every line holds the same keys in some order, and exactly `kept` are below `key_count`.
    """
    lines, length = keys.shape
    if key_count <= 4:  # a few comparisons beat even a radix sort
        found = [np.flatnonzero(keys == key).reshape(lines, -1) for key in range(key_count)]
        return np.concatenate(found, axis=1)
    order = np.argsort(keys, axis=1, kind="stable")[:, :kept]
    if lines > 1:
        order += np.arange(lines)[:, None] * length
    return order
