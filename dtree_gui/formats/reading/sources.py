"""Reading a file or pasted text, from its bytes to a table."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import Phrase, phrase, translate
from dtree_gui.core.table.inference import RawColumn, infer_table
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading import decoding, delimited
from dtree_gui.formats.reading.arff import Attribute, arff_records, is_arff
from dtree_gui.formats.reading.decimals import likely_mark, with_decimal_marks
from dtree_gui.formats.reading.encodings import detect_encoding
from dtree_gui.formats.reading.matching import name_key
from dtree_gui.formats.reading.names import named
from dtree_gui.formats.reading.options import AUTOMATIC, MOST_BYTES, Reading, ReadOptions
from dtree_gui.formats.reading.other_kinds import OPENING_BYTES, require_table
from dtree_gui.formats.reading.records import Grid
from dtree_gui.formats.reading.scanning import scan
from dtree_gui.formats.reading.shape.layout import Layout, check_widths, find_layout, no_rows
from dtree_gui.formats.reading.shape.table_start import head_of
from dtree_gui.formats.reading.workbooks.sheets import (
    is_workbook,
    workbook_records,
    workbook_sheets,
)

_PREVIEW_ROWS = 1_000


@dataclass(frozen=True)
class _Source:
    """A source cut into records, and what it told of itself."""

    grid: Grid
    used: ReadOptions
    sheets: tuple[str, ...] = ()
    attributes: list[Attribute] | None = None
    notes: list[Phrase] = field(default_factory=list)


@dataclass(frozen=True)
class _Request:
    options: ReadOptions
    progress: Progress
    schema: Schema | None
    only_start: bool = False


def read_table(
    path: str | Path,
    options: ReadOptions = AUTOMATIC,
    progress: Progress = no_progress,
    schema: Schema | None = None,
) -> Reading:
    """Read delimited text, a workbook or ARFF. Give a tree's `schema` to predict on the table."""
    if not isinstance(path, str | PathLike):
        message = translate("Reading", "A table is a file's path or a DataFrame, not {kind}.")
        raise InputError(message.format(kind=type(path).__name__))
    request = _Request(options, progress, schema)
    return _reading(_file_source(Path(path), request), request)


def read_pasted(
    text: str,
    options: ReadOptions = AUTOMATIC,
    progress: Progress = no_progress,
    schema: Schema | None = None,
) -> Reading:
    """Read a table from the clipboard's text."""
    request = _Request(options, progress, schema)
    return _reading(_pasted_source(text, request), request)


def preview(
    path: str | Path | None,
    options: ReadOptions,
    text: str | None = None,
    progress: Progress = no_progress,
    schema: Schema | None = None,
) -> Reading:
    """Read only the first rows of a file or, where there is no path, of pasted `text`."""
    request = _Request(options, progress, schema, only_start=True)
    source = _file_source(Path(path), request) if path else _pasted_source(text or "", request)
    return _reading(source, request)


def sheet_names(path: str | Path) -> tuple[str, ...]:
    """A workbook's sheets, to offer when the first cannot be read. Other files have none."""
    try:
        with Path(path).open("rb") as file:
            return workbook_sheets(file) if is_workbook(file) else ()
    except (OSError, InputError):
        return ()


def _file_source(path: Path, request: _Request) -> _Source:
    try:
        if path.exists() and not path.is_file():
            message = translate("Reading", "“{name}” is a folder or a device, not a file.")
            raise InputError(message.format(name=path.name or path))
        with path.open("rb") as file:
            return _opened_source(file, request)
    except FileNotFoundError as error:
        message = translate("Reading", "The file “{name}” does not exist.")
        raise InputError(message.format(name=path)) from error
    except PermissionError as error:
        message = translate(
            "Reading", "“{name}” cannot be opened: permission is denied, or another program has it."
        )
        raise InputError(message.format(name=path.name)) from error
    except OSError as error:
        message = translate("Reading", "“{name}” cannot be read: {cause}.")
        raise InputError(message.format(name=path.name, cause=error.strerror)) from error


def _opened_source(file: BinaryIO, request: _Request) -> _Source:
    size = file.seek(0, 2)
    if size > MOST_BYTES:
        raise LimitError(translate("Reading", "The file is over 1 GB, which is the limit."))
    if size == 0:
        raise InputError(translate("Reading", "The file is empty."))
    options, progress = request.options, part(request.progress, 0, 0.3)
    if not is_workbook(file):
        file.seek(0)
        require_table(file.read(OPENING_BYTES))
        encoding = options.encoding or detect_encoding(file)
        source = _text_source(decoding.as_utf8(file, encoding, progress), request)
        return replace(source, used=replace(source.used, encoding=encoding))
    most_rows = _PREVIEW_ROWS if request.only_start else None
    records, sheet, sheets = workbook_records(file, options.sheet, progress, most_rows)
    note = phrase("Reading", "Only the sheet “{sheet}” is read.", sheet=sheet)
    notes = [note] if len(sheets) > 1 and options.sheet is None else []
    return _Source(Grid(records), ReadOptions(sheet=sheet), sheets, notes=notes)


def _pasted_source(text: str, request: _Request) -> _Source:
    if not text.strip():
        raise InputError(translate("Reading", "There is no text to read a table from."))
    size = decoding.FIRST_STRETCH
    pieces = (text[at : at + size].encode(errors="replace") for at in range(0, len(text), size))
    return _text_source(pieces, request)


def _text_source(pieces: Iterator[bytes], request: _Request) -> _Source:
    stretches = decoding.whole_lines(pieces)
    first = next(stretches, b"")
    decoding.require_text(first, 1)
    opening = first.decode()
    if is_arff(opening):
        attributes, records = arff_records(chain([opening], map(bytes.decode, stretches)))
        grid = Grid(islice(records, 1 if request.only_start else None))
        return _Source(grid, ReadOptions(), attributes=attributes)
    require_table(first)
    opening, declared = delimited.without_sep_line(opening)
    delimiter = request.options.delimiter or declared or _one_column(opening, request.schema)
    dialect = delimited.detect_dialect(opening, delimiter)
    texts = filter(None, chain([opening.encode()], stretches))
    first_line = 2 if declared else 1
    grid = Grid(delimited.delimited_records(texts, dialect, first_line, request.only_start))
    used = None if dialect.delimiter == delimited.ONE_COLUMN else dialect.delimiter
    return _Source(grid, ReadOptions(delimiter=used))


def _one_column(text: str, schema: Schema | None) -> str | None:
    """Under a single name of the tree's, the commas in `1,5` and the spaces in `no lenses` stay."""
    first_line = name_key(text.lstrip().partition("\n")[0].strip().strip('"'))
    if schema and any(first_line == name_key(feature.name) for feature in schema.features):
        return delimited.ONE_COLUMN
    return None


def _reading(source: _Source, request: _Request) -> Reading:
    options, progress, grid = request.options, request.progress, source.grid
    layout = _layout(source, request)
    notes = [*source.notes, *layout.notes]
    # A workbook's own numbers are written out with a point, whatever its text cells use.
    points_only = bool(source.sheets or source.attributes)
    head = [grid.cells(row) for row in head_of(grid, layout.rows)]
    bare_mark = "." if points_only else options.decimal_mark or likely_mark(head)
    scanned = scan(list(grid.take(layout.rows)), layout.width, bare_mark, part(progress, 0.3, 0.8))
    types = [a.type for a in source.attributes] if source.attributes else [None] * layout.width
    columns = [
        RawColumn("", cells, contents, options.decimal_mark or bare_mark, declared)
        for (cells, contents), declared in zip(scanned, types, strict=True)
    ]
    columns = named(columns, layout.names, request.schema, notes)
    columns, mark = with_decimal_marks(
        columns,
        replace(options, delimiter=source.used.delimiter),
        {cells for cells, _ in scanned if points_only},
        request.schema,
        lambda row: grid.line(layout.rows[row]),
        part(progress, 0.8, 0.82),
    )
    marks = _missing_marks(source, options)
    features = request.schema.columns if request.schema else ()
    table = infer_table(columns, marks, features, part(progress, 0.82, 0.9))
    table.prepare(part(progress, 0.9, 1))
    header_line = None if source.attributes else layout.header_line
    used = replace(
        source.used, header_line=header_line, decimal_mark=mark, missing_marks=options.missing_marks
    )
    return Reading(Table(table.columns, (*notes, *table.notes)), options, used, source.sheets)


def _layout(source: _Source, request: _Request) -> Layout:
    grid = source.grid
    if source.attributes is None:
        return find_layout(grid, request.options.header_line, request.schema)
    rows = np.arange(len(grid.widths))
    if not len(rows):
        raise no_rows()
    check_widths(grid, rows, len(source.attributes))
    return Layout([a.name for a in source.attributes], 0, rows, len(source.attributes), [])


def _missing_marks(source: _Source, options: ReadOptions) -> frozenset[str] | None:
    if options.missing_marks is not None:
        return frozenset({"", *(mark.strip() for mark in options.missing_marks)})
    return frozenset({"", "?"}) if source.attributes else None
