"""Undo and Redo, over one history of the table, the column choices and the tree."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.data.editing import EDIT_JOB
from dtree_gui.core.base.words import translate
from dtree_gui.models.state import Revision
from dtree_gui.views.shell.commands import Commands
from dtree_gui.views.widgets.controls import without_mnemonic


class HistoryController(QObject):
    def __init__(self, commands: Commands, context: Context) -> None:
        super().__init__(commands)
        self._commands, self._document, self._jobs = commands, context.document, context.jobs
        commands.undo.triggered.connect(self._document.undo)
        commands.redo.triggered.connect(self._document.redo)
        self._document.changed.connect(self._show)
        self._jobs.status_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        state, commands = self._document.state, self._commands
        undo = translate("Commands", "&Undo"), translate("Commands", "&Undo: {change}")
        redo = translate("Commands", "&Redo"), translate("Commands", "&Redo: {change}")
        is_editing = self._jobs.is_running(EDIT_JOB)  # Undo then waits for that edit, and undoes it
        _name_next_change(commands.undo, () if is_editing else state.past, *undo)
        _name_next_change(commands.redo, state.future, *redo)
        commands.undo.setEnabled(is_editing or bool(state.past))
        commands.redo.setEnabled(bool(state.future))


def _name_next_change(command: QAction, stack: tuple[Revision, ...], bare: str, named: str) -> None:
    command.setText(named.format(change=without_mnemonic(str(stack[-1].change))) if stack else bare)
