"""The list of rules, each drawn as a card as tall as its words."""

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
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
from dtree_gui.core.evaluation.segments import Segments
from dtree_gui.models.roles import Index
from dtree_gui.models.rules_model import Order, RulesModel
from dtree_gui.views.findings.figure_columns import SortBar, laid_out, needed_widths
from dtree_gui.views.findings.rule_card import CardStyle, RuleCard
from dtree_gui.views.widgets.controls import blend, context_menu, tooltip

_SELECTED_TINT, _MARKED_TINT = 0.2, 0.08
_MIN_CARDS_IN_SIGHT = 5


class RulesList(QTableView):
    """The rules as cards, in a one-column table, which can measure rows as they come in sight."""

    leaf_selected = Signal(int)
    menu_opening = Signal(QMenu, int)  # for a leaf; listeners may add to it

    def __init__(self, model: RulesModel, sort_bar: SortBar) -> None:
        super().__init__(showGrid=False)
        self.order, self.shows_also = Order("number", falling=False), False
        self.commands: list[QAction] = []  # for the context menu
        self._model, self._sort_bar = model, sort_bar
        self._min_height = 0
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

    @property
    def current_leaf(self) -> int | None:
        current = self.currentIndex()
        return self._model.leaf(current.row()) if current.isValid() else None

    def show_node(self, node: int | None) -> None:
        """Select a leaf's rule, or tint the rules under a split, and bring them into sight."""
        rows = [] if node is None else self._model.rows_under(node).tolist()
        self._cards.marked = frozenset(rows)
        self.viewport().update()
        if rows and self._model.leaf(rows[0]) == node:
            self.setCurrentIndex(self._model.index(rows[0]))
            return
        self.selectionModel().clear()
        if rows:
            self.scrollTo(self._model.index(rows[0]), QTableView.ScrollHint.PositionAtTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.model():
            self._lay_out()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._min_height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        choices = context_menu(self)
        if (leaf := self.current_leaf) is not None:
            choices.addAction(translate("Findings", "Copy Rule"), self._copy_rule)
            self.menu_opening.emit(choices, leaf)
            choices.addSeparator()
        choices.addActions(self.commands)
        choices.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not (index := self.indexAt(event.pos())).isValid():
            return super().viewportEvent(event)
        QToolTip.showText(event.globalPos(), tooltip(index.data()), self)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.currentIndex().isValid():
            self._copy_rule()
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

    def _copy_rule(self) -> None:
        rule = self._model.whole_rule(self.currentIndex().row())
        also = rule.also_text if self.shows_also else ""
        QGuiApplication.clipboard().setText(f"{rule.text}\n{also}".strip())

    def _start_afresh(self) -> None:
        self._cards.marked, self._cards.look = frozenset(), None
        self.scrollToTop()
        self._lay_out()

    def _lay_out(self) -> None:
        """Place the columns for the present width, and measure the cards again."""
        if found := self._model.findings:
            width, scale = self.viewport().width(), _scale(found.segments)
            spans = laid_out(needed_widths(found, self.font(), self.order), width)
            self._sort_bar.show_columns(found, spans, self.order)
            self._cards.look = CardStyle(
                found, self.font(), self.palette(), width, spans, scale, self.shows_also
            )
            first = range(min(_MIN_CARDS_IN_SIGHT, self._model.rowCount()))
            self._min_height = sum(self._cards.card(row).height for row in first)
            self.updateGeometry()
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
        while self._cards.look and room > 0 and 0 <= row < self._model.rowCount():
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
        self._model = model
        self.marked: frozenset[int] = frozenset()
        self.look: CardStyle | None = None

    def card(self, row: int) -> RuleCard:
        assert self.look is not None
        return RuleCard(self._model.shown(row), self.look)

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
        self.card(index.row()).paint(painter, area)
        painter.restore()


def _scale(segments: Segments) -> tuple[float, float]:
    """The ends of the bars' scale: 0 or any lower level, and the top of the highest one's range."""
    top = np.nanargmax(segments.levels)
    highest = np.fmax(segments.highs[top], segments.levels[top])
    return min(float(np.nanmin(segments.levels)), 0), float(highest)
