"""Labels for the Node tab, which wrap to any width and follow the size of its font."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QLabel

from dtree_gui.views.widgets.controls import Widget, hint_label, plain_label

_LONG_WORD = re.compile(r"[!-~]{30,}")


def bold(widget: Widget) -> Widget:
    """Make a widget's font bold, while its size still follows its parent's."""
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
