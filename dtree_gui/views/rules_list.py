"""The list of rules, each drawn as a card as tall as its words."""

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from dtree_gui.core.words import rows_text, translate
from dtree_gui.drawing.colours import class_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.formats.rules import Rule, also_explanation
from dtree_gui.models.rules_model import RulesModel
from dtree_gui.models.table_model import Index
from dtree_gui.views.controls import MARGIN, SPACING, blend, tooltip

_MOST_CHARACTERS = 900  # of a card's rule; Copy gives the whole
_SWATCH = 10
_SELECTED_TINT, _MARKED_TINT = 0.24, 0.09


class RulesList(QTableView):
    """A one-column table, since only a table lets rows be measured as they come into sight."""

    leaf_selected = Signal(int)

    def __init__(self, model: RulesModel) -> None:
        super().__init__(showGrid=False)
        self._model = model
        self._cards = _Cards(self, model)
        self.setModel(model)
        self.setItemDelegate(self._cards)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(3 * self.fontMetrics().height())
        self.verticalScrollBar().valueChanged.connect(self._fit_rows_in_sight)
        self.selectionModel().selectionChanged.connect(self._announce_selection)
        model.modelReset.connect(self._start_afresh)

    def show_node(self, node: int | None) -> None:
        """Select a leaf's rule, or tint the rules under a split, and bring them into sight."""
        rows = [] if node is None else self._model.rows_under(node).tolist()
        self._cards.marked = frozenset(rows)
        self.viewport().update()
        if rows and self._model.rule(rows[0]).node == node:
            self._fit_rows(rows[0], step=-1)
            self.setCurrentIndex(self._model.index(rows[0]))
            self.scrollTo(self.currentIndex())
            return
        self.clearSelection()
        if rows:
            self.scrollTo(self._model.index(rows[0]), QTableView.ScrollHint.PositionAtTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows_in_sight()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.selectedIndexes():
            rule = self._model.whole_rule(self.selectedIndexes()[0].row())
            QGuiApplication.clipboard().setText(f"{rule.text}\n{rule.also_text}".strip())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing: Qt's own search would word every rule."""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            rule = self._model.rule(index.row())
            tip = translate(
                "Rules",
                "Rule {number}. Confidence is the share of its training rows that have its class.",
            )
            lines = [tip.format(number=rule.number), also_explanation() if rule.also else ""]
            QToolTip.showText(event.globalPos(), tooltip("\n".join(lines).strip()), self)
            return True
        return super().viewportEvent(event)

    def _start_afresh(self) -> None:
        self._cards.marked = frozenset()
        self.scrollToTop()
        self._fit_rows_in_sight()

    def _fit_rows_in_sight(self) -> None:
        if self.verticalScrollBar().value() == self.verticalScrollBar().maximum() > 0:
            # The last cards may be taller than was thought, which moves the end.
            self._fit_rows(self._model.rowCount() - 1, step=-1)
            self.updateGeometries()
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        self._fit_rows(self.verticalScrollBar().value(), step=1)

    def _fit_rows(self, row: int, step: int) -> None:
        """Measure a screenful of cards, from `row` down or up."""
        room = self.viewport().height()
        while room > 0 and 0 <= row < self._model.rowCount():
            self.setRowHeight(row, self._cards.height(row, self.font(), self.viewport().width()))
            room -= self.rowHeight(row)
            row += step

    def _announce_selection(self) -> None:
        if selected := self.selectedIndexes():
            self.leaf_selected.emit(self._model.rule(selected[0].row()).node)


class _Cards(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: RulesModel) -> None:
        super().__init__(view)
        self._model = model
        self.marked: frozenset[int] = frozenset()

    def height(self, row: int, font: QFont, width: int) -> int:
        paragraphs = _paragraphs(self._model.rule(row), font, width - 2 * MARGIN)
        words = sum(round(paragraph.boundingRect().height()) for paragraph in paragraphs)
        return QFontMetrics(font).height() + words + 2 * SPACING + 4

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = option.rect.width()
        return QSize(width, self.height(index.row(), option.font, width))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rule, palette = self._model.rule(index.row()), option.palette
        painter.save()
        painter.setClipRect(option.rect)
        self._paint_ground(painter, option, index.row())
        area = option.rect.adjusted(MARGIN, SPACING, -MARGIN, 0)
        area.setHeight(option.fontMetrics.height())
        self._paint_heading(painter, option, area, rule)
        corner = QPointF(area.left(), area.bottom() + 3)
        inks = palette.text(), palette.placeholderText()
        for paragraph, ink in zip(_paragraphs(rule, option.font, area.width()), inks, strict=False):
            painter.setPen(ink.color())
            paragraph.draw(painter, corner)
            corner += QPointF(0, round(paragraph.boundingRect().height()))
        painter.restore()

    def _paint_ground(self, painter: QPainter, option: QStyleOptionViewItem, row: int) -> None:
        palette, card = option.palette, option.rect
        is_selected = QStyle.StateFlag.State_Selected in option.state
        tint = _SELECTED_TINT if is_selected else _MARKED_TINT * (row in self.marked)
        painter.fillRect(card, blend(palette.base().color(), palette.highlight().color(), tint))
        if is_selected or QStyle.StateFlag.State_HasFocus in option.state:
            painter.fillRect(card.left(), card.top(), 3, card.height(), palette.highlight())
        painter.fillRect(card.left(), card.bottom(), card.width(), 1, palette.midlight())

    def _paint_heading(
        self, painter: QPainter, option: QStyleOptionViewItem, area: QRect, rule: Rule
    ) -> None:
        assert self._model.rules is not None
        colour = QColor(class_colour(int(self._model.rules.tree.label[rule.node])))
        painter.fillRect(
            area.left(), area.center().y() - _SWATCH // 2 + 1, _SWATCH, _SWATCH, colour
        )
        figures = _figures(rule)
        painter.setPen(option.palette.placeholderText().color())
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, figures)
        taken = option.fontMetrics.horizontalAdvance(figures) + SPACING
        area = area.adjusted(_SWATCH + SPACING, 0, -taken, 0)
        bold = QFont(option.font)
        bold.setBold(True)
        painter.setFont(bold)
        painter.setPen(option.palette.text().color())
        name = one_line(rule.class_name)
        name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignLeft, name)


def _figures(rule: Rule) -> str:
    if not rule.rows:
        return translate("Rules", "no rows: its parent's majority")
    text = translate("Rules", "{rows} · confidence {share}")
    return text.format(rows=rows_text(rule.rows), share=rule.confidence_text)


def _paragraphs(rule: Rule, font: QFont, width: int) -> list[QTextLayout]:
    return [_wrapped(text, font, width) for text in (rule.text, rule.also_text) if text]


def _wrapped(text: str, font: QFont, width: int) -> QTextLayout:
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[: _MOST_CHARACTERS // 2]} … {text[-_MOST_CHARACTERS // 2 :]}"
    layout = QTextLayout(one_line(text), font)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout
