"""A sheet of an Excel or OpenDocument workbook to records."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO

import python_calamine as calamine

from dtree_gui.core.base.errors import Cancelled, DTreeError, InputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import list_text, translate
from dtree_gui.formats.reading.records import MOST_COLUMNS, Records, records_of, too_many_columns
from dtree_gui.formats.reading.workbooks.archives import check_archive, too_spread_out

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CELLS_IN_A_STRETCH = 50_000


def is_workbook(file: BinaryIO) -> bool:
    """Whether the file starts as a workbook does, whatever it is called."""
    file.seek(0)
    return file.read(4) in (_ZIP, _OLD_EXCEL)


def workbook_records(
    file: BinaryIO, sheet_name: str | None, progress: Progress, most_rows: int | None = None
) -> tuple[list[Records], str, tuple[str, ...]]:
    """The records of a sheet, by default the first with anything in it; its name; all names."""
    with _opened(file, part(progress, 0, 0.2)) as workbook:
        names, sheet = _choose_sheet(workbook, sheet_name)
        return list(_records(sheet, part(progress, 0.2, 1), most_rows)), sheet.name, names


def workbook_sheets(file: BinaryIO) -> tuple[str, ...]:
    """The names of the sheets."""
    with _opened(file, no_progress) as workbook:
        return tuple(sheet.name for sheet in _worksheets(workbook))


def _worksheets(workbook: calamine.CalamineWorkbook) -> list[calamine.SheetMetadata]:
    return [s for s in workbook.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]


@contextmanager
def _opened(file: BinaryIO, progress: Progress) -> Iterator[calamine.CalamineWorkbook]:
    """The workbook, with whatever goes wrong in reading it turned into a message."""
    try:
        file.seek(0)
        if file.read(4) == _ZIP:
            check_archive(file, progress)
        file.seek(0)
        with calamine.CalamineWorkbook.from_filelike(file) as workbook:
            yield workbook
    except calamine.PasswordError as error:
        message = translate("Reading", "The workbook has a password. Save a copy without it.")
        raise InputError(message) from error
    except (DTreeError, Cancelled, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        if "limit exceeded" in str(error):
            raise too_spread_out() from error
        message = translate(
            "Reading", "The file is a damaged workbook, or an archive of another kind."
        )
        raise InputError(message) from error


def _choose_sheet(
    workbook: calamine.CalamineWorkbook, name: str | None
) -> tuple[tuple[str, ...], calamine.CalamineSheet]:
    sheets = _worksheets(workbook)
    names = tuple(sheet.name for sheet in sheets)
    if name is not None:
        wanted = [n for n in names if n == name] or [n for n in names if n.strip() == name.strip()]
        if not wanted:
            message = translate("Reading", "The workbook has no sheet “{name}”. It has: {names}.")
            raise InputError(message.format(name=name, names=list_text(names)))
        return names, workbook.get_sheet_by_name(wanted[0], load_merged_cells=False)
    # A cover sheet with a single column of text is no table.
    lesser = None
    for entry in sorted(sheets, key=lambda s: s.visible != calamine.SheetVisibleEnum.Visible):
        sheet = workbook.get_sheet_by_name(entry.name, load_merged_cells=False)
        if sheet.width > 1:
            return names, sheet
        if sheet.height and lesser is None:
            lesser = sheet
    if lesser is None:
        raise InputError(translate("Reading", "The workbook is empty."))
    return names, lesser


def _records(
    sheet: calamine.CalamineSheet, progress: Progress, most_rows: int | None
) -> Iterator[Records]:
    if sheet.end is None:
        return
    if sheet.width > MOST_COLUMNS:
        raise too_many_columns(sheet.width)
    rows: Iterator[Sequence[object]] = islice(sheet.iter_rows(preserve_errors=True), most_rows)
    line = 1
    while stretch := list(islice(rows, _CELLS_IN_A_STRETCH // sheet.width)):
        progress(min(line / (sheet.end[0] + 1), 1))
        texts = [[_cell_text(cell) for cell in row] for row in stretch]
        yield records_of(texts, range(line, line + len(texts)))
        line += len(texts)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return number_text(cell)
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, calamine.CellError):
        return cell.value
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)
