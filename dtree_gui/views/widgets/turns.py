"""Choosing which turn of the event loop lays widgets out, and which paints them."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QWidget

_NESTED_LAYOUTS = 4


def settle_layouts() -> None:
    """Lay widgets out now. Left to Qt, they are painted again as each level takes its size."""
    for _ in range(_NESTED_LAYOUTS):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class LatePaint(QTimer):
    """Puts a window's repaint off until input and timers have had a turn.

    Qt paints straight after the work that changed the widgets, which makes one stall of the two.
    """

    def __init__(self, window: QWidget) -> None:
        # On Windows a timer of 0 can fire within the turn that started it.
        super().__init__(window, singleShot=True, interval=1)
        self._window = window
        self.timeout.connect(self._paint)

    def put_off(self) -> None:
        QApplication.removePostedEvents(self._window, QEvent.Type.UpdateRequest)
        self.start()

    def _paint(self) -> None:
        QApplication.sendEvent(self._window, QEvent(QEvent.Type.UpdateRequest))
