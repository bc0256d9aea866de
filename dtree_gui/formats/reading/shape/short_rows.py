"""Rows with fewer cells than the table: they omit their last cells, or have lost one before."""

import re
from collections.abc import Sequence

from dtree_gui.core.table.cells import could_be_missing
from dtree_gui.formats.reading.shape.header import Row, is_quantity, mostly_quantities

_DELIMITER = re.compile(r"[,;\t|，]")
_ROWS_THAT_SHOW_ALL_VALUES = 4


class FullRows:
    """The first rows that have every cell, by which the short ones are judged."""

    def __init__(self, rows: Sequence[Row], width: int) -> None:
        columns = [[row[p] for row in rows if not could_be_missing(row[p])] for p in range(width)]
        self._values = [set(column) for column in columns]
        self._numbers = [mostly_quantities(column) for column in columns]
        self._telling = len(rows) >= _ROWS_THAT_SHOW_ALL_VALUES

    def rule_out(self, row: Row) -> bool:
        """Whether a short row's cells cannot be the first of a row."""
        if len(row) == 1 and len(_DELIMITER.split(row[0])) == len(self._values):
            return True
        return any(self._is_misplaced(cell, place) for place, cell in enumerate(row))

    def _is_misplaced(self, cell: str, place: int) -> bool:
        if could_be_missing(cell) or cell in self._values[place]:
            return False
        if self._numbers[place]:
            return not is_quantity(cell)
        if is_quantity(cell) and any(self._numbers[place + 1 :]):
            return self._telling
        return self._telling and any(cell in values for values in self._values[place + 1 :])
