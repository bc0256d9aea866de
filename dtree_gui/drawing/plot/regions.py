"""The parts into which a tree cuts the plane of two columns, with its other features held still.

An axis is an index into `schema.columns`, so it may be the label, which no split tests.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.conditions import Condition, exact_conditions
from dtree_gui.core.tree.tree import ROOT, Tree

Stretch = tuple[float, float]  # over the first number, and up to the second


class Region(NamedTuple):
    """A rectangle that ends in one leaf. A category takes half a unit on each side of its code."""

    leaf: int
    across: Stretch
    up: Stretch


def regions(
    tree: Tree, axes: tuple[int, int], held: Mapping[int, float], progress: Progress = no_progress
) -> Iterator[Region]:
    """`held` has the value of every other feature in use, or NaN for a missing one."""
    columns = tree.schema.columns
    waiting = [(ROOT, _whole(columns[axes[0]]), _whole(columns[axes[1]]))]
    while waiting:
        progress(0)
        node, across, up = waiting.pop()
        if tree.is_leaf[node]:
            yield Region(node, across, up)
            continue
        for child, test in zip(tree.children(node), exact_conditions(tree, node), strict=True):
            feature = columns[test.feature]
            if test.feature == axes[0]:
                waiting += [(child, part, up) for part in _passing(test, feature, across)]
            elif test.feature == axes[1]:
                waiting += [(child, across, part) for part in _passing(test, feature, up)]
            elif _passes(test, held[test.feature]):
                waiting.append((child, across, up))


def _whole(feature: Feature) -> Stretch:
    return (-0.5, len(feature.values) - 0.5) if feature.values else (-math.inf, math.inf)


def _passing(test: Condition, feature: Feature, stretch: Stretch) -> list[Stretch]:
    low, high = stretch
    if not feature.values:
        low, high = max(low, test.above), min(high, test.up_to)
        return [(low, high)] if test.all_but and low < high else []
    codes = range(math.ceil(low), math.ceil(high))
    runs = [list(run) for passes, run in groupby(codes, lambda c: _passes(test, c)) if passes]
    return [(run[0] - 0.5, run[-1] + 0.5) for run in runs]


def _passes(test: Condition, value: float) -> bool:
    if math.isnan(value):
        return test.takes_missing
    return test.above < value <= test.up_to and (value in test.listed) != test.all_but
