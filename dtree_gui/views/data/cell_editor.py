"""The field that opens over a cell or a column's name."""

from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

MAX_OFFERS = 8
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
        self._values, self._amending = values, amending  # amending, Left and Right stay inside
        # Not a QCompleter: its pop-up takes the keyboard from shortcuts and input methods.
        self.offers = QListWidget(self.window())
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.hide()
        self.offers.itemPressed.connect(self._pick)
        self.offers.itemClicked.connect(self.offers.hide)
        self.destroyed.connect(self.offers.deleteLater)
        self.textEdited.connect(self._offer)

    def event(self, event: QEvent) -> bool:
        """Not `keyPressEvent`: Tab never gets that far."""
        if event.type() == QEvent.Type.Hide:
            self.offers.hide()
        is_escape = isinstance(event, QKeyEvent) and event.key() == _Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # or it would cancel the edit before this one
            return True
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return super().event(event)
        move, offers = MOVES.get(event.key()), self.offers
        if move in (Move.UP, Move.DOWN) and offers.isVisible():
            offers.setCurrentRow(
                min(max(offers.currentRow() + move.value[0], 0), offers.count() - 1)
            )
            self._pick(offers.currentItem())
        elif move and not (move in (Move.LEFT, Move.RIGHT) and self._amending):
            self.accepted.emit(move)
        elif is_escape:
            self.rejected.emit()
        elif event.matches(QKeySequence.StandardKey.Paste) and _holds_a_range():
            self.range_pasted.emit()
        else:
            return super().event(event)
        event.accept()
        return True

    def _pick(self, item: QListWidgetItem) -> None:
        self.setText(item.text())

    def _offer(self, typed: str) -> None:
        offers, start = self.offers, typed.casefold()
        found = [v for v in self._values if typed and v != typed and v.casefold().startswith(start)]
        offers.clear()
        offers.addItems(found[:MAX_OFFERS])
        edges = 2 * offers.frameWidth()
        width = max(self.width(), offers.sizeHintForColumn(0) + edges)
        offers.resize(width, offers.count() * offers.sizeHintForRow(0) + edges)
        corner = self.mapTo(self.window(), QPoint(0, self.height()))
        if corner.y() + offers.height() > self.window().height():
            corner -= QPoint(0, self.height() + offers.height())
        offers.move(corner)
        offers.raise_()
        offers.setVisible(bool(found))


def _holds_a_range() -> bool:
    text = QGuiApplication.clipboard().text().strip()
    return "\t" in text or "\n" in text
