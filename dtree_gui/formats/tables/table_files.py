"""Any table, or some of its rows, as an .xlsx or CSV file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.table import Column, Table
from dtree_gui.formats.atomic import atomic_write, check_target
from dtree_gui.formats.tables.spreadsheets import (
    ColumnLook,
    SafeCsv,
    check_sheet_size,
    survives_as_number,
    write_workbook,
)

_CELLS_AT_ONCE = 10_000


@dataclass(frozen=True)
class SheetColumn:
    """A column to write. Its text is made a stretch at a time."""

    name: str
    texts: Callable[[int, int], Sequence[str]]  # from one row up to another
    rules: CellRules | None  # by which its cells were typed; None for figures that we worked out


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
            SheetColumn(c.name, c.texts if rows is None else partial(_picked, c, rows), c.rules)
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
    return SheetColumn(name, lambda a, b: texts[a:b], CellRules() if has_text else None)


def _write_csv(file: BinaryIO, sheet: Sheet, progress: Progress) -> list[str]:
    writer = SafeCsv(file)
    writer.write_rows([[column.name for column in sheet.columns]])
    for rows in _stretches(sheet, progress):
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
    numeric = {
        index
        for index, column in enumerate(sheet.columns)
        if _holds_plain_numbers(column, sheet.row_count, part(progress, 0, 0))
    }
    headers = [column.name for column in sheet.columns]
    rows = (row for stretch in _stretches(sheet, part(progress, 0, 0.85)) for row in stretch)
    write_workbook(packed := BytesIO(), headers, rows, numeric, sheet.looks)
    progress(1)  # packing is one long call: a Cancel during it takes effect here
    file.write(packed.getbuffer())
    return []


_WRITERS = {".xlsx": _write_xlsx, ".csv": _write_csv}


def _holds_plain_numbers(column: SheetColumn, row_count: int, progress: Progress) -> bool:
    """Whether all of a column can be saved as numbers. Sums would skip a stray cell of text."""
    if (rules := column.rules) is None:
        return True
    for start in range(0, row_count, _CELLS_AT_ONCE):
        progress(start / row_count)
        cells = set(column.texts(start, start + _CELLS_AT_ONCE)) - rules.missing_marks
        # Beside decimal commas, 1.234 is over a thousand.
        sets_thousands_apart = rules.decimal_mark == "," and "." in "".join(cells)
        if sets_thousands_apart or not all(map(survives_as_number, cells)):
            return False
    return True


def _stretches(sheet: Sheet, progress: Progress) -> Iterator[list[tuple[str, ...]]]:
    """The rows as text, a few at a time."""
    step = max(_CELLS_AT_ONCE // len(sheet.columns), 1)
    for start in range(0, sheet.row_count, step):
        progress(start / sheet.row_count)
        yield list(zip(*(c.texts(start, start + step) for c in sheet.columns), strict=True))
