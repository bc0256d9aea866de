"""Writing .xlsx, CSV and text for the clipboard, in which users' text stays text."""

import codecs
import csv
import io
import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from operator import call
from typing import Any, BinaryIO, NamedTuple

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.names import with_distinct

MAX_ROWS = 1_048_575  # under the header
MAX_COLUMNS = 16_384
MAX_CHARACTERS = 32_767
_MAX_DIGITS = 15
_LINE_HEIGHT, _MAX_ROW_HEIGHT = 15, 409  # in points
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
# A signed number, or nothing but signs (the classes "+" and "-", the grade "++"), is no formula.
_HARMLESS = r"[+-][$€£¥]?[\d., ]*+(?:[eE][+-]?\d+)? ?[%$€£¥]?|[+\-/]+|."
# Cells are searched many at once, each between NULs, which no cell holds.
_FORMULA = re.compile(rf"\0(?=[=+\-@\t\r＝＋－＠])(?!(?:{_HARMLESS})\0)")


class ColumnLook(NamedTuple):
    """How a workbook shows a column. Text that is wider wraps."""

    width: float  # in characters
    number_format: str = ""  # in Excel's notation


def survives_as_number(text: str) -> bool:
    """Whether a spreadsheet would show the number as typed: not `007`, `1.50` or a long ID."""
    return len(text) <= _MAX_DIGITS + 1 and _PLAIN_NUMBER.fullmatch(text) is not None


def guarded(cell: str) -> str:
    """The cell with an apostrophe before it, if a spreadsheet would run it."""
    return f"'{cell}" if _FORMULA.match(f"\0{cell}\0") else cell


def tabbed_text(rows: Sequence[Sequence[str]]) -> str:
    """The rows as tab-separated text, guarded against formulas as our CSV is."""
    text = io.StringIO()
    csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(map(guarded, r) for r in rows)
    return text.getvalue()


def check_sheet_size(row_count: int, column_count: int) -> None:
    """Refuse a table that one sheet cannot hold."""
    if row_count > MAX_ROWS or column_count > MAX_COLUMNS:
        message = translate(
            "Batch", "An Excel sheet holds {rows:,} rows and {columns:,} columns. Save as CSV."
        )
        raise LimitError(message.format(rows=MAX_ROWS, columns=MAX_COLUMNS))


def write_workbook(
    file: BinaryIO,
    headers: Sequence[str],
    rows: Iterable[Sequence[str]],
    numeric: Collection[int],
    looks: Sequence[ColumnLook] = (),
) -> None:
    """Cells of the `numeric` columns become numbers, to the last bit."""
    from rustpy_xlsxwriter import write_worksheet

    _check_lengths(0, headers)
    names = with_distinct((), headers)
    readers = [_number_or_text if at in numeric else _text for at in range(len(names))]

    def records() -> Iterator[dict[str, str | float | None]]:
        row = 0
        for row, cells in enumerate(rows, 1):
            _check_lengths(row, cells)
            yield dict(zip(names, map(call, readers, cells), strict=True))
        if row == 0:
            yield dict.fromkeys(names)  # the header is taken from the first record

    widths = [min(max(len(name.encode()) + 2.0, 10), 40) for name in names]
    layout: dict[str, Any] = {"column_widths": widths}
    if looks:
        rows = list(rows)
        layout = _laid_out(names, rows, looks)
    try:
        # Not with `dedupe_strings`, which would copy a cell such as <r>…</r> in as markup.
        write_worksheet(records(), file, freeze_row=1, bold_headers=True, **layout)
    except BaseException as error:
        # The library reports its temporary file's failures so, and the second cannot be imported.
        if type(error).__name__ not in ("RuntimeError", "PanicException"):
            raise
        raise OSError(translate("Batch", "the temporary folder is full or absent")) from error


def _laid_out(
    names: Sequence[str], rows: Sequence[Sequence[str]], looks: Sequence[ColumnLook]
) -> dict[str, Any]:
    """The writer's options for a sheet that is read on screen and printed one page wide."""
    from rustpy_xlsxwriter import Format

    formats = {
        name: Format()
        .set_text_wrap()
        .set_align("top")
        .set_num_format(look.number_format or "General")
        for name, look in zip(names, looks, strict=True)
    }
    heights = {}  # LibreOffice does not fit rows to their wrapped text by itself
    for row, cells in enumerate([names, *rows]):
        shares = (
            len(cell.encode()) / look.width
            for cell, look in zip(cells, looks, strict=True)
            if row == 0 or not look.number_format
        )
        heights[row] = min(
            _LINE_HEIGHT * math.ceil(1.1 * max(shares, default=0) or 1), _MAX_ROW_HEIGHT
        )
    return {
        "column_widths": [look.width for look in looks],
        "column_formats": formats,
        "header_format": Format().set_bold().set_text_wrap().set_align("center"),
        "row_heights": heights,
        "page_setup": {"landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0},
    }


def _text(cell: str) -> str | None:
    return cell or None


def _number_or_text(cell: str) -> str | float | None:
    try:
        return float(cell) if cell[-1:].isdecimal() else cell or None
    except ValueError:  # a missing mark such as #DIV/0
        return cell


def _check_lengths(row: int, cells: Sequence[str]) -> None:
    if len(longest := max(cells, key=len)) > MAX_CHARACTERS:
        message = translate(
            "Batch",
            "Row {row:,}, column {column:,} has more than the {limit:,} characters "
            "that an Excel cell holds. Save as CSV.",
        )
        column = cells.index(longest) + 1
        raise LimitError(message.format(row=row + 1, column=column, limit=MAX_CHARACTERS))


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
