"""How a column looks in the side panel: name, counts, distribution and type."""

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPalette, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from dtree_gui.core.table.table import ColumnType
from dtree_gui.models.columns_model import ColumnEntry, ColumnsModel, type_name
from dtree_gui.models.table_model import Index
from dtree_gui.views.widgets.controls import blend

PADDING = 6
ARROW_WIDTH = 14
CHART_WIDTH = 30


def row_height(metrics: QFontMetrics) -> int:
    return 2 * metrics.height() + PADDING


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
        words = area.adjusted(PADDING, PADDING // 2, 0, -PADDING // 2)
        words.setRight(chip.left() - PADDING)
        chart = QRect(words.right() - CHART_WIDTH, words.top(), CHART_WIDTH, words.height() // 2)
        _paint_words(painter, words, entry, palette)
        _paint_bars(painter, chart, entry, palette)
        _paint_chip(painter, chip, entry, palette)
        painter.restore()


def _ink(entry: ColumnEntry, palette: QPalette) -> QColor:
    ignored = entry.column_type is ColumnType.IGNORED
    return (palette.placeholderText() if ignored else palette.text()).color()


def _paint_words(painter: QPainter, area: QRect, entry: ColumnEntry, palette: QPalette) -> None:
    def draw(text: str, colour: QColor, place: Qt.AlignmentFlag, width: int) -> None:
        painter.setPen(colour)
        elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
        painter.drawText(area, place, elided)

    name, beside_chart = entry.column.name.replace("\n", " "), area.width() - CHART_WIDTH - PADDING
    draw(name, _ink(entry, palette), Qt.AlignmentFlag.AlignTop, beside_chart)
    smaller = painter.font()
    smaller.setPointSizeF(smaller.pointSizeF() * 0.88)
    painter.setFont(smaller)
    draw(
        entry.counts, palette.placeholderText().color(), Qt.AlignmentFlag.AlignBottom, area.width()
    )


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
