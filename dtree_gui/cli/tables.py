"""Reading the tables that a command line names."""

from argparse import Namespace
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from dtree_gui.api.choosing import (
    READING_WORDS,
    changed,
    choose_columns,
    find_column,
    naming_answers,
    typed_names,
    with_formulas,
)
from dtree_gui.cli.arguments import flag_for
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import rows_text
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.inference import with_case_reversed
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.project import EXTENSION
from dtree_gui.formats.reading import (
    Reading,
    ReadOptions,
    read_table,
)


def chosen_table(arguments: Namespace) -> tuple[Reading, Choices]:
    """FILE, and its label and types."""
    undated = typed_names(arguments.discrete, arguments.ignore)
    reading = _read(arguments.file, _options(arguments), undated=undated)
    table = reading.table
    for name in arguments.reverse_case:
        table = with_case_reversed(table, find_column(table, name))
    table = with_formulas(table, arguments.derive)
    types = {
        ColumnType.DISCRETE: arguments.discrete,
        ColumnType.CONTINUOUS: arguments.continuous,
        ColumnType.DATE: arguments.date,
        ColumnType.IGNORED: arguments.ignore,
        ColumnType.COUNT: arguments.count,
        ColumnType.WEIGHT: arguments.weight,
    }
    choices = choose_columns(table, arguments.label, types, dict(arguments.ordered))
    return replace(reading, table=table), choices


def tree_table(arguments: Namespace, schema: Schema) -> Table:
    """FILE, read with a tree's own types and spellings."""
    return _read(arguments.file, _options(arguments), schema).table


@contextmanager
def second_table(
    arguments: Namespace, role: str, schema: Schema, notes: list[str]
) -> Iterator[Table]:
    """The validation or test table. Its notes, added to `notes`, and its errors carry its role."""
    options = replace(_options(arguments), sheet=getattr(arguments, f"{role}_sheet"))
    try:
        table = _read(getattr(arguments, role), options, schema).table
        yield table
    except InputError as error:
        raise InputError(f"--{role}: {error}") from error
    notes += [f"--{role}: {note}" for note in table.notes]
    label = schema.label
    if label.is_in(table) and (unlabelled := int(label.column_in(table).missing.sum())):
        notes.append(f"--{role}: Left out for having no label: {rows_text(unlabelled)}.")


def _options(arguments: Namespace) -> ReadOptions:
    given = {field: getattr(arguments, word) for field, word in READING_WORDS.items()}
    return changed(ReadOptions(), given)


def _read(
    path: Path, options: ReadOptions, schema: Schema | None = None, undated: Collection[str] = ()
) -> Reading:
    if path.suffix.lower() == EXTENSION:
        raise InputError(f"“{path.name}” is a saved tree, where a table is needed.")
    with naming_answers(flag_for):
        return read_table(path, options, schema=schema, undated=undated)
