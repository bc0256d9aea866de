"""Undo and Redo, over one history of the table, the column choices and the tree."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.words import translate
from dtree_gui.models.state import Revision
from dtree_gui.views.shell.commands import Commands
from dtree_gui.views.widgets.controls import without_mnemonic


class HistoryController(QObject):
    def __init__(self, commands: Commands, context: Context) -> None:
        super().__init__(commands)
        self._commands, self._document = commands, context.document
        commands.undo.triggered.connect(self._document.undo)
        commands.redo.triggered.connect(self._document.redo)
        self._document.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        state, commands = self._document.state, self._commands
        undo = translate("Commands", "&Undo"), translate("Commands", "&Undo: {change}")
        redo = translate("Commands", "&Redo"), translate("Commands", "&Redo: {change}")
        _name_next_change(commands.undo, state.past, *undo)
        _name_next_change(commands.redo, state.future, *redo)


def _name_next_change(command: QAction, stack: tuple[Revision, ...], bare: str, named: str) -> None:
    command.setEnabled(bool(stack))
    command.setText(named.format(change=without_mnemonic(str(stack[-1].change))) if stack else bare)
