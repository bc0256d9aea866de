"""The list of rules, each drawn as a card as tall as its words."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPalette,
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

from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.tree.rules import also_explanation
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.rules_model import RulesModel, ShownRule
from dtree_gui.models.table_model import Index
from dtree_gui.views.widgets.controls import MARGIN, SPACING, blend, tooltip

_MOST_CONDITIONS = 20  # so that a card fits the tab; Copy gives them all
_MOST_CHARACTERS = 400
_SWATCH = 10
_SELECTED_TINT, _MARKED_TINT = 0.2, 0.08


class _Line(NamedTuple):
    keyword: str
    words: QTextLayout
    is_quiet: bool = False

    @property
    def height(self) -> int:
        return round(self.words.boundingRect().height())


class RuleCard:
    """A rule laid out for a width. Its other cases take one line unless the card is open."""

    def __init__(self, shown: ShownRule, font: QFont, width: int, *, is_open: bool) -> None:
        self._shown, self._font, self._metrics = shown, font, QFontMetrics(font)
        first, more = translate("Rules", "IF"), translate("Rules", "AND")
        last = translate("Rules", "THEN")
        self._gutter = max(map(self._metrics.horizontalAdvance, (first, more, last))) + SPACING
        whole, beside = width - 2 * MARGIN, width - 2 * MARGIN - self._gutter
        self._lines = [
            _Line(more if index else first, _wrapped(text, font, beside))
            for index, text in enumerate(_conditions(shown))
        ]
        rule, bold = shown.rule, QFont(font)
        bold.setBold(True)
        outcome = f"{rule.label_name} = {rule.value.text}"
        self._lines.append(_Line(last, _wrapped(outcome, bold, beside)))
        if also := one_line(rule.also_text):
            if not is_open:
                also = self._metrics.elidedText(also, Qt.TextElideMode.ElideRight, whole - 1)
            self._lines.append(_Line("", _wrapped(also, font, whole), is_quiet=True))

    @property
    def height(self) -> int:
        return self._heading_height + sum(line.height for line in self._lines) + 2 * SPACING + 1

    def paint(self, painter: QPainter, card: QRect, palette: QPalette) -> None:
        area = card.adjusted(MARGIN, SPACING, -MARGIN, 0)
        ink, quiet = palette.text().color(), palette.placeholderText().color()
        painter.setFont(self._font)
        painter.setPen(quiet)
        self._paint_heading(painter, area)
        top = area.top() + self._heading_height
        for line in self._lines:
            painter.setPen(quiet)
            painter.drawText(
                QPointF(area.left(), top + line.words.lineAt(0).ascent()), line.keyword
            )
            painter.setPen(quiet if line.is_quiet else ink)
            line.words.draw(
                painter, QPointF(area.left() + (0 if line.is_quiet else self._gutter), top)
            )
            top += line.height

    @property
    def _heading_height(self) -> int:
        return self._metrics.height() + 3

    def _paint_heading(self, painter: QPainter, area: QRect) -> None:
        rule, top = self._shown.rule, area.top() + (self._metrics.height() - _SWATCH) // 2
        painter.fillRect(area.left(), top, _SWATCH, _SWATCH, QColor(tint_colour(rule.value.tint)))
        number = translate("Rules", "Rule {number}").format(number=rule.number)
        painter.drawText(
            area.adjusted(_SWATCH + SPACING, 0, 0, 0), Qt.AlignmentFlag.AlignLeft, number
        )
        if rule.value.rows:
            figures = translate("Rules", "{rows} · confidence {share}")
            figures = figures.format(rows=rows_text(rule.value.rows), share=rule.confidence_text)
        else:
            figures = translate("Rules", "no rows · its parent's majority")
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, figures)


def _conditions(shown: ShownRule) -> list[str]:
    conditions = shown.conditions
    if len(conditions) <= _MOST_CONDITIONS:
        return conditions or [shown.rule.conditions]
    kept = _MOST_CONDITIONS // 2 - 1
    rest = translate("Rules", "({count:,} more conditions)").format(
        count=len(conditions) - 2 * kept
    )
    return [*conditions[:kept], rest, *conditions[-kept:]]


def _wrapped(text: str, font: QFont, width: int) -> QTextLayout:
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[:_MOST_CHARACTERS]}…"
    layout = QTextLayout(one_line(text), font)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout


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
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(4 * self.fontMetrics().height())
        self.verticalScrollBar().valueChanged.connect(self._fit_rows_in_sight)
        self.selectionModel().selectionChanged.connect(self._follow_selection)
        model.modelReset.connect(self._start_afresh)

    def show_node(self, node: int | None) -> None:
        """Select a leaf's rule, or tint the rules under a split, and bring them into sight."""
        rows = [] if node is None else self._model.rows_under(node).tolist()
        self._cards.marked = frozenset(rows)
        self.viewport().update()
        if rows and self._model.leaf(rows[0]) == node:
            self.setCurrentIndex(self._model.index(rows[0]))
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

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Home and End go to the first and last rule, as in a list."""
        if action is QTableView.CursorAction.MoveHome:
            return self._model.index(0)
        if action is QTableView.CursorAction.MoveEnd:
            return self._model.index(self._model.rowCount() - 1)
        return super().moveCursor(action, modifiers)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing: Qt's own search would word every rule."""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            rule = self._model.shown(index.row()).rule
            tip = translate(
                "Rules", "Confidence is the share of the rule's training rows that have its class."
            )
            lines = [tip]
            if self._model.rules and self._model.rules.tree.settings.balance_classes:
                lines.append(translate("Rules", "Rows are weighted so that the classes balance."))
            if rule.also:
                lines.append(also_explanation())
            QToolTip.showText(event.globalPos(), tooltip("\n".join(lines)), self)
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
            self.setRowHeight(row, self._cards.card(row).height)
            room -= self.rowHeight(row)
            row += step

    def _follow_selection(self) -> None:
        self._fit_rows_in_sight()
        if selected := self.selectedIndexes():
            self._fit_rows(selected[0].row(), step=-1)
            self.updateGeometries()
            self.scrollTo(selected[0])
            self.leaf_selected.emit(self._model.leaf(selected[0].row()))


class _Cards(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: RulesModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self.marked: frozenset[int] = frozenset()

    def card(self, row: int) -> RuleCard:
        view = self._view
        is_open = view.selectionModel().isSelected(self._model.index(row))
        return RuleCard(
            self._model.shown(row), view.font(), view.viewport().width(), is_open=is_open
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, area = option.palette, option.rect
        is_selected = QStyle.StateFlag.State_Selected in option.state
        tint = _SELECTED_TINT if is_selected else _MARKED_TINT * (index.row() in self.marked)
        painter.save()
        painter.setClipRect(area)
        painter.fillRect(area, blend(palette.base().color(), palette.highlight().color(), tint))
        if is_selected or QStyle.StateFlag.State_HasFocus in option.state:
            painter.fillRect(area.left(), area.top(), 3, area.height(), palette.highlight())
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, palette.midlight())
        self.card(index.row()).paint(painter, area, palette)
        painter.restore()
