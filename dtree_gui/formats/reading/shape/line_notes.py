"""The notes on lines that are not rows of the table."""

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.words import Phrase, phrase, quoted_list, short_list
from dtree_gui.core.table.column_facts import MAX_EXAMPLES
from dtree_gui.formats.reading.records import RecordGrid

_MAX_JUDGED = 1_000


def skipped_above(grid: RecordGrid, records: Ints) -> list[Phrase]:
    """A note on the title lines that were skipped above the table."""
    if not len(records):
        return []
    first, last = grid.line(records[0]), grid.line(records[-1])
    text = _opening(grid, records[0])
    if first == last:
        return [
            phrase(
                "Reading",
                "Line {line}, above the table, is skipped: {text}.",
                line=first,
                text=text,
            )
        ]
    return [
        phrase(
            "Reading",
            "Lines {first} to {last}, above the table, are skipped. They start with {text}.",
            first=first,
            last=last,
            text=text,
        )
    ]


def skipped_blanks(grid: RecordGrid, records: Ints) -> list[Phrase]:
    """A note on skipped blank lines, and rows of bare separators."""
    if len(records) == 1:
        return [
            phrase("Reading", "Line {line} is blank and is skipped.", line=_lines(grid, records))
        ]
    count, lines = len(records), _lines(grid, records)
    note = phrase(
        "Reading", "{count:,} blank lines are skipped ({lines}).", count=count, lines=lines
    )
    return [note] if count else []


def skipped_comments(grid: RecordGrid, records: Ints) -> list[Phrase]:
    """A note on skipped comments: lines that start with # and are not as wide as the table."""
    lines = _lines(grid, records)
    if len(records) == 1:
        return [phrase("Reading", "Line {line} is a comment and is skipped.", line=lines)]
    return [phrase("Reading", "Lines {lines} are comments and are skipped.", lines=lines)]


def skipped_headers(grid: RecordGrid, records: Ints) -> list[Phrase]:
    """A note on skipped copies of the header, as in files joined end to end."""
    lines = _lines(grid, records)
    if len(records) == 1:
        return [phrase("Reading", "Line {line} repeats the header and is skipped.", line=lines)]
    note = phrase("Reading", "Lines {lines} repeat the header and are skipped.", lines=lines)
    return [note] if len(records) else []


def short_rows(grid: RecordGrid, records: Ints) -> list[Phrase]:
    """A note on rows that omit their last cells."""
    count, lines = len(records), _lines(grid, records)
    if count == 1:
        note = phrase("Reading", "Line {line} omits its last cells, read as empty.", line=lines)
    else:
        note = phrase(
            "Reading",
            "{count:,} rows omit their last cells, read as empty (lines {lines}).",
            count=count,
            lines=lines,
        )
    return [note] if count else []


def swallowed_rows(grid: RecordGrid, rows: Ints, delimiter: str) -> list[Phrase]:
    """A note on the first quoted cell whose lines, but for the quotes, would be whole rows."""
    for record in rows[:-1][np.diff(grid.lines[rows]) > 1][:_MAX_JUDGED]:
        cells = grid.cells(record)
        lines = delimiter.join(cells).split("\n")
        if len(lines) > 1 and {line.count(delimiter) + 1 for line in lines} == {len(cells)}:
            note = phrase(
                "Reading",
                "A quoted cell on line {line} takes in what looks like another row. "
                "If the quotes are part of the text, remove them from the file.",
                line=grid.line(record),
            )
            return [note]
    return []


def hidden_rows(count: int, left_out: bool) -> Phrase:
    """A note on the rows that a sheet hides, by hand or by a filter."""
    if left_out:
        return phrase("Reading", "The sheet's hidden rows are left out: {count:,}.", count=count)
    return phrase("Reading", "The sheet's hidden rows are read too: {count:,}.", count=count)


def rest_left_out(grid: RecordGrid, last_row: int, following: int) -> Phrase:
    """A note on the lines that were left out after the table's end."""
    return phrase(
        "Reading",
        "The table ends at line {last}. The rest, from line {line} ({text}), is left out.",
        last=grid.line(last_row),
        line=grid.line(following),
        text=_opening(grid, following),
    )


def _lines(grid: RecordGrid, records: Ints) -> str:
    return short_list(map(grid.line, records), MAX_EXAMPLES)


def _opening(grid: RecordGrid, record: int) -> str:
    return quoted_list([" ".join(grid.cells(record))])
