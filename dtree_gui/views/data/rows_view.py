"""A view of a table that paints quickly, however many rows it has."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.table import Table
from dtree_gui.models import roles
from dtree_gui.models.table_model import TableModel
from dtree_gui.views.widgets.controls import (
    describe,
)
from dtree_gui.views.widgets.theme import FLAT_HEADER, ROOMY_CELLS, styled

_CELL_INSET = 8  # the style's own margin and the sheet's padding
_NUMBER_PADDING = 24

_ONE_LINE = int(Qt.TextFlag.TextSingleLine)
_AT_THE_END = Qt.TextElideMode.ElideRight
MOST_COLUMNS_MEASURED = 60
ROWS_MEASURED = 20
WIDEST_COLUMN = 240
CELL_PADDING = 34  # with room for the sort arrow


class RowNumbers(QHeaderView):
    """As wide as the table's last row number. Qt would measure 200 of them at every change."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model
        self.mark = ""  # the widest that stands before a number
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        last = self.mark + str(self._model.table.row_count if self._model.table else 0)
        return QSize(self.fontMetrics().horizontalAdvance(last) + _NUMBER_PADDING, 0)


def sections_between(header: QHeaderView, start: int, end: int) -> range:
    """The rows or columns that lie between two pixels of the viewport."""
    first, last = header.visualIndexAt(start), header.visualIndexAt(end)
    return range(0) if first < 0 else range(first, header.count() if last < 0 else last + 1)


def paint_rows(view: QTableView, model: TableModel, rows: Iterable[int], columns: range) -> None:
    """Paint rows as Qt paints those that have neither selection nor focus."""
    spans = [(each, view.columnViewportPosition(each), view.columnWidth(each)) for each in columns]
    palette, elided = view.palette(), view.fontMetrics().elidedText
    ink, stripe = palette.text().color(), palette.alternateBase()
    with QPainter(view.viewport()) as painter:
        for line in rows:
            top, height = view.rowViewportPosition(line), view.rowHeight(line)
            for place, left, width in spans:
                index = model.createIndex(line, place)
                if line % 2:
                    painter.fillRect(left, top, width, height, stripe)
                if isinstance(tint := model.data(index, roles.BACKGROUND), QColor):
                    painter.fillRect(left, top, width, height, tint)
                own_ink, alignment = (
                    model.data(index, roles.FOREGROUND),
                    model.data(index, roles.ALIGNMENT),
                )
                assert isinstance(alignment, int)
                room = width - 2 * _CELL_INSET
                text = elided(str(model.data(index, roles.TEXT)), _AT_THE_END, room)
                painter.setPen(own_ink.color() if isinstance(own_ink, QBrush) else ink)
                area = QRect(left + _CELL_INSET, top, room, height)
                painter.drawText(area, alignment | _ONE_LINE, text)


class RowsView(QTableView):
    """Selects one row at a time: Qt walks every row of a selected column."""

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
        across.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        across.setSortIndicatorShown(True)
        across.setSortIndicatorClearable(True)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setDefaultSectionSize(self.fontMetrics().height() + 8)

    def fit_columns(self, table: Table) -> None:
        self.horizontalScrollBar().setValue(0)
        self.measure_columns(table)

    def measure_columns(self, table: Table) -> None:
        """Take the widths from the first rows."""
        header = self.horizontalHeader()
        width = self.fontMetrics().horizontalAdvance
        for index, shown in enumerate(table.columns[:MOST_COLUMNS_MEASURED]):
            longest = max(shown.texts(0, ROWS_MEASURED), key=len, default="")[:WIDEST_COLUMN]
            needed = max(width(longest), width(shown.name) * 11 // 10) + CELL_PADDING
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

    def paintEvent(self, event: QPaintEvent) -> None:
        """Leave to Qt only the rows that show the selection and the focus."""
        area = event.rect()
        rows = sections_between(self.verticalHeader(), area.top(), area.bottom())
        columns = sections_between(self.horizontalHeader(), area.left(), area.right())
        marked = self.marked_rows(rows)
        paint_rows(self, self._model, set(rows) - marked, columns)
        for line in marked:
            top, height = self.rowViewportPosition(line), self.rowHeight(line)
            super().paintEvent(QPaintEvent(QRect(area.left(), top, area.width(), height)))

    def marked_rows(self, rows: range) -> set[int]:
        """Those of the rows that are more than plain text on a tint."""
        marked = {self.currentIndex().row()}
        for part in self.selectionModel().selection().toList():
            marked.update(range(max(part.top(), rows.start), min(part.bottom() + 1, rows.stop)))
        return marked.intersection(rows)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing: Qt's own search reads every row on the GUI thread."""

    def _lay_out_now(self) -> None:
        """Left to their timers, these come after the rows are painted, and paint them again."""
        for part in (self.horizontalHeader(), self.verticalHeader(), self):
            part.executeDelayedItemsLayout()

    def _sort_by(self, section: int) -> None:
        header, orders = self.horizontalHeader(), Qt.SortOrder
        now = header.sortIndicatorSection(), header.sortIndicatorOrder()
        again = now == (section, orders.AscendingOrder)
        header.setSortIndicator(section, orders.DescendingOrder if again else orders.AscendingOrder)
