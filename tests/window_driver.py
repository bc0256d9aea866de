"""The whole program, worked as a user works it. Only the modal dialogs are scripted."""

import time

import shiboken6
from PySide6.QtCore import (
    SLOT,
    QEvent,
    QEventLoop,
    QItemSelection,
    QItemSelectionModel,
    QSettings,
    QTimer,
)
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from dtree_gui.app import Program
from dtree_gui.core.base.words import set_translator
from dtree_gui.models.preferences import Preferences


def pause(milliseconds):
    """Run the event loop for a while. Unlike QTest.qWait, this lets the workers have the GIL."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop, SLOT("quit()"))  # PySide6 leaks on `loop.quit`
    loop.exec()


def choose(box, text):
    """Pick an item of a drop-down, as a click does."""
    box.setCurrentIndex(index := [box.itemText(at) for at in range(box.count())].index(text))
    box.activated.emit(index)


class User:
    def __init__(self, folder, prompts, resize=True):
        self.prompts = prompts
        self.log = folder / "logs" / "errors.log"
        store = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        store.setValue("language", store.value("language", "en"))
        self.preferences = Preferences(store)
        self.program = Program(self.preferences, self.log, lambda window, preferences: prompts)
        self.program.finish_starting()
        self.document, self.jobs = self.program.document, self.program.jobs
        if resize:
            self.window.resize(1366, 740)

    state = property(lambda self: self.document.state)
    window = property(lambda self: self.program.window)
    commands = property(lambda self: self.window.commands)
    parts = property(lambda self: self.program.parts)
    workspace = property(lambda self: self.parts.workspace)
    setup = property(lambda self: self.workspace.setup)
    data = property(lambda self: self.workspace.data)
    status = property(lambda self: self.window.status.summary.text())

    def wait(self, until=None, seconds=600):
        """Wait for a condition; by default, until every job has delivered."""
        deadline = time.monotonic() + seconds
        QApplication.processEvents()
        while not (until() if until else self.jobs.is_idle):
            assert time.monotonic() < deadline, "waited too long"
            pause(2)

    def do(self, command, *, file=None, answer=None):
        assert command.isEnabled(), command.text()
        self.prompts.files += [] if file is None else [file]
        self.prompts.answers += [] if answer is None else [answer]
        command.trigger()
        self.wait()

    def menu_commands(self):
        """Every command of the menus, in their order."""
        waiting = self.window.menuBar().actions()[::-1]
        while waiting:
            item = waiting.pop()
            if isinstance(submenu := item.menu(), QMenu):
                waiting += submenu.actions()[::-1]
            elif not item.isSeparator():
                yield item

    def open(self, path, answer=None):
        self.do(self.commands.open, file=path, answer=answer)

    def build(self, path=None):
        if path:
            self.open(path)
        self.do(self.commands.build)
        return self.state.tree

    def select_node(self, node):
        self.workspace.tree.canvas.picked.emit(node)
        self.wait()

    def select_row(self, row):
        self.data.view.selectRow(row)
        self.wait()

    def shown_column(self, name):
        model = self.data.model
        column = model.table.names.index(name)
        return [model.index(row, column).data() for row in range(len(model.rows))]

    def select_cells(self, *corners):
        """Select each (row, column), or each (top, left, bottom, right), as shown."""
        view, flags = self.data.view, QItemSelectionModel.SelectionFlag
        self.workspace.show_table()
        view.setFocus()
        view.go_to(*corners[0][:2])
        for corner in corners:
            cells = QItemSelection(
                view.model().index(*corner[:2]), view.model().index(*corner[-2:])
            )
            view.selectionModel().select(cells, flags.Select)

    def press(self, *keys, wait=True):
        """Send text, or keys such as "<Ctrl+V>", to what has the keyboard."""
        for key in keys:
            if key.startswith("<") and key.endswith(">"):
                chord = QKeySequence(key[1:-1])[0]
                QTest.keyClick(self._keyboard(), chord.key(), chord.keyboardModifiers())
            else:
                for stroke in key:
                    QTest.keyClick(self._keyboard(), stroke)
            if wait:
                self.wait()

    def _keyboard(self):
        return QApplication.activePopupWidget() or self.window.focusWidget()

    def leave(self):
        """End as a killed program does: nothing is asked, and a recovery copy stays."""
        self.jobs.close()
        if self.program.recovery.copy:
            self.program.recovery.copy.release()
        shiboken6.delete(self.window)
        shiboken6.delete(self.program)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        set_translator(None)
