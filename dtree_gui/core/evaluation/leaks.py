"""Finding columns that give the label away, as those filled in after the event do.

Predicting well is no sign: a textbook's table or a law of nature can be learnt without a mistake.
The signs are a column that is blank unless the label has one value, and the label in other words.
"""

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Bools, Encoded, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.tree import Tree

_MIN_ROWS, _MAX_ROWS = 30, 20_000
_MIN_ON_A_SIDE = 10
_SLIPS = 0.02  # the share of rows that may break a pattern, as real records do
_MAX_STRAYS = 0.1  # of the marked rows, where a rare class lets a few slips outweigh it
_MIN_ROWS_A_VALUE = 5
_MIN_EXPLAINED = 0.97


def leaking_columns(
    tree: Tree, dataset: Dataset, progress: Progress = no_progress
) -> tuple[str, ...]:
    """Every column that gives the label away, provided that the tree uses one of them."""
    if len(dataset) < _MIN_ROWS or len(dataset.columns) < 2:
        return ()
    if len(dataset) > _MAX_ROWS:
        dataset = dataset.take(np.random.RandomState(0).randint(len(dataset), size=_MAX_ROWS))
    strata, features = pd.factorize(dataset.strata)[0], dataset.schema.features

    def leaks(index: int) -> bool:
        progress(index / len(features))
        feature, cells = features[index], dataset.columns[index]
        is_large = not tree.is_of_a_small_table
        restates = is_large and _restates(feature, cells, strata)
        return restates or _is_filled_in_after(feature, cells, strata, is_large)

    if not any(map(leaks, tree.used_features)):
        return ()
    found = tuple(feature.name for index, feature in enumerate(features) if leaks(index))
    # If every column tells the label, the table is merely easy.
    return found if len(found) < len(features) else ()


def _is_filled_in_after(feature: Feature, cells: Encoded, strata: Ints, is_large: bool) -> bool:
    """Whether a column is blank, or has a stand-in such as 0 or 'none', in all strata but one."""
    codes = pd.factorize(cells, use_na_sentinel=False)[0]
    filled, unusual = ~feature.is_missing(cells), codes != np.bincount(codes).argmax()
    if is_large and _marks_one_stratum(filled, strata, 0.5):
        return True
    # A mere yes or no that settles a class is an honest rule: only mammals give milk.
    return any(
        _marks_one_stratum(marked, strata, 0.9) and len(np.unique(codes[marked])) > least
        for marked, least in ((filled, 1), (unusual, 2))
    )


def _marks_one_stratum(marked: Bools, strata: Ints, min_share: float) -> bool:
    if np.count_nonzero(marked) < _MIN_ON_A_SIDE:
        return False
    within = strata == np.bincount(strata[marked]).argmax()
    others, strays = np.count_nonzero(~within), np.count_nonzero(marked & ~within)
    return bool(
        others >= _MIN_ON_A_SIDE
        and strays <= min(_SLIPS * others, _MAX_STRAYS * np.count_nonzero(marked))
        and marked[within].mean() >= min_share
    )


def _restates(feature: Feature, cells: Encoded, strata: Ints) -> bool:
    """Whether the column is the label under other names, or in other units."""
    sizes = np.bincount(strata)
    if len(cells) - sizes.max() < _MIN_ON_A_SIDE:
        return False
    codes, values = pd.factorize(cells, use_na_sentinel=False)
    if len(values) * _MIN_ROWS_A_VALUE <= len(cells) and not feature.is_numeric:
        pairs, counts = np.unique(codes * len(sizes) + strata, return_counts=True)
        right = np.zeros(len(values), dtype=np.intp)
        np.maximum.at(right, pairs // len(sizes), counts)
        return bool(len(cells) - right.sum() <= _SLIPS * (len(cells) - sizes.max()))
    if not feature.is_numeric or len(values) < len(sizes):
        return False
    # The strata must fix the number, which a threshold on an honest measurement does not do.
    ranks = pd.Series(cells).rank(na_option="bottom").to_numpy() - (len(cells) + 1) / 2
    explained = (np.bincount(strata, ranks) ** 2 / sizes).sum()
    return bool(explained >= _MIN_EXPLAINED * (ranks @ ranks))
