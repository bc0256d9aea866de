"""The first rows of a table, as the reading dialog shows them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.table import Column, ColumnType, Table
from dtree_gui.views.widgets import controls
from dtree_gui.views.widgets.theme import FLAT_HEADER, ROOMY_CELLS, styled

_MOST_ROWS = 30
_MOST_COLUMNS = 40
_WIDEST_COLUMN = 220
_LONGEST_TEXT = 200


class PreviewTable(QTableWidget):
    """A read-only corner of a table, with each column's type under its name."""

    def __init__(self) -> None:
        super().__init__()
        controls.describe(
            self,
            translate("ReadingDialog", "Preview"),
            translate("ReadingDialog", "The first rows, read with these settings"),
        )
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        styled(self, ROOMY_CELLS)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            styled(header, FLAT_HEADER)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.horizontalHeader().setResizeContentsPrecision(_MOST_ROWS)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + controls.SPACING)

    def show_table(self, table: Table | None) -> None:
        """Show the table's first rows and columns, or nothing."""
        columns = table.columns[:_MOST_COLUMNS] if table else ()
        self.clear()
        self.setColumnCount(len(columns))
        self.setRowCount(min(table.row_count, _MOST_ROWS) if table else 0)
        self.setHorizontalHeaderLabels([_heading(column) for column in columns])
        for index, column in enumerate(columns):
            for row in range(self.rowCount()):
                self.setItem(row, index, self._item(column, row))
        self.resizeColumnsToContents()

    def _item(self, column: Column, row: int) -> QTableWidgetItem:
        text = " ".join(column.text(row)[:_LONGEST_TEXT].splitlines())
        item = QTableWidgetItem(text)
        if column.missing[row]:
            item.setText(translate("ReadingDialog", "{cell} (missing)").format(cell=text).strip())
            item.setForeground(self.palette().brush(QPalette.ColorRole.PlaceholderText))
        if column.holds_numbers:
            item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return item


def _heading(column: Column) -> str:
    types = {
        ColumnType.DISCRETE: translate("ReadingDialog", "discrete"),
        ColumnType.CONTINUOUS: translate("ReadingDialog", "continuous"),
        ColumnType.IGNORED: translate("ReadingDialog", "ignored"),
    }
    return f"{column.name[:_LONGEST_TEXT]}\n{types[column.inferred_type]}"
