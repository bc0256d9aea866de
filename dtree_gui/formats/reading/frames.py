"""A DataFrame to a table."""

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import Phrase, translate
from dtree_gui.core.table.cell_store import Cells, CodedCells, NumberCells
from dtree_gui.core.table.cells import EXACT_WHOLE_NUMBERS, trimmed
from dtree_gui.core.table.contents import Contents, ContentsBuilder
from dtree_gui.core.table.inference import RawColumn, infer_table
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.decimals import with_decimal_marks
from dtree_gui.formats.reading.names import named
from dtree_gui.formats.reading.records import CELL_END, MOST_COLUMNS, ROW_END, too_many_columns

_CONTROLS = dict.fromkeys(map(ord, ("\0", CELL_END, ROW_END)), "\ufffd")


def table_from_frame(
    frame: pd.DataFrame, progress: Progress = no_progress, schema: Schema | None = None
) -> Table:
    """A DataFrame as a table. Text means what it would in a file; categoricals are discrete."""
    if frame.shape[1] > MOST_COLUMNS:
        raise too_many_columns(frame.shape[1])
    if frame.empty:
        raise InputError(translate("Reading", "The table has no rows or no columns."))
    columns = []
    for index, (_, series) in enumerate(frame.items()):
        progress(0.5 * index / frame.shape[1])
        declared = ColumnType.DISCRETE if isinstance(series.dtype, pd.CategoricalDtype) else None
        columns.append(RawColumn("", *_cells_and_contents(series), declared_type=declared))
    notes: list[Phrase] = []
    columns = named(columns, [str(name) for name in frame.columns], schema, notes)
    columns, _ = with_decimal_marks(columns, schema, lambda row: row + 1)
    table = infer_table(columns, None, schema.columns if schema else (), part(progress, 0.5, 1))
    return Table(table.columns, (*notes, *table.notes))


def _cells_and_contents(series: pd.Series) -> tuple[Cells, Contents]:
    kind = series.dtype.kind
    if kind in "fiu":
        numbers = series.to_numpy(dtype=np.float64, na_value=np.nan)
        if kind == "f" or not (np.abs(numbers) >= EXACT_WHOLE_NUMBERS).any():
            return _of_numbers(np.ascontiguousarray(numbers))
    if series.dtype == object and pd.api.types.infer_dtype(series) != "string":
        series = series.map(_cell_text, na_action="ignore")  # else True and 1 would be one value
    codes, distinct = series.factorize()
    texts = [_cell_text(value) for value in distinct.tolist()]
    if codes.min() < 0:
        codes = np.where(codes < 0, len(texts), codes)
        texts.append("")
    builder = ContentsBuilder(np.empty(len(codes)), ".")
    builder.add(np.arange(len(codes)), codes, texts)
    return CodedCells(codes.astype(np.int32), texts), builder.finish()


def _of_numbers(numbers: Floats) -> tuple[Cells, Contents]:
    rows = np.flatnonzero(~np.isfinite(numbers))
    builder = ContentsBuilder(numbers.copy() if len(rows) else numbers, ".")
    if len(rows):
        codes, distinct = pd.factorize(numbers[rows], use_na_sentinel=False)
        builder.add(rows, codes, NumberCells(distinct).texts(0, len(distinct)))
    return NumberCells(numbers), builder.finish()


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return number_text(value)
    text = str(value)
    if isinstance(value, pd.Timestamp):
        return text.removesuffix(" 00:00:00")
    text = trimmed(text)
    return text if text.isprintable() else text.translate(_CONTROLS)
