"""Which records are the table's names and rows, with a note for all that is left out."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import Phrase, phrase, translate
from dtree_gui.core.table.column_facts import quoted_list
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.options import NO_HEADER
from dtree_gui.formats.reading.records import Grid
from dtree_gui.formats.reading.shape import line_notes
from dtree_gui.formats.reading.shape.header import (
    CLEAR_EVIDENCE,
    header_odds,
    is_second_header_line,
)
from dtree_gui.formats.reading.shape.table_end import up_to_the_end, without_totals
from dtree_gui.formats.reading.shape.table_start import Start, find_start, head_of

_MOST_EXTRA_HEADER_LINES = 2


@dataclass(frozen=True)
class Layout:
    """The table within a grid."""

    names: list[str] | None  # as typed; `width` of them, or one fewer
    header_line: int
    rows: Ints  # records of the grid
    width: int
    notes: list[Phrase]


def find_layout(grid: Grid, header_line: int | None, schema: Schema | None) -> Layout:
    """Find the table. A row with too many or too few cells is an error."""
    if not grid.filled.any():
        raise InputError(translate("Reading", "The file is empty."))
    start = find_start(grid, header_line, schema)
    records = np.flatnonzero(grid.filled)
    notes = line_notes.skipped_above(grid, records[records < start.record])
    rows: Ints = records[records >= start.record + start.is_header]
    if not len(rows):
        raise no_rows()

    named = int(grid.filled[start.record]) if start.is_header else 0
    rows = _without_comments(grid, rows, start.width, notes)
    rows = up_to_the_end(grid, rows, start, named, notes)
    width = _width(grid, rows, start, named)
    check_widths(grid, rows, width)
    names = None
    if start.is_header:
        names = grid.cells(start.record)[:width]
        for _ in range(_MOST_EXTRA_HEADER_LINES):
            rows = _without_second_header(grid, rows, names, notes)
        rows = _without_header_copies(grid, rows, names, notes)
    rows = without_totals(grid, rows, notes)
    between = np.flatnonzero(grid.filled[: rows[-1]] == 0)
    if width == 1 and (np.diff(records[records >= start.record]) == 1).any():
        # In a single column, a blank line is a missing cell, unless one follows every row.
        rows = np.union1d(rows, between[between > start.record])
        between = between[between < start.record]
    notes += line_notes.skipped_blanks(grid, between)
    return Layout(names, grid.line(start.record) if names else NO_HEADER, rows, width, notes)


def no_rows() -> InputError:
    """The error for a header with nothing under it."""
    return InputError(translate("Reading", "The file has a header but no rows of data."))


def check_widths(grid: Grid, rows: Ints, width: int) -> None:
    """Refuse rows that do not have `width` cells, empty ones after them aside."""
    wrong = rows[(grid.widths[rows] < width) | (grid.filled[rows] > width)]
    if len(wrong):
        raise _wrong_width(grid, wrong, width)


def _wrong_width(grid: Grid, wrong: Ints, width: int) -> InputError:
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


def _width(grid: Grid, rows: Ints, start: Start, named: int) -> int:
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
    elif start.is_header and not (grid.widths[rows] >= width).any():
        raise _wrong_width(grid, np.array([start.record]), int(grid.widths[rows].max()))
    return width


def _without_comments(grid: Grid, rows: Ints, width: int, notes: list[Phrase]) -> Ints:
    odd = np.flatnonzero(grid.widths[rows] != width)[:1000]
    comments = [place for place in odd if _is_comment(grid.cells(rows[place]))]
    fitting = head_of(grid, rows[grid.widths[rows] == width]) if comments else ()
    # Where values start with #, as colours do, such a line is a faulty row.
    if len(comments) in (0, len(rows)) or sum(grid.cells(r)[0][:1] == "#" for r in fitting) > 1:
        return rows
    notes += line_notes.skipped_comments(grid, rows[comments])
    return np.delete(rows, comments)


def _is_comment(cells: list[str]) -> bool:
    """`#2,red` is a row cut short, and `#N/A` a missing value."""
    first = cells[0]
    return first.split(" ")[0] in ("#", "##") or (first[:1] == "#" and len(cells) == 1)


def _without_second_header(grid: Grid, rows: Ints, names: list[str], notes: list[Phrase]) -> Ints:
    first, *below = (grid.cells(row) for row in head_of(grid, rows))
    if below and is_second_header_line(first, below) and first[: len(names)] != names:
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


def _without_header_copies(grid: Grid, rows: Ints, names: list[str], notes: list[Phrase]) -> Ints:
    copies = grid.copies_of(names, rows)
    if len(names) == 1 or not copies.any():
        return rows
    if header_odds(names, [grid.cells(row) for row in head_of(grid, rows)]) <= CLEAR_EVIDENCE:
        return rows
    if copies.all():
        raise no_rows()
    notes += line_notes.skipped_headers(grid, rows[copies])
    return rows[~copies]
