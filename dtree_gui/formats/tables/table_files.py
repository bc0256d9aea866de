"""Any table, or some of its rows, as an .xlsx or CSV file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeVar

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part, reporting
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.table import Column, Table
from dtree_gui.formats.atomic import atomic_write, check_target
from dtree_gui.formats.tables.cell_formats import stored
from dtree_gui.formats.tables.spreadsheets import (
    Cell,
    ColumnLook,
    SafeCsv,
    check_sheet_size,
    checked_lengths,
    write_workbook,
)

_CELLS_AT_ONCE = 10_000
_ROWS_MEASURED, _MIN_WIDTH, _MAX_WIDTH = 1_000, 12, 40
_T = TypeVar("_T")


@dataclass(frozen=True)
class SheetColumn:
    """A column to write. Its text is made a stretch at a time."""

    name: str
    texts: Callable[[int, int], Sequence[str]]  # from one row up to another
    source: tuple[Column, Ints | None] | None = None  # where its cells were typed, and which rows
    are_figures: bool = False  # numbers that we worked out


@dataclass(frozen=True)
class Sheet:
    """A table that is to be saved as CSV or as a workbook."""

    columns: Sequence[SheetColumn]
    row_count: int
    looks: Sequence[ColumnLook] = ()  # of each column in a workbook; failing them, plain

    @staticmethod
    def of_table(table: Table, rows: Ints | None = None) -> "Sheet":
        """Every column as typed. `rows` picks some rows, in that order."""
        columns = [
            SheetColumn(
                c.heading or c.name,
                c.texts if rows is None else partial(_picked, c, rows),
                (c, rows),
            )
            for c in table.columns
        ]
        return Sheet(columns, table.row_count if rows is None else len(rows))

    @staticmethod
    def of_rows(headers: Sequence[str], rows: Sequence[Sequence[str | float]]) -> "Sheet":
        """A small table of text and figures. NaN is an empty cell."""
        return Sheet(
            [_listed(name, [row[at] for row in rows]) for at, name in enumerate(headers)], len(rows)
        )


def table_formats() -> tuple[tuple[str, str], ...]:
    """Each extension that `save_sheet` takes, with its title."""
    return (
        (".xlsx", translate("Batch", "Excel workbook")),
        (".csv", translate("Batch", "CSV table")),
    )


def check_table_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that `save_sheet` would refuse, before any work is done."""
    if path.suffix.lower() not in _WRITERS:
        message = translate("Batch", "A table is saved as .xlsx or .csv, not as “{name}”.")
        raise OutputError(message.format(name=path.name))
    check_target(path, inputs)


def save_sheet(
    path: Path, sheet: Sheet, inputs: Iterable[Path] = (), progress: Progress = no_progress
) -> list[str]:
    """Save atomically, as the extension says, and never over one of `inputs`. Returns notes."""
    check_table_target(path, inputs)
    with atomic_write(path) as file:
        return _WRITERS[path.suffix.lower()](file, sheet, progress)


def sheet_bytes(extension: str, sheet: Sheet, progress: Progress = no_progress) -> bytes:
    """The content of an .xlsx or .csv file."""
    file = BytesIO()
    _WRITERS[extension](file, sheet, progress)
    return file.getvalue()


def _picked(column: Column, rows: Ints, start: int, stop: int) -> list[str]:
    return list(map(column.text, rows[start:stop].tolist()))


def _listed(name: str, cells: Sequence[str | float]) -> SheetColumn:
    texts = [c if isinstance(c, str) else number_text(c) if c == c else "" for c in cells]
    has_text = any(isinstance(cell, str) and cell for cell in cells)
    return SheetColumn(name, lambda a, b: texts[a:b], are_figures=not has_text)


def _write_csv(file: BinaryIO, sheet: Sheet, progress: Progress) -> list[str]:
    writer = SafeCsv(file)
    writer.write_rows([[column.name for column in sheet.columns]])
    for rows in _stretches([column.texts for column in sheet.columns], sheet.row_count, progress):
        writer.write_rows(rows)
    if not writer.guarded_count:
        return []
    note = translate(
        "Batch",
        "Cells that a spreadsheet would run as formulas were given a leading apostrophe "
        "({count:,} in all). An .xlsx file keeps them exactly.",
    )
    return [note.format(count=writer.guarded_count)]


def _write_xlsx(file: BinaryIO, sheet: Sheet, progress: Progress) -> list[str]:
    check_sheet_size(sheet.row_count, len(sheet.columns))
    each = reporting(sheet.columns, part(progress, 0, 0.15), every=1)
    makers, looks = zip(*map(_for_workbook, each), strict=True)
    stretches = _stretches(makers, sheet.row_count, part(progress, 0.15, 0.85))
    headers, rows = [column.name for column in sheet.columns], chain.from_iterable(stretches)
    write_workbook(packed := BytesIO(), headers, rows, sheet.looks or looks, bool(sheet.looks))
    progress(1)  # packing is one long call: a Cancel during it takes effect here
    file.write(packed.getbuffer())
    return []


_WRITERS = {".xlsx": _write_xlsx, ".csv": _write_csv}


def _for_workbook(column: SheetColumn) -> tuple[Callable[[int, int], list[Cell]], ColumnLook]:
    """What makes a stretch of the column's cells, and how they are shown."""
    source, rows = column.source or (None, None)
    found = None if source is None else stored(source)

    def cells(start: int, stop: int) -> list[Cell]:
        texts = checked_lengths(column.texts(start, stop), column.name, start)
        if found is None:
            return [float(t) if t and column.are_figures else t or None for t in texts]
        numbers = found.numbers[slice(start, stop) if rows is None else rows[start:stop]].tolist()
        return [n if n == n else text or None for n, text in zip(numbers, texts, strict=True)]

    # A number or date that is too wide for its column shows as ####.
    seen = [column.name, *([] if column.are_figures else column.texts(0, _ROWS_MEASURED))]
    width = min(max(len(text.encode()) for text in seen) + 4, _MAX_WIDTH)
    return cells, ColumnLook(max(width, _MIN_WIDTH), found.number_format if found else "")


def _stretches(
    makers: Sequence[Callable[[int, int], Sequence[_T]]], row_count: int, progress: Progress
) -> Iterator[list[tuple[_T, ...]]]:
    """The rows, a few at a time, from what makes each column's cells."""
    step = max(_CELLS_AT_ONCE // len(makers), 1)
    for start in range(0, row_count, step):
        progress(start / row_count)
        yield list(zip(*(make(start, start + step) for make in makers), strict=True))
