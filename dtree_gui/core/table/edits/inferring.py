"""Inferring rules and types again, once cells have changed."""

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.table.inference import RawColumn, infer_table
from dtree_gui.core.table.table import Table


def infer_again(table: Table, progress: Progress = no_progress) -> Table:
    """The table's cells as they would be read from a file."""
    raw = [RawColumn(c.name, c.cells, c.contents, c.rules.decimal_mark) for c in table.columns]
    return infer_table(raw, progress=progress)
