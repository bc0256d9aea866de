"""A sheet of a workbook to records, with each cell as a spreadsheet program shows it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import BinaryIO

import python_calamine as calamine

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import Phrase, list_text, phrase, short_list, translate
from dtree_gui.core.table.column_facts import MAX_EXAMPLES
from dtree_gui.formats.reading.records import Records, check_column_count, records_of
from dtree_gui.formats.reading.times import time_text
from dtree_gui.formats.reading.workbooks.archives import too_spread_out
from dtree_gui.formats.reading.workbooks.looks import Looks, Place, padded
from dtree_gui.formats.reading.workbooks.opening import opened

_CELLS_IN_A_STRETCH = 50_000
_MAX_STRAY_CELLS = 3
_DIGITS_SHOWN = 15  # by Excel, to which 0.1 + 0.2 is 0.3


@dataclass
class Worksheet:
    """One sheet's records, and what else was found in reading them."""

    name: str
    all_names: tuple[str, ...]
    records: list[Records] = field(default_factory=list)
    hidden_lines: list[int] = field(default_factory=list)
    exact_columns: set[int] = field(default_factory=set)  # with fractions that are not text
    notes: list[Phrase] = field(default_factory=list)


def read_sheet(
    file: BinaryIO, name: str | None, progress: Progress, max_rows: int | None = None
) -> Worksheet:
    """The sheet of that name, or else the first that holds a table."""
    with opened(file, part(progress, 0, 0.2)) as (workbook, all_looks):
        values = _choose_sheet(workbook, all_looks, name)
        sheet = Worksheet(values.name, tuple(entry.name for entry in _worksheets(workbook)))
        looks = all_looks[sheet.name]
        if len(sheet.all_names) > 1 and name is None:
            sheet.notes += [
                phrase("Reading", "Only the sheet “{sheet}” is read.", sheet=sheet.name)
            ]
        sheet.notes += _formula_notes(looks.uncalculated, values.height)
        if values.end is None:
            return sheet
        check_column_count(values.width)
        if looks.merged is None:
            looks.merged = values.merged_cell_ranges
        height = values.end[0] + 1
        sheet.hidden_lines = [
            row + 1
            for rows in looks.hidden_rows
            for row in range(rows.start, min(rows.stop, height))
        ]
        left, line = values.end[1] + 1 - values.width, 1
        rows: Iterator[list[str]] = islice(
            _shown_rows(values, looks, left, sheet.exact_columns), max_rows
        )
        rows = _with_ranges_filled(rows, looks.merged, left) if looks.merged else rows
        while stretch := list(islice(rows, _CELLS_IN_A_STRETCH // values.width)):
            progress(0.2 + 0.8 * min(line / height, 1))
            sheet.records.append(records_of(stretch, range(line, line + len(stretch))))
            line += len(stretch)
        return sheet


def workbook_sheets(file: BinaryIO) -> tuple[str, ...]:
    """The names of the sheets."""
    with opened(file, no_progress) as (workbook, _):
        return tuple(sheet.name for sheet in _worksheets(workbook))


def _worksheets(workbook: calamine.CalamineWorkbook) -> list[calamine.SheetMetadata]:
    return [s for s in workbook.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]


def _choose_sheet(
    workbook: calamine.CalamineWorkbook, looks: Mapping[str, Looks], name: str | None
) -> calamine.CalamineSheet:
    def loaded(name: str) -> calamine.CalamineSheet:
        if looks[name].is_too_spread_out:
            raise too_spread_out()
        return workbook.get_sheet_by_name(name, load_merged_cells=looks[name].merged is None)

    sheets = _worksheets(workbook)
    names = [sheet.name for sheet in sheets]
    if name is not None:
        wanted = [n for n in names if n == name] or [n for n in names if n.strip() == name.strip()]
        if not wanted:
            message = translate("Reading", "The workbook has no sheet “{name}”. It has: {names}.")
            raise InputError(message.format(name=name, names=list_text(names)))
        return loaded(wanted[0])
    # A cover sheet with a single column of text is no table, nor is one of a few stray cells.
    lesser = None
    for entry in sorted(sheets, key=lambda s: s.visible != calamine.SheetVisibleEnum.Visible):
        if looks[entry.name].is_too_spread_out and looks[entry.name].cells <= _MAX_STRAY_CELLS:
            continue
        sheet = loaded(entry.name)
        if sheet.width > 1 or looks[entry.name].uncalculated:
            return sheet
        if sheet.height and lesser is None:
            lesser = sheet
    if lesser is not None:
        return lesser
    if any(sheet.is_too_spread_out for sheet in looks.values()):
        raise too_spread_out()
    raise InputError(translate("Reading", "The workbook is empty."))


def _formula_notes(places: list[Place], height: int) -> list[Phrase]:
    """A note on formulas that have no stored result. If most rows have one, refuse the sheet."""
    if not places:
        return []
    from xlsxwriter.utility import xl_rowcol_to_cell  # would slow every start

    cells = [xl_rowcol_to_cell(*place) for place in places[:MAX_EXAMPLES]]
    note = phrase(
        "Reading",
        "The formulas in {cells} have no stored results, so their cells are empty. "
        "Open the workbook in a spreadsheet program, let it calculate, and save it.",
        cells=short_list(cells, more=len(places) > len(cells)),
    )
    if 2 * len({row for row, _ in places}) >= height:
        raise InputError(str(note))
    return [note]


def _shown_rows(
    values: calamine.CalamineSheet, looks: Looks, left: int, exact_columns: set[int]
) -> Iterator[list[str]]:
    """Every row from the sheet's first, and every column from the first in use, `left`."""
    uncalculated = set(looks.uncalculated)  # XlsxWriter's hold a 0
    rows: Iterator[Sequence[object]] = values.iter_rows(preserve_errors=True)
    for row, cells in enumerate(rows):
        texts, paddings = list(map(_cell_text, cells)), looks.paddings.get(row, {})
        for place, cell in enumerate(cells):
            if not isinstance(cell, (float, int)):
                continue
            if uncalculated and (row, place + left) in uncalculated:
                texts[place] = ""
            elif cell % 1:
                exact_columns.add(place)
            elif place + left in paddings and texts[place].isdecimal():
                texts[place] = padded(int(cell), paddings[place + left])
        yield texts


def _with_ranges_filled(
    rows: Iterable[list[str]], merged: list[tuple[Place, Place]], left: int
) -> Iterator[list[str]]:
    """The rows with a merged range's value in each of its cells, titles and headings aside."""
    starting = defaultdict(list)
    for (top, first), (bottom, last) in merged:
        starting[top].append((bottom, first - left, last - left))
    ranges: list[tuple[int, int, int, str]] = []
    fullest = 0
    for row, texts in enumerate(rows):
        ranges = [entry for entry in ranges if entry[0] >= row]
        ranges += [(*r, texts[r[1]]) for r in starting.get(row, ()) if 0 <= r[1] < len(texts)]
        for _, first, _, text in ranges:
            texts[first] = text
        count = sum(map(bool, texts))
        for _, first, last, text in ranges if 1 < count < fullest else ():
            texts[first : last + 1] = [text] * len(texts[first : last + 1])
        fullest = max(fullest, count)
        yield texts


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return number_text(cell if cell.is_integer() else float(f"{cell:.{_DIGITS_SHOWN}g}"))
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, calamine.CellError):
        return cell.value
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return time_text(cell)
    return str(cell)
