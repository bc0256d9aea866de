"""A table as it was read: immutable, shared freely between threads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np
import pandas as pd

from dtree_gui.core.arrays import Bools, Floats, Ints
from dtree_gui.core.cells import CellRules
from dtree_gui.core.words import Phrase

MISSING = -1
UNSEEN = -2


class ColumnType(StrEnum):
    """How a column takes part in learning."""

    DISCRETE = "discrete"
    CONTINUOUS = "continuous"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Categories:
    """A column read as discrete values."""

    codes: Ints  # int32 index into `values`, or MISSING
    values: tuple[str, ...]  # in the order first seen
    other_spellings: Mapping[str, str] = field(default_factory=dict)  # "YES" -> "yes"


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells as typed, and the ways to read them."""

    name: str
    cells: Sequence[str]
    rules: CellRules = CellRules()
    inferred_type: ColumnType = ColumnType.DISCRETE
    ignored_because: Phrase | None = None

    def __len__(self) -> int:
        return len(self.cells)

    def text(self, row: int) -> str:
        """One cell as typed. Quick enough to call while painting."""
        return self.cells[row]

    def texts(self, start: int = 0, stop: int | None = None) -> list[str]:
        """A stretch of cells as typed."""
        return list(self.cells[start:stop])

    @cached_property
    def missing(self) -> Bools:
        """Which cells are missing."""
        return self.categories().codes == MISSING

    def numbers(self, rules: CellRules | None = None) -> Floats:
        """The cells as numbers, NaN where missing or not a number. `rules` default to its own."""
        return np.asarray(pd.to_numeric(list(self.cells), errors="coerce"), dtype=np.float64)

    def categories(self, rules: CellRules | None = None) -> Categories:
        """The cells as discrete values. `rules` default to its own."""
        marks = (rules or self.rules).missing_marks
        index: dict[str, int] = {}
        codes = [MISSING if c in marks else index.setdefault(c, len(index)) for c in self.cells]
        return Categories(np.array(codes, dtype=np.int32), tuple(index))

    def codes_among(self, values: Sequence[str], rules: CellRules) -> Ints:
        """Each cell's int32 index in another table's `values`, or MISSING, or UNSEEN."""
        own = self.categories(rules)
        index = {value: code for code, value in enumerate(values)}
        recode = [index.get(value, UNSEEN) for value in own.values]
        return np.array([*recode, MISSING], dtype=np.int32)[own.codes]


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of one length with distinct names, and notes on how they were read."""

    columns: tuple[Column, ...]
    notes: tuple[Phrase, ...] = ()

    @property
    def row_count(self) -> int:
        return len(self.columns[0])

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str) -> Column:
        """The column of that name."""
        return self.columns[self.names.index(name)]
