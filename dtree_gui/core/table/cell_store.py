"""Ways to keep a column's cells as typed without a Python string for each."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Floats, Ints, spans
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.table.cells import trimmed

_LONGEST_COMPARED, _MIN_COMPARED = 48, 100  # bytes, and rows
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)


def first_places(codes: Ints) -> Ints:
    """The index at which each code first occurs, for codes numbered in order of appearance."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))


@dataclass(frozen=True, eq=False)
class RowBlock:
    """Consecutive rows as UTF-8, with every cell's offset. A one-byte separator follows each."""

    data: bytes
    cell_starts: Ints  # of every cell in `data`, and then its length
    first_cells: Ints  # each row's first cell, as an index into `cell_starts`

    def __len__(self) -> int:
        return len(self.first_cells)

    def take(self, rows: Ints | slice) -> "RowBlock":
        """Some of the rows, over the same bytes."""
        return replace(self, first_cells=self.first_cells[rows])

    def extents(self, column: int) -> tuple[Ints, Ints]:
        """Where each row's cell of that column starts, and where it ends."""
        cells = self.first_cells + column
        return self.cell_starts[cells], self.cell_starts[cells + 1] - 1

    def texts(self, column: int) -> list[str]:
        """Each row's cell of that column."""
        starts, ends = self.extents(column)
        sizes = ends - starts + 1
        joined = np.frombuffer(self.data, dtype=np.uint8).take(spans(starts, sizes))
        joined[np.cumsum(sizes) - 1] = 0
        text = joined[:-1].tobytes().decode()
        return list(map(str.strip if text.isascii() else trimmed, text.split("\0")))

    def factorized(self, column: int) -> tuple[Ints, list[str]]:
        """A code for each row's cell, in the order first seen, and each code's text.

        Cells are compared eight bytes at a time, so that a string is made only for each code.
        """
        starts, ends = self.extents(column)
        longest = int((ends - starts).max())
        if longest > _LONGEST_COMPARED or len(self) < _MIN_COMPARED:
            codes, texts = pd.factorize(np.array(self.texts(column), object))
            return codes, texts.tolist()
        eights = np.ndarray(len(self.data) - 7, "<u8", self.data, strides=1)
        codes = np.zeros(len(self), np.intp)
        for offset in range(0, longest, 8):
            places = np.minimum(starts + offset, ends)
            read = np.minimum(places, len(eights) - 1)  # the last cells are read from further back
            pieces = eights[read] >> (8 * (places - read)).astype(np.uint8)
            own, seen = pd.factorize(pieces & _FIRST_BYTES.take(ends - places, mode="clip"))
            codes = pd.factorize(codes * len(seen) + own)[0] if offset else own
        return codes, self.take(first_places(codes)).texts(column)

    def text(self, row: int, column: int) -> str:
        """One cell."""
        cell = self.first_cells.item(row) + column
        start, following = self.cell_starts.item(cell), self.cell_starts.item(cell + 1)
        return trimmed(self.data[start : following - 1].decode())


class Rows:
    """A table's row blocks in order, shared by its columns."""

    def __init__(self, blocks: Sequence[RowBlock]) -> None:
        self.blocks = blocks
        self._starts = [0, *accumulate(map(len, blocks))]

    def __len__(self) -> int:
        return self._starts[-1]

    def locate(self, row: int) -> tuple[int, int]:
        """The index of the block that holds a row, and the row's place in it."""
        index = bisect_right(self._starts, row) - 1
        return index, row - self._starts[index]

    def between(self, start: int, stop: int) -> Iterator[RowBlock]:
        """The rows from `start` up to `stop`."""
        while start < stop:
            index, row = self.locate(start)
            block = self.blocks[index].take(slice(row, row + stop - start))
            yield block
            start += len(block)


class Cells(ABC):
    """One column's cells as typed, trimmed."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def text(self, row: int) -> str:
        """One cell."""

    @abstractmethod
    def texts(self, start: int, stop: int) -> list[str]:
        """The cells from `start` up to `stop`, both within the column."""

    @abstractmethod
    def spelling_hints(self) -> Ints:
        """For each cell, a small integer that tells spellings of one number apart: 1 from 1.0."""

    def row_number(self, row: int) -> int:
        """The row's number on screen, from 1."""
        return row + 1


@dataclass(frozen=True, eq=False)
class FileCells(Cells):
    """Cells that stay in the bytes of their file."""

    rows: Rows
    column: int

    def __len__(self) -> int:
        return len(self.rows)

    def text(self, row: int) -> str:
        index, place = self.rows.locate(row)
        return self.rows.blocks[index].text(place, self.column)

    def texts(self, start: int, stop: int) -> list[str]:
        blocks = self.rows.between(start, stop)
        return list(chain.from_iterable(block.texts(self.column) for block in blocks))

    def spelling_hints(self) -> Ints:
        extents = (block.extents(self.column) for block in self.rows.blocks)
        return np.concatenate([ends - starts for starts, ends in extents])


@dataclass(frozen=True, eq=False)
class NumberCells(Cells):
    """Cells that were numbers from the start. NaN is an empty cell."""

    numbers: Floats

    def __len__(self) -> int:
        return len(self.numbers)

    def text(self, row: int) -> str:
        return self.texts(row, row + 1)[0]

    def texts(self, start: int, stop: int) -> list[str]:
        return [number_text(n) if n == n else "" for n in self.numbers[start:stop].tolist()]

    def spelling_hints(self) -> Ints:
        return np.zeros(len(self), dtype=np.int32)


@dataclass(frozen=True, eq=False)
class CodedCells(Cells):
    """Cells that point into a list of texts."""

    codes: Ints
    spellings: Sequence[str]

    def __len__(self) -> int:
        return len(self.codes)

    def text(self, row: int) -> str:
        return self.spellings[self.codes.item(row)]

    def texts(self, start: int, stop: int) -> list[str]:
        return [self.spellings[code] for code in self.codes[start:stop].tolist()]

    def spelling_hints(self) -> Ints:
        return self.codes
