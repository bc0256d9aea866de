"""Where a table starts: past its title lines, with or without a header."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.names import made_up_name
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.matching import schema_odds
from dtree_gui.formats.reading.options import NO_HEADER
from dtree_gui.formats.reading.questions import Answer, OpenQuestion
from dtree_gui.formats.reading.records import RecordGrid
from dtree_gui.formats.reading.shape.header import (
    CLEAR_EVIDENCE,
    Row,
    are_names_under,
    header_odds,
    is_in_doubt,
    is_quantity,
)
from dtree_gui.formats.reading.shape.headings import heads_groups

_HEAD_RECORDS = 200
_HEAD_CELLS = 100_000
_MIN_HEAD_RECORDS = 12
_MAX_WIDE_TITLES = 2
_MAX_HEADINGS = 2


@dataclass(frozen=True)
class Start:
    """The table's first record, whether it holds names, and the rows' number of cells."""

    record: int
    is_header: bool
    width: int
    headings: Sequence[int] = ()  # the records above it that belong to the header


def find_start(grid: RecordGrid, header_line: int | None, schema: Schema | None) -> Start:
    """The start that `header_line` sets, or else the one that the first records suggest."""
    records = np.flatnonzero(grid.filled)
    if header_line:
        return _with_headings(grid, _start_at(grid, records, header_line), go_down=False)
    head = head_of(grid, records)
    rows = [grid.cells(record) for record in head]
    if header_line is None and schema is not None:
        odds = [schema_odds(row, schema) for row in rows]
        if max(odds) > 0:
            line = grid.line(head[odds.index(max(odds))])
            return _with_headings(grid, _start_at(grid, records, line))
    width = usual_width(grid.widths[head])
    first = _first_full_row(grid, head, rows, width)
    place, is_header = _walk_back(grid, head, rows, first, schema)
    if header_line == NO_HEADER:
        return Start(int(head[place]), False, width)
    start = _with_headings(grid, Start(int(head[place]), is_header, width))
    if not (schema or start.headings) and is_in_doubt(rows[place], rows[place + 1 :]):
        raise _header_question(grid.line(start.record), rows[place], is_header)
    return start


def head_of(grid: RecordGrid, records: Ints) -> Ints:
    """The first few records: enough to judge a table by, and few enough to be quick."""
    widest = int(grid.widths[records[:_HEAD_RECORDS]].max(initial=1))
    return records[: min(_HEAD_RECORDS, max(_MIN_HEAD_RECORDS, _HEAD_CELLS // widest))]


def usual_width(widths: Ints) -> int:
    """The first width that many records share. Single cells count only if nearly all are."""
    counts = Counter(widths.tolist())
    if len(counts) > 1 and counts[1] < 0.9 * len(widths):
        del counts[1]
    most = max(counts.values())
    if most == 1:
        return int(list(counts)[-1])
    common = (w for w, n in counts.items() if n > 1 and (2 * n > most or (n > 4 and w > 2)))
    return int(next(common))


def _start_at(grid: RecordGrid, records: Ints, line: int) -> Start:
    records = records[grid.lines[records] >= line]
    if not len(records) or grid.line(records[0]) != line:
        message = translate("Reading", "Line {line} holds no names. Choose another header line.")
        raise InputError(message.format(line=line))
    widths = grid.widths[head_of(grid, records)]
    named = grid.filled[records[0]]
    # The header settles the width, unless the rows agree on one cell more or on blanks after it.
    near = widths[1:][widths[1:] >= named]
    return Start(int(records[0]), True, usual_width(near) if len(near) else int(widths[0]))


def _with_headings(grid: RecordGrid, start: Start, go_down: bool = True) -> Start:
    """Take in the neighbouring rows of a header that has several."""
    following = head_of(grid, np.flatnonzero(grid.filled[start.record :]) + start.record)

    def heads_next(record: int, distance: int = 1) -> bool:
        if record < 0 or record + distance >= following[-1]:
            return False
        below = [grid.cells(row) for row in following[following > record + distance]]
        return heads_groups(grid.cells(record), grid.cells(record + distance), below)

    top = bottom = start.record
    if go_down and heads_next(top + 1) and heads_next(top, _MAX_HEADINGS):
        bottom += _MAX_HEADINGS  # two headings over the same names
    while go_down and bottom - top < _MAX_HEADINGS and heads_next(bottom):
        bottom += 1
    while bottom - top < _MAX_HEADINGS and heads_next(top - 1) and _count(grid.cells(top - 1)) > 1:
        top -= 1
    return start if top == bottom else Start(bottom, True, start.width, range(top, bottom))


def _header_question(line: int, row: Row, is_likely: bool) -> OpenQuestion:
    numbered = [made_up_name(index) for index in range(len(row))]
    answers = [
        Answer(line, translate("Reading", "It holds the names"), row),
        Answer(NO_HEADER, translate("Reading", "It is a row of data"), numbered),
    ]
    question = translate(
        "Reading",
        "Line {line} could be the names or a row: some of its words recur below.",
    )
    answers = answers if is_likely else answers[::-1]
    return OpenQuestion("header_line", question.format(line=line), answers)


def _first_full_row(grid: RecordGrid, head: Ints, rows: Sequence[Row], width: int) -> int:
    """The first row that is as full as the table's rows are, as a place in `head`."""
    filled = grid.filled[head]
    span = usual_width(filled[grid.widths[head] == width])
    full = np.flatnonzero((filled >= span) & (filled <= width)).tolist()
    first, second = full[0], full[min(1, len(full) - 1)]
    # A heading over groups of columns, or a title with a delimiter in it, can be as wide.
    gaps = np.diff(head[first:])
    set_apart = len(gaps) > 1 and gaps[0] > gaps[1]
    is_comment = rows[first][0].startswith("# ")
    # Names leave their first cell blank over row names, and seldom any other.
    sparser = _count(rows[first][1:]) < _count(rows[second][1:])
    if second == first + 1 and (set_apart or is_comment or sparser):
        below = rows[second + 1 :]
        if below and header_odds(rows[second], below) > 2 * CLEAR_EVIDENCE:
            return int(second)
    for place in full[_MAX_WIDE_TITLES:0:-1]:
        if are_names_under(rows[first:place], rows[place], rows[place + 1 :]):
            return int(place)
    return int(first)


def _walk_back(
    grid: RecordGrid, head: Ints, rows: Sequence[Row], place: int, schema: Schema | None
) -> tuple[int, bool]:
    """Take in the rows above `place` that belong to the table. Says if the first is a header."""
    span = int(grid.filled[head[place]])

    def odds(at: int) -> float:
        known = min(schema_odds(rows[at], schema), 0) if schema else 0
        return header_odds(rows[at], rows[at + 1 :]) + known

    while place and _belongs(rows[place - 1], span, rows[place:]) and odds(place) < CLEAR_EVIDENCE:
        place -= 1
    if len(rows[place]) < span:
        # Too few cells for a row: a header one name short, or a fault that is reported later.
        below = rows[place + 1 :]
        shifted = [row[1:] for row in below]
        return place, min(header_odds(rows[place], below), header_odds(rows[place], shifted)) > 0
    return place, odds(place) > 0


def _belongs(row: Row, span: int, below: Sequence[Row]) -> bool:
    if row[0].startswith("#") and len(row) != len(below[0]):
        return False
    if _count(row) > 1:
        return len(row) >= span - 1 or 2 * _count(row) > span
    if len(row) < span:
        return False
    # One cell among blanks is a title, unless it could be a row with the rest missing.
    place, cell = next(((p, cell) for p, cell in enumerate(row) if cell), (0, ""))
    recurs = any(cell in other[place : place + 1] for other in below)
    return span <= 2 or recurs or (is_quantity(cell) and header_odds(row, below) < 0)


def _count(row: Row) -> int:
    return sum(map(bool, row))
