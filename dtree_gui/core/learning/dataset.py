"""Labelled rows as numbers and codes, and dealing them into seeded folds."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats, Ints
from dtree_gui.core.tree.schema import Schema


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows that have a label. `columns` line up with `schema.features`."""

    schema: Schema
    columns: tuple[Encoded, ...]
    labels: Encoded  # UNSEEN only in a table read for scoring
    table_rows: Ints  # each row's index in the table that it came from
    weights: Floats | None = None  # how much each row matters; None where all matter alike

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Ints) -> "Dataset":
        """Some of the rows, under the same schema."""
        columns = tuple(column[rows] for column in self.columns)
        weights = None if self.weights is None else self.weights[rows]
        return Dataset(self.schema, columns, self.labels[rows], self.table_rows[rows], weights)

    @property
    def strata(self) -> Ints:
        return self.schema.target.strata(self.labels)

    def sums(self, group: Ints, count: int) -> Floats:
        """Groups x the target's sums. Rows of a class that training never saw are left out."""
        target, seen = self.schema.target, self.schema.label.is_seen(self.labels)
        weights = None if self.weights is None else self.weights[seen]
        return target.sums(group[seen], count, target.for_growth(self.labels[seen]), weights)

    @property
    def total(self) -> Floats:
        """The target's sums over all the rows."""
        total: Floats = self.sums(np.zeros(len(self), dtype=np.intp), 1)[0]
        return total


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
