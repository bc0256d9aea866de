"""The gate that every command passes, so that it acts on the table that the user sees."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.data.editing import EDIT_JOB, EditingController
from dtree_gui.controllers.jobs import Jobs
from dtree_gui.views.data.cell_editor import CellEditor
from dtree_gui.views.data.grid import GridView
from dtree_gui.views.shell.main_window import MainWindow
from dtree_gui.views.widgets.controls import all_commands


class Gate(QObject):
    """Finishes the cell being typed, and any edit still running, before a command's own slots.

    No command asks for this. Each `action` and `push_button` comes here first, and so does each
    click and key outside the grid. Only code that a job or the system starts calls `finish_edits`.
    """

    def __init__(
        self, window: MainWindow, grid: GridView, editing: EditingController, jobs: Jobs
    ) -> None:
        super().__init__(window)
        self._window, self._grid, self._editing, self._jobs = window, grid, editing, jobs
        all_commands().triggered.connect(self.finish_edits)
        window.windowHandle().installEventFilter(self)

    def finish_edits(self) -> None:
        self._grid.finish_typing()
        self._jobs.wait_for(EDIT_JOB)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._admit(self._window.childAt(event.position()))
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self._admit(self._window.focusWidget())
        return False

    def _admit(self, target: QWidget | None) -> None:
        """Typing runs on unless cells are about to move, and the status bar can always cancel."""
        free: list[QWidget] = [self._window.status]
        free += [] if self._editing.is_moving_cells else [self._grid]
        free += [editor.offers for editor in self._grid.findChildren(CellEditor)]
        if target and not any(part.isAncestorOf(target) for part in free):
            self.finish_edits()
