"""The pieces that the Evaluation tab's sections are made of."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QEvent, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPalette,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QLayout,
    QTableView,
    QWidget,
)

from dtree_gui.core.base.blocks import Grid
from dtree_gui.core.base.words import translate
from dtree_gui.formats.tables.spreadsheets import tabbed_text
from dtree_gui.models import roles
from dtree_gui.models.roles import Index
from dtree_gui.views.widgets.controls import (
    blend,
    column,
    describe,
    heading,
    row,
    tool_button,
    tooltip,
)
from dtree_gui.views.widgets.copying import offer_copy
from dtree_gui.views.widgets.theme import FLAT_HEADER, styled

CELL_PADDING = 12
_MAX_ROWS_IN_SIGHT = 26
_HEADER = (
    FLAT_HEADER
    + """
QHeaderView::section:horizontal { padding: 3px 2px; border-right: none; }
QHeaderView::section:vertical { padding: 0 2px; color: palette(window-text); }
"""
)
_CORNER = "QTableCornerButton::section { border: none; background: palette(window); }"


class Section(QWidget):
    """A heading over some widgets, with a button for the command that copies them."""

    def __init__(self, title: str, *items: QWidget | QLayout, copy: QAction | None = None) -> None:
        super().__init__()
        self.title = heading(title)
        self.title.setWordWrap(True)
        top = row(self.title, *([tool_button(copy)] if copy else []), grows=self.title)
        self.setLayout(column(top, *items))


class FittedTable(QTableView):
    """A table as tall as its rows, up to a limit, so that the tab scrolls instead of it."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        describe(self, name, tip)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        if corner := self.findChild(QAbstractButton):
            styled(corner, _CORNER)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        for header in self.horizontalHeader(), self.verticalHeader():
            styled(header, _HEADER).setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setMinimumSectionSize(1)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.copy = offer_copy(self, translate("Copying", "Copy Table"), self._copy)

    def grid(self) -> Grid:
        """The table as Copy puts it on the clipboard."""
        raise NotImplementedError

    def fit(self) -> None:
        """Size the rows and columns for the font."""
        raise NotImplementedError

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        else:
            super().keyPressEvent(event)

    def _copy(self) -> None:
        grid = self.grid()
        QGuiApplication.clipboard().setText(tabbed_text([grid.header, *grid.rows]))

    def fit_height(self, *, scrolls_sideways: bool = False) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        rows = min(self.model().rowCount(), _MAX_ROWS_IN_SIGHT)
        height = rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth()
        if not self.horizontalHeader().isHidden():
            height += self.horizontalHeader().sizeHint().height()
        if scrolls_sideways:
            height += self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(height)


class FigureTable(FittedTable):
    """Shows a Grid: names share the spare width, and figures take what they need."""

    row_selected = Signal(int)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(name, tip)
        self._model = _GridModel(self)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.selectionModel().selectionChanged.connect(self._announce_selection)

    def show_table(self, table: Grid, header_tips: Sequence[str] = ()) -> None:
        self._model.show_table(table, header_tips)
        self.fit()

    def grid(self) -> Grid:
        return self._model.table

    def fit(self) -> None:
        table, header, metrics = self.grid(), self.horizontalHeader(), self.fontMetrics()
        for index, cells in enumerate(zip(table.header, *table.rows, strict=True)):
            if index < table.name_columns:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
            else:
                widest = max(
                    map(metrics.horizontalAdvance, (cells[0], max(cells[1:], key=len, default="")))
                )
                header.resizeSection(index, widest + CELL_PADDING)
        self.fit_height()

    def _announce_selection(self) -> None:
        if selected := self.selectedIndexes():
            self.row_selected.emit(selected[0].row())


class _GridModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.table = Grid((), ())
        self._header_tips: Sequence[str] = ()

    def show_table(self, table: Grid, header_tips: Sequence[str]) -> None:
        self.beginResetModel()
        self.table, self._header_tips = table, header_tips
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.header)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        text = self.table.rows[index.row()][index.column()]
        if role == roles.TEXT:
            return text
        if role == roles.TOOLTIP and index.column() < self.table.name_columns:
            return tooltip(text)
        return self._alignment(index.column()) if role == roles.ALIGNMENT else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = roles.TEXT
    ) -> object:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == roles.TEXT:
            return self.table.header[section]
        if role == roles.TOOLTIP and self._header_tips:
            return tooltip(self._header_tips[section])
        return self._alignment(section) if role == roles.ALIGNMENT else None

    def _alignment(self, section: int) -> int:
        return roles.LEFT if section < self.table.name_columns else roles.RIGHT


def paint_bar(
    painter: QPainter, area: QRectF, share: float, colour: QColor, palette: QPalette
) -> None:
    """A rounded track, filled from the left to `share`."""
    track = blend(palette.window().color(), palette.windowText().color(), 0.1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for fill, width in (track, area.width()), (colour, area.width() * (share if share > 0 else 0)):
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(area.left(), area.top(), width, area.height()), 2, 2)
