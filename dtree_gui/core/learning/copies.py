"""Telling rows that were copied from rows that happen to be alike."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Encoded, Floats, Ints
from dtree_gui.core.learning.dataset import Dataset

_MIN_DISTINCT = 20  # with fewer, holding every copy out would hold out whole cases of the rule
_MIN_REPEATED, _MIN_REPEATED_SHARE = 5, 0.02
_TIMES_CHANCE, _TIMES_NEAR = 20, 2


def copy_groups(dataset: Dataset) -> Ints | None:
    """A number for each row that its copies share; None unless rows repeat far beyond chance.

    Rows repeat naturally where the columns have few values or go together, but then many more
    rows differ in just one column. Copies come without such near misses, or all come alike often.
    A row with a count is judged as if it were written out that many times.
    """
    if dataset.divides_cases or not dataset.columns:
        return None
    keys = np.zeros(len(dataset), dtype=np.uint64)
    for hashed in _hashes(dataset.columns):
        keys += hashed
    groups, distinct = pd.factorize(keys)
    sizes = np.bincount(groups, cases := dataset.cases)
    repeated = np.count_nonzero(sizes > 1)
    least = max(_MIN_REPEATED, _MIN_REPEATED_SHARE * len(distinct))
    if len(distinct) < _MIN_DISTINCT or repeated < least:
        return None
    if cases is None and np.gcd.reduce(sizes) > 1:  # counts may only have been rounded
        return groups
    chance = math.prod(_alike(column, cases) for column in dataset.columns)
    if _alike(groups, cases) < _TIMES_CHANCE * chance:
        return None
    firsts = np.unique(groups, return_index=True)[1]
    others = _hashes(tuple(column[firsts] for column in dataset.columns))
    near = sum(_pairs(distinct - hashed) for hashed in others)
    return groups if repeated > _TIMES_NEAR * near else None


def _hashes(columns: tuple[Encoded, ...]) -> Iterator[Encoded]:
    """Each column's part of the rows' keys. They are added, so that one can be taken out again."""
    for index, column in enumerate(columns):
        # Equal cells must have equal bits, which -0.0 and the several NaNs do not.
        cells = np.nan_to_num(column + 0.0, nan=math.inf)
        yield pd.util.hash_array(pd.util.hash_array(cells) + np.uint64(index))


def _pairs(cells: Encoded, cases: Floats | None = None) -> float:
    """How many pairs of cells are equal."""
    sizes = np.bincount(pd.factorize(cells, use_na_sentinel=False)[0], cases).astype(np.float64)
    return float(sizes @ (sizes - 1)) / 2


def _alike(cells: Encoded, cases: Floats | None) -> float:
    """The chance that two of the cells are equal."""
    return _pairs(cells, cases) / math.comb(len(cells) if cases is None else round(cases.sum()), 2)
