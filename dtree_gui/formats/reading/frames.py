"""A DataFrame to a table."""

import datetime
from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cell_store import Cells, CodedCells, NumberCells
from dtree_gui.core.table.cells import EXACT_WHOLE_NUMBERS, trimmed
from dtree_gui.core.table.contents import Contents, ContentsBuilder
from dtree_gui.core.table.inference import RawColumn
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.meaning import interpreted
from dtree_gui.formats.reading.options import AUTOMATIC, ReadOptions
from dtree_gui.formats.reading.records import CELL_END, ROW_END, check_column_count
from dtree_gui.formats.reading.times import time_text

_CONTROLS = dict.fromkeys(map(ord, ("\0", CELL_END, ROW_END)), "\ufffd")


def table_from_frame(
    frame: pd.DataFrame,
    progress: Progress = no_progress,
    schema: Schema | None = None,
    options: ReadOptions = AUTOMATIC,
    undated: Collection[str] = (),
) -> Table:
    """A DataFrame as a table. Text means what it would in a file; categoricals are discrete."""
    check_column_count(frame.shape[1])
    if frame.empty:
        raise InputError(translate("Reading", "The table has no rows or no columns."))
    columns, exact = [], set()
    for index, (_, series) in enumerate(frame.items()):
        progress(0.5 * index / frame.shape[1])
        columns.append(raw_column(series))
        if pd.api.types.infer_dtype(series) != "string":
            exact.add(columns[-1].cells)
    header, schema = [str(name) for name in frame.columns], schema and schema.of_file
    return interpreted(columns, header, options, exact, schema, part(progress, 0.5, 1), undated)[0]


def raw_column(series: pd.Series) -> RawColumn:
    """A DataFrame's column, without a name as yet."""
    declared = ColumnType.DISCRETE if isinstance(series.dtype, pd.CategoricalDtype) else None
    return RawColumn("", *_cells_and_contents(series), declared_type=declared)


def _cells_and_contents(series: pd.Series) -> tuple[Cells, Contents]:
    kind = series.dtype.kind
    if kind in "fiu":
        numbers = series.to_numpy(dtype=np.float64, na_value=np.nan)
        if kind == "f" and (narrow := series.iloc[:0].to_numpy().dtype) in (np.float16, np.float32):
            numbers = _as_printed(numbers.astype(narrow))
        if kind == "f" or not (np.abs(numbers) >= EXACT_WHOLE_NUMBERS).any():
            return _of_numbers(np.ascontiguousarray(numbers))
    if series.dtype == object and pd.api.types.infer_dtype(series) != "string":
        series = series.map(value_text, na_action="ignore")  # else True and 1 would be one value
    codes, distinct = series.factorize()
    array = np.asarray(distinct)
    values = array if array.dtype.kind == "f" else distinct.tolist()  # a list would widen float32
    texts = [value_text(value) for value in values]
    if codes.min() < 0:
        codes = np.where(codes < 0, len(texts), codes)
        texts.append("")
    builder = ContentsBuilder(np.empty(len(codes)), ".")
    builder.add(np.arange(len(codes)), codes, texts)
    return CodedCells(codes.astype(np.int32), texts), builder.finish()


def _as_printed(narrow: NDArray[np.floating]) -> Floats:
    """Narrow floats widened by way of their text, so that 2.05 is not 2.049999952316284."""
    distinct, places = np.unique(narrow, return_inverse=True)
    return distinct.astype(bytes).astype(np.float64)[places]


def _of_numbers(numbers: Floats) -> tuple[Cells, Contents]:
    rows = np.flatnonzero(~np.isfinite(numbers))
    builder = ContentsBuilder(numbers.copy() if len(rows) else numbers, ".")
    if len(rows):
        codes, distinct = pd.factorize(numbers[rows], use_na_sentinel=False)
        builder.add(rows, codes, NumberCells(distinct).texts(0, len(distinct)))
    return NumberCells(numbers), builder.finish()


def value_text(value: object) -> str:
    """A number, date or text of a DataFrame as a cell holds it."""
    if isinstance(value, float | np.floating):
        return number_text(float(str(value)))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return time_text(value)
    text = trimmed(str(value))
    return text if text.isprintable() else text.translate(_CONTROLS)
