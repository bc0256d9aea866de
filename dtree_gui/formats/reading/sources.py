"""Reading a file or pasted text, from its bytes to a table."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cell_store import NumberCells
from dtree_gui.core.table.inference import RawColumn
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading import decoding, delimited
from dtree_gui.formats.reading.arff import Attribute, arff_records, is_arff
from dtree_gui.formats.reading.decimals import likely_mark
from dtree_gui.formats.reading.encodings import detect_encoding
from dtree_gui.formats.reading.labelled import program_of, read_variables
from dtree_gui.formats.reading.matching import name_key
from dtree_gui.formats.reading.meaning import interpreted
from dtree_gui.formats.reading.options import AUTOMATIC, MAX_BYTES, Reading, ReadOptions
from dtree_gui.formats.reading.other_kinds import OPENING_BYTES, require_table
from dtree_gui.formats.reading.records import RecordGrid
from dtree_gui.formats.reading.scanning import scan
from dtree_gui.formats.reading.shape import line_notes
from dtree_gui.formats.reading.shape.layout import TableLayout, check_widths, find_layout, no_rows
from dtree_gui.formats.reading.shape.one_column import ask_if_one_column
from dtree_gui.formats.reading.shape.orange import Declared
from dtree_gui.formats.reading.shape.table_start import head_of
from dtree_gui.formats.reading.workbooks.opening import is_workbook
from dtree_gui.formats.reading.workbooks.sheets import Worksheet, read_sheet, workbook_sheets

_PREVIEW_ROWS = 1_000


@dataclass(frozen=True)
class _Source:
    """A source cut into records, and what it told of itself."""

    grid: RecordGrid
    used: ReadOptions
    sheet: Worksheet | None = None
    attributes: list[Attribute] | None = None


@dataclass(frozen=True)
class _Request:
    options: ReadOptions
    progress: Progress
    schema: Schema | None
    only_start: bool = False
    undated: Collection[str] = ()


def read_table(
    path: str | Path,
    options: ReadOptions = AUTOMATIC,
    progress: Progress = no_progress,
    schema: Schema | None = None,
    undated: Collection[str] = (),
) -> Reading:
    """Read delimited text, a workbook, ARFF, or an SPSS or Stata file.

    Give a tree's `schema` to predict on the table.
    The order of dates is not asked for `undated` columns, which will not be used as dates.
    """
    if not isinstance(path, str | PathLike):
        message = translate("Reading", "A table is a file's path or a DataFrame, not {kind}.")
        raise InputError(message.format(kind=type(path).__name__))
    request = _Request(options, progress, schema and schema.of_file, undated=undated)
    return _file_reading(Path(path), request)


def read_pasted(
    text: str,
    options: ReadOptions = AUTOMATIC,
    progress: Progress = no_progress,
    schema: Schema | None = None,
) -> Reading:
    """Read a table from the clipboard's text."""
    request = _Request(options, progress, schema and schema.of_file)
    return _reading(_pasted_source(text, request), request)


def preview(
    path: str | Path | None,
    options: ReadOptions,
    text: str | None = None,
    progress: Progress = no_progress,
    schema: Schema | None = None,
) -> Reading:
    """Read only the first rows of a file or, where there is no path, of pasted `text`."""
    request = _Request(options, progress, schema and schema.of_file, only_start=True)
    if path:
        return _file_reading(Path(path), request)
    return _reading(_pasted_source(text or "", request), request)


def sheet_names(path: str | Path) -> tuple[str, ...]:
    """A workbook's sheets, to offer when the first cannot be read. Other files have none."""
    try:
        with Path(path).open("rb") as file:
            return workbook_sheets(file) if is_workbook(file) else ()
    except (OSError, InputError):
        return ()


def _file_reading(path: Path, request: _Request) -> Reading:
    try:
        if path.exists() and not path.is_file():
            message = translate("Reading", "“{name}” is a folder or a device, not a file.")
            raise InputError(message.format(name=path.name or path))
        with path.open("rb") as file:
            return _opened_reading(file, request)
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


def _opened_reading(file: BinaryIO, request: _Request) -> Reading:
    size = file.seek(0, 2)
    if size > MAX_BYTES:
        raise LimitError(translate("Reading", "The file is over 1 GB, which is the limit."))
    if size == 0:
        raise InputError(translate("Reading", "The file is empty."))
    file.seek(0)
    if program_of(opening := file.read(OPENING_BYTES)):
        return _labelled_reading(Path(file.name), opening, request)
    return _reading(_opened_source(file, request), request)


def _labelled_reading(path: Path, opening: bytes, request: _Request) -> Reading:
    options, progress, schema = request.options, request.progress, request.schema
    max_rows = _PREVIEW_ROWS if request.only_start else None
    columns, encoding = read_variables(
        path, opening, options.encoding, schema, max_rows, part(progress, 0, 0.7)
    )
    header, step = [column.name for column in columns], part(progress, 0.7, 0.9)
    exact = {column.cells for column in columns if isinstance(column.cells, NumberCells)}
    table, _ = interpreted(columns, header, options, exact, schema, step, request.undated)
    table.prepare(part(progress, 0.9, 1))
    used = ReadOptions(encoding=encoding, missing_marks=options.missing_marks)
    return Reading(replace(table, line_of=None), options, used)


def _opened_source(file: BinaryIO, request: _Request) -> _Source:
    options, progress = request.options, part(request.progress, 0, 0.3)
    if not is_workbook(file):
        file.seek(0)
        require_table(file.read(OPENING_BYTES))
        encoding = options.encoding or detect_encoding(file, request.schema)
        source = _text_source(decoding.as_utf8(file, encoding, progress), request)
        return replace(source, used=replace(source.used, encoding=encoding))
    max_rows = _PREVIEW_ROWS if request.only_start else None
    sheet = read_sheet(file, options.sheet, progress, max_rows)
    return _Source(RecordGrid(sheet.records), ReadOptions(sheet=sheet.name), sheet)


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
        grid = RecordGrid(islice(records, 1 if request.only_start else None))
        return _Source(grid, ReadOptions(), attributes=attributes)
    require_table(first)
    opening, declared = delimited.without_sep_line(opening)
    delimiter = request.options.delimiter or declared or _one_column(opening, request.schema)
    dialect = delimited.detect_dialect(opening, delimiter)
    texts = filter(None, chain([opening.encode()], stretches))
    first_line = 2 if declared else 1
    grid = RecordGrid(delimited.delimited_records(texts, dialect, first_line, request.only_start))
    if delimiter is None:
        ask_if_one_column(grid, dialect.delimiter, opening)
    used = None if dialect.delimiter == delimited.ONE_COLUMN else dialect.delimiter
    return _Source(grid, ReadOptions(delimiter=used))


def _one_column(text: str, schema: Schema | None) -> str | None:
    """The one-column dialect if the first line is one feature's name, so `1,5` stays whole."""
    first_line = name_key(text.lstrip().partition("\n")[0].strip().strip('"'))
    if schema and any(first_line == name_key(feature.name) for feature in schema.features):
        return delimited.ONE_COLUMN
    return None


def _reading(source: _Source, request: _Request) -> Reading:
    options, progress, schema = request.options, request.progress, request.schema
    layout, hidden_rows = _with_hidden_rows(source, _layout(source, request), options)
    notes = [*(source.sheet.notes if source.sheet else ()), *layout.notes]
    if source.used.delimiter:
        notes += line_notes.swallowed_rows(source.grid, layout.rows, source.used.delimiter)
    columns = _scanned(source, layout, options, part(progress, 0.3, 0.8))
    places = source.sheet.exact_columns if source.sheet else range(len(source.attributes or ()))
    exact = {column.cells for place, column in enumerate(columns) if place in places}
    names = [column.name for column in layout.columns] if layout.columns else None
    settled = replace(
        options, delimiter=source.used.delimiter, missing_marks=_missing_marks(source, options)
    )
    lines = source.grid.lines[layout.rows]
    step = part(progress, 0.8, 0.9)
    table, mark = interpreted(
        columns, names, settled, exact, schema, step, request.undated, lines.item
    )
    table.prepare(part(progress, 0.9, 1))
    used = replace(
        source.used,
        header_line=layout.header_line,
        decimal_mark=mark,
        missing_marks=options.missing_marks,
    )
    sheets = source.sheet.all_names if source.sheet else ()
    return Reading(replace(table, notes=(*notes, *table.notes)), options, used, sheets, hidden_rows)


def _layout(source: _Source, request: _Request) -> TableLayout:
    grid = source.grid
    if source.attributes is None:
        return find_layout(grid, request.options.header_line, request.schema)
    rows = np.arange(len(grid.widths))
    if not len(rows):
        raise no_rows()
    check_widths(grid, rows, len(source.attributes))
    columns = [Declared(attribute.name, attribute.type) for attribute in source.attributes]
    return TableLayout(columns, None, rows, len(columns), [])


def _with_hidden_rows(
    source: _Source, layout: TableLayout, options: ReadOptions
) -> tuple[TableLayout, int]:
    """The layout with a note on its hidden rows, and without them if so asked; and their number."""
    lines = source.sheet.hidden_lines if source.sheet else []
    hidden = np.isin(source.grid.lines[layout.rows], lines)
    if not (count := int(hidden.sum())):
        return layout, 0
    rows = layout.rows[~hidden] if options.skip_hidden_rows else layout.rows
    if not len(rows):
        raise no_rows()
    note = line_notes.hidden_rows(count, options.skip_hidden_rows)
    return replace(layout, rows=rows, notes=[note, *layout.notes]), count


def _scanned(
    source: _Source, layout: TableLayout, options: ReadOptions, progress: Progress
) -> list[RawColumn]:
    """The columns, without names as yet."""
    grid = source.grid
    # A workbook's own numbers are written out with a point, whatever its text cells use.
    mark = "." if source.sheet or source.attributes else options.decimal_mark
    mark = mark or likely_mark([grid.cells(row) for row in head_of(grid, layout.rows)])
    stretches = [records.as_rectangle(layout.width) for records in grid.take(layout.rows)]
    scanned = scan(stretches, mark, progress)
    declared = chain(layout.columns or (), repeat(Declared("")))
    return [
        RawColumn("", cells, contents, mark, said.type, declared_label=said.is_label)
        for (cells, contents), said in zip(scanned, declared, strict=False)
    ]


def _missing_marks(source: _Source, options: ReadOptions) -> tuple[str, ...] | None:
    return ("?",) if source.attributes and options.missing_marks is None else options.missing_marks
