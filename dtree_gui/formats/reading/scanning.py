"""Records to contents: pandas converts the numbers, and only the other cells become strings."""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from dtree_gui.core.arrays import Bools, Floats, Ints
from dtree_gui.core.cell_store import Block, Cells, CodedCells, FileCells, Rows
from dtree_gui.core.cells import EXACT_WHOLE_NUMBERS, trimmed
from dtree_gui.core.contents import Contents, ContentsBuilder
from dtree_gui.core.missing_marks import NUMBER_MARKS, USUAL_MARKS
from dtree_gui.core.progress import Progress
from dtree_gui.formats.reading.records import CELL_END, ROW_END, Records, split_records

_LIKELY_MARKS = sorted(USUAL_MARKS | NUMBER_MARKS)
_ROWS_IN_A_PIECE = 50_000


def scan(
    stretches: Sequence[Records], width: int, decimal_mark: str, progress: Progress
) -> list[tuple[Cells, Contents]]:
    """The cells and contents of each column of records that are at least `width` wide."""
    rows = Rows([records.block for records in stretches])
    numbers = np.empty((width, len(rows)))
    builders = [ContentsBuilder(column, decimal_mark) for column in numbers]
    start = 0
    for records in stretches:
        progress(start / len(rows))
        stop = start + len(records)
        texts = _convert(records, decimal_mark, numbers[:, start:stop])
        unsettled = _unsettled(records.block, numbers[:, start:stop])
        for column in np.flatnonzero(unsettled.any(axis=1)).tolist():
            progress(start / len(rows))
            places = np.flatnonzero(unsettled[column])
            codes, distinct = texts.get(column) or _distinct(records.block.take(places), column)
            builders[column].add(places + start, codes, distinct)
        start = stop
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


def _convert(
    records: Records, decimal_mark: str, numbers: Floats
) -> dict[int, tuple[Ints, list[str]]]:
    """Fill `numbers` with what pandas makes of each column. Gives the columns that are all text."""
    data, cell_count = records.as_rectangle(len(numbers))
    frame = pd.read_csv(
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
    kinds = np.array([dtype.kind for dtype in frame.dtypes[: len(numbers)]])
    numeric = np.flatnonzero((kinds == "f") | (kinds == "i"))
    numbers[numeric] = frame.iloc[:, numeric].to_numpy(dtype=np.float64).T
    texts = {}
    for column in np.flatnonzero((kinds != "f") & (kinds != "i")).tolist():
        numbers[column] = np.nan
        series = frame[column]
        # pandas keeps neither which mark a missing cell held nor how True was spelt.
        if isinstance(series.dtype, pd.StringDtype):
            codes, distinct = series.factorize()
            if codes.min() >= 0:
                texts[column] = codes, [trimmed(str(text)) for text in distinct.tolist()]
    return texts


def _unsettled(block: Block, numbers: Floats) -> Bools:
    """The cells that need a look at their text: no number, too long a one, or a leading zero."""
    unsettled: Bools = ~(np.abs(numbers) < EXACT_WHOLE_NUMBERS)
    data = np.frombuffer(block.data, dtype=np.uint8)
    columns, rows = np.nonzero(numbers == np.floor(numbers))
    starts = block.cell_starts[block.first_cells[rows] + columns]
    second = data[starts + 1]
    zero_led = (data[starts] == ord("0")) & (second >= ord("0")) & (second <= ord("9"))
    unsettled[columns[zero_led], rows[zero_led]] = True
    return unsettled


def _distinct(block: Block, column: int) -> tuple[Ints, list[str]]:
    codes, distinct = pd.factorize(np.array(block.raw(column), dtype=object))
    return codes, [trimmed(cell.decode()) for cell in distinct]


def _coded(contents: Contents) -> CodedCells:
    return CodedCells(contents.word_codes, contents.words)
