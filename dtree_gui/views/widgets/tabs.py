"""Flat tabs. They are painted, because a style sheet would keep a new theme from their pages."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget

from dtree_gui.views.widgets.controls import describe, tooltip

PADDING = QSize(28, 16)
UNDERLINE = 2


class Tabs(QTabWidget):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        self.setTabBar(describe(_FlatBar(), name, tip))
        self.setDocumentMode(True)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(False)

    def add(self, page: QWidget, title: str, tip: str) -> None:
        self.setTabToolTip(self.addTab(page, title), tooltip(tip))

    def show_first(self) -> None:
        self.setCurrentIndex(0)


class _FlatBar(QTabBar):
    def tabSizeHint(self, index: int) -> QSize:
        return self.fontMetrics().size(0, self.tabText(index)) + PADDING

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, current = self.palette(), self.tabRect(self.currentIndex())
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.fillRect(current, palette.midlight())
            painter.fillRect(0, self.height() - 1, self.width(), 1, palette.mid())
            painter.fillRect(
                current.adjusted(0, current.height() - UNDERLINE, 0, 0), palette.highlight()
            )
            for index in range(self.count()):
                is_current = index == self.currentIndex()
                painter.setPen(
                    (palette.text() if is_current else palette.placeholderText()).color()
                )
                painter.drawText(
                    self.tabRect(index), Qt.AlignmentFlag.AlignCenter, self.tabText(index)
                )
