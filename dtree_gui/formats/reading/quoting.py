"""Finding the quoted cells of delimited text, a whole stretch at a time.

pandas tells neither a record's line nor its width, and the csv module makes a string of each cell.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Bools, Ints, spans
from dtree_gui.formats.reading.decoding import LONGEST_LINE
from dtree_gui.formats.reading.options import SPACES
from dtree_gui.formats.reading.records import CELL_END, ROW_END, within

_LINE_END, _SPACE = b"\n "
# Bytes that UTF-8 never uses stand for what is dropped, and for a delimiter of several bytes.
_DROPPED, _WIDE_DELIMITER = b"\xfe", b"\xff"
_SPARE_SPACES = re.compile(rb"(?<![^\x1e\x1f])\x1f|\x1f++(?=\x1e)")  # once marked as ends of cells


@dataclass(frozen=True)
class Dialect:
    """How cells are set apart and quoted."""

    delimiter: str
    quote: str = '"'
    escape: str | None = None


class Unquoted(NamedTuple):
    """The records that end within a stretch, with CELL_END and ROW_END between their cells."""

    data: bytes
    lines: Ints  # on which each starts, from 0; and then the line that follows them
    rest: bytes  # the start of a record whose quoted cell runs on


def unquoted(data: bytes, dialect: Dialect, more_follow: bool) -> Unquoted:
    """Take the quotes off the quoted cells. Any other quote is text, and swallows nothing."""
    wide = dialect.delimiter.encode()
    delimiter = wide if len(wide) == 1 else _WIDE_DELIMITER
    data = data.replace(wide, delimiter)
    text = _Text(data, dialect, delimiter)
    openers, closers, unclosed = text.quoted_cells()
    inside = within(openers + 1, closers, len(data))
    ends_record = ~inside[text.line_ends]
    if more_follow and len(data) - unclosed <= LONGEST_LINE:
        ends_record &= text.line_ends < unclosed
    lines = np.concatenate([[0], np.flatnonzero(ends_record) + 1])
    size = text.line_ends[lines[-1] - 1] + 1 if lines[-1] else 0

    codes = np.frombuffer(bytearray(data), dtype=np.uint8)
    for delimiter_code in text.delimiters:
        # Sums that wrap round are several times quicker than indexing.
        shift = np.uint8((ord(CELL_END) - delimiter_code) % 256)
        codes += ((text.syntax == delimiter_code) & ~inside) * shift
    codes[text.line_ends[ends_record]] = ord(ROW_END)
    doubled = np.flatnonzero(inside & (text.syntax == ord(dialect.quote)))
    for dropped in (openers, closers, doubled[::2], text.escapes):
        codes[dropped] = ord(_DROPPED)
    cells = codes[:size].tobytes()
    if dialect.delimiter == SPACES:
        cells = _SPARE_SPACES.sub(b"", cells)
    cells = cells.translate(None, _DROPPED).replace(_WIDE_DELIMITER, wide)
    return Unquoted(cells, lines, data[size:].replace(_WIDE_DELIMITER, wide))


class _Text:
    """Whole lines of text, with the places of the signs that shape it."""

    def __init__(self, data: bytes, dialect: Dialect, delimiter: bytes) -> None:
        self.quote = ord(dialect.quote)
        self.delimiters = b" \t" if dialect.delimiter == SPACES else delimiter
        self.syntax = np.frombuffer(data, dtype=np.uint8)  # with what is escaped made harmless
        self.escapes: Ints = np.empty(0, dtype=np.intp)
        if dialect.escape:
            escape = dialect.escape.encode()
            signs = re.escape(escape + dialect.quote.encode() + delimiter)
            found = re.finditer(b"%b[%b]" % (re.escape(escape), signs), data)
            self.escapes = np.array([match.start() for match in found], dtype=np.intp)
            self.syntax = self.syntax.copy()
            self.syntax[self.escapes + 1] = ord(escape)
        self.line_ends = np.flatnonzero(self.syntax == _LINE_END)
        self._ends_cell = _table_of(self.delimiters + b"\n")
        self._is_padding = _table_of(b" \t") & ~self._ends_cell

    def quoted_cells(self) -> tuple[Ints, Ints, int]:
        """The opening and closing quote of each; and where one opens that never closes."""
        # Each run of quotes, by its first and last.
        quotes = np.flatnonzero(self.syntax == self.quote)
        is_apart = np.diff(quotes, prepend=-2, append=len(self.syntax) + 1) > 1
        starts, ends = quotes[is_apart[:-1]], quotes[is_apart[1:]]
        opens, closes = self._at_cell_edge(starts, -1), self._at_cell_edge(ends, 1)
        # Quotes within a cell come in pairs, so a run of odd length is closed by the next such run.
        odd = np.flatnonzero((ends - starts) & 1 == 0)
        closed_by = np.arange(len(starts))
        closed_by[odd[:-1]] = odd[1:]
        is_cell = opens & closes.take(closed_by)
        is_cell[odd[-1:]] = False
        runs = np.flatnonzero(is_cell)
        closing = closed_by.take(runs)
        openers: Ints = starts.take(runs)
        closers: Ints = ends.take(closing)
        is_lone = opens & closes & (starts == ends)
        dittos = is_lone.take(runs) & is_lone.take(closing)
        # Most files have no lone quotes, and no pair that reaches past a line's end.
        before_ends = np.searchsorted(openers, self.line_ends) - 1
        if dittos.any() or (np.append(closers, 0)[before_ends] > self.line_ends).any():
            kept = ~self._swallows_cells(openers, closers, dittos)
            openers, closers = openers[kept], closers[kept]
        openers, closers = _not_within_others(openers, closers)
        for start in starts[odd[-1:]][opens[odd[-1:]]]:
            if not ((openers <= start) & (start <= closers)).any():
                return openers, closers, int(start)
        return openers, closers, len(self.syntax)

    def _at_cell_edge(self, places: Ints, step: int) -> Bools:
        """Whether only padding lies between each place and its cell's edge, in that direction."""
        # The text ends with a line end, so index -1 serves the very first cell too.
        places = places + step
        beside = self.syntax.take(places)
        padded, reach = np.flatnonzero(self._is_padding.take(beside)), 1
        while len(padded):  # twice as far each time, so that a long run of spaces takes few rounds
            ahead = places[padded, None] + step * np.arange(1, reach + 1)
            signs = self.syntax.take(ahead, mode="wrap")
            is_solid = ~self._is_padding.take(signs)
            beside[padded] = signs[np.arange(len(padded)), is_solid.argmax(axis=1)]
            places[padded] = ahead[:, -1]
            padded, reach = padded[~is_solid.any(axis=1)], 2 * reach
        return self._ends_cell.take(beside)

    def _swallows_cells(self, openers: Ints, closers: Ints, dittos: Bools) -> Bools:
        """Which pairs of quotes are ditto marks or inches: as text, they leave each row full."""
        first, last = np.searchsorted(self.line_ends, [openers, closers])
        suspect: Bools = dittos | (last - first > 1)
        if not suspect.any():
            return suspect
        quoted = within(*_not_within_others(openers[~suspect], closers[~suspect]), len(self.syntax))
        is_delimiter = self._ends_cell[self.syntax] & (self.syntax != _LINE_END)
        delimiters = np.flatnonzero(is_delimiter & ~quoted)
        counts = np.diff(np.searchsorted(delimiters, self.line_ends), prepend=0)
        doubted = suspect | (last > first)
        plain_lines = np.delete(counts, spans(first[doubted], (last - first + 1)[doubted]))
        usual = np.bincount(plain_lines, minlength=1).argmax()
        is_odd = (counts != usual) | (counts == 0)
        # A line on which a cell of several lines starts or ends is part of a row.
        breaks = np.flatnonzero(quoted[self.line_ends])
        is_odd[breaks] = is_odd[breaks + 1] = True
        odd_lines = np.concatenate([[0], np.cumsum(is_odd)])
        before_spaces = delimiters[self.syntax[delimiters + 1] == _SPACE]
        is_prose = np.not_equal(*np.searchsorted(before_spaces, [openers, closers]))
        like_rows = odd_lines[first] == odd_lines[last + 1]
        swallows: Bools = suspect & like_rows & (dittos | ~is_prose)
        return swallows


def _not_within_others(openers: Ints, closers: Ints) -> tuple[Ints, Ints]:
    """The pairs of quotes, less those that open inside an earlier quoted cell, as in `"a,"`."""
    kept = np.ones(len(openers), dtype=bool)
    reach = np.maximum.accumulate(closers)
    end = -1
    for index in (np.flatnonzero(openers[1:] <= reach[:-1]) + 1).tolist():
        end = closers[index - 1] if kept[index - 1] else end
        kept[index] = openers[index] > end
    return openers[kept], closers[kept]


def _table_of(signs: bytes) -> Bools:
    return np.isin(np.arange(256), list(signs))
