"""The list of columns in which types are chosen, for one or many at once."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QToolTip

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.table import ColumnType
from dtree_gui.models.columns_model import ColumnEntry, ColumnsModel, type_name
from dtree_gui.views.setup.column_painter import ColumnPainter, chip_area, row_height
from dtree_gui.views.widgets.controls import describe, tooltip

_MENU_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F4)


class ColumnList(QTableView):
    """A table view of one column, because a list view measures every row."""

    types_chosen = Signal(object, object)  # names, ColumnType
    label_chosen = Signal(str)

    def __init__(self, columns: ColumnsModel) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._columns = columns
        self.setModel(columns)
        self.setItemDelegate(ColumnPainter(columns, self))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height(self.fontMetrics()))
        self.verticalHeader().hide()
        self.setMinimumHeight(3 * row_height(self.fontMetrics()) + 2 * self.frameWidth())
        describe(
            self,
            translate("Columns", "Columns"),
            translate("Columns", "Select columns and press Space, or click a type, to change it"),
        )
        self.menu = QMenu(self, toolTipsVisible=True)
        self._add_menu_items()

    def sizeHint(self) -> QSize:
        """As little as will do, so that the panel scrolls only when it must."""
        return self.minimumSize()

    def selected_entries(self, most: int | None = None) -> list[ColumnEntry]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self._columns.entry(row) for row in sorted(rows)[:most]]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        index = self.indexAt(place)
        chip = chip_area(self.visualRect(index), self.fontMetrics())
        is_plain_click = event.button() is Qt.MouseButton.LeftButton and not event.modifiers()
        if not (is_plain_click and index.isValid() and chip.contains(place)):
            super().mousePressEvent(event)
            return
        if not self.selectionModel().isSelected(index):
            self.setCurrentIndex(index)
        self._open_menu(chip.bottomLeft())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in _MENU_KEYS and not event.modifiers() and index.isValid():
            if not self.selectionModel().hasSelection():
                self.selectRow(index.row())
            self._open_menu(chip_area(self.visualRect(index), self.fontMetrics()).bottomLeft())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selectionModel().hasSelection():
            self._open_menu(event.pos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            text = tooltip(_summary(self._columns.entry(index.row())))
            QToolTip.showText(event.globalPos(), text, self.viewport(), self.visualRect(index))
            return True
        return super().viewportEvent(event)

    def _add_menu_items(self) -> None:
        tips = {
            ColumnType.DISCRETE: translate("Columns", "Categories: a split sorts rows by value"),
            ColumnType.CONTINUOUS: translate("Columns", "Numbers: a split cuts at a threshold"),
            ColumnType.IGNORED: translate("Columns", "Left out of the tree"),
        }
        self.type_actions = {kind: self.menu.addAction(type_name(kind)) for kind in tips}
        for kind, item in self.type_actions.items():
            item.setCheckable(True)
            item.setToolTip(tooltip(tips[kind]))
            item.triggered.connect(partial(self._choose_type, kind))
        self.menu.addSeparator()
        self._use_as_label = self.menu.addAction(translate("Columns", "Use as Label"))
        self._use_as_label.setToolTip(tooltip(translate("Columns", "Predict this column")))
        self._use_as_label.triggered.connect(self._choose_label)
        self.menu.aboutToShow.connect(self._prepare_menu)

    def _open_menu(self, place: QPoint) -> None:
        self.menu.popup(self.viewport().mapToGlobal(place))

    def _prepare_menu(self) -> None:
        entries = self.selected_entries()
        kinds = {entry.column_type for entry in entries} - {None}
        for kind, item in self.type_actions.items():
            item.setChecked(kinds == {kind})
            item.setEnabled(bool(kinds))
        self._use_as_label.setEnabled(len(entries) == 1 and bool(kinds))

    def _choose_type(self, kind: ColumnType) -> None:
        names = [entry.column.name for entry in self.selected_entries() if entry.column_type]
        self.types_chosen.emit(names, kind)

    def _choose_label(self) -> None:
        for entry in self.selected_entries(1):
            self.label_chosen.emit(entry.column.name)


def _summary(entry: ColumnEntry) -> str:
    facts = entry.column.ready_facts
    heights = zip(facts.bar_labels, facts.bars, strict=False) if facts else ()
    bars = [f"{name}: {count:,}" for name, count in heights]
    return "\n".join(filter(None, [entry.column.name, entry.counts, entry.note, *bars]))
