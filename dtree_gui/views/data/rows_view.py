"""A read-only view of a table, which never reads more rows than it shows."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication, QHelpEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.names import short_names
from dtree_gui.core.table.table import Table
from dtree_gui.models.table_model import TableModel
from dtree_gui.views.widgets.controls import describe, tooltip
from dtree_gui.views.widgets.theme import FLAT_HEADER, ROOMY_CELLS, styled

_NUMBER_PADDING = 24
MAX_COLUMNS_MEASURED = 60
ROWS_MEASURED = 20
WIDEST_COLUMN = 240
CELL_PADDING = 34  # with room for the sort arrow


class RowNumbers(QHeaderView):
    """The row header, sized by the last number. Qt would measure 200 of them at every change."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model
        self.mark = ""  # the widest that stands before a number
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        last = self.mark + str(self._model.table.row_count if self._model.table else 0)
        return QSize(self.fontMetrics().horizontalAdvance(last) + _NUMBER_PADDING, 0)


class RowsView(QTableView):
    """A sortable table. It selects one row at a time, as Qt walks all of a selected column."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.setAlternatingRowColors(True)
        self._model = model
        self.row_numbers = RowNumbers(model)
        self.setVerticalHeader(self.row_numbers)
        self.setModel(model)
        model.modelReset.connect(self._lay_out_now)
        self.setStyleSheet(ROOMY_CELLS)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setAccessibleName(translate("Data", "Table"))
        across, down = self.horizontalHeader(), self.verticalHeader()
        for header in (across, down):
            styled(header, FLAT_HEADER).setHighlightSections(False)
        describe(
            across,
            translate("Data", "Column names"),
            translate(
                "Data",
                "Click a name, or press Space in its column, to sort. Missing cells are tinted.",
            ),
        )
        describe(
            down,
            translate("Data", "Row numbers"),
            translate(
                "Data", "Select a row to light its path; double-click its number to predict it"
            ),
        )
        across.viewport().installEventFilter(self)
        across.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        across.setSortIndicatorShown(True)
        across.setSortIndicatorClearable(True)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setDefaultSectionSize(self.fontMetrics().height() + 8)

    def fit_columns(self, table: Table) -> None:
        self.horizontalScrollBar().setValue(0)
        self.measure_columns(table)

    def measure_columns(self, table: Table) -> None:
        """Set the columns' widths from their first rows."""
        header = self.horizontalHeader()
        width, short = self.fontMetrics().horizontalAdvance, short_names(table.names)
        for index, shown in enumerate(table.columns[:MAX_COLUMNS_MEASURED]):
            texts = map(shown.codebook.shown, shown.texts(0, ROWS_MEASURED))
            longest = max(texts, key=len, default="")[:WIDEST_COLUMN]
            needed = (
                max(width(longest), width(short.get(shown.name, shown.name)) * 11 // 10)
                + CELL_PADDING
            )
            header.resizeSection(index, min(needed, WIDEST_COLUMN))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, table = self.currentIndex(), self._model.table
        # Sorting leaves no cell current, and Space must still reverse it.
        sorted_by = self.horizontalHeader().sortIndicatorSection()
        column = current.column() if current.isValid() else sorted_by
        if table and current.isValid() and event.matches(QKeySequence.StandardKey.Copy):
            cell = table.columns[current.column()].text(self._model.table_row(current.row()))
            QGuiApplication.clipboard().setText(cell)
        elif column >= 0 and event.key() == Qt.Key.Key_Space:
            self._sort_by(column)
        elif event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Show a column's description over its name."""
        if isinstance(event, QHelpEvent) and watched is self.horizontalHeader().viewport():
            table, place = self._model.table, self.horizontalHeader().logicalIndexAt(event.pos())
            is_column = table and 0 <= place < len(table.columns)
            if table and is_column and (text := table.columns[place].codebook.description):
                QToolTip.showText(event.globalPos(), tooltip(text), self)
                return True
        return super().eventFilter(watched, event)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing: Qt's own search reads every row on the GUI thread."""

    def _lay_out_now(self) -> None:
        """Lay out before painting. Qt's timers would do it after, and so paint twice."""
        for part in (self.horizontalHeader(), self.verticalHeader(), self):
            part.executeDelayedItemsLayout()

    def _sort_by(self, section: int) -> None:
        header, orders = self.horizontalHeader(), Qt.SortOrder
        now = header.sortIndicatorSection(), header.sortIndicatorOrder()
        again = now == (section, orders.AscendingOrder)
        header.setSortIndicator(section, orders.DescendingOrder if again else orders.AscendingOrder)
