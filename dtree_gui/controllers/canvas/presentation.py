"""Presentation: the tree and the working over the whole screen, stepped by the arrow keys."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QToolBar, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.models.document import Document
from dtree_gui.views.shell.workspace import Workspace
from dtree_gui.views.widgets.controls import action

_FULL_SCREEN = Qt.WindowState.WindowFullScreen


class PresentationController(QObject):
    """Runs the full-screen presentation. `back` and `forward` step through the growth."""

    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        document: Document,
        back: QAction,
        forward: QAction,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._document = window, workspace, document
        self._hidden: list[QWidget] = []
        self.present = action(
            self,
            translate("Presentation", "Presentation"),
            translate("Presentation", "Fill the screen with the tree and the working"),
            "F11",
        )
        self.present.setCheckable(True)
        self.present.toggled.connect(self._show)
        window.addAction(self.present)  # the menus' keys go with the menu bar
        # A presenter's remote sends Page Up and Page Down.
        keys = {"Left": back, "PgUp": back, "Right": forward, "PgDown": forward}
        self._keys = [self._key(key, command) for key, command in keys.items()]
        self._keys.append(self._key("Esc", self.present))
        document.tree_changed.connect(self._follow_tree)
        self._follow_tree()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:  # before the window's size is remembered
            self.present.setChecked(False)
        return False

    def _key(self, key: str, command: QAction) -> QShortcut:
        shortcut = QShortcut(QKeySequence(key), self._workspace)
        shortcut.activated.connect(command.trigger)
        shortcut.setEnabled(False)
        return shortcut

    def _follow_tree(self) -> None:
        has_tree = self._document.state.fit is not None
        self.present.setChecked(self.present.isChecked() and has_tree)
        self.present.setEnabled(has_tree)

    def _show(self, presenting: bool) -> None:
        window = self._window
        for key in self._keys:
            key.setEnabled(presenting)
        if presenting:
            bars = [window.menuBar(), window.statusBar(), *window.findChildren(QToolBar)]
            self._hidden = [bar for bar in bars if bar.parent() is window and bar.isVisible()]
            window.installEventFilter(self)
        else:
            window.removeEventFilter(self)
        for bar in self._hidden:
            bar.setVisible(not presenting)
        state = window.windowState() & ~_FULL_SCREEN
        if presenting:
            self._workspace.start_presenting()
            window.setWindowState(state | _FULL_SCREEN)
            self._workspace.tabs.currentWidget().setFocus()  # so that Up and Down scroll it
            if self._document.state.is_exercise:
                self._workspace.show_table()
        else:
            self._workspace.stop_presenting()
            window.setWindowState(state)
