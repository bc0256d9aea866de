"""The page of an open document: setup on the left, tree over data, and the tabs on the right."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSplitter, QSplitterHandle, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.views.canvas.pane import TreePane
from dtree_gui.views.data.pane import DataPane
from dtree_gui.views.setup.panel import SetupPanel
from dtree_gui.views.shell.banner import Banner
from dtree_gui.views.widgets.controls import column
from dtree_gui.views.widgets.tabs import Tabs
from dtree_gui.views.widgets.turns import settle_layouts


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
