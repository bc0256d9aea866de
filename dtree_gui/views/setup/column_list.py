"""The list of columns in which types are chosen, for one or many at once."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontInfo,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.encoding import ONE_TO_A_TABLE
from dtree_gui.core.table.table import ColumnType
from dtree_gui.models.columns_model import ColumnEntry, ColumnsModel, type_name
from dtree_gui.models.roles import Index
from dtree_gui.views.widgets.controls import action, blend, describe, tooltip

PADDING = 6
ARROW_WIDTH = 14
CHART_WIDTH = 30
_MENU_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F4)


def _smaller(font: QFont) -> QFont:
    smaller = QFont(font)
    smaller.setPointSizeF(QFontInfo(font).pointSizeF() * 0.88)
    return smaller


def line_height(font: QFont) -> int:
    """Enough for Chinese too, which may come from another font."""
    return QFontMetrics(font).size(0, "Åg中").height()


def row_height(font: QFont) -> int:
    return line_height(font) + line_height(_smaller(font)) + PADDING


def chip_area(row: QRect, metrics: QFontMetrics) -> QRect:
    """Where a row shows its type."""
    widest = max(metrics.horizontalAdvance(type_name(kind)) for kind in ColumnType)
    chip = QRect(0, 0, widest + ARROW_WIDTH + PADDING, metrics.height() + PADDING)
    chip.moveCenter(row.center())
    chip.moveRight(row.right() - PADDING)
    return chip


class ColumnPainter(QStyledItemDelegate):
    def __init__(self, model: ColumnsModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, palette, area = self._model.entry(index.row()), option.palette, option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, blend(palette.base().color(), palette.highlight().color(), 0.18))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(QRect(area.left(), area.top(), 2, area.height()), palette.highlight())
        chip = chip_area(area, option.fontMetrics)
        words = area.adjusted(PADDING * (3 if entry.is_part else 1), PADDING // 2, 0, -PADDING // 2)
        words.setRight(chip.left() - PADDING)
        first_line = QRect(words.left(), words.top(), words.width(), line_height(option.font))
        second_line = words.adjusted(0, first_line.height(), 0, 0)
        chart = first_line.adjusted(first_line.width() - CHART_WIDTH, 0, 0, 0)
        first_line.setRight(chart.left() - PADDING)
        quiet = palette.placeholderText().color()
        _paint_line(painter, second_line, entry.counts, _smaller(option.font), quiet)
        name = self._model.short_names.get(entry.column.name, entry.column.name)
        _paint_line(painter, first_line, name, option.font, _ink(entry, palette))
        _paint_bars(painter, chart, entry, palette)
        _paint_chip(painter, chip, entry, palette)
        painter.restore()


def _ink(entry: ColumnEntry, palette: QPalette) -> QColor:
    ignored = entry.column_type is ColumnType.IGNORED
    return (palette.placeholderText() if ignored else palette.text()).color()


def _paint_line(painter: QPainter, area: QRect, text: str, font: QFont, colour: QColor) -> None:
    painter.setFont(font)
    painter.setPen(colour)
    line = " ".join(text.splitlines())
    elided = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, area.width())
    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, elided)


def _paint_bars(painter: QPainter, area: QRect, entry: ColumnEntry, palette: QPalette) -> None:
    facts = entry.column.ready_facts
    if facts is None or not any(facts.bars):
        return
    ignored = entry.column_type is ColumnType.IGNORED
    full = palette.placeholderText() if ignored else palette.link()
    colour = blend(palette.base().color(), full.color(), 0.55)
    step = area.width() / len(facts.bars)
    for position, count in enumerate(facts.bars):
        height = max(count / max(facts.bars) * (area.height() - 2), 1) if count else 0
        left, width = area.left() + position * step, step if facts.numeric else step - 1
        painter.fillRect(QRectF(left, area.bottom() - height, width, height), colour)


def _paint_chip(painter: QPainter, area: QRect, entry: ColumnEntry, palette: QPalette) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    box = QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5)
    if entry.column_type is None:
        painter.setPen(palette.link().color())
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, entry.part)
        return
    painter.setPen(palette.mid().color())
    painter.setBrush(palette.button())
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(_ink(entry, palette))
    painter.drawText(area.adjusted(PADDING, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, entry.part)
    tip = QPointF(box.right() - ARROW_WIDTH / 2 - 2, box.center().y() + 2)
    painter.setPen(QPen(palette.placeholderText().color(), 1.3))
    painter.drawPolyline([tip + QPointF(-3, -3), tip, tip + QPointF(3, -3)])


class ColumnList(QTableView):
    """The list of columns. It is a table view, because a list view measures every row."""

    types_chosen = Signal(object, object)  # names, ColumnType
    label_chosen = Signal(str)
    values_requested = Signal(str)
    new_column_requested = Signal(str)  # the column to work it out from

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
        self.verticalHeader().hide()
        self._fit_rows()
        describe(
            self,
            translate("Columns", "Columns"),
            translate("Columns", "Select columns and press Space, or click a type, to change it"),
        )
        self.menu = QMenu(self, toolTipsVisible=True)
        self._add_menu_items()

    def sizeHint(self) -> QSize:
        """A small height, so that the panel scrolls only when it must."""
        return self.minimumSize()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()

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

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.ask_for_values()

    def _fit_rows(self) -> None:
        height = row_height(self.font())
        self.verticalHeader().setDefaultSectionSize(height)
        self.setMinimumHeight(3 * height + 2 * self.frameWidth())

    def _add_menu_items(self) -> None:
        tips = {
            ColumnType.DISCRETE: translate("Columns", "Categories: a split sorts rows by value"),
            ColumnType.CONTINUOUS: translate("Columns", "Numbers: a split cuts at a threshold"),
            ColumnType.DATE: translate(
                "Columns", "Dates, times or durations: split by their order"
            ),
            ColumnType.ORDERED: translate("Columns", "Categories in an order, such as low to high"),
            ColumnType.COUNT: translate("Columns", "How many cases each row stands for"),
            ColumnType.WEIGHT: translate("Columns", "How much each row matters, as in a survey"),
            ColumnType.IGNORED: translate("Columns", "Left out of the tree"),
        }
        self.type_actions = {kind: self.menu.addAction(type_name(kind)) for kind in tips}
        for kind, item in self.type_actions.items():
            item.setCheckable(True)
            item.setToolTip(tooltip(tips[kind]))
            item.triggered.connect(partial(self._choose_type, kind))
        self.menu.addSeparator()
        self.values_action = self.menu.addAction(translate("Columns", "Values…"))
        self.values_action.setToolTip(
            tooltip(translate("Columns", "Rename, merge or order this column's values"))
        )
        self.values_action.triggered.connect(self.ask_for_values)
        self._use_as_label = self.menu.addAction(translate("Columns", "Use as Label"))
        self._use_as_label.setToolTip(tooltip(translate("Columns", "Predict this column")))
        self._use_as_label.triggered.connect(self._choose_label)
        tip = translate("Editing", "Work out a date's part, a difference, bands, or yes and no")
        self.new_column = action(self, translate("Columns", "New Column…"), tip)
        self.new_column.triggered.connect(self._ask_for_new_column)
        self.menu.addAction(self.new_column)
        self.menu.aboutToShow.connect(self._prepare_menu)

    def _open_menu(self, place: QPoint) -> None:
        self.menu.popup(self.viewport().mapToGlobal(place))

    def _prepare_menu(self) -> None:
        entries = self.selected_entries()
        kinds = {entry.column_type for entry in entries} - {None}
        for kind, item in self.type_actions.items():
            item.setChecked(kinds == {kind})
            item.setEnabled(bool(kinds) and (len(entries) == 1 or kind not in ONE_TO_A_TABLE))
        self.values_action.setEnabled(len(entries) == 1 and entries[0].has_values)
        is_one_column = len(entries) == 1 and not entries[0].is_part
        self._use_as_label.setEnabled(is_one_column and bool(kinds))
        self.new_column.setEnabled(is_one_column)

    def _choose_type(self, kind: ColumnType) -> None:
        names = [entry.column.name for entry in self.selected_entries() if entry.column_type]
        self.types_chosen.emit(names, kind)

    def ask_for_values(self) -> None:
        for entry in self.selected_entries(1):
            if entry.has_values:
                self.values_requested.emit(entry.column.name)

    def _ask_for_new_column(self) -> None:
        for entry in self.selected_entries(1):
            self.new_column_requested.emit(entry.column.name)

    def _choose_label(self) -> None:
        for entry in self.selected_entries(1):
            self.label_chosen.emit(entry.column.name)


def _summary(entry: ColumnEntry) -> str:
    facts = entry.column.ready_facts
    heights = zip(facts.bar_labels, facts.bars, strict=False) if facts else ()
    bars = [f"{name}: {count:,}" for name, count in heights]
    about = entry.column.name, entry.column.codebook.description, entry.counts, entry.note
    return "\n".join(filter(None, [*about, *bars]))
