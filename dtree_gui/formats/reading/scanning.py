"""Records to contents: pandas converts the numbers, and only the other cells become strings."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.threads import results_of
from dtree_gui.core.table.cell_store import Block, Cells, CodedCells, FileCells, Rows
from dtree_gui.core.table.cells import EXACT_WHOLE_NUMBERS, NUMBER_MARKS, USUAL_MARKS, trimmed
from dtree_gui.core.table.contents import Contents, ContentsBuilder
from dtree_gui.formats.reading.records import CELL_END, ROW_END, Records, split_records

_LIKELY_MARKS = sorted(USUAL_MARKS | NUMBER_MARKS)
_COLUMNS_BETWEEN_REPORTS = 50
_ROWS_IN_A_PIECE = 50_000


class _Leftover(NamedTuple):
    """The cells of one column in one stretch that pandas did not settle as numbers."""

    column: int
    rows: Ints
    codes: Ints
    texts: str  # the distinct ones, with NULs between: one string is far smaller than many


def scan(
    stretches: Sequence[Records], width: int, decimal_mark: str, progress: Progress
) -> list[tuple[Cells, Contents]]:
    """The cells and contents of each column of records that are at least `width` wide."""
    rows = Rows([records.block for records in stretches])
    numbers = np.empty((width, len(rows)))

    done = 0

    def report() -> None:
        progress(0.8 * done / len(rows))

    def tasks() -> Iterator[Callable[[], list[_Leftover]]]:
        nonlocal done
        for records in stretches:
            yield partial(_scan_stretch, records, decimal_mark, numbers, done, report)
            done += len(records)

    builders = [ContentsBuilder(column, decimal_mark) for column in numbers]
    for index, leftovers in enumerate(results_of(tasks())):
        for leftover in leftovers:
            progress(0.8 + 0.2 * index / len(stretches))
            texts = [trimmed(text) for text in leftover.texts.split("\0")]
            builders[leftover.column].add(leftover.rows, leftover.codes, texts)
    contents = [builder.finish() for builder in builders]
    return [
        (FileCells(rows, column) if found.bare_count else _coded(found), found)
        for column, found in enumerate(contents)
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
    return scan(stretches, 1, decimal_mark, progress)[0]


def _scan_stretch(
    records: Records, decimal_mark: str, all_numbers: Floats, start: int, report: Callable[[], None]
) -> list[_Leftover]:
    """Fill the stretch's part of `all_numbers`, a row of which is a column of the table."""
    frame = _parsed(records, len(all_numbers), decimal_mark)
    report()
    zero_led_rows, zero_led_columns = _zero_led(records.block)
    numbers = all_numbers[:, start : start + len(records)]
    columns = [series for _, series in islice(frame.items(), len(numbers))]
    for own, series in zip(numbers, columns, strict=True):
        own[:] = series.to_numpy() if series.dtype.kind in "fi" else np.nan
    settled = np.maximum(numbers.max(axis=1), -numbers.min(axis=1)) < EXACT_WHOLE_NUMBERS
    settled[zero_led_columns[zero_led_columns < len(numbers)]] = False
    leftovers = []
    for count, column in enumerate(np.flatnonzero(~settled).tolist()):
        if count % _COLUMNS_BETWEEN_REPORTS == 0:
            report()
        unsettled = ~(np.abs(numbers[column]) < EXACT_WHOLE_NUMBERS)
        unsettled[zero_led_rows[zero_led_columns == column]] = True
        rows = np.flatnonzero(unsettled).astype(np.int32)
        codes, texts = _distinct(columns[column], records.block.take(rows), column)
        leftovers.append(_Leftover(column, rows + start, codes.astype(np.int32), texts))
    return leftovers


def _parsed(records: Records, width: int, decimal_mark: str) -> pd.DataFrame:
    data, cell_count = records.as_rectangle(width)
    return pd.read_csv(
        io.BytesIO(data),
        sep=records.separator,
        lineterminator=records.terminator,
        # With commas between unquoted cells, no cell holds a decimal comma.
        decimal=decimal_mark if decimal_mark != records.separator else "\x01",
        names=range(cell_count),
        quoting=csv.QUOTE_NONE,
        na_values=_LIKELY_MARKS,
        keep_default_na=False,
        skip_blank_lines=False,
        low_memory=False,
        engine="c",
    )


def _zero_led(block: Block) -> tuple[Ints, Ints]:
    """The rows and columns of the cells that start as `007` does, which pandas takes for 7."""
    data = np.frombuffer(block.data, dtype=np.uint8)
    cells = np.flatnonzero(data.take(block.cell_starts[:-1]) == ord("0"))
    second = data.take(block.cell_starts.take(cells) + 1)
    cells = cells[(second >= ord("0")) & (second <= ord("9")) & (cells >= block.first_cells[0])]
    rows = np.searchsorted(block.first_cells, cells, side="right") - 1
    return rows, cells - block.first_cells[rows]


def _distinct(series: pd.Series, block: Block, column: int) -> tuple[Ints, str]:
    # pandas keeps neither which mark a missing cell held nor how True was spelt.
    if isinstance(series.dtype, pd.StringDtype):
        codes, strings = series.factorize()
        if codes.min() >= 0:
            return codes, "\0".join(map(str, strings.tolist()))
    codes, cells = pd.factorize(np.array(block.raw(column), dtype=object))
    return codes, b"\0".join(cells.tolist()).decode()


def _coded(contents: Contents) -> CodedCells:
    return CodedCells(contents.word_codes, contents.words)
