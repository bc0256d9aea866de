"""Laying out between events, so that a huge tree never holds up the window."""

import time
from collections.abc import Callable, Generator

from PySide6.QtCore import QObject, QTimer, Signal

from dtree_gui.drawing.layout import Layout

_FIRST_SLICE = 0.05  # seconds; all but the largest layouts are done within the call
_LATER_SLICE = 0.02


class Layouter(QObject):
    """Runs one layout at a time. A new one replaces the old."""

    progressed = Signal(float)
    finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Generator[float, None, Layout] | None = None
        self._waiting: list[Callable[[], object]] = []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._resume)

    @property
    def is_busy(self) -> bool:
        return self._steps is not None

    def start(self, steps: Generator[float, None, Layout]) -> None:
        self._steps = steps
        self._timer.start()
        self._work(_FIRST_SLICE)

    def when_done(self, callback: Callable[[], object]) -> None:
        """Call it once the newest layout has been delivered, which may be at once."""
        if self.is_busy:
            self._waiting.append(callback)
        else:
            callback()

    def stop(self) -> None:
        self._timer.stop()
        self._steps, self._waiting = None, []

    def _resume(self) -> None:
        self._work(_LATER_SLICE)

    def _work(self, seconds: float) -> None:
        steps, done, until = self._steps, 0.0, time.perf_counter() + seconds
        try:
            while steps and time.perf_counter() < until:
                done = next(steps)
        except StopIteration as result:
            waiting = self._waiting
            self.stop()
            self.finished.emit(result.value)
            for callback in waiting:
                callback()
        except BaseException:
            self.stop()
            raise
        else:
            self.progressed.emit(done)
