"""Labelled rows as numbers and codes."""

from dataclasses import dataclass, field

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats, Ints
from dtree_gui.core.tree.schema import Schema


@dataclass(frozen=True, eq=False)
class RowGroups:
    """Which rows belong to one customer, patient or school, and so are held out together."""

    column: str
    of_table_row: Ints  # the group of every row of the table


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows that have a label. `columns` line up with `schema.features`."""

    schema: Schema
    columns: tuple[Encoded, ...]
    labels: Encoded  # UNSEEN only in a table read for scoring
    table_rows: Ints  # each row's index in the table that it came from
    weights: Floats | None = None  # how much each case matters, over 0; None where all do alike
    cases: Floats | None = None  # how many cases each row stands for, from 1; None where one each
    part_of: "Dataset | None" = field(default=None, repr=False)
    groups: RowGroups | None = None
    divides_cases: bool = False  # among the folds, even where they look like copies
    _whole: dict[int, bool] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def case_count(self) -> int:
        return len(self) if self.cases is None else round(self.cases.sum())

    @property
    def row_weights(self) -> Floats | None:
        """What each row adds to a sum; None where each adds 1."""
        if self.weights is None or self.cases is None:
            return self.cases if self.weights is None else self.weights
        return self.cases * self.weights

    @property
    def group_codes(self) -> Ints | None:
        """Each row's group, numbered from 0 without gaps; None where rows have no groups."""
        if self.groups is None:
            return None
        return np.unique(self.groups.of_table_row[self.table_rows], return_inverse=True)[1]

    def take(self, rows: Ints) -> "Dataset":
        """Some of the rows, under the same schema."""
        weights, cases = (
            None if each is None else each[rows] for each in (self.weights, self.cases)
        )
        columns, labels = tuple(column[rows] for column in self.columns), self.labels[rows]
        return Dataset(
            self.schema,
            columns,
            labels,
            self.table_rows[rows],
            weights,
            cases,
            self.part_of or self,
            self.groups,
            self.divides_cases,
        )

    def is_whole(self, feature: int) -> bool:
        """Whether a feature holds only whole numbers, in all of the table."""
        if self.part_of is not None:
            return self.part_of.is_whole(feature)
        if feature not in self._whole:
            cells = self.columns[feature]
            self._whole[feature] = not (np.floor(cells) < cells).any()
        return self._whole[feature]

    @property
    def strata(self) -> Ints:
        return self.schema.target.strata(self.labels)

    def sums(self, group: Ints, count: int) -> Floats:
        """Groups x the target's sums. Rows of a class that training never saw are left out."""
        target, seen = self.schema.target, self.schema.label.is_seen(self.labels)
        weights = None if (every := self.row_weights) is None else every[seen]
        return target.sums(group[seen], count, target.for_growth(self.labels[seen]), weights)

    @property
    def total(self) -> Floats:
        """The target's sums over all the rows."""
        total: Floats = self.sums(np.zeros(len(self), dtype=np.intp), 1)[0]
        return total
