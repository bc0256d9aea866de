"""What should be known before a tree's figures are trusted, for the top of a tab."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import (
    SPACING,
    STRETCH,
    blend,
    column,
    plain_label,
    push_button,
    row,
)

_AMBER = QColor("#f0a818")


class Warnings(QWidget):
    """The warnings on amber, with the remedy for a column that gives the label away."""

    def __init__(self) -> None:
        super().__init__()
        self.text = plain_label(wrap=True, selectable=True)
        self.ignore = push_button(
            translate("Evaluation", "Ignore and Build Again"),
            translate("Evaluation", "Build the tree without what gives the label away"),
        )
        self.setLayout(column(self.text, row(self.ignore, STRETCH), margin=SPACING + 2))
        self.hide()

    def show_warnings(self, warnings: Sequence[str], *, can_ignore: bool = False) -> None:
        self.text.setText("\n".join(warnings))
        self.ignore.setVisible(can_ignore)
        self.setVisible(bool(warnings))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(blend(self.palette().base().color(), _AMBER, 0.2))
            painter.drawRoundedRect(self.rect(), 4, 4)
