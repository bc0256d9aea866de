"""Which records are the table's names and rows, with a note for all that is left out."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import Phrase, phrase, quoted_list, translate
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.matching import name_key
from dtree_gui.formats.reading.options import NO_HEADER
from dtree_gui.formats.reading.records import RecordGrid
from dtree_gui.formats.reading.shape import line_notes
from dtree_gui.formats.reading.shape.header import (
    CLEAR_EVIDENCE,
    describes_names,
    header_odds,
    is_second_header_line,
)
from dtree_gui.formats.reading.shape.headings import names_under
from dtree_gui.formats.reading.shape.orange import Declared, declared_in_names, declared_on_lines
from dtree_gui.formats.reading.shape.short_rows import FullRows
from dtree_gui.formats.reading.shape.table_end import up_to_the_end, without_totals
from dtree_gui.formats.reading.shape.table_start import Start, find_start, head_of

_MAX_EXTRA_HEADER_LINES = 2
_ABOUT_AS_LONG = 1.25  # as two tables of the same rows are, titles and all
_CELLS_JUDGED = 50_000
_MAX_OMITTED_CELLS = 5_000_000  # beyond ten times those written


@dataclass(frozen=True)
class TableLayout:
    """The table within a grid."""

    columns: list[Declared] | None  # with their names as typed; `width` of them, or one fewer
    header_line: int | None
    rows: Ints  # records of the grid, which may be narrower than the table
    width: int
    notes: list[Phrase]


def find_layout(grid: RecordGrid, header_line: int | None, schema: Schema | None) -> TableLayout:
    """Find the table. A row with too many cells, or with cells out of place, is an error."""
    records = np.flatnonzero(grid.filled)
    if not len(records):
        raise InputError(translate("Reading", "The file is empty."))
    opening = head_of(grid, np.arange(records[0], len(grid.widths)))
    columns = None
    if header_line in (None, grid.line(records[0])):
        columns = declared_on_lines([grid.cells(record) for record in opening])
    if columns:
        start, first_row = Start(int(records[0]), True, len(columns)), opening[3]
        notes = [phrase("Reading", "The two lines under the names give Orange's types and roles.")]
    else:
        start = find_start(grid, header_line, schema)
        first_row = start.record + start.is_header
        header = [grid.cells(record) for record in (*start.headings, start.record)]
        columns = declared_in_names(names_under(header)) if start.is_header else None
        notes = _notes_above(grid, start, records, names_under(header) != header[-1])
    rows: Ints = records[records >= first_row]
    if not len(rows):
        raise no_rows()

    named = max((place for place, c in enumerate(columns or (), 1) if c.name), default=0)
    rows = _without_comments(grid, rows, start.width, notes)
    rows = up_to_the_end(grid, rows, start, named, notes)
    if not header_line:
        _require_most_rows(grid, rows, records[records > rows[-1]])
    width = _width(grid, rows, start, named, schema)
    if columns:
        columns = columns[:width]
        for _ in range(_MAX_EXTRA_HEADER_LINES):
            names = grid.cells(start.record)[:width]
            rows = _without_second_header(grid, rows, names, schema, notes)
    _check_rows(grid, rows, width)
    if columns:
        rows = _without_header_copies(grid, rows, grid.cells(start.record)[:width], notes)
    rows = without_totals(grid, rows, notes)
    notes += line_notes.short_rows(grid, rows[grid.widths[rows] < width])

    blank = np.flatnonzero(grid.filled[: rows[-1]] == 0)
    blank = blank[(blank < start.record) | (blank >= first_row)]
    if width == 1:
        # In a single column, a blank line is a missing cell, unless one follows every row.
        are_rows = np.full(len(blank), (np.diff(records[records >= start.record]) == 1).any())
    else:
        # Predictions must line up with the file's rows.
        are_rows = (grid.widths[blank] > 1) & (schema is not None)
    are_rows &= blank >= first_row
    notes += line_notes.skipped_blanks(grid, blank[~are_rows])
    rows = np.union1d(rows, blank[are_rows]) if are_rows.any() else rows
    return TableLayout(
        columns, grid.line(start.record) if columns else NO_HEADER, rows, width, notes
    )


def no_rows() -> InputError:
    """The error for a header with nothing under it."""
    return InputError(translate("Reading", "The file has a header but no rows of data."))


def check_widths(grid: RecordGrid, rows: Ints, width: int) -> None:
    """Refuse rows that do not have `width` cells, empty ones after them aside."""
    wrong = rows[(grid.widths[rows] < width) | (grid.filled[rows] > width)]
    if len(wrong):
        raise _wrong_width(grid, wrong, width)


def _notes_above(
    grid: RecordGrid, start: Start, records: Ints, uses_headings: bool
) -> list[Phrase]:
    top = start.headings[0] if uses_headings else start.record
    notes = line_notes.skipped_above(grid, records[records < top])
    if uses_headings:
        first, last = grid.line(top), grid.line(start.record)
        notes.append(
            phrase("Reading", "The names are from lines {first} to {last}.", first=first, last=last)
        )
    return notes


def _require_most_rows(grid: RecordGrid, rows: Ints, rest: Ints) -> None:
    """Refuse a file in which more rows follow the table's end than lie in the table."""
    rest = rest[grid.filled[rest] > 1]
    if len(rest) > _ABOUT_AS_LONG * (len(rows) + 1):
        message = translate(
            "Reading",
            "The table ends at line {last}, but most of the file comes after it, from line {line}, "
            "and has other columns. Set the header line of the table to read, or delete the other.",
        )
        raise InputError(message.format(last=grid.line(rows[-1]), line=grid.line(rest[0])))


def _check_rows(grid: RecordGrid, rows: Ints, width: int) -> None:
    """Refuse the rows that have too many cells, and the short ones whose cells are out of place."""
    wrong, widths = rows[grid.filled[rows] > width], grid.widths[rows]
    if len(short := rows[widths < width]):
        if (width - widths).clip(0).sum() > _MAX_OMITTED_CELLS + 10 * widths.sum():
            raise _wrong_width(grid, short, width)
        full = rows[(widths >= width) & (grid.filled[rows] <= width)]
        judge = FullRows([grid.cells(row) for row in head_of(grid, full)], width)
        judged = short[: max(_CELLS_JUDGED // width, 1)]
        wrong = np.union1d(wrong, judged[[judge.rule_out(grid.cells(row)) for row in judged]])
    if len(wrong):
        raise _wrong_width(grid, wrong, width)


def _wrong_width(grid: RecordGrid, wrong: Ints, width: int) -> InputError:
    found = grid.widths[wrong[0]] if grid.widths[wrong[0]] < width else grid.filled[wrong[0]]
    if len(wrong) == 1:
        message = translate(
            "Reading",
            "Line {line} has the wrong number of cells: {found}, where the table has {width}. "
            "Correct that line, or check the delimiter.",
        )
    else:
        message = translate(
            "Reading",
            "Line {line} has the wrong number of cells: {found}, where the table has {width}. "
            "{count:,} lines do not fit. Correct them, or check the delimiter.",
        )
    line = grid.line(wrong[0])
    return InputError(message.format(line=line, found=found, width=width, count=len(wrong)))


def _width(grid: RecordGrid, rows: Ints, start: Start, named: int, schema: Schema | None) -> int:
    """The number of columns, without the empty ones that trailing separators make."""
    usual = rows[grid.widths[rows] == start.width]
    width = max(int(grid.filled[usual].max(initial=1)), named)
    if start.is_header and grid.widths[start.record] < width:
        # A header may be one name short, but not because a few rows have a cell too many.
        beyond = rows[grid.filled[rows] >= width]
        if 2 * len(beyond) <= len(rows) or len(beyond) == 1:
            raise _wrong_width(grid, beyond, int(grid.widths[start.record]))
        if grid.widths[start.record] < width - 1:
            raise _wrong_width(grid, np.array([start.record]), width)
    elif start.is_header and (widest := int(grid.widths[rows].max())) < width:
        # If every row is as short, a name was more likely cut in two; unless it is a tree's label.
        omitted = set(map(name_key, grid.cells(start.record)[widest:width]))
        is_label = schema is not None and omitted == {name_key(schema.label.name)}
        if grid.widths[rows].min() == widest and not is_label:
            raise _wrong_width(grid, np.array([start.record]), widest)
    return width


def _without_comments(grid: RecordGrid, rows: Ints, width: int, notes: list[Phrase]) -> Ints:
    odd = np.flatnonzero(grid.widths[rows] != width)[:1000]
    comments = [place for place in odd if _is_comment(grid.cells(rows[place]))]
    fitting = head_of(grid, rows[grid.widths[rows] == width]) if comments else ()
    # Where values start with #, as colours do, such a line is a faulty row.
    if len(comments) in (0, len(rows)) or sum(grid.cells(r)[0][:1] == "#" for r in fitting) > 1:
        return rows
    notes += line_notes.skipped_comments(grid, rows[comments])
    return np.delete(rows, comments)


def _is_comment(cells: list[str]) -> bool:
    """Whether a line is a comment. `#2,red` is a short row, and `#N/A` a missing value."""
    first = cells[0]
    return first.split(" ")[0] in ("#", "##") or (first[:1] == "#" and len(cells) == 1)


def _without_second_header(
    grid: RecordGrid, rows: Ints, names: list[str], schema: Schema | None, notes: list[Phrase]
) -> Ints:
    first, *below = (grid.cells(row) for row in head_of(grid, rows))
    # A row to predict may well hold nothing but new words.
    is_description = schema is None and describes_names(first, names, below)
    is_header = below and (is_description or is_second_header_line(first, below))
    if is_header and first[: len(names)] != names:
        notes.append(
            phrase(
                "Reading",
                "Line {line} is skipped as a second line of the header: {cells}.",
                line=grid.line(rows[0]),
                cells=quoted_list([cell for cell in first if cell][:3]),
            )
        )
        return rows[1:]
    return rows


def _without_header_copies(
    grid: RecordGrid, rows: Ints, names: list[str], notes: list[Phrase]
) -> Ints:
    copies = grid.copies_of(names, rows)
    if len(names) == 1 or not copies.any():
        return rows
    if header_odds(names, [grid.cells(row) for row in head_of(grid, rows)]) <= CLEAR_EVIDENCE:
        return rows
    if copies.all():
        raise no_rows()
    notes += line_notes.skipped_headers(grid, rows[copies])
    return rows[~copies]
