"""Records to each column's contents: its bare numbers as floats, and its other cells as words."""

import csv
import io
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.threads import results_of
from dtree_gui.core.table.cell_store import Cells, CodedCells, FileCells, Rows
from dtree_gui.core.table.cells import (
    EXACT_WHOLE_NUMBERS,
    NUMBER_MARKS,
    USUAL_MARKS,
    could_be_missing,
    plain_number,
)
from dtree_gui.core.table.contents import Contents, ContentsBuilder
from dtree_gui.formats.reading.records import CELL_END, ROW_END, Records, split_records

_LIKELY_MARKS = sorted(USUAL_MARKS | NUMBER_MARKS)
_ROWS_GLANCED_AT = 8
_ROWS_IN_A_PIECE = 50_000


class _Words(NamedTuple):
    """The cells of one column in one stretch that are left to be read as text."""

    column: int
    rows: Ints  # of the table
    codes: Ints  # into `texts`
    texts: list[str]


def scan(
    stretches: Sequence[Records], decimal_mark: str, progress: Progress
) -> list[tuple[Cells, Contents]]:
    """The cells and contents of each column of rectangular records."""
    rows = Rows([records.block for records in stretches])
    numbers = np.empty((stretches[0].widths[0], len(rows)))

    def tasks() -> Iterator[Callable[[], list[_Words]]]:
        start = 0
        for records in stretches:
            report = partial(progress, 0.8 * start / len(rows))
            report()
            yield partial(_scan_stretch, records, decimal_mark, numbers, start, report)
            start += len(records)

    builders = [ContentsBuilder(column, decimal_mark) for column in numbers]
    for index, found in enumerate(results_of(tasks())):
        for words in found:
            progress(0.8 + 0.2 * index / len(stretches))
            builders[words.column].add(words.rows, words.codes, words.texts)
    return [
        (FileCells(rows, column) if own.bare_count else CodedCells(own.word_codes, own.words), own)
        for column, own in enumerate(builder.finish() for builder in builders)
    ]


def packed_pieces(cells: Cells, progress: Progress) -> Iterator[bytes]:
    """The cells as UTF-8, each followed by a NUL."""
    for start in range(0, len(cells), _ROWS_IN_A_PIECE):
        progress(start / len(cells))
        texts = cells.texts(start, min(start + _ROWS_IN_A_PIECE, len(cells)))
        yield "\0".join([*texts, ""]).encode(errors="replace")


def scan_packed(
    pieces: Iterator[bytes], decimal_mark: str, progress: Progress
) -> tuple[Cells, Contents]:
    """One column, from pieces such as `packed_pieces` gives."""
    ended = (piece.replace(b"\0", ROW_END.encode()) for piece in pieces)
    stretches = [split_records(piece, CELL_END, ROW_END, 1) for piece in ended]
    return scan(stretches, decimal_mark, progress)[0]


def _scan_stretch(
    records: Records, decimal_mark: str, table: Floats, start: int, report: Callable[[], None]
) -> list[_Words]:
    """Write a stretch's numbers into `table`, a row per column, and return its other cells."""
    numbers = table[:, start : start + len(records)]
    numbers[:] = np.nan
    if columns := _number_columns(records, decimal_mark):
        frame = _parsed(records, columns, decimal_mark)
        if words := [column for column, dtype in frame.dtypes.items() if dtype.kind not in "fi"]:
            frame = frame.drop(columns=words)
        numbers[frame.columns] = frame.to_numpy(np.float64).T
    is_exact = (numbers < EXACT_WHOLE_NUMBERS) & (numbers > -EXACT_WHOLE_NUMBERS)
    is_word = ~is_exact | _start_with_zeros(records).T
    found = []
    for column in np.flatnonzero(is_word.any(axis=1)).tolist():
        report()
        rows = np.flatnonzero(is_word[column])
        codes, texts = records.block.take(rows).factorized(column)
        found.append(_Words(column, (rows + start).astype(np.int32), codes, texts))
    return found


def _number_columns(records: Records, decimal_mark: str) -> list[int]:
    """The columns that may hold numbers, judging by a few rows. A wrong guess costs only time."""
    rows = map(records.cells, range(0, len(records), len(records) // _ROWS_GLANCED_AT + 1))
    return [
        column
        for column, cells in enumerate(zip(*rows, strict=True))
        if any(not math.isnan(plain_number(cell, decimal_mark)) for cell in cells)
        or all(map(could_be_missing, cells))
    ]


def _start_with_zeros(records: Records) -> Bools:
    """Which cells, by row and column, start as the code `007` does."""
    data, starts = np.frombuffer(records.block.data, np.uint8), records.block.cell_starts[:-1]
    first, second = data.take(starts), data.take(starts + 1, mode="clip")
    found: Bools = (first == ord("0")) & (second >= ord("0")) & (second <= ord("9"))
    return found.reshape(len(records), -1)


def _parsed(records: Records, columns: list[int], decimal_mark: str) -> pd.DataFrame:
    """The columns as pandas parses them: numeric where all cells are numbers or missing marks."""
    return pd.read_csv(
        io.BytesIO(records.block.data),
        sep=records.separator,
        lineterminator=records.terminator,
        # With commas between unquoted cells, no cell holds a decimal comma.
        decimal=decimal_mark if decimal_mark != records.separator else "\x01",
        names=range(records.widths[0]),
        usecols=columns if len(columns) < records.widths[0] else None,
        na_values=_LIKELY_MARKS,
        keep_default_na=False,
        quoting=csv.QUOTE_NONE,
        skip_blank_lines=False,
        low_memory=False,
        engine="c",
    )
