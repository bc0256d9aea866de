"""A table as it was read: immutable, shared freely between threads."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import Phrase
from dtree_gui.core.table.categories import (
    MISSING,
    UNSEEN,
    Categories,
    categories_of,
    recoded,
)
from dtree_gui.core.table.cell_store import Cells
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.column_facts import (
    MOST_EXAMPLES,
    ColumnFacts,
    number_distribution,
    value_distribution,
)
from dtree_gui.core.table.contents import Contents

__all__ = ["MISSING", "UNSEEN", "Categories", "Column", "ColumnType", "Table"]

MOST_NUMBERS_COUNTED_AT_ONCE = 50_000


class ColumnType(StrEnum):
    """How a column takes part in learning."""

    DISCRETE = "discrete"
    CONTINUOUS = "continuous"
    IGNORED = "ignored"


@dataclass
class _Cache:
    """Not cached properties: before Python 3.12, their lock makes all columns take turns."""

    missing: Bools | None = None
    numbers: Floats | None = None
    facts: ColumnFacts | None = None
    categories: dict[CellRules, Categories] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells as typed, and the ways to read them. Its arrays are read-only.

    Of another table's rules only the missing marks and the case apply: the decimal mark belongs
    to the file that the cells came from.
    """

    name: str
    cells: Cells
    contents: Contents
    rules: CellRules = CellRules()
    inferred_type: ColumnType = ColumnType.DISCRETE
    ignored_because: Phrase | None = None
    holds_numbers: bool = False  # measurements or counts, whatever type it starts as
    read_for_tree: bool = False  # its rules are a tree's, with any marks set for this file
    _cache: _Cache = field(default_factory=_Cache, init=False, repr=False)  # `replace` empties it

    def __len__(self) -> int:
        return len(self.contents)

    def text(self, row: int) -> str:
        """One cell as typed. Quick enough to call while painting."""
        return self.cells.text(int(row))

    def texts(self, start: int = 0, stop: int | None = None) -> list[str]:
        """A stretch of cells as typed."""
        start, stop, _ = slice(start, stop).indices(len(self))
        return self.cells.texts(start, stop)

    @property
    def missing(self) -> Bools:
        """Which cells are missing."""
        if self._cache.missing is None:
            missing = self.contents.missing(self.rules.missing_marks)
            missing.flags.writeable = False
            self._cache.missing = missing
        return self._cache.missing

    def numbers(self, rules: CellRules | None = None) -> Floats:
        """The cells as numbers, NaN where missing or not a number. `rules` default to its own."""
        column = self._under(rules)
        if column._cache.numbers is None:
            numbers = self.contents.numbers(column.rules.decimal_mark, column.missing).view()
            numbers.flags.writeable = False
            column._cache.numbers = numbers
        return column._cache.numbers

    def categories(
        self, rules: CellRules | None = None, progress: Progress = no_progress
    ) -> Categories:
        """The cells as discrete values. `rules` default to its own."""
        column = self._under(rules)
        if column.rules not in self._cache.categories:
            found = categories_of(self.cells, self.contents, column.missing, column.rules, progress)
            self._cache.categories[column.rules] = found
        return self._cache.categories[column.rules]

    def codes_among(self, values: Sequence[str], rules: CellRules) -> Ints:
        """Each cell's int32 index in another table's `values`, or MISSING, or UNSEEN."""
        column = self._under(rules)
        return recoded(column.categories(), column.rules, values, rules)

    @property
    def case_groups(self) -> list[list[str]]:
        """The groups of spellings that differ only in letter case."""
        return [] if self.holds_numbers else self.contents.case_groups(self.rules.missing_marks)

    @property
    def case_matters(self) -> bool:
        """Whether `rules.merge_case` makes a difference to this column."""
        return bool(self.case_groups)

    @property
    def facts(self) -> ColumnFacts:
        """Counts and a small distribution."""
        if self._cache.facts is None:
            self._cache.facts = self._count_facts()
        return self._cache.facts

    @property
    def ready_facts(self) -> ColumnFacts | None:
        """The facts, unless they still need a long column of numbers to be sorted."""
        is_slow = self.holds_numbers and len(self) > MOST_NUMBERS_COUNTED_AT_ONCE
        return self._cache.facts if is_slow else self.facts

    def _count_facts(self) -> ColumnFacts:
        if self.holds_numbers:
            distinct, bars, labels = number_distribution(self.numbers())
        else:
            distinct, bars, labels = value_distribution(self.categories())
        contents = self.contents
        spell_none = np.isnan(contents.word_numbers(self.rules.decimal_mark))
        rows = contents.word_rows[spell_none[contents.word_codes]]
        rows = rows[~self.missing[rows]]
        examples = tuple((row, self.text(row)) for row in rows[:MOST_EXAMPLES].tolist())
        missing = int(np.count_nonzero(self.missing))
        return ColumnFacts(distinct, missing, self.holds_numbers, bars, labels, len(rows), examples)

    def retyped(self, inferred_type: ColumnType, because: Phrase | None = None) -> "Column":
        """The column with another starting type, and all that it has worked out so far."""
        column = replace(self, inferred_type=inferred_type, ignored_because=because)
        object.__setattr__(column, "_cache", self._cache)  # nothing in it depends on the type
        return column

    def prepare(self, progress: Progress = no_progress) -> None:
        """Work out now, in a job, what the window needs in order to show the column."""
        self.contents.word_numbers(self.rules.decimal_mark, progress)
        if not self.holds_numbers:
            self.categories(progress=progress)
            self.contents.case_groups(self.rules.missing_marks, progress)
        _ = self.ready_facts

    def _under(self, rules: CellRules | None) -> "Column":
        if rules is None:
            return self
        own_marks = self.rules.missing_marks if self.read_for_tree else frozenset()
        rules = CellRules(
            rules.missing_marks | own_marks, self.rules.decimal_mark, rules.merge_case
        )
        return self if rules == self.rules else replace(self, rules=rules)


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of one length with distinct names, and notes on how they were read."""

    columns: tuple[Column, ...]
    notes: tuple[Phrase, ...] = ()

    @property
    def row_count(self) -> int:
        return len(self.columns[0])

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str) -> Column:
        """The column of that name."""
        return self.columns[self.names.index(name)]

    def prepare(self, progress: Progress = no_progress) -> None:
        """Work out now, in a job, what the window will ask of each column."""
        for index, column in enumerate(self.columns):
            report = step(progress, index, len(self.columns))
            report(0)
            column.prepare(report)


def step(progress: Progress, index: int, count: int) -> Progress:
    """The callback for one of `count` steps, which stands still however often it is called."""
    return lambda _: progress(index / count)
