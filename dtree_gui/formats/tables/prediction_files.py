"""Saving a table with its predictions."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.table import Column
from dtree_gui.formats.atomic import atomic_write, check_target
from dtree_gui.formats.tables.predictions import Batch
from dtree_gui.formats.tables.safe_csv import SafeCsv
from dtree_gui.formats.tables.xlsx import check_sheet_size, survives_as_number, write_workbook

_CELLS_AT_ONCE = 20_000
_PROBABILITY_DECIMALS = 10


def batch_formats() -> tuple[tuple[str, str], ...]:
    """Each extension that `save_batch` takes, with its title."""
    return (
        (".xlsx", translate("Batch", "Excel workbook")),
        (".csv", translate("Batch", "CSV table")),
    )


def check_batch_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that `save_batch` would refuse, before any work is done."""
    if path.suffix.lower() not in dict(batch_formats()):
        message = translate("Batch", "Predictions are saved as .xlsx or .csv, not as “{name}”.")
        raise OutputError(message.format(name=path.name))
    check_target(path, inputs)


def save_batch(
    path: str | Path,
    batch: Batch,
    inputs: Iterable[Path] = (),
    progress: Progress = no_progress,
    *,
    with_rules: bool = True,
) -> list[str]:
    """Save atomically, as the extension says. Returns notes for the user."""
    path = Path(path)
    check_batch_target(path, inputs)
    headers = batch.headers if with_rules else batch.headers[:-1]
    with atomic_write(path) as file:
        if path.suffix.lower() == ".csv":
            return _write_csv(file, batch, headers, progress)
        _write_xlsx(file, batch, headers, progress)
        return []


def _write_csv(
    file: BinaryIO, batch: Batch, headers: tuple[str, ...], progress: Progress
) -> list[str]:
    writer = SafeCsv(file)
    writer.write_rows([headers])
    for rows in _stretches(batch, len(headers), progress):
        writer.write_rows(rows)
    if not writer.guarded_count:
        return []
    note = translate(
        "Batch",
        "Cells that a spreadsheet would run as formulas were given a leading apostrophe "
        "({count:,} in all). An .xlsx file keeps them exactly.",
    )
    return [note.format(count=writer.guarded_count)]


def _write_xlsx(file: BinaryIO, batch: Batch, headers: tuple[str, ...], progress: Progress) -> None:
    check_sheet_size(batch.row_count, len(headers))
    numeric = {
        index
        for index, column in enumerate(batch.table.columns)
        if _holds_plain_numbers(column, part(progress, 0, 0))
    }
    if all(map(survives_as_number, batch.tree.schema.label.values)):
        numeric.add(batch.input_count)
    numeric.update(range(batch.input_count + 1, len(batch.headers) - 1))
    stretches = _stretches(batch, len(headers), part(progress, 0, 0.85))
    rows = (row for stretch in stretches for row in stretch)
    write_workbook(file, headers, rows, numeric, keep_alive=lambda: progress(0.85))


def _holds_plain_numbers(column: Column, progress: Progress) -> bool:
    """Whole columns only: a spreadsheet's sums would skip the odd `1.50` kept as text."""
    for start in range(0, len(column), _CELLS_AT_ONCE):
        progress(start / len(column))
        cells = set(column.texts(start, start + _CELLS_AT_ONCE)) - column.rules.missing_marks
        if not all(map(survives_as_number, cells)):
            return False
    return True


def _stretches(batch: Batch, width: int, progress: Progress) -> Iterator[list[tuple[str, ...]]]:
    """The rows as text, a few at a time, in the first `width` columns."""
    added: dict[tuple[int, bool], tuple[str, ...]] = {}  # alike for all rows that came one way
    step = max(_CELLS_AT_ONCE // width, 1)
    for start in range(0, batch.row_count, step):
        stop = min(start + step, batch.row_count)
        progress(start / batch.row_count)
        leaves, unknown = batch.leaf[start:stop].tolist(), batch.met_unknown[start:stop].tolist()
        ways = list(zip(leaves, unknown, strict=True))
        for row, way in enumerate(ways, start):
            if way not in added:
                added[way] = _added_cells(batch, row, with_rule=width == len(batch.headers))
        cells = zip(*(column.texts(start, stop) for column in batch.table.columns), strict=True)
        yield [typed + added[way] for typed, way in zip(cells, ways, strict=True)]


def _added_cells(batch: Batch, row: int, *, with_rule: bool) -> tuple[str, ...]:
    figures = np.round(batch.figures(row), _PROBABILITY_DECIMALS).tolist()
    rule = [batch.rule_text(row)] if with_rule else []
    return (batch.text(row, batch.input_count), *map(number_text, figures), *rule)
