"""A column as a tree knows it: how to read it in any table, and how to write its values."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.categories import MISSING
from dtree_gui.core.table.cells import CellRules, trimmed, typed_number
from dtree_gui.core.table.codebook import Codebook
from dtree_gui.core.table.formula import ARITHMETIC, Formula, rounded
from dtree_gui.core.table.notation import Affixes
from dtree_gui.core.table.table import Column, Table
from dtree_gui.core.table.times import (
    DAY,
    Scale,
    mean_duration_text,
    order_clues,
    seconds_of,
    time_text,
)


class Kind(StrEnum):
    """What a feature's values are."""

    DISCRETE = "discrete"  # codes into `values`
    CONTINUOUS = "continuous"
    DATE = "date"  # seconds, on the feature's `scale`
    ORDERED = "ordered"  # ranks in `values`, as floats


@dataclass(frozen=True)
class Feature:
    """A column that a tree learns from, or its label."""

    name: str
    kind: Kind
    rules: CellRules = CellRules()
    values: tuple[str, ...] = ()  # as first seen, unless the user has put them in order
    other_spellings: Mapping[str, str] = field(default_factory=dict)  # "YES" -> "yes"
    span: tuple[float, float] | None = None  # if numeric, the lowest and highest in training
    scale: Scale = Scale.DAY  # if a date
    notation: Affixes = field(default=Affixes(), compare=False)  # it changes no meaning
    is_whole: bool = field(default=False, compare=False)  # every number in training was
    codebook: Codebook = field(default_factory=Codebook, compare=False)  # the `rules` apply it
    formula: Formula | None = None  # if it is derived
    sources: tuple["Feature", ...] = ()  # the formula's columns, as it reads them

    @property
    def is_numeric(self) -> bool:
        """Whether it is encoded as numbers and split at a threshold, rather than as codes."""
        return self.kind is not Kind.DISCRETE

    def text(self, value: float) -> str:
        """An encoded value, or a threshold, as people read it and as `parse` takes it."""
        if self.kind is Kind.DATE:
            return time_text(value, self.scale)
        if self.kind is not Kind.CONTINUOUS:
            return self.values[min(max(int(value), 0), len(self.values) - 1)]
        return self.notation.exact(value) if self.rules.units else number_text(value)

    def brief(self, number: float) -> str:
        """A mean or an error in a sensible number of digits, with the column's sign or unit."""
        spread = self.span[1] - self.span[0] if self.span else 0
        if self.kind is Kind.DATE and self.scale in (Scale.DURATION, Scale.STOPWATCH):
            return mean_duration_text(number, self.scale, spread)
        if self.kind is not Kind.CONTINUOUS:
            return self.text(number)
        return self.notation.brief(number, spread)

    def parse(self, text: str) -> float | None:
        """What the user typed, encoded; None if it is no value of this feature."""
        text = trimmed(text)
        if self.kind is Kind.CONTINUOUS:
            return typed_number(text, self.rules)
        if self.kind is Kind.DATE:
            order = order_clues([text], self.rules.date_order)[0] or self.rules.date_order
            seconds = float(seconds_of([text], self.scale, order)[0])
            return None if math.isnan(seconds) else seconds
        if text in self.values:
            return float(self.values.index(text))
        typed = Column.of_texts(self.name, [text], self.rules)
        code = int(typed.codes_among(self.values, self.rules)[0])
        return float(code) if code >= 0 else None

    def ranks_between(self, above: float, up_to: float) -> tuple[int, ...]:
        """The values of an ordered feature that lie over one threshold and up to another."""
        return tuple(rank for rank in range(len(self.values)) if above < rank <= up_to)

    def encode(self, column: Column) -> Encoded:
        """Any table's column as this feature's numbers or codes."""
        if self.kind is Kind.CONTINUOUS:
            return column.numbers(self.rules)
        if self.kind is Kind.DATE:
            return column.times(self.scale, self.rules)
        codes = column.codes_among(self.values, self.rules)
        return np.where(codes < 0, np.nan, codes) if self.is_numeric else codes

    def spanning(self, numbers: Floats) -> "Feature":
        """This feature with the range of these encoded cells."""
        lowest, highest = float(np.fmin.reduce(numbers)), float(np.fmax.reduce(numbers))
        return replace(self, span=None if math.isnan(lowest) else (lowest, highest))

    @property
    def inputs(self) -> tuple["Feature", ...]:
        """The columns of a file that it is read from: itself, unless it is derived."""
        return tuple(each for source in self.sources for each in source.inputs) or (self,)

    @property
    def is_rounded(self) -> bool:
        """Whether it is the result of arithmetic."""
        return self.formula is not None and self.formula.operation in ARITHMETIC

    @property
    def is_matched(self) -> bool:
        """Whether, as a source, it is text that counts as 0 if it is its one value, else as 1."""
        return self.formula is None and not self.is_numeric

    @property
    def arguments(self) -> list[float]:
        """The cuts or the value of its formula, in the numbers that the source gives."""
        assert self.formula
        source, numbers = self.sources[0], []
        for text in self.formula.arguments:
            if (number := source.parse(text)) is None:
                message = translate("Editing", "“{value}” cannot be compared with “{name}”.")
                raise InputError(message.format(value=text, name=source.name))
            if source.formula and source.formula.words:
                number = source.formula.numbered_words[source.text(number)]
            numbers.append(number)
        return numbers

    def is_in(self, table: Table) -> bool:
        """Whether the table has the columns that it is read from."""
        return all(each.name in table.names for each in self.inputs)

    def column_in(self, table: Table) -> Column:
        """Its column in any table. A derived one is worked out, whatever the table calls so."""
        if self.formula is None:
            return table.column(self.name)
        return self.worked_out(lambda each: each.encode(table.column(each.name)))

    def worked_out(self, cells_of: Callable[["Feature"], Encoded]) -> Column:
        """A derived feature's column, from the encoded cells of its `inputs`."""
        assert self.formula
        return Column.of_formula(self.name, self.formula, self._numbers(cells_of, exact=False))

    def _numbers(self, cells_of: Callable[["Feature"], Encoded], *, exact: bool) -> Floats:
        """Arithmetic is rounded once, after its last step."""
        if self.formula is None:
            cells = cells_of(self)
            return np.where(
                self.is_missing(cells), np.nan, cells != 0 if self.is_matched else cells
            )
        sources = [source._numbers(cells_of, exact=self.is_rounded) for source in self.sources]
        numbers = self.formula.numbers(sources, self.arguments)
        if self.is_rounded and self.sources[0].kind is Kind.DATE:
            numbers /= DAY
        return rounded(numbers) if self.is_rounded and not exact else numbers

    def unknown(self, row_count: int) -> Encoded:
        """A column of missing values."""
        if self.is_numeric:
            return np.full(row_count, np.nan)
        return np.full(row_count, MISSING, dtype=np.int32)

    def is_missing(self, cells: Encoded) -> Bools:
        """Which encoded cells are missing."""
        missing: Bools = np.isnan(cells) if self.is_numeric else cells == MISSING
        return missing

    def values_not_among(self, cells: Encoded) -> list[str]:
        """The feature's values that none of the encoded cells has."""
        met = set(np.unique(cells).tolist()) if self.values else set()
        return [value for code, value in enumerate(self.values) if code not in met]

    def is_seen(self, cells: Encoded) -> Bools:
        """Which encoded cells are neither missing nor a category that training never saw."""
        seen: Bools = ~np.isnan(cells) if self.is_numeric else cells >= 0
        return seen
