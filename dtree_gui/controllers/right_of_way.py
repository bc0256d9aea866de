"""Making the workers wait while the GUI thread has work of its own.

Python's own turn-taking is not enough. A worker that makes many short NumPy calls drops the GIL and
retakes it before a waiting thread wakes, and each drop restarts that thread's wait.
"""

import math
import threading
from time import monotonic

from PySide6.QtCore import QObject, Qt, Signal

ASK_EVERY_SECONDS = 0.02
MOST_WAIT_SECONDS = 0.25  # so that work goes on behind an event loop that is held up


class RightOfWay(QObject):
    """Lives on the GUI thread. Workers ask it a question, and wait for that thread to answer."""

    _asked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ask_at = self._wait_until = 0.0
        self._answered = threading.Event()
        self._answered.set()
        self._asked.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def give_way(self) -> None:
        """On a worker: return once the event loop has come round, which is at once if it idles."""
        if monotonic() < self._ask_at:
            return
        if self._answered.is_set():
            self._wait_until = monotonic() + MOST_WAIT_SECONDS
            self._answered.clear()
            self._asked.emit()
        self._answered.wait(self._wait_until - monotonic())

    def give_up(self) -> None:
        """Hold no worker back any more, because the GUI thread is about to wait for them."""
        self._ask_at = math.inf
        self._answered.set()

    def _answer(self) -> None:
        self._ask_at = max(self._ask_at, monotonic() + ASK_EVERY_SECONDS)
        self._answered.set()
