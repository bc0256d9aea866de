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


def run_ranks(sizes: Ints) -> Ints:
    """Each element's position inside its run: sizes 2, 3 give 0, 1, 0, 1, 2."""
    return np.arange(sizes.sum()) - np.repeat(run_starts(sizes), sizes)


def spans(starts: Ints, sizes: Ints) -> Ints:
    """The ranges from each start, of each size, joined."""
    return np.repeat(starts - run_starts(sizes), sizes) + np.arange(sizes.sum())


def run_heads(keys: Ints) -> Ints:
    """Where each run of equal keys begins."""
    is_head = np.ones(len(keys), dtype=bool)
    is_head[1:] = keys[1:] != keys[:-1]
    return np.flatnonzero(is_head)
