"""Writing .xlsx and CSV in which users' text stays text."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.words import translate

MOST_ROWS = 1_048_575  # under the header
MOST_COLUMNS = 16_384
MOST_CHARACTERS = 32_767
_MOST_DIGITS = 15
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
# A signed number, or nothing but signs (the classes "+" and "-", the grade "++"), is no formula.
_HARMLESS = r"[+-][$€£¥]?[\d., ]*+(?:[eE][+-]?\d+)? ?[%$€£¥]?|[+\-/]+|."
# Cells are searched many at once, each between NULs, which no cell holds.
_FORMULA = re.compile(rf"\0(?=[=+\-@\t\r＝＋－＠])(?!(?:{_HARMLESS})\0)")


def survives_as_number(text: str) -> bool:
    """Whether a spreadsheet would show the number as typed: not `007`, `1.50` or a long ID."""
    return len(text) <= _MOST_DIGITS + 1 and _PLAIN_NUMBER.fullmatch(text) is not None


def guarded(cell: str) -> str:
    """The cell with an apostrophe before it, if a spreadsheet would run it."""
    return f"'{cell}" if _FORMULA.match(f"\0{cell}\0") else cell


def check_sheet_size(row_count: int, column_count: int) -> None:
    """Refuse a table that one sheet cannot hold."""
    if row_count > MOST_ROWS or column_count > MOST_COLUMNS:
        message = translate(
            "Batch", "An Excel sheet holds {rows:,} rows and {columns:,} columns. Save as CSV."
        )
        raise LimitError(message.format(rows=MOST_ROWS, columns=MOST_COLUMNS))


def write_workbook(
    file: BinaryIO,
    headers: Sequence[str],
    rows: Iterable[Sequence[str]],
    numeric: Collection[int],
    keep_alive: Callable[[], None],
) -> None:
    """Cells of the `numeric` columns become numbers. `keep_alive` may raise to stop the packing."""
    import xlsxwriter

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        packed = _Interruptible(keep_alive)
        book = xlsxwriter.Workbook(packed, options)
        sheet = book.add_worksheet()
        try:
            sheet.freeze_panes(1, 0)
            bold = book.add_format({"bold": True})
            for column, name in enumerate(headers):
                sheet.set_column(column, column, min(max(len(name.encode()) + 2, 10), 40))
                _write_text(sheet, 0, column, name, bold)
            for row, cells in enumerate(rows, 1):
                _write_row(sheet, row, cells, numeric)
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        finally:
            sheet.row_data_fh.close()
    file.write(packed.getbuffer())


def _write_row(sheet: Any, row: int, cells: Sequence[str], numeric: Collection[int]) -> None:
    for column, cell in enumerate(cells):
        if column in numeric and cell[-1:].isdecimal():
            try:
                sheet.write_number(row, column, float(cell))
                continue
            except ValueError:  # a missing mark such as #DIV/0
                pass
        if cell:
            _write_text(sheet, row, column, cell)


def _write_text(sheet: Any, row: int, column: int, text: str, *style: object) -> None:
    if len(text) > MOST_CHARACTERS:
        message = translate(
            "Batch",
            "Row {row:,}, column {column:,} has more than the {limit:,} characters "
            "that an Excel cell holds. Save as CSV.",
        )
        raise LimitError(message.format(row=row + 1, column=column + 1, limit=MOST_CHARACTERS))
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own rich-text XML and copy it in unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)


class _Interruptible(io.BytesIO):
    """The packed workbook. Packing is one long call, so its writes are the chance to cancel."""

    def __init__(self, keep_alive: Callable[[], None]) -> None:
        super().__init__()
        self._keep_alive: Callable[[], None] | None = keep_alive

    def write(self, data: Any) -> int:
        keep_alive, self._keep_alive = self._keep_alive, None
        if keep_alive:
            keep_alive()  # once it has raised, the abandoned archive may close in peace
            self._keep_alive = keep_alive
        return super().write(data)


class SafeCsv:
    """Writes rows, putting an apostrophe before each cell that a spreadsheet would run."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.guarded_count = 0
        file.write(codecs.BOM_UTF8)

    def write_rows(self, rows: Sequence[Sequence[str]]) -> None:
        if _FORMULA.search("\0".join(["", *chain.from_iterable(rows), ""])):
            rows = [list(map(self._guarded, row)) for row in rows]
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        self._file.write(text.getvalue().encode())

    def _guarded(self, cell: str) -> str:
        safe = guarded(cell)
        self.guarded_count += safe != cell
        return safe
