"""Every source becomes records: rows of any width, each with the line that it came from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from dtree_gui.core.base.arrays import Bools, Ints, spans
from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.base.threads import results_of
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cell_store import RowBlock, Rows
from dtree_gui.core.table.cells import trimmed

MAX_COLUMNS = 10_000
# Where cells may hold delimiters and line breaks, ASCII's own separators stand between them.
CELL_END, ROW_END = "\x1f", "\x1e"
_SPACE, _TAB = b" \t"
_BYTES_IN_CACHE = 1 << 18


@dataclass(frozen=True, eq=False)
class Records:
    """A stretch of records. `separator` and `terminator` appear in no cell."""

    block: RowBlock
    separator: str
    terminator: str
    widths: Ints  # cells in each record
    filled: Ints  # cells up to the last that is not empty; 0 for a blank record
    lines: Ints

    def __len__(self) -> int:
        return len(self.widths)

    def take(self, rows: Ints) -> "Records":
        """Some of the records, over the same bytes."""
        picked = self.widths[rows], self.filled[rows], self.lines[rows]
        return Records(self.block.take(rows), self.separator, self.terminator, *picked)

    def cells(self, row: int) -> list[str]:
        """One record's cells."""
        first, starts = self.block.first_cells[row], self.block.cell_starts
        record = self.block.data[starts[first] : starts[first + self.widths[row]] - 1]
        trim = str.strip if record.isascii() else trimmed
        return list(map(trim, record.decode().split(self.separator)))

    def as_rectangle(self, width: int) -> "Records":
        """These records alone, each with `width` cells: fewer are made up with empty ones."""
        block = self.block
        if len(self) * width == len(block.cell_starts) - 1 and (self.widths == width).all():
            return self
        kept = np.minimum(self.widths, width)
        starts, ends = block.cell_starts[[block.first_cells, block.first_cells + kept]]
        codes = np.frombuffer(block.data, dtype=np.uint8)[within(starts, ends, len(block.data))]
        row_ends = np.cumsum(ends - starts) - 1
        codes[row_ends] = ord(self.terminator)
        codes = np.insert(codes, np.repeat(row_ends, width - kept), ord(self.separator))
        return _cut(codes.tobytes(), self.separator, self.terminator, self.lines)


class RecordGrid:
    """All the records of a source, numbered from 0."""

    def __init__(self, stretches: Iterable[Records]) -> None:
        self.stretches = [records for records in stretches if len(records)]
        self._rows = Rows([records.block for records in self.stretches])
        self.widths = _joined(records.widths for records in self.stretches)
        self.filled = _joined(records.filled for records in self.stretches)
        self.lines = _joined(records.lines for records in self.stretches)

    def cells(self, record: int) -> list[str]:
        """One record's cells."""
        index, row = self._rows.locate(int(record))
        return self.stretches[index].cells(row)

    def line(self, record: int) -> int:
        """The line on which a record starts."""
        return int(self.lines[record])

    def take(self, records: Ints) -> Iterator[Records]:
        """The given records, which are in order, stretch by stretch."""
        start = 0
        for stretch in self.stretches:
            low, high = np.searchsorted(records, [start, start + len(stretch)])
            if high - low == len(stretch):
                yield stretch
            elif high > low:
                yield stretch.take(records[low:high] - start)
            start += len(stretch)

    def copies_of(self, cells: Sequence[str], records: Ints) -> Bools:
        """Which of the records begin with these cells."""
        tasks = (partial(_copies_in, stretch, cells) for stretch in self.take(records))
        return np.concatenate(results_of(tasks))


def split_records(data: bytes, separator: str, terminator: str, lines: int | Ints) -> Records:
    """Cut `data`, which ends with a terminator. `lines` are the records' lines, or the first's."""
    return _cut(_without_padding(data, separator, terminator), separator, terminator, lines)


def _cut(data: bytes, separator: str, terminator: str, lines: int | Ints) -> Records:
    codes = np.frombuffer(data, dtype=np.uint8)
    cell_starts, following = _cell_starts(codes, ord(separator), ord(terminator))
    widths = np.diff(following, prepend=np.int32(0))
    first_cells = following - widths
    filled = widths
    if (cell_starts[following] - cell_starts[following - 1] == 1).any():
        places = np.arange(1, len(cell_starts), dtype=np.int32) * (np.diff(cell_starts) > 1)
        filled = np.maximum(np.maximum.reduceat(places, first_cells) - first_cells, 0)
    if isinstance(lines, int):
        lines = np.arange(lines, lines + len(widths), dtype=np.int32)
    check_column_count(int(filled.max(initial=0)))
    block = RowBlock(data, cell_starts, first_cells)
    return Records(block, separator, terminator, widths, filled, lines)


def records_of(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Records:
    """Records from rows of cells."""
    text = ROW_END.join([*map(CELL_END.join, rows), ""])
    separators = sum(len(row) - 1 for row in rows if row)
    if text.count(ROW_END) != len(rows) or text.count(CELL_END) != separators or "\0" in text:
        texts = ("".join(row).encode(errors="replace") for row in rows)
        raise binary_data(
            next(n for n, t in zip(lines, texts, strict=True) if first_control(t) >= 0)
        )
    return split_records(
        text.encode(errors="replace"), CELL_END, ROW_END, np.array(lines, np.int32)
    )


def within(starts: Ints, ends: Ints, size: int) -> Bools:
    """Which of `size` bytes lie in one of the ranges, which are in order and apart."""
    lengths = np.diff(np.stack([starts, ends], axis=1).ravel(), prepend=0, append=size)
    return np.repeat(np.tile([False, True], len(starts) + 1)[:-1], lengths)


def line_count(data: bytes) -> int:
    """The line feeds in `data`. A piece at a time is far quicker than all at once, or `count`."""
    codes = np.frombuffer(data, dtype=np.uint8)
    pieces = (codes[at : at + _BYTES_IN_CACHE] for at in range(0, len(codes), _BYTES_IN_CACHE))
    return sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces)


def first_control(text: bytes) -> int:
    """Where `text` first holds a character that no table's text does, or -1."""
    places = (text.find(ord(control)) for control in ("\0", CELL_END, ROW_END))
    return min((place for place in places if place >= 0), default=-1)


def binary_data(line: int) -> InputError:
    """The error for a control character in what should be text."""
    message = translate(
        "Reading",
        "Line {line} holds binary data, not text. The file is damaged, is not a table, or is in "
        "another encoding.",
    )
    return InputError(message.format(line=line))


def check_column_count(count: int) -> None:
    """Refuse a table past the limit on columns."""
    if count > MAX_COLUMNS:
        message = translate("Reading", "The table has {count:,} columns; the limit is {limit:,}.")
        raise LimitError(message.format(count=count, limit=MAX_COLUMNS))


def _copies_in(records: Records, cells: Sequence[str]) -> Bools:
    block, copies = records.block, records.widths >= len(cells)
    typed = records.separator.join(cells).encode()
    firsts = block.first_cells[copies]
    starts, ends = block.cell_starts[firsts], block.cell_starts[firsts + len(cells)]
    copies[copies] = is_as_long = ends - starts == len(typed) + 1  # which rules out most at once
    copies[copies] = [block.data.startswith(typed, at) for at in starts[is_as_long].tolist()]
    return copies


def _cell_starts(codes: NDArray[np.uint8], separator: int, terminator: int) -> tuple[Ints, Ints]:
    """Where each cell starts, and then the data's length; and the cell that follows each record."""
    starts, following = [np.zeros(1, dtype=np.int32)], []
    count = 1
    for offset in range(0, len(codes), _BYTES_IN_CACHE):
        piece = codes[offset : offset + _BYTES_IN_CACHE]
        ends_record = piece == terminator
        ends = np.flatnonzero((piece == separator) | ends_record)
        starts.append(ends.astype(np.int32) + (offset + 1))
        following.append(np.flatnonzero(ends_record.take(ends)).astype(np.int32) + count)
        count += len(ends)
    return np.concatenate(starts), _joined(following)


def _without_padding(data: bytes, separator: str, terminator: str) -> bytes:
    """Drop the spaces and tabs around cells. If spaces separate, one of each run is left."""
    tabs_pad = separator != "\t" and b"\t" in data
    if b" " not in data and not tabs_pad:
        return data
    codes = np.frombuffer(data, dtype=np.uint8)
    blank = (codes == _SPACE) | (codes == _TAB) if tabs_pad else codes == _SPACE
    edges = np.flatnonzero(np.diff(blank, prepend=False))
    starts, ends = edges[::2], edges[1::2]
    # The data end with a terminator, so index -1 serves the very first cell too.
    before, after = codes[starts - 1], codes[ends]
    padding = (before == ord(terminator)) | (after == ord(terminator))
    if separator == " ":
        starts = starts + ~padding
    else:
        padding |= (before == ord(separator)) | (after == ord(separator))
        starts, ends = starts[padding], ends[padding]
    dropped = spans(starts, ends - starts)
    data = np.delete(codes, dropped).tobytes() if len(dropped) else data
    return data.replace(b"\t", b" ") if separator == " " else data


def _joined(arrays: Iterable[Ints]) -> Ints:
    return np.concatenate([np.empty(0, dtype=np.int32), *arrays])
