"""From a table and the user's choices to rows that a tree can learn from or be scored on."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Ints
from dtree_gui.core.base.errors import InputError, LimitError, MeasurementLabelError
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.table import MISSING, Column, ColumnType, Table
from dtree_gui.core.tree.schema import Schema

MOST_CLASSES = 1_000
MOST_NUMBERS_IN_A_LABEL = 20


@dataclass(frozen=True)
class Choices:
    """The label, and the type of every column. The label's own entry is kept but not used."""

    label: str
    types: Mapping[str, ColumnType]
    label_confirmed: bool = False  # the user named it, even if it looks like a measurement

    @staticmethod
    def inferred(table: Table) -> "Choices":
        """The last column that is not empty as the label, and each column's inferred type."""
        label = next((c for c in reversed(table.columns) if not c.missing.all()), table.columns[-1])
        return Choices(label.name, {column.name: column.inferred_type for column in table.columns})


def looks_like_measurement(column: Column) -> bool:
    """Whether the column holds too many distinct numbers to be taken for classes unasked."""
    numbers = column.numbers()
    return len(np.unique(numbers[~np.isnan(numbers)])) > MOST_NUMBERS_IN_A_LABEL


def training_set(table: Table, choices: Choices, progress: Progress = no_progress) -> Dataset:
    """Encode `table` for learning. Rows with no label are left out."""
    label_column = table.column(choices.label)
    if not choices.label_confirmed and looks_like_measurement(label_column):
        message = translate(
            "Dataset",
            "The label “{name}” has over {limit} distinct numbers, so it looks like a measurement. "
            "Trees here predict classes: choose another label, or name this one to use it anyway.",
        )
        raise MeasurementLabelError(
            message.format(name=choices.label, limit=MOST_NUMBERS_IN_A_LABEL)
        )
    rows = _labelled_rows(label_column.categories().codes, choices.label)
    label, labels = _discrete_feature(label_column, rows)
    if len(label.values) > MOST_CLASSES:
        message = translate(
            "Dataset", "The label “{name}” has {count:,} classes; the limit is {limit:,}."
        )
        raise LimitError(
            message.format(name=label.name, count=len(label.values), limit=MOST_CLASSES)
        )

    features, columns = [], []
    for index, column in enumerate(table.columns):
        progress(index / len(table.columns))
        column_type = choices.types[column.name]
        if column is label_column or column_type is ColumnType.IGNORED:
            continue
        encode = _continuous_feature if column_type is ColumnType.CONTINUOUS else _discrete_feature
        feature, cells = encode(column, rows)
        features.append(feature)
        columns.append(cells)
    return Dataset(Schema(tuple(features), label), tuple(columns), labels, rows)


def encode_features(
    table: Table, schema: Schema, needed: Collection[int], progress: Progress = no_progress
) -> tuple[Encoded, ...]:
    """Read the `needed` features of any table by a tree's schema; the others count as unknown."""
    by_name = {column.name: column for column in table.columns}
    _require_columns([schema.features[index].name for index in sorted(needed)], by_name)
    wanted = set(needed)
    columns = []
    for index, feature in enumerate(schema.features):
        progress(index / len(schema.features))
        if index in wanted:
            columns.append(feature.encode(by_name[feature.name]))
        else:
            columns.append(np.broadcast_to(feature.unknown(1), table.row_count))
    return tuple(columns)


def scoring_set(
    table: Table,
    schema: Schema,
    needed: Collection[int] | None = None,
    progress: Progress = no_progress,
) -> Dataset:
    """The labelled rows of a validation or test table. By default every feature is needed."""
    _require_columns([schema.label.name], table.names)
    if needed is None:
        needed = range(len(schema.features))
    labels = schema.label.encode(table.column(schema.label.name))
    columns = encode_features(table, schema, needed, progress)
    every_row = Dataset(schema, columns, labels, np.arange(table.row_count))
    return every_row.take(_labelled_rows(labels, schema.label.name))


def _require_columns(names: list[str], present: Collection[str]) -> None:
    absent = [name for name in names if name not in present]
    if absent:
        message = translate("Dataset", "The table lacks columns that the tree needs: {names}.")
        raise InputError(message.format(names=list_text(absent)))


def _labelled_rows(labels: Ints, name: str) -> Ints:
    rows = np.flatnonzero(labels != MISSING)
    if len(rows) == 0:
        message = translate("Dataset", "No row has a value in the label column “{name}”.")
        raise InputError(message.format(name=name))
    return rows


def _continuous_feature(column: Column, rows: Ints) -> tuple[Feature, Encoded]:
    numbers = column.numbers()
    if len(rows) < len(numbers):
        numbers = numbers[rows]
    lowest, highest = float(np.fmin.reduce(numbers)), float(np.fmax.reduce(numbers))
    span = None if np.isnan(lowest) else (lowest, highest)
    return Feature(column.name, Kind.CONTINUOUS, column.rules, span=span), numbers


def _discrete_feature(column: Column, rows: Ints) -> tuple[Feature, Encoded]:
    found = column.categories()
    feature = Feature(column.name, Kind.DISCRETE, column.rules, found.values, found.other_spellings)
    if len(rows) == len(found.codes):
        return feature, found.codes
    # A value met only in rows with no label is not a value of the training table.
    codes = found.codes[rows]
    kept, first_row = np.unique(codes[codes != MISSING], return_index=True)
    kept = kept[np.argsort(first_row)]
    recode = np.full(len(found.values) + 1, MISSING, dtype=np.int32)
    recode[kept] = np.arange(len(kept))
    values = dict.fromkeys(found.values[code] for code in kept)
    spellings = {typed: value for typed, value in found.other_spellings.items() if value in values}
    return replace(feature, values=tuple(values), other_spellings=spellings), recode[codes]
