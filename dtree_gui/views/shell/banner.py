"""A tinted line above the tree, for what the user should know before trusting it."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import MARGIN, SPACING, blend, plain_label, push_button, row

_AMBER = QColor("#f0a818")


class Banner(QWidget):
    build_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._out_of_date = False
        self.label = plain_label(wrap=True)
        self._build = push_button(
            translate("Banner", "Build Again"),
            translate("Banner", "Grow a tree from the table and settings as they are now"),
            self.build_requested.emit,
        )
        self.setLayout(line := row(self.label, self._build))
        line.setContentsMargins(MARGIN, SPACING, MARGIN, SPACING)
        line.setStretchFactor(self.label, 1)
        self.hide()

    def show_note(self, text: str, *, out_of_date: bool = False) -> None:
        """Show `text`, or nothing if it is empty. An out-of-date note offers to build."""
        self._out_of_date = out_of_date
        self.label.setText(text)
        self._build.setVisible(out_of_date)
        self.setVisible(bool(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tint = _AMBER if self._out_of_date else self.palette().highlight().color()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), blend(self.palette().base().color(), tint, 0.16))
