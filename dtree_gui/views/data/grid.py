"""The grid: a spreadsheet's keys and selection over the open table."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.words import translate
from dtree_gui.models.grid_model import GridModel
from dtree_gui.models.roles import Index
from dtree_gui.views.data.cell_editor import MOVES, CellEditor, Move
from dtree_gui.views.data.commands import TableCommands
from dtree_gui.views.data.rows_view import RowsView
from dtree_gui.views.widgets.controls import context_menu, fill_menu

_Keys = QKeySequence.StandardKey
_Trigger = QTableView.EditTrigger
_TABS_AND_ENTER = (Move.NEXT, Move.PREVIOUS, Move.NEXT_ROW)


class GridView(RowsView):
    name_typed = Signal(int, str)
    pasted_over_names = Signal(int)  # from that column on
    row_activated = Signal()

    def __init__(self, model: GridModel, commands: TableCommands) -> None:
        super().__init__(model)
        self._grid, self._commands = model, commands
        self._editor: CellEditor | None = None
        self._named: int | None = None  # the column, while the editor is over its name
        self._amending = False
        self._first_tabbed: int | None = None  # the column that Enter goes back to
        self.setItemDelegate(_Delegate(self))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.setEditTriggers(
            _Trigger.AnyKeyPressed | _Trigger.EditKeyPressed | _Trigger.DoubleClicked
        )
        self.setCornerButtonEnabled(True)
        across, down = self.horizontalHeader(), self.verticalHeader()
        for header in (across, down):
            # With the grid's own, Qt walks every row of a selected column to paint its name.
            header.setSelectionModel(QItemSelectionModel(model, self))
        across.sectionClicked.connect(self._name_if_spare)
        down.sectionDoubleClicked.connect(self.row_activated)
        self.pressed.connect(self._end_tabbing)
        model.modelAboutToBeReset.connect(self._stop_typing)
        for part in (self, across, down):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_cell_menu)
        across.customContextMenuRequested.connect(self._open_column_menu)
        down.customContextMenuRequested.connect(self._open_row_menu)

    @property
    def selected_rows(self) -> Ints:
        """The rows, as shown, that have a selected cell."""
        chosen = np.zeros(self._grid.rowCount(), dtype=bool)
        for part in self.selectionModel().selection().toList():
            chosen[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(chosen)

    @property
    def selected_columns(self) -> list[int]:
        parts = self.selectionModel().selection().toList()
        return sorted({each for part in parts for each in range(part.left(), part.right() + 1)})

    @property
    def selected_blocks(self) -> list[tuple[range, range]]:
        """The rows and the columns of each selected rectangle."""
        return [
            (range(part.top(), part.bottom() + 1), range(part.left(), part.right() + 1))
            for part in self.selectionModel().selection().toList()
        ]

    def show_marks(self) -> None:
        """Repaint for what the model has taken."""
        edited = self._grid.edited
        self.row_numbers.mark = "✓ " if edited and edited.validation else ""
        self.setShowGrid(self._grid.grows)
        self.updateGeometries()
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def go_to(self, row: int, column: int) -> None:
        last_row, last_column = self._grid.rowCount() - 1, self._grid.columnCount() - 1
        index = self._grid.index(min(max(row, 0), last_row), min(max(column, 0), last_column))
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def start_typing(self) -> None:
        self.type_name(0)

    def type_name(self, column: int) -> None:
        """Open a field over the column's name."""
        if self._grid.edited is None:
            return
        self.finish_typing()
        header = self.horizontalHeader()
        self.selectionModel().clear()
        self.scrollTo(self._grid.index(max(self.rowAt(0), 0), column))
        editor = self._open(CellEditor(header.viewport(), amending=True))
        self._named = column
        editor.setAccessibleName(translate("Editing", "Column name"))
        editor.setText(self._grid.name(column))
        editor.selectAll()
        left, width = header.sectionViewportPosition(column), header.sectionSize(column)
        editor.setGeometry(left, 0, width, header.height())
        editor.editingFinished.connect(self.finish_typing)
        editor.show()
        editor.setFocus()

    def finish_typing(self) -> None:
        """Take what is in the open field, if there is one."""
        editor, column = self._editor, self._named
        if editor and column is None:
            self.commitData(editor)
        self._stop_typing()
        if editor and column is not None and editor.isModified():
            self.name_typed.emit(column, editor.text())

    def cell_editor(self, parent: QWidget, row: int, column: int) -> CellEditor:
        old = self._grid.text(row, column)  # which may be the very typo that is being mended
        values = [value for value in self._grid.completions(column) if value != old]
        editor = self._open(CellEditor(parent, values, amending=self._amending))
        editor.setAccessibleName(self._grid.name(column))
        return editor

    def edit(  # type: ignore[override]  # the stub has one signature for two methods
        self, index: Index, trigger: QTableView.EditTrigger, event: QEvent
    ) -> bool:
        self._amending = trigger in (_Trigger.EditKeyPressed, _Trigger.DoubleClicked)
        is_open = super().edit(index, trigger, event)
        if is_open and self._amending and self._editor and self._named is None:
            self._editor.end(False)  # Qt selects the text, which the first key would replace
        return is_open

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        if editor is self._editor:
            self._editor = None
        super().closeEditor(editor, hint)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.currentIndex().isValid():
            if event.type() == QEvent.Type.ShortcutOverride and self._command_for(event):
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress and self._moves_on(event):
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, move = self.currentIndex(), MOVES.get(event.key())
        if command := self._command_for(event):
            command.trigger()
        elif move is Move.UP and current.row() == 0 and not self._is_modified(event):
            self.type_name(current.column())
        elif move is Move.NEXT_ROW and current.isValid():
            self.row_activated.emit()
        else:
            self._first_tabbed = None if move else self._first_tabbed
            super().keyPressEvent(event)

    def _is_modified(self, event: QKeyEvent) -> bool:
        return bool(event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier)

    def _command_for(self, event: QKeyEvent) -> QAction | None:
        commands = self._commands
        keys = {
            _Keys.Cut: commands.cut,
            _Keys.Copy: commands.copy,
            _Keys.Paste: commands.paste,
            _Keys.Delete: commands.clear,
        }
        command = next((command for key, command in keys.items() if event.matches(key)), None)
        command = commands.clear if event.key() == Qt.Key.Key_Backspace else command
        return command if command and command.isEnabled() else None

    def _moves_on(self, event: QKeyEvent) -> bool:
        """Act on Tab, and on Enter while rows are being typed. Ctrl+Tab leaves the grid."""
        move = MOVES.get(event.key())
        if move not in _TABS_AND_ENTER or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if move is Move.NEXT_ROW and not self._grid.grows:
            return False
        assert move is not None
        self._move(self.currentIndex().row(), self.currentIndex().column(), move)
        return True

    def _move(self, row: int, column: int, move: Move) -> None:
        """Go on from a cell. The names are row -1."""
        down, across, _ = move.value
        if move is Move.NEXT_ROW and self._first_tabbed is not None:
            column = self._first_tabbed
        if move not in (Move.NEXT, Move.PREVIOUS):
            self._first_tabbed = None
        elif self._first_tabbed is None:
            self._first_tabbed = column
        if row < 0 and across:
            self.type_name(min(max(column + across, 0), self._grid.columnCount() - 1))
        else:
            self.go_to(row + down, column + across)

    def _open(self, editor: CellEditor) -> CellEditor:
        self._editor, self._named = editor, None
        editor.accepted.connect(self._go_on)
        editor.rejected.connect(self._stop_typing)
        editor.range_pasted.connect(self._paste_range)
        return editor

    def _go_on(self, move: Move) -> None:
        current = self.currentIndex()
        place = (current.row(), current.column()) if self._named is None else (-1, self._named)
        self.finish_typing()
        self._move(*place, move)

    def _paste_range(self) -> None:
        column = self._named
        self._stop_typing()
        if column is None:
            self._commands.paste.trigger()
        else:
            self.pasted_over_names.emit(column)

    def _stop_typing(self) -> None:
        editor, column = self._editor, self._named
        self._editor = self._named = None
        if editor and column is None:
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)
        elif editor and column is not None:
            if editor.hasFocus():
                self.setFocus()
                self.go_to(0, column)
            editor.hide()
            editor.deleteLater()

    def _end_tabbing(self) -> None:
        self._first_tabbed = None

    def _name_if_spare(self, column: int) -> None:
        if not self._grid.name(column):
            self.type_name(column)

    def _open_cell_menu(self, place: QPoint) -> None:
        self._open_menu(self.viewport().mapToGlobal(place), self._commands.groups)

    def _open_row_menu(self, place: QPoint) -> None:
        header = self.verticalHeader()
        if (row := header.logicalIndexAt(place)) not in self.selected_rows:
            self.selectRow(row)
        self._open_menu(header.mapToGlobal(place), self._commands.groups[:3])

    def _open_column_menu(self, place: QPoint) -> None:
        header = self.horizontalHeader()
        if (column := header.logicalIndexAt(place)) not in self.selected_columns:
            self.selectColumn(column)
        groups = [[self._commands.leave_out_where], *self._commands.groups[3:]]
        self._open_menu(header.mapToGlobal(place), groups)

    def _open_menu(self, place: QPoint, groups: list[list[QAction]]) -> None:
        choices = context_menu(self)
        fill_menu(choices, *groups)
        choices.popup(place)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: GridView) -> None:
        super().__init__(view)
        self._view = view

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return self._view.cell_editor(parent, index.row(), index.column())

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(self._view.visualRect(index))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """The editor has keys of its own."""
        return event.type() != QEvent.Type.KeyPress and super().eventFilter(editor, event)
