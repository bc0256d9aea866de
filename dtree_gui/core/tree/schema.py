"""What a tree knows of its table's columns, so that it can read other tables alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.table import MISSING, Column


@dataclass(frozen=True)
class Feature:
    """A column that a tree learns from, or its label."""

    name: str
    continuous: bool
    rules: CellRules = CellRules()
    values: tuple[str, ...] = ()  # if discrete, in the order first seen
    other_spellings: Mapping[str, str] = field(default_factory=dict)  # "YES" -> "yes"
    span: tuple[float, float] | None = None  # if continuous, the lowest and highest in training

    def encode(self, column: Column) -> Encoded:
        """Any table's column as this feature's numbers or codes."""
        if self.continuous:
            return column.numbers(self.rules)
        return column.codes_among(self.values, self.rules)

    def unknown(self, row_count: int) -> Encoded:
        """A column of missing values."""
        if self.continuous:
            return np.full(row_count, np.nan)
        return np.full(row_count, MISSING, dtype=np.int32)

    def is_missing(self, cells: Encoded) -> Bools:
        """Which encoded cells are missing."""
        missing: Bools = np.isnan(cells) if self.continuous else cells == MISSING
        return missing


@dataclass(frozen=True)
class Schema:
    """The features, in table order, and the label, whose values are the classes."""

    features: tuple[Feature, ...]
    label: Feature

    @property
    def classes(self) -> tuple[str, ...]:
        return self.label.values
