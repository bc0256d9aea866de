"""Start-up. The window is on screen before NumPy, pandas and matplotlib are imported."""

from __future__ import annotations

import argparse
import builtins
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import (
    QEvent,
    QEventLoop,
    QObject,
    QSettings,
    QStandardPaths,
    Qt,
    Signal,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from dtree_gui.bundled import VERSION
from dtree_gui.controllers.jobs import Jobs
from dtree_gui.controllers.shell.appearance import Appearance
from dtree_gui.controllers.shell.errors import ErrorReporter
from dtree_gui.core.base.progress import Progress
from dtree_gui.models.preferences import Preferences
from dtree_gui.views.shell.main_window import PROGRAM_NAME, MainWindow
from dtree_gui.views.shell.prompts import Prompts
from dtree_gui.views.shell.welcome import application_icon

if TYPE_CHECKING:
    from types import TracebackType

LONGEST_WAIT_FOR_FIRST_PAINT = 0.5  # seconds


class Program(QObject):
    """What outlives a window: a change of language makes a new one over the same document."""

    finished = Signal()

    def __init__(
        self,
        preferences: Preferences,
        log_path: Path,
        make_prompts: Callable[[MainWindow, Preferences], Prompts] = Prompts,
    ) -> None:
        super().__init__()
        self._preferences, self._log_path, self._make_prompts = preferences, log_path, make_prompts
        self.jobs = Jobs(self)
        self.appearance = Appearance(preferences, self)
        # Queued, because the menu that asks for it belongs to the window being replaced.
        self.appearance.language_changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        self._show_window()

    def finish_starting(self) -> None:
        """Import the rest of the program and bring the window to life."""
        from dtree_gui.controllers.shell.recovery import RecoveryController
        from dtree_gui.models.document import Document

        self.document = Document()
        self.document.set_working(self._preferences.working)
        self.document.working_changed.connect(self._remember_working)
        self.document.replaced.connect(self.jobs.cancel_all_but_writes)
        self._assemble()
        folder = self._log_path.with_name("recovery")
        self.recovery = RecoveryController(self, folder, lambda: self._context)
        self.finished.connect(self.recovery.discard)

    def warm_up(self) -> None:
        """Load matplotlib and its fonts on a worker, so that the first tree is drawn at once."""
        self.jobs.run_in_background("warm up", "", _load_plotting, lambda _: None)

    def open_path(self, path: Path) -> None:
        self.parts.opening.open_path(path)

    def catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Fit to be `sys.excepthook`."""
        self.errors.report_soon(error)

    def _remember_working(self) -> None:
        self._preferences.working = self.document.state.working

    def _show_window(self) -> None:
        self.window = MainWindow()
        self.window.restoreGeometry(self._preferences.layout("window"))
        self.window.welcome.show_recent(self._preferences.recent_files)
        self._prompts = self._make_prompts(self.window, self._preferences)
        self.errors = ErrorReporter(self.window, self._prompts, self._log_path)
        self.jobs.error_raised.connect(self.errors.report)
        self.window.show()

    def _assemble(self) -> None:
        from dtree_gui.controllers.assembly import Assembly
        from dtree_gui.controllers.context import Context

        notify = self.window.status.show_message
        self._context = Context(self.document, self.jobs, self._prompts, notify, self.window)
        self.parts = Assembly(self.window, self._context, self._preferences, self.appearance)
        self.parts.frame.closed.connect(self.finished)

    def _rebuild(self) -> None:
        self.parts.gate.finish_edits()
        self.parts.frame.remember_geometry()
        self.jobs.cancel_all_but_writes()
        tab = self.parts.workspace.tabs.currentIndex()
        # The old controllers must be gone before the new ones touch the document.
        shiboken6.delete(self.window)
        self._show_window()
        self._assemble()
        self.parts.workspace.tabs.setCurrentIndex(tab)


class Application(QApplication):
    """Passes on the files that macOS asks it to open."""

    file_opened = Signal(object)

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self.setApplicationName(PROGRAM_NAME)
        self.setApplicationVersion(VERSION)
        self.setDesktopFileName(PROGRAM_NAME)
        self.setWindowIcon(application_icon())
        self.setAttribute(Qt.ApplicationAttribute.AA_DontShowIconsInMenus)
        self.setQuitOnLastWindowClosed(False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def main(arguments: Sequence[str] | None = None) -> int:
    """Open the window, on a file if one is named."""
    file = _parse(arguments).file
    gc.disable()  # the imports make much that stays and no garbage; `Jobs` turns it on again
    _reach_input_method()
    _drop_import_hook()
    # Qt starts mostly in C++, so the reader's libraries can load meanwhile.
    loading = threading.Thread(target=import_module, args=["dtree_gui.formats.reading"])
    if file:
        loading.start()
    application = Application()
    store = QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, PROGRAM_NAME, "settings"
    )
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    preferences = Preferences(store)
    program = Program(preferences, Path(data) / "errors.log")
    waiting = [file] if file else []
    application.file_opened.connect(waiting.append)
    _wait_until_painted(program.window)

    if file:
        loading.join()
    import_module("dtree_gui.controllers.assembly")
    gc.freeze()  # what has been imported is for good, and only lengthens the collector's pauses
    program.finish_starting()
    sys.excepthook = program.catch
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application.file_opened.connect(program.open_path)
    program.finished.connect(application.quit, Qt.ConnectionType.QueuedConnection)
    if not program.recovery.offer() and waiting:
        program.open_path(waiting[-1])
    if program.jobs.is_busy:
        program.jobs.delivered.connect(program.warm_up, Qt.ConnectionType.SingleShotConnection)
    else:
        program.warm_up()
    try:
        return application.exec()
    finally:
        program.jobs.close()
        preferences.save()


def _load_plotting(progress: Progress) -> None:
    from dtree_gui.drawing.painter import warm_up

    warm_up()


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(PROGRAM_NAME, description="Turn a table into a decision tree.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or .dtree file")
    parser.add_argument("--version", action="version", version=f"{PROGRAM_NAME} {VERSION}")
    return parser.parse_args(arguments)


def _reach_input_method() -> None:
    """PySide6 has no plug-in for Fcitx, but Fcitx also answers as IBus."""
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ.update(QT_IM_MODULE="ibus", IBUS_USE_PORTAL="1")


def _drop_import_hook() -> None:
    """PySide6 looks through the source of each new module for `__feature__`, which none uses."""
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)


def _wait_until_painted(window: MainWindow) -> None:
    """Keys pressed meanwhile are held back until there are controllers to act on them."""
    deadline = time.monotonic() + LONGEST_WAIT_FOR_FIRST_PAINT
    no_input = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
    while not window.windowHandle().isExposed() and time.monotonic() < deadline:
        QApplication.processEvents(no_input)
        time.sleep(0.002)
    QApplication.processEvents(no_input)


if __name__ == "__main__":
    sys.exit(main())
