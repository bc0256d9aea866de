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
    joined: Ints = (starts - run_starts(sizes)).repeat(sizes)
    joined += np.arange(len(joined))
    return joined


def run_heads(keys: Ints) -> Ints:
    """Where each run of equal keys begins."""
    is_head = np.ones(len(keys), dtype=bool)
    is_head[1:] = keys[1:] != keys[:-1]
    return np.flatnonzero(is_head)


def flat_positions(lines: Encoded, positions: Ints) -> Ints:
    """Where positions along each line lie in all the lines. A single line serves all."""
    flat: Ints = positions + np.arange(len(lines))[:, None] * lines.shape[1]
    return flat


# Along an axis, NumPy reduces runs and accumulates without releasing the GIL. So these two go flat.
def reduced_runs(operation: np.ufunc, lines: Encoded, starts: Ints) -> Encoded:
    """Lines x runs: each run's sum, or greatest, by `operation`."""
    flat: Encoded = operation.reduceat(lines.ravel(), flat_positions(lines, starts).ravel())
    return flat.reshape(len(lines), len(starts))


def running_sums(steps: Ints) -> Ints:
    """The running sums, which go on from each line into the next."""
    return np.cumsum(steps).reshape(steps.shape)


def restarted(steps: Ints, starts: Ints, totals: Ints) -> Ints:
    """`steps`, changed in place so that running sums restart with each run, given their totals."""
    totals = np.broadcast_to(totals, (len(steps), len(starts)))
    steps[:, starts[1:]] -= totals[:, :-1]
    steps[1:, 0] -= totals[:-1, -1]
    return steps


def first_in_runs(marks: Bools, starts: Ints) -> Ints:
    """In each line, the first mark at or after each start. Without one, a position out of range."""
    marked = np.append(np.flatnonzero(marks), marks.size)
    flat_starts = flat_positions(marks, starts)
    first: Ints = marked.take(np.searchsorted(marked, flat_starts)) - flat_starts + starts
    return first


def stable_groups(keys: Ints, key_count: int, kept: int) -> list[Ints]:
    """Flat positions of the `kept` lowest keys in each line, ordered by key and then position.

    They come in parts that lie side by side, because joining long ones costs as much as using them.
    Every line holds the same keys in some order, and exactly `kept` are below `key_count`.
    """
    lines, length = keys.shape
    if key_count <= 4:  # a few comparisons beat even a radix sort
        return [np.flatnonzero(keys == key).reshape(lines, -1) for key in range(key_count)]
    order = np.argsort(keys, axis=1, kind="stable")[:, :kept]
    if lines > 1:
        order += np.arange(lines)[:, None] * length
    return [order]


def gathered(values: Ints, groups: list[Ints], out: Ints | None = None) -> Ints:
    """The values at the groups' positions, side by side. `out` may overlap `values`."""
    return np.concatenate([values.take(group) for group in groups], axis=1, out=out)


def scattered(values: Ints, groups: list[Ints]) -> Ints:
    """The reverse of `gathered`, from a line of values for each line, or from one for all."""
    placed = np.empty((len(groups[0]), values.shape[-1]), dtype=values.dtype)
    start = 0
    for group in groups:
        placed.ravel()[group] = values[..., start : start + group.shape[1]]
        start += group.shape[1]
    return placed
