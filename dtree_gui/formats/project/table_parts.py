"""A table as plain data, for a project file: a JSON-ready description, and each column's cells."""

import string
from collections.abc import Callable, Iterator
from typing import TypeVar

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import Phrase, translate
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.table import Column, ColumnType, Table, step
from dtree_gui.formats.reading.records import CELL_END, MOST_COLUMNS, ROW_END
from dtree_gui.formats.reading.scanning import packed_pieces, scan_packed

_Kind = TypeVar("_Kind")
_PIECE = 1 << 20


def describe_table(table: Table) -> dict[str, object]:
    """Everything about the table but its cells."""
    return {
        "rows": table.row_count,
        "columns": [_describe_column(column) for column in table.columns],
        "notes": [_describe_phrase(note) for note in table.notes],
    }


def pack_cells(column: Column, progress: Progress = no_progress) -> Iterator[bytes]:
    """The column's cells as typed, in pieces: UTF-8, with a NUL after each cell."""
    return packed_pieces(column.cells, progress)


def unpack_table(
    description: object, read_cells: Callable[[int], bytes], progress: Progress = no_progress
) -> Table:
    """The table back from its description and the packed cells of each column, by index."""
    try:
        entries = _field(description, "columns", list)
        row_count = _field(description, "rows", int)
        _require(0 < len(entries) <= MOST_COLUMNS and row_count > 0)
        report = part(progress, 0, 0.8)
        columns = tuple(
            _column(entry, read_cells(index), step(report, index, len(entries)))
            for index, entry in enumerate(entries)
        )
        table = Table(columns, tuple(map(_phrase, _field(description, "notes", list))))
        _require(all(len(column) == row_count for column in columns))
        _require(len(set(table.names)) == len(columns))
    except ValueError as error:
        raise InputError(translate("Reading", "The saved table is damaged.")) from error
    table.prepare(part(progress, 0.8, 1))
    return table


def _describe_column(column: Column) -> dict[str, object]:
    reason = column.ignored_because
    return {
        "name": column.name,
        "type": column.inferred_type.value,
        "ignored_because": reason and _describe_phrase(reason),
        "holds_numbers": column.holds_numbers,
        "missing_marks": sorted(column.rules.missing_marks),
        "decimal_mark": column.rules.decimal_mark,
        "bare_decimal_mark": column.contents.bare_mark,
        "merge_case": column.rules.merge_case,
    }


def _describe_phrase(words: Phrase) -> dict[str, object]:
    return {"context": words.context, "text": words.text, "values": dict(words.values)}


def _column(entry: object, packed: bytes, progress: Progress) -> Column:
    marks = _field(entry, "missing_marks", list)
    decimal_mark = _field(entry, "decimal_mark", str)
    bare_mark = _field(entry, "bare_decimal_mark", str)
    _require(all(isinstance(mark, str) for mark in marks) and {decimal_mark, bare_mark} <= {*".,"})
    _require(packed.endswith(b"\0"))
    reason = _field(entry, "ignored_because", object)
    return Column(
        _field(entry, "name", str),
        *scan_packed(_checked_pieces(packed, progress), bare_mark, progress),
        CellRules(frozenset(marks), decimal_mark, _field(entry, "merge_case", bool)),
        ColumnType(_field(entry, "type", str)),
        None if reason is None else _phrase(reason),
        _field(entry, "holds_numbers", bool),
    )


def _checked_pieces(packed: bytes, progress: Progress) -> Iterator[bytes]:
    start = 0
    while start < len(packed):
        progress(0)
        stop = packed.find(b"\0", start + _PIECE) + 1 or len(packed)
        text = packed[start:stop].decode()
        _require(CELL_END not in text and ROW_END not in text)
        yield packed[start:stop]
        start = stop


def _phrase(entry: object) -> Phrase:
    """A note that is safe to show: its fields are plain names with plain values."""
    text, values = _field(entry, "text", str), _field(entry, "values", dict)
    _require(all(isinstance(value, str | int | float) for value in values.values()))
    fields = [parsed[1:] for parsed in string.Formatter().parse(text) if parsed[1] is not None]
    _require(len(fields) <= 2 * len(values))
    for name, form, conversion in fields:
        _require(name in values and str(name).isidentifier() and conversion is None)
        _require(form == "" or (form == "," and not isinstance(values[name], str)))
    return Phrase(_field(entry, "context", str), text, values)


def _field(entry: object, key: str, kind: type[_Kind]) -> _Kind:
    if not isinstance(entry, dict) or key not in entry or not isinstance(entry[key], kind):
        raise ValueError(key)
    value: _Kind = entry[key]
    return value


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
