"""The window itself: its title, panes and layout, and closing it."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QCloseEvent

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.shell.saving import SavingController
from dtree_gui.core.base.words import leaves_text
from dtree_gui.models.preferences import Preferences
from dtree_gui.models.status import offered_limits, status_line, tree_note
from dtree_gui.views.shell.main_window import PROGRAM_NAME, MainWindow
from dtree_gui.views.shell.workspace import Workspace
from dtree_gui.views.widgets.turns import LatePaint, settle_layouts


class FrameController(QObject):
    closed = Signal()

    def __init__(
        self,
        window: MainWindow,
        workspace: Workspace,
        context: Context,
        saver: SavingController,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._context = window, workspace, context
        self._saver, self._preferences = saver, preferences
        self._may_close = self._waiting_to_close = False
        self._late_paint = LatePaint(window)
        for name, splitter in workspace.splitters.items():
            splitter.restoreState(preferences.layout(name))
            splitter.splitterMoved.connect(self._remember_splitters)
        window.closing.connect(self._consider_closing)
        window.commands.quit.triggered.connect(window.close)
        window.commands.cancel.triggered.connect(context.jobs.cancel_foremost)
        window.status.cancel.triggered.connect(context.jobs.cancel_foremost)
        workspace.banner.smaller_limits.clicked.connect(self._use_smaller_limits)
        context.jobs.status_changed.connect(self._show_job)
        context.jobs.delivered.connect(self._settle)
        context.jobs.delivered.connect(self._resume_closing)
        # Before the canvas hears of the tree, so that it folds it once, for its real size.
        context.document.tree_changed.connect(self._show_panes)
        context.document.filter_changed.connect(self._show_chosen_rows)
        context.document.changed.connect(self._show)
        self._show()
        self._show_job("", 0)

    def remember_geometry(self) -> None:
        self._preferences.set_layout("window", self._window.saveGeometry())

    def _show(self) -> None:
        document = self._context.document
        state = document.state
        self._show_panes()
        self._window.status.summary.setText(status_line(state))
        self._workspace.banner.show_note(tree_note(state), out_of_date=state.out_of_date)
        self._workspace.banner.smaller_limits.setVisible(offered_limits(state) is not None)
        name = state.name + (" •" if document.has_unsaved_work else "")
        size = leaves_text(state.revealed_tree.leaf_count) if state.revealed_tree else ""
        self._window.setWindowTitle(" — ".join(filter(None, [name, size, PROGRAM_NAME])))

    def _use_smaller_limits(self) -> None:
        if settings := offered_limits(self._context.document.state):
            self._context.document.set_settings(settings)
            self._workspace.banner.build_requested.emit()

    def _show_panes(self) -> None:
        state = self._context.document.state
        has_table = state.table is not None
        self._workspace.show_panes(
            setup=has_table,
            tree=state.fit is not None,
            data=has_table or state.row_filter is not None,
        )
        self._window.show_page(self._window.welcome if state.is_empty else self._workspace)

    def _show_chosen_rows(self) -> None:
        if (row_filter := self._context.document.state.row_filter) and row_filter.node is None:
            self._workspace.show_table()

    def _show_job(self, title: str, share_done: float) -> None:
        self._window.status.show_job(title, share_done)
        # Esc has other uses, and must not stop an evaluation that nobody is waiting for.
        self._window.commands.cancel.setEnabled(self._context.jobs.is_busy)

    def _settle(self) -> None:
        settle_layouts()
        self._late_paint.put_off()

    def _remember_splitters(self) -> None:
        for name, splitter in self._workspace.splitters.items():
            self._preferences.set_layout(name, splitter.saveState())

    def _consider_closing(self, event: QCloseEvent) -> None:
        # A write is waited for with the window open, so that its failure can still be reported.
        if not self._may_close and not self._context.jobs.is_writing:
            self._saver.once_work_is_safe(self._allow_closing)
        if not self._may_close:
            self._waiting_to_close = self._context.jobs.is_writing
            event.ignore()
            return
        self.remember_geometry()
        self._context.jobs.close()
        self.closed.emit()

    def _allow_closing(self) -> None:
        self._may_close = True

    def _resume_closing(self) -> None:
        if self._waiting_to_close and not self._context.jobs.is_writing:
            self._waiting_to_close = False
            self._window.close()
