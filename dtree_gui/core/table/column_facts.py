"""What the side panel says of a column."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.words import Phrase, phrase, quoted_list, short_list
from dtree_gui.core.table.categories import MISSING, Categories

MAX_BARS = 12
MAX_EXAMPLES = 5
_SHARES = np.linspace(0, 1, MAX_BARS + 1)


@dataclass(frozen=True)
class ColumnFacts:
    """A column's counts of distinct, missing and non-numeric cells, and a small histogram."""

    distinct: int
    missing: int
    numeric: bool  # the bars are numbers in order, not the commonest values
    bars: tuple[int, ...]
    bar_labels: tuple[str, ...]
    not_numbers: int  # cells that count as missing only while the column is continuous
    not_number_examples: tuple[tuple[int, str], ...]  # the row and text of the first few


# The number of distinct values, then the bars' heights and labels.
Distribution = tuple[int, tuple[int, ...], tuple[str, ...]]


def number_distribution(
    numbers: Floats, written: Callable[[float], str] = "{:.6g}".format
) -> Distribution:
    """A bar for each number where they are few, else a histogram."""
    ordered = np.sort(numbers)
    ordered = ordered[: np.searchsorted(ordered, np.nan)]
    distinct = int(np.count_nonzero(ordered[1:] != ordered[:-1])) + min(len(ordered), 1)
    if distinct <= MAX_BARS:
        starts = np.searchsorted(ordered, np.unique(ordered))
        labels = [written(number) for number in ordered[starts]]
    else:
        edges = np.sort(ordered[0] * (1 - _SHARES) + ordered[-1] * _SHARES)
        starts = np.searchsorted(ordered, edges[:-1])
        labels = list(map(" – ".join, pairwise(map(written, edges.tolist()))))
    return distinct, tuple(np.diff(starts, append=len(ordered)).tolist()), tuple(labels)


def value_distribution(categories: Categories) -> Distribution:
    """A bar for each of the commonest values."""
    counts = np.bincount(categories.codes[categories.codes != MISSING])
    commonest = np.argsort(-counts, kind="stable")[:MAX_BARS]
    labels = tuple(categories.values[code] for code in commonest)
    return len(categories.values), tuple(counts[commonest].tolist()), labels


def not_numbers_note(name: str, facts: ColumnFacts) -> Phrase | None:
    """Names the cells that count as missing while the column is continuous, if there are any."""
    if not facts.not_numbers:
        return None
    rows, texts = zip(*facts.not_number_examples, strict=True)
    if facts.not_numbers == 1:
        return phrase(
            "Reading",
            "In “{name}”, {cell} in row {row} is not a number and counts as missing.",
            name=name,
            cell=quoted_list(texts),
            row=rows[0] + 1,
        )
    more = facts.not_numbers > len(rows)
    return phrase(
        "Reading",
        "In “{name}”, {count:,} cells are not numbers and count as missing: {cells} (rows {rows}).",
        name=name,
        count=facts.not_numbers,
        cells=quoted_list(dict.fromkeys(texts), more=more),
        rows=short_list((row + 1 for row in rows), more=more),
    )
