"""Finding columns that give the label away, as those filled in after the event do.

A tree that predicts well is no sign: a law of nature can be learnt without a mistake. The signs are
in single columns, and only the user can tell whether such a column is known before the label.
"""

from collections.abc import Collection
from enum import Enum, auto

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.tree.tree import Tree

_MIN_ROWS, _MAX_ROWS = 30, 20_000
_MAX_CELLS = 2_000_000  # of a table of values by classes
_MIN_ON_A_SIDE = 10
_SLIPS = 0.02  # the share of rows that may break a pattern, as real records do
_MAX_STRAYS = 0.1  # of the marked rows, where a rare class lets a few slips outweigh it
_MIN_ROWS_A_VALUE = 5
_MIN_EXPLAINED = 0.97
_MIN_ERRORS_REMOVED = 0.85
_MAX_CLASSES_TO_MARK = 3  # among many kinds, each has its own traits: only birds have feathers


class Sign(Enum):
    """Why a column is suspected, from the surest sign to the weakest."""

    RUNS_WITH_THE_ROWS = auto()  # of a file that is sorted by the label
    GIVES_AWAY = auto()
    NEARLY_DECIDES = auto()


def leaking_columns(
    tree: Tree, dataset: Dataset, progress: Progress = no_progress, known: Collection[str] = ()
) -> dict[str, Sign]:
    """Every column that gives the label away, provided that the tree uses one of them."""
    if len(dataset) < _MIN_ROWS or len(dataset.columns) < 2:
        return {}
    if len(dataset) > _MAX_ROWS:
        sample = np.random.RandomState(0).choice(len(dataset), _MAX_ROWS, replace=False)
        dataset = dataset.take(np.sort(sample))
    strata, features = pd.factorize(dataset.strata)[0], dataset.schema.features
    is_large, has_classes = not tree.is_of_a_small_table, not dataset.schema.label.is_numeric
    weights = np.ones(len(dataset)) if dataset.cases is None else dataset.cases

    def sign(index: int) -> Sign | None:
        progress(index / len(features))
        feature, cells = features[index], dataset.columns[index]
        if feature.name in known:
            return None
        if feature.kind is Kind.CONTINUOUS and _runs_with_sorted_rows(cells, dataset.labels):
            return Sign.RUNS_WITH_THE_ROWS
        restates = is_large and _restates(feature, cells, strata)
        if restates or _is_filled_in_after(feature, cells, strata, is_large):
            return Sign.GIVES_AWAY
        if is_large and has_classes and _nearly_decides(feature, cells, strata, weights):
            return Sign.NEARLY_DECIDES
        return None

    if not any(map(sign, tree.used_features)):
        return {}
    found = {each.name: shown for index, each in enumerate(features) if (shown := sign(index))}
    # If every column tells the label, the table is merely easy.
    return found if len(found) < len(features) else {}


def _runs_with_sorted_rows(cells: Encoded, labels: Encoded) -> bool:
    """Whether whole numbers only rise, or only fall, down a table that is sorted by its label."""
    steps, changes = np.diff(cells), np.diff(labels)
    if not ((steps > 0).all() or (steps < 0).all()) or (cells % 1).any():
        return False
    blocks = np.count_nonzero(changes) + 1
    is_in_order = (changes >= 0).all() or (changes <= 0).all()
    is_in_blocks = blocks == len(np.unique(labels)) <= len(labels) / _MIN_ROWS_A_VALUE
    return bool(blocks > 1 and (is_in_order or is_in_blocks))


def _nearly_decides(feature: Feature, cells: Encoded, classes: Ints, weights: Floats) -> bool:
    """Whether one split removes most of guessing's errors, or sets half of a class apart."""
    codes, values = pd.factorize(cells, sort=True, use_na_sentinel=False)
    width = classes.max() + 1
    if len(values) * width > _MAX_CELLS:
        return False
    tallied = np.bincount(codes * width + classes, weights, len(values) * width)
    counts = tallied.astype(np.float64, copy=False).reshape(-1, width)
    totals = counts.sum(axis=0)
    if (errors := totals.sum() - totals.max()) < _MIN_ON_A_SIDE:
        return False
    marks, figures = counts, np.zeros((1, width))
    if feature.is_numeric:
        missing = feature.is_missing(values)
        right = _right_by_cuts(counts[~missing]) + counts[missing].sum(axis=0).max()
        # A stand-in such as -1 or 999 lies at an end; any other number is only a measurement.
        marks = np.vstack([counts[~missing][:1], counts[~missing][-1:], counts[missing]])
        if len(non_zero := counts[~missing & (values != 0)]) > 1:
            figures = non_zero.sum(axis=0, keepdims=True)
    else:
        # A value of a few rows would seem to tell their class by chance.
        common = counts.sum(axis=1) >= _MIN_ROWS_A_VALUE
        right = counts[common].max(axis=1).sum() + counts[~common].sum(axis=0).max()
    if totals.sum() - right <= (1 - _MIN_ERRORS_REMOVED) * errors:
        return True
    # The commonest class has values of its own by nature: only the insured make claims.
    apart = (_halves_apart(marks, totals) & (totals < totals.max())) | _halves_apart(
        figures, totals
    )
    return bool(width <= _MAX_CLASSES_TO_MARK and apart.any())


def _halves_apart(counts: Floats, totals: Floats) -> Bools:
    """For each class, whether one line of the counts holds half of it and no other row."""
    is_pure = counts == counts.sum(axis=1, keepdims=True)
    apart: Bools = (is_pure & (counts >= np.maximum(totals / 2, _MIN_ON_A_SIDE))).any(axis=0)
    return apart


def _right_by_cuts(counts: Floats) -> float:
    """The rows that the best cut gets right, or all if each class has a band of its own."""
    commonest = counts.argmax(axis=1)
    is_pure = (np.count_nonzero(counts, axis=1) == 1).all()
    if is_pure and np.count_nonzero(np.diff(commonest)) < len(np.unique(commonest)):
        return float(counts.sum())
    below = counts.cumsum(axis=0)
    return float((below.max(axis=1) + (counts.sum(axis=0) - below).max(axis=1)).max(initial=0))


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
