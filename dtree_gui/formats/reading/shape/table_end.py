"""Where a table ends: before another table, closing remarks or a row of totals."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.table.cells import could_be_missing, folded, typed_number
from dtree_gui.formats.reading.records import Grid
from dtree_gui.formats.reading.shape import line_notes
from dtree_gui.formats.reading.shape.header import (
    CLEAR_EVIDENCE,
    Row,
    are_names_under,
    header_odds,
    is_quantity,
    mostly_quantities,
)
from dtree_gui.formats.reading.shape.short_rows import FullRows
from dtree_gui.formats.reading.shape.table_start import Start, head_of

_TOTALS = frozenset(
    {"total", "totals", "grand total", "sum", "summe", "gesamt", "итого", "всего"}
    | {"合计", "总计", "合計", "總計"}
)
_MOST_FOOTER_LINES = 10
_MOST_GAPS_EXAMINED = 50
_ROWS_UNDER_NAMES = 20
_MOST_WORDS_IN_A_VALUE = 2
_ROUNDING_IN_A_TOTAL = 0.01


def up_to_the_end(grid: Grid, rows: Ints, start: Start, named: int, notes: list[Phrase]) -> Ints:
    """The rows before a gap that is followed by another width, less any lines of footer."""
    end = _end_at_gap(grid, rows, start, named)
    head = _first_rows(grid, rows[:end])
    span = max(named, int(grid.filled[rows[: len(head)]].max()))
    if span > 1:
        lowest = max(end - _MOST_FOOTER_LINES, 1)
        lone = end
        while lone > lowest and grid.filled[rows[lone - 1]] == 1:
            lone -= 1
        remarks = (at for at in range(lone, end) if _is_remark(grid, rows[at], head[:lone]))
        end = next(remarks, end)
    if end < len(rows):
        notes.append(line_notes.rest_left_out(grid, rows[end - 1], rows[end]))
    return rows[:end]


def without_totals(grid: Grid, rows: Ints, notes: list[Phrase]) -> Ints:
    """The rows less a last one that is called Total and does add the others up."""
    word, *cells = grid.cells(rows[-1])
    if len(rows) < 3 or folded(word).casefold().rstrip(": ") not in _TOTALS:
        return rows
    totals = {place: typed_number(cell) for place, cell in enumerate(cells, 1) if cell}
    head = _first_rows(grid, rows[:-1])
    whole = len(head) == len(rows) - 1
    sums = [_adds_up(total, place, head, whole) for place, total in totals.items()]
    if 2 * sum(sums) <= len(sums) or grid.copies_of([word], rows[:-1]).any():
        return rows
    line = grid.line(rows[-1])
    notes.append(phrase("Reading", "Line {line} holds totals and is left out.", line=line))
    return rows[:-1]


def _adds_up(total: float | None, place: int, head: Sequence[Row], whole: bool) -> bool:
    """Whether `total` is a column's sum. Unless `head` is the whole table, it may be more."""
    if total is None:
        return False
    found = sum(typed_number(cell) or 0 for row in head for cell in row[place : place + 1])
    if whole:
        return math.isclose(total, found, rel_tol=_ROUNDING_IN_A_TOTAL)
    return abs(total) >= abs(found)


def _end_at_gap(grid: Grid, rows: Ints, start: Start, named: int) -> int:
    if rows[-1] - rows[0] < len(rows):
        return len(rows)
    steps = np.diff(np.cumsum(grid.filled == 0)[rows])
    # Where a blank line follows every row, only a longer stretch of them is a gap.
    spacing = int(np.median(steps[:100])) if len(steps) > 2 else 0
    gaps = np.flatnonzero(steps > spacing) + 1
    if not len(gaps):
        return len(rows)
    span = max(named, int(grid.filled[rows[: gaps[0]]].max()))
    widths, filled = grid.widths[rows], grid.filled[rows]
    odd: Bools = (widths < span) | (filled > max(span, start.width))
    fullest = np.maximum.reduceat(filled, gaps)
    names = grid.cells(start.record)
    ends = [*gaps[1:].tolist(), len(rows)]
    for index in np.flatnonzero(odd[gaps] | (fullest != span))[:_MOST_GAPS_EXAMINED]:
        gap, end = int(gaps[index]), ends[index]
        if odd[gap]:
            # Odd rows among good ones are faults; a title starts something else.
            if filled[gap] == 1 or (
                odd[gap : gap + 2].all()
                and 2 * odd[gap:end].sum() > end - gap
                and not _goes_on(grid, rows[gap], rows[:gap], span)
            ):
                return gap
        elif _is_something_else(grid, rows[gap:end], rows[:gap], span):
            return gap
    for gap, end in islice(zip(gaps.tolist(), ends, strict=True), _MOST_GAPS_EXAMINED):
        first, *below = _first_rows(grid, rows[gap : min(end, gap + _ROWS_UNDER_NAMES)])
        if first != names and len(below) > 2 and are_names_under([], first, below):
            return gap  # another table, just as wide
    return len(rows)


def _goes_on(grid: Grid, record: int, above: Ints, span: int) -> bool:
    """Whether a row is like those above, but for omitting its last cells."""
    row, full = grid.cells(record), _first_rows(grid, above[grid.widths[above] >= span])
    return len(row) < span and header_odds(row, full) < 0 and not FullRows(full, span).rule_out(row)


def _is_something_else(grid: Grid, section: Ints, above: Ints, span: int) -> bool:
    """In a sheet all rows are equally wide, so remarks and other tables show by their cells."""
    rows = _first_rows(grid, section)
    if 2 * grid.filled[section].max() > span:
        return len(rows) > 2 and header_odds(rows[0], rows[1:]) > CLEAR_EVIDENCE
    # Rows that are mostly empty still belong if their cells are like those above.
    first = next((row for row in rows if any(row[1:])), rows[0])
    return span > 2 and header_odds(first, _first_rows(grid, above)) > 0


def _is_remark(grid: Grid, record: int, above: Sequence[Row]) -> bool:
    """Whether a lone cell reads as a sentence, such as a source, and not as the cells above it."""
    cell, firsts = folded(grid.cells(record)[0]), [folded(row[0]) for row in above]
    if is_quantity(cell) or cell in firsts or could_be_missing(cell):
        return False
    # A word such as END: under numbers, or on a line of its own under values that recur.
    is_alone = grid.widths[record] == 1 and 2 * len(set(firsts)) <= len(firsts)
    if is_alone or mostly_quantities(firsts):
        return True
    is_rule = len(cell) > 2 and not any(map(str.isalnum, cell))
    if is_rule or (":" in cell and not any(":" in first for first in firsts)):
        return True
    if len(cell.split()) > max(_MOST_WORDS_IN_A_VALUE, *(len(first.split()) for first in firsts)):
        return True
    # Chinese and Japanese set no spaces between words.
    return not cell.isascii() and len(cell) > 2 * max(_MOST_WORDS_IN_A_VALUE, *map(len, firsts))


def _first_rows(grid: Grid, records: Ints) -> list[Row]:
    return [grid.cells(record) for record in head_of(grid, records)]
