"""A column as a tree knows it: how to read it in any table, and how to write its values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.table import MISSING, Column


class Kind(StrEnum):
    """What a feature's values are."""

    DISCRETE = "discrete"
    CONTINUOUS = "continuous"


@dataclass(frozen=True)
class Feature:
    """A column that a tree learns from, or its label."""

    name: str
    kind: Kind
    rules: CellRules = CellRules()
    values: tuple[str, ...] = ()  # if discrete, in the order first seen
    other_spellings: Mapping[str, str] = field(default_factory=dict)  # "YES" -> "yes"
    span: tuple[float, float] | None = None  # if continuous, the lowest and highest in training

    @property
    def is_numeric(self) -> bool:
        """Whether it is encoded as numbers and split at a threshold, rather than as codes."""
        return self.kind is not Kind.DISCRETE

    def text(self, value: float) -> str:
        """An encoded value, or a threshold, as people read it."""
        return number_text(value) if self.is_numeric else self.values[int(value)]

    def encode(self, column: Column) -> Encoded:
        """Any table's column as this feature's numbers or codes."""
        if self.is_numeric:
            return column.numbers(self.rules)
        return column.codes_among(self.values, self.rules)

    def unknown(self, row_count: int) -> Encoded:
        """A column of missing values."""
        if self.is_numeric:
            return np.full(row_count, np.nan)
        return np.full(row_count, MISSING, dtype=np.int32)

    def is_missing(self, cells: Encoded) -> Bools:
        """Which encoded cells are missing."""
        missing: Bools = np.isnan(cells) if self.is_numeric else cells == MISSING
        return missing

    def is_seen(self, cells: Encoded) -> Bools:
        """Which encoded cells are neither missing nor a category that training never saw."""
        seen: Bools = ~np.isnan(cells) if self.is_numeric else cells >= 0
        return seen
