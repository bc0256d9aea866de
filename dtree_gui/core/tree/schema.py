"""What a tree knows of its table's columns, so that it can read other tables alike."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.tree.classes import Classes
from dtree_gui.core.tree.regression import Regression
from dtree_gui.core.tree.target import Target

TARGETS: dict[Kind, Callable[[Feature], Target]] = {
    Kind.DISCRETE: Classes,
    Kind.CONTINUOUS: Regression,
    Kind.DATE: Regression,  # of durations
}


@dataclass(frozen=True)
class Schema:
    """The features, in table order, and the label."""

    features: tuple[Feature, ...]
    label: Feature
    # The columns, if any, that say how many cases a row stands for and how much it matters.
    count: str | None = field(default=None, compare=False)
    weight: str | None = field(default=None, compare=False)

    @cached_property
    def target(self) -> Target:
        return TARGETS[self.label.kind](self.label)

    @cached_property
    def value_counts(self) -> Ints:
        return np.array([len(feature.values) for feature in self.features], dtype=np.intp)

    @property
    def columns(self) -> tuple[Feature, ...]:
        return (*self.features, self.label)

    @cached_property
    def of_file(self) -> "Schema":
        """The columns that a file needs: a derived feature's sources stand in its place."""
        inputs = {each.name: each for each in self.columns if each.formula is None}
        for each in (source for column in self.columns for source in column.inputs):
            inputs.setdefault(each.name, each)
        label = inputs.pop(self.label.inputs[0].name)
        return Schema(tuple(inputs.values()), label, self.count, self.weight)
