"""Finding the rows of a second file that are copies of rows a tree has already met."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress, no_progress, part, reporting
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.learner import training_parts
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.tree import ROOT, Tree

NO_ORIGINAL = -1
# Standard errors by which matching rows must outnumber coincidence before they count as copies.
_BEYOND_CHANCE = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def originals(copies: Dataset, known: Dataset, progress: Progress = no_progress) -> Ints:
    """For each row of `copies`, the row of `known` that it was copied from, or NO_ORIGINAL.

    Where a table has few distinct rows, new rows equal old ones all the time. So equal rows count
    as copies only if the tables are the same, or match more often than `known` matches itself.
    """
    features = [
        index
        for index, feature in enumerate(copies.schema.features)
        if not feature.is_missing(copies.columns[index]).all()
    ]
    copy_keys = _row_keys(copies, features, part(progress, 0, 0.5))
    known_keys = _row_keys(known, features, part(progress, 0.5, 1))
    known_order = np.argsort(known_keys, kind="stable")
    copy_order = np.argsort(copy_keys, kind="stable")
    known_keys, copy_keys = known_keys[known_order], copy_keys[copy_order]
    progress(1)

    first = np.searchsorted(known_keys, copy_keys)
    twins = np.searchsorted(known_keys, copy_keys, side="right") - first
    matching = np.flatnonzero(twins)
    found = np.full(len(copies), NO_ORIGINAL)
    is_same = np.array_equal(known_keys, copy_keys)
    if is_same or _beyond_chance(len(matching), len(copies), known_keys):
        # Equal rows take their equal originals in turn.
        turn = matching - np.searchsorted(copy_keys, copy_keys[matching])
        found[copy_order[matching]] = known_order[first[matching] + turn % twins[matching]]
    return found


def is_training_file(rows: Dataset, tree: Tree, progress: Progress = no_progress) -> bool:
    """Whether the rows give the ranges and counts that a tree keeps of its training file."""
    if not rows.schema.label.is_seen(rows.labels).all():
        return False
    for index in tree.used_features:
        span, cells = tree.schema.features[index].span, rows.columns[index]
        if span and span != (np.fmin.reduce(cells), np.fmax.reduce(cells)):
            return False
    # The tree does not record whether a share of the file or a second file pruned it.
    grown_on, _ = training_parts(rows, tree.settings)
    return any(_gives_counts(each, tree, progress) for each in {rows, grown_on})


def _gives_counts(rows: Dataset, tree: Tree, progress: Progress) -> bool:
    if not np.allclose(rows.total, tree.nodes.sums[ROOT], rtol=1e-9, atol=0):
        return False
    # Growth may have shared out a row with an unknown value; any other is whole in its leaf.
    routes = route(tree, rows.columns, len(rows), progress)
    whole = np.flatnonzero(~routes.met_unknown)
    found = rows.take(whole).sums(routes.leaf[whole], tree.id_count)
    kept = tree.nodes.sums
    # A sum of amounts can fall as rows are added, so only sums that cannot are compared.
    grows = (found >= 0).all(axis=0) & (kept >= 0).all(axis=0)
    return bool((found <= kept * (1 + 1e-6))[:, grows].all())


def _row_keys(dataset: Dataset, features: Sequence[int], progress: Progress) -> Ints:
    keys: Ints = pd.util.hash_array(dataset.labels + 0.0)
    for feature in reporting(features, progress, every=1):
        # Equal cells must have equal bits, which -0.0 and the several NaNs do not.
        cells = np.nan_to_num(dataset.columns[feature] + 0.0, nan=math.inf)
        keys = keys * _MIXER + pd.util.hash_array(cells)
    return keys


def _beyond_chance(matching: int, rows: int, known_keys: Ints) -> bool:
    # Good and Turing: a new row matches an old one about as often as an old row has a twin.
    _, sizes = np.unique(known_keys, return_counts=True)
    chance = float(sizes[sizes > 1].sum()) / len(known_keys)
    error = math.sqrt(chance * (1 - chance) * (1 / rows + 2 / len(known_keys)))
    return matching / rows > chance + _BEYOND_CHANCE * error
