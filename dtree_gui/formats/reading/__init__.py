"""Tables in: from files, the clipboard and DataFrames."""

import io
from pathlib import Path

import chardet
import pandas as pd

from dtree_gui.core.progress import Progress, no_progress
from dtree_gui.core.schema import Schema
from dtree_gui.core.table import Column, ColumnType, Table
from dtree_gui.formats.reading.options import NO_HEADER, ReadOptions, Reading

__all__ = ["NO_HEADER", "ReadOptions", "Reading", "read_pasted", "read_table", "table_from_frame"]

_AUTOMATIC = ReadOptions()


def read_table(
    path: str | Path,
    options: ReadOptions = _AUTOMATIC,
    progress: Progress = no_progress,
    schema: Schema | None = None,
) -> Reading:
    """Read a comma- or tab-separated file."""
    data = Path(path).read_bytes()
    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True)
    return read_pasted(data.decode(found["encoding"] or "utf-8"), options, progress, schema)


def read_pasted(
    text: str,
    options: ReadOptions = _AUTOMATIC,
    progress: Progress = no_progress,
    schema: Schema | None = None,
) -> Reading:
    """Read comma- or tab-separated text."""
    delimiter = options.delimiter or ("\t" if "\t" in text else ",")
    frame = pd.read_csv(io.StringIO(text), sep=delimiter, dtype=str, na_filter=False)
    return Reading(table_from_frame(frame), options, ReadOptions("utf-8", delimiter, 1, "."))


def table_from_frame(
    frame: pd.DataFrame, progress: Progress = no_progress, schema: Schema | None = None
) -> Table:
    """A DataFrame as a table."""
    columns = []
    for name, series in frame.items():
        cells = ["" if pd.isna(cell) else str(cell).strip() for cell in series.tolist()]
        values = set(cells) - {"", "?", "-"}
        numeric = pd.notna(pd.to_numeric(list(values), errors="coerce")).all()
        kind = ColumnType.CONTINUOUS if numeric and len(values) > 2 else ColumnType.DISCRETE
        if name in ("ID", "编号"):
            kind = ColumnType.IGNORED
        columns.append(Column(str(name), cells, inferred_type=kind))
    return Table(tuple(columns))
