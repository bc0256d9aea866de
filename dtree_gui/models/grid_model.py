"""The open table as a grid to type in."""

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.edits.overlay import Use
from dtree_gui.core.table.table import Column, Table
from dtree_gui.models import roles
from dtree_gui.models.roles import NO_PARENT, Index
from dtree_gui.models.table_model import TableModel

MAX_VALUES_COMPLETED = 1_000

_TICKED_TINT = QColor(37, 102, 201, 40)
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class GridModel(TableModel):
    """It changes nothing itself. A new table has a spare row and column, where it grows."""

    cell_typed = Signal(int, int, str)  # the row as shown, the column, and the text

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.edited: Edited | None = None  # unless the table shown is another, which is fixed
        self.grows = False
        self._row_count = self._column_count = 0
        self._struck = QFont()
        self._struck.setStrikeOut(True)

    @property
    def rows(self) -> Ints:
        """The table's rows in the order shown."""
        rows = self._rows
        return np.arange(len(rows)) if isinstance(rows, range) else rows

    def show_rows(
        self, table: Table | None, rows: Ints | None = None, edited: Edited | None = None
    ) -> None:
        self.beginResetModel()
        self._row_count, self._column_count = self._take(table, rows, edited)
        self.endResetModel()

    def keeps_places(self, edited: Edited, rows: Ints | None) -> bool:
        """Whether every cell would stay where it is shown."""
        old, new = self.edited.overlay if self.edited else None, edited.overlay
        same_order = rows is None or np.array_equal(rows, self.rows)
        return bool(old and old.ids is new.ids and old.names == new.names and same_order)

    def follow(self, edited: Edited, rows: Ints | None) -> None:
        """Show the table as edited. A reset would lose the selection and the cell being typed."""
        row_count, column_count = self._take(edited.whole, rows, edited)
        if row_count > self._row_count:
            self.beginInsertRows(NO_PARENT, self._row_count, row_count - 1)
            self._row_count = row_count
            self.endInsertRows()
        elif row_count < self._row_count:
            self.beginRemoveRows(NO_PARENT, row_count, self._row_count - 1)
            self._row_count = row_count
            self.endRemoveRows()
        if column_count > self._column_count:
            self.beginInsertColumns(NO_PARENT, self._column_count, column_count - 1)
            self._column_count = column_count
            self.endInsertColumns()
        elif column_count < self._column_count:
            self.beginRemoveColumns(NO_PARENT, column_count, self._column_count - 1)
            self._column_count = column_count
            self.endRemoveColumns()

    def _take(
        self, table: Table | None, rows: Ints | None, edited: Edited | None
    ) -> tuple[int, int]:
        self._hold(table, rows)
        self.edited = edited if edited and edited.whole is table else None
        self.grows = bool(self.edited and self.edited.is_typed_in and rows is None)
        return len(self._rows) + self.grows, len(self._columns) + self.grows

    def is_spare(self, row: int, column: int = 0) -> bool:
        return row >= len(self._rows) or column >= len(self._columns)

    def text(self, row: int, column: int) -> str:
        """A cell in full."""
        return "" if self.is_spare(row, column) else self._columns[column].text(self.table_row(row))

    def name(self, column: int) -> str:
        return self._columns[column].name if column < len(self._columns) else ""

    def use(self, row: int) -> Use:
        if self.edited is None or not self.edited.edits or self.is_spare(row):
            return Use.BUILD
        overlay = self.edited.overlay
        return Use(overlay.uses.item(overlay.ids.item(self.table_row(row))))

    def completions(self, column: int) -> list[str]:
        if self.edited is None or column >= len(self._columns):
            return []
        return completions(self.edited.table.columns[column])

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._row_count

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._column_count

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_derived = index.column() < len(self._columns) and self._columns[index.column()].formula
        return _EDITABLE if self.edited and not is_derived else _FIXED

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        row, column = index.row(), index.column()
        if role == roles.EDIT:
            return self.text(row, column)
        if self.is_spare(row, column) or (self.grows and not self.text(row, column)):
            return None
        use = self.use(row) if role in (roles.FONT, roles.FOREGROUND, roles.BACKGROUND) else None
        if use is Use.LEFT_OUT:
            quiet = QGuiApplication.palette().placeholderText()
            return {roles.FONT: self._struck, roles.FOREGROUND: quiet}.get(role)
        if use is Use.VALIDATION and role == roles.BACKGROUND:
            return _TICKED_TINT
        return super().data(index, role)

    def setData(self, index: Index, value: object, role: int = roles.EDIT) -> bool:
        if value != self.text(index.row(), index.column()):
            self.cell_typed.emit(index.row(), index.column(), value)
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = roles.TEXT
    ) -> object:
        shown = super().headerData(section, orientation, role)
        if role == roles.TEXT and shown is None:
            return "+"
        is_row = role == roles.TEXT and orientation is not roles.HORIZONTAL
        return f"✓ {shown}" if is_row and self.use(section) is Use.VALIDATION else shown


def completions(own: Column) -> list[str]:
    """The column's values, commonest first, unless they are numbers or too many."""
    if own.holds_numbers or len((found := own.categories()).values) > MAX_VALUES_COMPLETED:
        return []
    counts = np.bincount(found.codes + 1, minlength=len(found.values) + 1)[1:]
    return [found.values[code] for code in np.argsort(-counts, kind="stable").tolist()]
