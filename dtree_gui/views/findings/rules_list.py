"""The list of rules, each drawn as a card as tall as its words."""

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.rules import also_explanation
from dtree_gui.models.rules_model import RulesModel
from dtree_gui.models.table_model import Index
from dtree_gui.views.findings.rules_card import RuleCard
from dtree_gui.views.widgets.controls import blend, tooltip

_SELECTED_TINT, _MARKED_TINT = 0.2, 0.08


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
