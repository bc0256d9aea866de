"""A table as plain data, for a project file: a JSON-ready description, and each column's cells."""

import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from dtree_gui.core.base.progress import Progress, no_progress, part, step
from dtree_gui.core.base.records import converted
from dtree_gui.core.base.words import Phrase
from dtree_gui.core.table.cells import CellRules, DateOrder
from dtree_gui.core.table.codebook import Codebook
from dtree_gui.core.table.formula import Formula
from dtree_gui.core.table.table import Column, ColumnType, Table
from dtree_gui.formats.project.plain_data import require
from dtree_gui.formats.reading.records import CELL_END, MAX_COLUMNS, ROW_END
from dtree_gui.formats.reading.scanning import packed_pieces, scan_packed

_PIECE = 1 << 20


@dataclass(frozen=True)
class ColumnRecord:
    """A column's name, type and reading rules, as the manifest stores them."""

    name: str
    type: ColumnType
    ignored_because: Phrase | None
    holds_numbers: bool
    rules: CellRules
    bare_decimal_mark: str
    declared_type: ColumnType | None = None
    declared_label: bool = False
    unnamed: bool = False
    case_reversed: bool = False
    codebook: Codebook = field(default_factory=Codebook)
    formula: Formula | None = None


@dataclass(frozen=True)
class TableDescription:
    """A table's size, columns and notes, as the manifest stores them."""

    rows: int
    columns: tuple[ColumnRecord, ...]
    notes: tuple[Phrase, ...]
    missing_marks: frozenset[str] | None = None
    date_order: DateOrder | None = None


def describe_table(table: Table) -> TableDescription:
    records = tuple(
        converted(c, ColumnRecord, type=c.inferred_type, bare_decimal_mark=c.contents.bare_mark)
        for c in table.columns
    )
    return converted(table, TableDescription, rows=table.row_count, columns=records)


def pack_cells(column: Column, progress: Progress = no_progress) -> Iterator[bytes]:
    """The column's cells as typed, in pieces: UTF-8, with a NUL after each cell."""
    return packed_pieces(column.cells, progress)


def without_cells(description: TableDescription) -> Table:
    """A table of no rows with the description's rules, types and notes."""
    records = description.columns
    require(0 < len(records) <= MAX_COLUMNS, "table")
    for note in filter(None, (*description.notes, *(each.ignored_because for each in records))):
        _check_phrase(note)
    table = converted(description, Table, columns=tuple(map(_empty_column, records)))
    require(len(set(table.names)) == len(records), "table names")
    return table


def unpack_table(
    description: TableDescription,
    read_cells: Callable[[int], bytes],
    progress: Progress = no_progress,
) -> Table:
    """The table back from its description and the packed cells of each column, by index."""
    table, columns = without_cells(description), []
    for index, (column, record) in enumerate(zip(table.columns, description.columns, strict=True)):
        packed, report = read_cells(index), step(part(progress, 0, 0.8), index, len(table.columns))
        require(packed.endswith(b"\0"), "table cells")
        pieces = _checked_pieces(packed, report)
        cells, contents = scan_packed(pieces, record.bare_decimal_mark, report)
        require(len(contents) == description.rows > 0, "table rows")
        columns.append(replace(column, cells=cells, contents=contents))
    table = replace(table, columns=tuple(columns))
    table.prepare(part(progress, 0.8, 1))
    return table


def _empty_column(record: ColumnRecord) -> Column:
    require({record.rules.decimal_mark, record.bare_decimal_mark} <= {*".,"}, "decimal_mark")
    empty = Column.of_texts(record.name, (), record.rules)
    return converted(
        record, Column, cells=empty.cells, contents=empty.contents, inferred_type=record.type
    )


def _checked_pieces(packed: bytes, progress: Progress) -> Iterator[bytes]:
    start = 0
    while start < len(packed):
        progress(0)
        stop = packed.find(b"\0", start + _PIECE) + 1 or len(packed)
        text = packed[start:stop].decode()
        require(CELL_END not in text and ROW_END not in text, "table cells")
        yield packed[start:stop]
        start = stop


def _check_phrase(note: Phrase) -> None:
    """Raise `Damaged` unless the note's format fields are plain names that have values."""
    values = note.values
    fields = [parsed[1:] for parsed in string.Formatter().parse(note.text) if parsed[1] is not None]
    require(len(fields) <= 2 * len(values), "note")
    for name, form, conversion in fields:
        require(name in values and str(name).isidentifier() and conversion is None, "note")
        require(form == "" or (form == "," and not isinstance(values[str(name)], str)), "note")
