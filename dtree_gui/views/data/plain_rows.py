"""Quick stand-ins for the parts of a table view that call Python thousands of times.

Qt makes a dozen calls to the model for each cell, and during a job each may queue for the GIL.
"""

from collections.abc import Iterable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QTableView

from dtree_gui.models import roles
from dtree_gui.models.table_model import TableModel

_CELL_INSET = 8  # the style's own margin and the sheet's padding
_NUMBER_PADDING = 24

_ONE_LINE = int(Qt.TextFlag.TextSingleLine)
_AT_THE_END = Qt.TextElideMode.ElideRight


class RowNumbers(QHeaderView):
    """As wide as the table's last row number. Qt would measure 200 of them at every change."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        last = str(self._model.table.row_count if self._model.table else 0)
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
        for row in rows:
            top, height = view.rowViewportPosition(row), view.rowHeight(row)
            for column, left, width in spans:
                index = model.createIndex(row, column)
                if row % 2:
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
