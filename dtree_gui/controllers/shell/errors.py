"""Errors that nothing else took: a message if expected, else details and a log entry."""

import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal, qVersion

from dtree_gui.bundled import VERSION
from dtree_gui.controllers.jobs import out_of_memory
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.views.shell.main_window import PROGRAM_NAME, MainWindow
from dtree_gui.views.shell.prompts import ErrorDialog, Prompts

LOG_BYTES = 500_000


class ErrorReporter(QObject):
    _caught = Signal(object)

    def __init__(self, window: MainWindow, prompts: Prompts, log_path: Path) -> None:
        super().__init__(window)
        self._window, self._prompts, self._log_path = window, prompts, log_path
        self.dialog: ErrorDialog | None = None
        # Queued, because the error may come from another thread or from the middle of a repaint.
        self._caught.connect(self.report, Qt.ConnectionType.QueuedConnection)

    def report_soon(self, error: BaseException) -> None:
        self._caught.emit(error)

    def report(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            error = out_of_memory()
        if isinstance(error, DTreeError):
            self._prompts.tell(PROGRAM_NAME, str(error))
            return
        details = f"{_system_line()}\n{anonymous_trace(error)}"
        logged = _append_to_log(self._log_path, details)
        if self.dialog is None:
            self.dialog = ErrorDialog(self._window)
        if not self.dialog.isVisible():
            self.dialog.show_details(details, self._log_path if logged else None)


def anonymous_trace(error: BaseException) -> str:
    """Where the error arose. Messages and folders are left out, as they can hold users' data."""
    lines: list[str] = []
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        seen.append(cause)
        lines.append(type(cause).__qualname__)
        for frame in reversed(traceback.extract_tb(cause.__traceback__)):
            place = "/".join(Path(frame.filename).parts[-2:])
            lines.append(f"  {place}:{frame.lineno} in {frame.name}")
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines)


def _system_line() -> str:
    system = f"{platform.system()} {platform.release()}"
    return f"dtree-gui {VERSION}, Python {platform.python_version()}, Qt {qVersion()}, {system}"


def _append_to_log(path: Path, details: str) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8")
    except OSError:
        return False
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s\n"))
    handler.handle(logging.makeLogRecord({"msg": details}))
    handler.close()
    return True
