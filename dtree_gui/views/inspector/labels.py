"""Labels for the Node tab, which wrap to any width and follow the size of its font."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from dtree_gui.views.widgets.controls import SPACING, Widget, blend, hint_label, plain_label

_LONG_WORD = re.compile(r"[!-~]{30,}")


def bold(widget: Widget) -> Widget:
    """Only the weight is set, so that the size still comes from the parent."""
    font = QFont()
    font.setBold(True)
    widget.setFont(font)
    return widget


def paragraph(*, quiet: bool = False) -> QLabel:
    """A label that can be copied from, and that a long word does not widen."""
    label = hint_label() if quiet else plain_label(wrap=True)
    label.setMinimumWidth(1)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def say(label: QLabel, text: str) -> None:
    # A label breaks only between words, so a long name is given places to break.
    label.setText(_LONG_WORD.sub(lambda word: "\N{ZERO WIDTH SPACE}".join(word[0]), text))
    label.setVisible(bool(text))


class Card(QWidget):
    """A tinted ground, for what a lesson has to say about the node."""

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(*[SPACING + 2] * 4)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(blend(palette.base().color(), palette.highlight().color(), 0.12))
            painter.drawRoundedRect(self.rect(), 5, 5)
