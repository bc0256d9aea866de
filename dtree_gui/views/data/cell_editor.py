"""The field that opens over a cell or a column's name."""

from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

_Key = Qt.Key


class Move(Enum):
    """Where a key goes from a cell: rows down, and columns across."""

    UP = (-1, 0, "arrow")
    DOWN = (1, 0, "arrow")
    LEFT = (0, -1, "arrow")
    RIGHT = (0, 1, "arrow")
    NEXT = (0, 1, "tab")
    PREVIOUS = (0, -1, "tab")
    NEXT_ROW = (1, 0, "enter")


MOVES: dict[int, Move] = {
    _Key.Key_Up: Move.UP,
    _Key.Key_Down: Move.DOWN,
    _Key.Key_Left: Move.LEFT,
    _Key.Key_Right: Move.RIGHT,
    _Key.Key_Tab: Move.NEXT,
    _Key.Key_Backtab: Move.PREVIOUS,
    _Key.Key_Return: Move.NEXT_ROW,
    _Key.Key_Enter: Move.NEXT_ROW,
}


class CellEditor(QLineEdit):
    """Offers values in a list, and so never puts in one that was not typed or picked."""

    accepted = Signal(object)  # the Move that follows
    rejected = Signal()
    range_pasted = Signal()  # more than one cell, which is for the grid

    def __init__(self, parent: QWidget, values: Sequence[str] = (), *, amending: bool) -> None:
        super().__init__(parent)
        self._amending = amending  # so Left and Right move within the text
        self._offers = QCompleter(list(values), self)
        self._offers.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(self._offers)

    def event(self, event: QEvent) -> bool:
        """Not `keyPressEvent`: Tab never gets that far."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return super().event(event)
        move, offers = MOVES.get(event.key()), self._offers.popup()
        assert offers is not None
        if move in (Move.LEFT, Move.RIGHT) and self._amending:
            return super().event(event)
        if move:
            offers.hide()
            self.accepted.emit(move)
        elif event.key() == _Key.Key_Escape and not offers.isVisible():
            self.rejected.emit()
        elif event.matches(QKeySequence.StandardKey.Paste) and _holds_a_range():
            offers.hide()
            self.range_pasted.emit()
        else:
            return super().event(event)
        event.accept()
        return True


def _holds_a_range() -> bool:
    text = QGuiApplication.clipboard().text().strip()
    return "\t" in text or "\n" in text
