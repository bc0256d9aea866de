"""What a table's presets go by, before its rows are encoded."""

import numpy as np

from dtree_gui.core.learning.encoding import MAX_CASES, Choices
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.settings import Problem


def table_problem(table: Table, choices: Choices) -> Problem:
    """The labelled rows, and the cases that they stand for. A bad count is left to Build."""
    labelled = ~choices.unlabelled(table)
    rows = int(np.count_nonzero(labelled))
    for name, column_type in choices.types.items():
        if column_type is ColumnType.COUNT and name != choices.label:
            counts = table.column(name).numbers()[labelled].clip(0, MAX_CASES)
            return Problem(rows, choices.regression, round(np.nansum(counts)))
    return Problem(rows, choices.regression)
