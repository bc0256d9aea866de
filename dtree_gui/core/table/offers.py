"""What New Column offers for a column: the operations that suit it, and where each starts."""

import numpy as np

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.derived import holds_dates
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.formula import (
    ARITHMETIC,
    COMPARISONS,
    DATE_PARTS,
    Formula,
    Operation,
    part_name,
)
from dtree_gui.core.table.names import unused_name
from dtree_gui.core.table.table import Column, ColumnType, Table
from dtree_gui.core.table.times import Scale
from dtree_gui.core.table.typed import cuts_text

_MAX_ROWS_SAMPLED = 5_000
_QUARTILES = (0.25, 0.5, 0.75)


def offered_operations(column: Column, table: Table) -> tuple[Operation, ...]:
    """The operations that suit a column, the likeliest first."""
    if holds_dates(column):
        parts = (Operation.MONTH, Operation.WEEKDAY, Operation.YEAR, Operation.HOUR)
        difference = (Operation.MINUS,) if partners(column, table) else ()
        timed = parts[:-1] if column.scale is Scale.DAY else parts
        return (*difference, *timed, Operation.BANDS, *COMPARISONS)
    if column.inferred_type is ColumnType.DATE:
        return (Operation.BANDS, *COMPARISONS)
    if not column.holds_numbers:
        return (Operation.EQUAL, Operation.UNEQUAL, Operation.MISSING)
    first = Operation.BELOW if (column.numbers() < 0).any() else Operation.BANDS
    arithmetic = ARITHMETIC if partners(column, table) else ()
    return tuple(dict.fromkeys((first, Operation.BANDS, *arithmetic, *COMPARISONS)))


def partners(column: Column, table: Table) -> list[str]:
    """The columns that it can be combined with: other dates, or else other numbers."""
    is_date = holds_dates(column)
    alike = (c for c in table.columns if holds_dates(c) == is_date and (is_date or c.holds_numbers))
    return [other.name for other in alike if other is not column]


def offered_value(column: Column, operation: Operation) -> str:
    """The quartiles for bands. For a comparison, 0 if it parts the rows, or else the median."""
    feature = Feature(column.name, Kind.CONTINUOUS, column.rules, notation=column.notation)
    if column.inferred_type is ColumnType.DATE:
        feature = Feature(column.name, Kind.DATE, column.rules, scale=column.scale)
    elif not column.holds_numbers:
        return next(iter(column.categories().values), "")
    cells = feature.encode(column)
    known = cells[~np.isnan(cells)]
    if not len(known) or (operation is not Operation.BANDS and known.min() < 0 <= known.max()):
        return "0"
    shares = _QUARTILES if operation is Operation.BANDS else (0.5,)
    cuts = np.quantile(known[:: len(known) // _MAX_ROWS_SAMPLED + 1], shares, method="lower")
    return cuts_text(feature, np.unique(cuts).tolist())


def offered_name(formula: Formula, table: Table) -> str:
    """A name that says what the column holds."""
    first, operation = formula.sources[0], formula.operation
    name = " ".join([first, operation, *formula.sources[1:], *formula.arguments])
    if operation in DATE_PARTS:
        name = part_name(first, operation)
    elif operation is Operation.BANDS:
        name = translate("Formula", "{name} band").format(name=first)
    elif operation is Operation.MISSING:
        name = translate("Formula", "{name} missing").format(name=first)
    elif operation is Operation.MINUS and holds_dates(table.column(first)):
        name = translate("Formula", "Days to {name}").format(name=first)
    return unused_name(name, table.names)


def operation_titles() -> dict[Operation, str]:
    """What each operation is called, after the name of its column."""
    compared = translate("Formula", "Yes or no: is it {sign}")
    return {operation: compared.format(sign=operation) for operation in Operation} | {
        Operation.YEAR: translate("Formula", "Its year"),
        Operation.MONTH: translate("Formula", "Its month"),
        Operation.WEEKDAY: translate("Formula", "Its weekday"),
        Operation.HOUR: translate("Formula", "Its hour"),
        Operation.MINUS: translate("Formula", "Difference: it minus"),
        Operation.PLUS: translate("Formula", "Sum: it plus"),
        Operation.TIMES: translate("Formula", "Product: it times"),
        Operation.DIVIDED: translate("Formula", "Ratio: it divided by"),
        Operation.BANDS: translate("Formula", "Bands, cut at"),
        Operation.MISSING: translate("Formula", "Yes or no: is it missing"),
    }
