"""Writing .xlsx, CSV and text for the clipboard, in which users' text stays text."""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.names import with_distinct

MAX_ROWS = 1_048_575  # under the header
MAX_COLUMNS = 16_384
MAX_CHARACTERS = 32_767
_LINE_HEIGHT, _MAX_ROW_HEIGHT = 15, 409  # in points
# A signed number, or nothing but signs (the classes "+" and "-", the grade "++"), is no formula.
_HARMLESS = r"[+-][$€£¥]?[\d., ]*+(?:[eE][+-]?\d+)? ?[%$€£¥]?|[+\-/]+|."
# Cells are searched many at once, each between NULs, which no cell holds.
_FORMULA = re.compile(rf"\0(?=[=+\-@\t\r＝＋－＠])(?!(?:{_HARMLESS})\0)")

Cell = str | float | None


class ColumnLook(NamedTuple):
    """How a workbook shows a column."""

    width: float  # in characters
    number_format: str = ""  # in Excel's notation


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
    rows: Iterable[Sequence[Cell]],
    looks: Sequence[ColumnLook],
    is_for_reading: bool = False,
) -> None:
    """A sheet that `is_for_reading` wraps its text, and prints one page wide."""
    from rustpy_xlsxwriter import Format, write_worksheet

    names = with_distinct((), [checked_lengths([name], name[:20], -1)[0] for name in headers])

    def records() -> Iterator[dict[str, Cell]]:
        cells = None
        for cells in rows:
            yield dict(zip(names, cells, strict=True))
        if cells is None:
            yield dict.fromkeys(names)  # the header is taken from the first record

    layout: dict[str, Any] = {
        "column_widths": [look.width for look in looks],
        "column_formats": {
            name: Format().set_num_format(look.number_format or "General")
            for name, look in zip(names, looks, strict=True)
            if look.number_format or is_for_reading
        },
    }
    if is_for_reading:
        rows = list(rows)
        for shown in layout["column_formats"].values():
            shown.set_text_wrap().set_align("top")
        layout |= {
            "header_format": Format().set_bold().set_text_wrap().set_align("center"),
            "row_heights": dict(enumerate(_height(cells, looks) for cells in [names, *rows])),
            "page_setup": {"landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0},
        }
    try:
        # Not with `dedupe_strings`, which would copy a cell such as <r>…</r> in as markup.
        write_worksheet(records(), file, freeze_row=1, bold_headers=True, **layout)
    except BaseException as error:
        # The library reports its temporary file's failures so, and the second cannot be imported.
        if type(error).__name__ not in ("RuntimeError", "PanicException"):
            raise
        raise OSError(translate("Batch", "the temporary folder is full or absent")) from error


def _height(cells: Sequence[Cell], looks: Sequence[ColumnLook]) -> int:
    """Of a row of wrapped text, which LibreOffice does not fit by itself."""
    pairs = zip(cells, looks, strict=True)
    shares = (len(cell.encode()) / look.width for cell, look in pairs if isinstance(cell, str))
    return min(_LINE_HEIGHT * math.ceil(1.1 * max(shares, default=0) or 1), _MAX_ROW_HEIGHT)


def checked_lengths(cells: Sequence[str], name: str, start: int) -> Sequence[str]:
    """A column's cells from row `start` on. Refuses one that is too long for Excel."""
    if len(longest := max(cells, key=len, default="")) > MAX_CHARACTERS:
        message = translate(
            "Batch",
            "Row {row:,} of “{name}” has more than the {limit:,} characters "
            "that an Excel cell holds. Save as CSV.",
        )
        row = start + cells.index(longest) + 2
        raise LimitError(message.format(row=row, name=name, limit=MAX_CHARACTERS))
    return cells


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
