"""The page of an open document: setup on the left, tree over data, and the tabs on the right."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSplitter, QSplitterHandle, QTabBar, QTabWidget, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.views.canvas.pane import TreePane
from dtree_gui.views.data.pane import DataPane
from dtree_gui.views.setup.panel import SetupPanel
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    blend,
    column,
    describe,
    plain_label,
    push_button,
    row,
    tooltip,
)
from dtree_gui.views.widgets.turns import settle_layouts

PADDING = QSize(28, 16)
UNDERLINE = 2
_AMBER = QColor("#f0a818")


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


class Workspace(QWidget):
    """Lays the panes out, and shows only those that have something to show."""

    def __init__(self) -> None:
        super().__init__()
        self.setup = SetupPanel()
        self.banner = Banner()
        self.tree = TreePane()
        self.data = DataPane()
        self.tabs = Tabs(
            translate("Workspace", "Details"),
            translate("Workspace", "The working, the accuracy and the rules of the tree"),
        )
        self._tree_area = QWidget()
        self._tree_area.setLayout(stack := column(self.banner, self.tree))
        stack.setSpacing(0)
        stack.setStretchFactor(self.tree, 1)
        centre = _splitter(Qt.Orientation.Vertical, {self._tree_area: 450, self.data: 210})
        centre.setStretchFactor(0, 2)
        centre.setStretchFactor(1, 1)
        across = _splitter(
            Qt.Orientation.Horizontal, {self.setup: 290, centre: 690, self.tabs: 370}
        )
        across.setStretchFactor(1, 1)
        self.splitters = {"centre": centre, "across": across}
        self.setLayout(column(across))

    def show_panes(self, *, setup: bool, tree: bool, data: bool) -> None:
        tree_appears = tree and self._tree_area.isHidden()
        self.setup.setVisible(setup)
        self._tree_area.setVisible(tree)
        self.data.setVisible(data)
        self.tabs.setVisible(tree)
        self.setFocusProxy(self.tree if tree else self.setup.build_button)
        if tree_appears and self.isVisible():
            settle_layouts()
            self.tree.setFocus()

    def focus_next_pane(self) -> None:
        panes = [pane for pane in (self.setup, self.tree, self.data, self.tabs) if pane.isVisible()]
        focused = QApplication.focusWidget()
        holding = [i for i, pane in enumerate(panes) if focused and pane.isAncestorOf(focused)]
        if panes:
            following = panes[(holding[0] + 1) % len(panes) if holding else 0]
            following.setFocus(Qt.FocusReason.TabFocusReason)


class _Hairline(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.contentsRect(), self.palette().mid())


class _Splitter(QSplitter):
    def createHandle(self) -> QSplitterHandle:
        return _Hairline(self.orientation(), self)


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = _Splitter(orientation, childrenCollapsible=False, handleWidth=1)
    for pane in sizes:
        splitter.addWidget(pane)
    splitter.setSizes(list(sizes.values()))
    return splitter
