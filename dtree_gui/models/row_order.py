"""The order of a table's rows when sorted by one column."""

from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.table.table import Column

_VALUES_AT_ONCE = 20_000


class Sorting(NamedTuple):
    column: int
    descending: bool


def sorted_rows(
    column: Column, rows: Ints | None, descending: bool, progress: Progress = no_progress
) -> Ints:
    """`rows`, or all rows, by the column. Equal cells keep their order; missing ones come last."""
    keys = column.numbers() if column.holds_numbers else _alphabetical_ranks(column, progress)
    progress(0.6)
    if rows is not None:
        keys = keys[rows]
    order = np.argsort(-keys if descending else keys, kind="stable")
    return order if rows is None else rows[order]


def _alphabetical_ranks(column: Column, progress: Progress) -> Floats:
    found = column.categories(progress=part(progress, 0, 0.2))
    count = len(found.values)
    folded = np.empty(count, dtype=np.dtypes.StringDType())
    for start in range(0, count, _VALUES_AT_ONCE):
        progress(0.2 + 0.3 * start / count)
        some = slice(start, start + _VALUES_AT_ONCE)
        folded[some] = [value.casefold() for value in found.values[some]]
    ranks = np.full(count + 1, np.nan)  # the code for missing, -1, picks the last
    ranks[np.argsort(folded, kind="stable")] = np.arange(count)
    return ranks[found.codes]
