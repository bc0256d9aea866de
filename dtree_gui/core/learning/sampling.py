"""Dealing rows into folds and hold-outs: seeded, and stratified."""

import numpy as np

from dtree_gui.core.base.arrays import Ints


def stratified_folds(strata: Ints, fold_count: int, seed: int) -> Ints:
    """Each row's fold. Sizes differ by at most one, overall and within each stratum."""
    folds = np.empty(len(strata), dtype=np.intp)
    folds[_shuffled_within_strata(strata, seed)] = np.arange(len(strata)) % fold_count
    return folds


def hold_out(strata: Ints, share: float, seed: int) -> tuple[Ints, Ints]:
    """The rows kept and the rows held out, each in table order. One row at least is kept."""
    count = len(strata)
    held_count = min(max(round(count * share), 1), count - 1)
    evenly_spaced = ((np.arange(held_count) + 0.5) * count / max(held_count, 1)).astype(np.intp)
    held = np.zeros(count, dtype=bool)
    held[_shuffled_within_strata(strata, seed)[evenly_spaced]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)


def _shuffled_within_strata(strata: Ints, seed: int) -> Ints:
    # RandomState's stream is frozen, so a saved project deals the same rows under any NumPy.
    shuffled = np.random.RandomState(seed).permutation(len(strata))
    return shuffled[np.argsort(strata[shuffled].astype(np.int16), kind="stable")]
