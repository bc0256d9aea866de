"""A table, or some of its rows in some order, for Qt's views."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.table.names import short_names
from dtree_gui.core.table.table import Column, ColumnType, Table
from dtree_gui.models import roles
from dtree_gui.models.roles import NO_PARENT, Index

MAX_CHARACTERS_SHOWN = 300

_MISSING_TINT = QColor(240, 168, 24, 48)
_VALUES_AT_ONCE = 20_000


class TableModel(QAbstractTableModel):
    """Reads cells only as they are painted, so a table's size costs nothing."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self._columns: tuple[Column, ...] = ()
        self._rows: Ints | range = range(0)
        self._short_names: dict[str, str] = {}
        self._label: str | None = None
        self._ignored: frozenset[str] = frozenset()
        self._bold = QFont()
        self._bold.setBold(True)

    def show_rows(self, table: Table | None, rows: Ints | None = None) -> None:
        """Show `rows` of the table in that order; None is all of them."""
        self.beginResetModel()
        self._hold(table, rows)
        self.endResetModel()

    def _hold(self, table: Table | None, rows: Ints | None) -> None:
        self.table = table
        self._columns = table.columns if table else ()
        self._short_names = short_names(table.names) if table else {}
        self._rows = range(table.row_count if table else 0) if rows is None else rows

    def mark_columns(self, label: str | None, ignored: frozenset[str]) -> bool:
        """Embolden the label and grey the ignored columns. True if that calls for a repaint."""
        changed = (label, ignored) != (self._label, self._ignored)
        self._label, self._ignored = label, ignored
        return changed

    def table_row(self, shown_row: int) -> int:
        return int(self._rows[shown_row])

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        if role not in (roles.TEXT, roles.ALIGNMENT, roles.FOREGROUND, roles.BACKGROUND):
            return None
        column = self._columns[index.column()]
        if role == roles.ALIGNMENT:
            return _alignment(column)
        row = self.table_row(index.row())
        if role == roles.TEXT:
            text = column.codebook.shown(column.text(row))
            return text[:MAX_CHARACTERS_SHOWN].replace("\n", " ") or "—"
        if role == roles.BACKGROUND:
            return _MISSING_TINT if column.missing[row] else None
        if column.name in self._ignored or column.missing[row]:
            return QGuiApplication.palette().placeholderText()
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = roles.TEXT
    ) -> object:
        if orientation is not roles.HORIZONTAL:
            if role == roles.TEXT and section < len(self._rows):
                return str(self.table_row(section) + 1)
            return roles.RIGHT if role == roles.ALIGNMENT else None
        if role not in (roles.TEXT, roles.ALIGNMENT, roles.FONT) or section >= len(self._columns):
            return None
        column = self._columns[section]
        if role == roles.FONT:
            return self._bold if column.name == self._label else None
        name = self._short_names.get(column.name, column.name)
        return name.replace("\n", " ") if role == roles.TEXT else _alignment(column)


def _alignment(column: Column) -> int:
    return roles.RIGHT if column.holds_numbers else roles.LEFT


class Sorting(NamedTuple):
    column: int
    descending: bool


def sorted_rows(
    column: Column, rows: Ints | None, descending: bool, progress: Progress = no_progress
) -> Ints:
    """`rows`, or all rows, by the column. Equal cells keep their order; missing ones come last."""
    if column.inferred_type is ColumnType.DATE:
        keys = column.times(column.scale, progress=part(progress, 0, 0.5))
    else:
        keys = column.numbers() if column.holds_numbers else _alphabetical_ranks(column, progress)
    progress(0.6)
    if rows is not None:
        keys = keys[rows]
    order = np.argsort(-keys if descending else keys, kind="stable")
    return order if rows is None else rows[order]


def _alphabetical_ranks(column: Column, progress: Progress) -> Floats:
    found = column.categories(progress=part(progress, 0, 0.2))
    count = len(found.values)
    folded = np.empty(count, dtype=np.dtypes.StringDType())
    for start in range(0, count, _VALUES_AT_ONCE):
        progress(0.2 + 0.3 * start / count)
        some = slice(start, start + _VALUES_AT_ONCE)
        folded[some] = [value.casefold() for value in found.values[some]]
    ranks = np.full(count + 1, np.nan)  # the code for missing, -1, picks the last
    ranks[np.argsort(folded, kind="stable")] = np.arange(count)
    return ranks[found.codes]
