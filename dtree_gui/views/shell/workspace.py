"""The page of an open document: setup on the left, tree over data, and the tabs on the right."""

import math

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QFont, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QSplitter,
    QSplitterHandle,
    QStackedWidget,
    QTabBar,
    QTabWidget,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.views.canvas.pane import TreePane
from dtree_gui.views.data.pane import DataPane
from dtree_gui.views.plot.pane import PlotPane
from dtree_gui.views.setup.panel import SetupPanel
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    action,
    blend,
    column,
    describe,
    hint_label,
    holding,
    plain_label,
    push_button,
    row,
    tooltip,
)
from dtree_gui.views.widgets.theme import AMBER
from dtree_gui.views.widgets.turns import settle_layouts

PADDING = QSize(28, 16)
UNDERLINE = 2
TREE_SHARE = 0.4  # of the window, after a Build
_SIDE_WIDTHS = (270, 420)
_MIN_TABLE_LINES = 9  # with fewer, its bars and header leave room for hardly a row
_WORKING_SHARE = 0.4  # of the width, in a presentation
_SCREEN_LINES = 32  # the lines of a presentation's working that the screen's height holds
_NO_LIMIT = 2**24 - 1


class Tabs(QTabWidget):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        self.setTabBar(describe(_FlatBar(), name, tip))
        self.setDocumentMode(True)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(False)

    def add(self, page: QWidget, title: str, tip: str) -> None:
        self.setTabToolTip(self.addTab(page, title), tooltip(tip))


class _FlatBar(QTabBar):
    marks_current = True

    def tabSizeHint(self, index: int) -> QSize:
        return self.fontMetrics().size(0, self.tabText(index)) + PADDING

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, current = self.palette(), self.tabRect(self.currentIndex())
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.fillRect(current, palette.midlight())
            painter.fillRect(0, self.height() - 1, self.width(), 1, palette.mid())
            if self.marks_current:
                underline = current.adjusted(0, current.height() - UNDERLINE, 0, 0)
                painter.fillRect(underline, palette.highlight())
            for index in range(self.count()):
                is_current = index == self.currentIndex()
                painter.setPen(
                    (palette.text() if is_current else palette.placeholderText()).color()
                )
                painter.drawText(
                    self.tabRect(index), Qt.AlignmentFlag.AlignCenter, self.tabText(index)
                )


class Drawer(QWidget):
    """The table and the plot. Shut, it is only their tabs, and a click on either opens it."""

    wanted = Signal(bool)

    def __init__(self, data: QWidget, plot: QWidget) -> None:
        super().__init__()
        self.bar = describe(
            _FlatBar(),
            translate("Workspace", "Rows"),
            translate("Workspace", "The rows as a table or a plot. Click again to hide them."),
        )
        self.bar.addTab(translate("Workspace", "Data"))
        self.bar.addTab(translate("Workspace", "Plot"))
        self.bar.setExpanding(False)
        self.pages = QStackedWidget()
        self.pages.addWidget(data)
        self.pages.addWidget(plot)
        self.setLayout(column(self.bar, self.pages, spacing=0))
        self.bar.tabBarClicked.connect(self._clicked)
        self.bar.currentChanged.connect(self._turn_to)

    def set_open(self, is_open: bool) -> None:
        self.pages.setVisible(is_open)
        self.bar.marks_current = is_open
        self.bar.update()
        self.setMaximumHeight(_NO_LIMIT if is_open else self.bar.sizeHint().height())

    def _clicked(self, index: int) -> None:
        if index in (self.bar.currentIndex(), -1):
            self.wanted.emit(self.pages.isHidden())

    def _turn_to(self, index: int) -> None:
        self.pages.setCurrentIndex(index)
        self.wanted.emit(True)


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
        self.smaller_limits = push_button(
            translate("Chaid", "Use Smaller Limits"),
            translate("Chaid", "Build again with fewer rows needed in a node and in a branch"),
        )
        parts = self.label, self._build, self.smaller_limits
        self.setLayout(row(*parts, margin=(MARGIN, SPACING, MARGIN, SPACING), grows=self.label))
        self.hide()

    def show_note(self, text: str, *, out_of_date: bool = False) -> None:
        """Show `text`, or nothing if it is empty. An out-of-date note offers to build."""
        self._out_of_date = out_of_date
        self.label.setText(text)
        self._build.setVisible(out_of_date)
        self.setVisible(bool(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tint = AMBER if self._out_of_date else self.palette().highlight().color()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), blend(self.palette().base().color(), tint, 0.16))


class Workspace(QWidget):
    """Lays the panes out, and shows those that have something to show and are wanted."""

    def __init__(self) -> None:
        super().__init__()
        self.setup = SetupPanel()
        self.banner = Banner()
        self.tree = TreePane()
        self.data, self.plot = DataPane(), PlotPane()
        self.drawer = Drawer(self.data, self.plot)
        self.tabs = Tabs(
            translate("Workspace", "Details"),
            translate("Workspace", "The working, the accuracy and the rules of the tree"),
        )
        self._keys_hint = hint_label(translate("Workspace", "← → step · ↑ ↓ scroll · Esc leaves"))
        self._keys_hint.setContentsMargins(MARGIN, 2, MARGIN, 2)
        self._keys_hint.hide()
        stack = column(self.banner, self.tree, self._keys_hint, spacing=0, grows=self.tree)
        self._tree_area = holding(stack)
        self._centre = _splitter(Qt.Orientation.Vertical, {self._tree_area: 450, self.drawer: 240})
        self._centre.setStretchFactor(0, 2)
        self._centre.setStretchFactor(1, 1)
        self._across = _splitter(
            Qt.Orientation.Horizontal,
            {self.setup: _SIDE_WIDTHS[0], self._centre: 700, self.tabs: _SIDE_WIDTHS[1]},
        )
        self._across.setStretchFactor(1, 1)
        self.splitters = {"centre": self._centre, "across": self._across}
        self.setLayout(column(self._across))
        self._has_setup = self._has_tree = self._has_data = self._needs_room = False
        self._before_presenting: tuple[list[bool], list[int]] | None = None
        self._add_commands()
        self.tree.opened.connect(self._make_room_for_later_tree)

    def _add_commands(self) -> None:
        self.setup_shown = action(
            self,
            translate("Workspace", "Setup Panel"),
            translate("Workspace", "Show or hide the columns and settings"),
            "F7",
            "panel-setup",
        )
        self.table_shown = action(
            self,
            translate("Workspace", "Table"),
            translate("Workspace", "Show or hide the table and the plot"),
            "F8",
            "panel-table",
        )
        self.details_shown = action(
            self,
            translate("Workspace", "Details Panel"),
            translate("Workspace", "Show or hide the tabs on the right"),
            "F9",
            "panel-details",
        )
        self.plot_command = action(
            self,
            translate("Workspace", "Plot"),
            translate("Workspace", "See the rows over two features, with the tree’s regions"),
            "Ctrl+4",
        )
        self.panels: list[QAction] = [self.setup_shown, self.table_shown, self.details_shown]
        for toggle in self.panels:
            toggle.setCheckable(True)
            toggle.setChecked(True)
            toggle.toggled.connect(self._arrange)
        self.plot_command.triggered.connect(self.show_plot)
        self.drawer.wanted.connect(self._want_drawer)
        self.table_shown.toggled.connect(self._size_drawer)
        self.tree.toolbar.add_tools(self.panels)
        self.addActions([*self.panels, self.plot_command])  # so that they work in a presentation

    def show_panes(self, *, setup: bool, tree: bool, data: bool) -> None:
        tree_appears = tree and not self._has_tree
        self._has_setup, self._has_tree, self._has_data = setup, tree, data
        if not tree:
            self.drawer.bar.setCurrentIndex(0)
            for toggle in self.panels:
                toggle.setChecked(True)
        self._arrange()
        self.setFocusProxy(self.tree if tree else self.setup.build_button)
        if tree_appears and self.isVisible():
            self._make_room_for_tree()
            self.tree.setFocus()
        self._needs_room = (tree_appears or self._needs_room) and tree and not self.isVisible()

    def show_table(self) -> None:
        self.drawer.bar.setCurrentIndex(0)
        self.table_shown.setChecked(True)

    def show_exercise(self) -> None:
        self.show_tab(0)
        self.show_table()
        self._size_drawer(True, tall=True)

    def show_plot(self) -> None:
        self.drawer.bar.setCurrentIndex(1)
        self.table_shown.setChecked(True)
        self.plot.setFocus()

    def show_tab(self, index: int) -> None:
        self.details_shown.setChecked(True)
        self.tabs.setCurrentIndex(index)

    def start_presenting(self) -> None:
        self._before_presenting = [one.isChecked() for one in self.panels], self._across.sizes()
        self.setup_shown.setChecked(False)
        self.table_shown.setChecked(False)
        self.show_tab(0)
        screen, font = self.screen().size(), QFont(self.font())
        # Formulas follow the font's size, however closely its own lines are set.
        line = max(self.fontMetrics().height(), self.fontInfo().pixelSize() * 7 / 6)
        scale = screen.height() / _SCREEN_LINES / line
        font.setPointSizeF(font.pointSizeF() * max(scale, 1))
        self._present(True, font)
        working = round(screen.width() * _WORKING_SHARE)
        self._across.setStretchFactor(2, 1)
        self._across.setSizes([0, screen.width() - working, working])
        self.tree.setFocus()

    def stop_presenting(self) -> None:
        if self._before_presenting:
            (shown, sizes), self._before_presenting = self._before_presenting, None
            self._present(False, QFont())
            for toggle, was_shown in zip(self.panels, shown, strict=True):
                toggle.setChecked(was_shown or not self._has_tree)
            self._across.setStretchFactor(2, 0)
            self._set_side_widths(sizes[0] or _SIDE_WIDTHS[0], sizes[2] or _SIDE_WIDTHS[1])

    def showEvent(self, event: QShowEvent) -> None:
        """A project brings its tree before the page has a size."""
        if self._needs_room:
            self._needs_room = False
            self._make_room_for_tree()

    def focus_next_pane(self) -> None:
        every = (self.setup, self.tree, self.data, self.plot, self.tabs)
        panes = [pane for pane in every if pane.isVisible()]
        focused = QApplication.focusWidget()
        holding = [i for i, pane in enumerate(panes) if focused and pane.isAncestorOf(focused)]
        if panes:
            following = panes[(holding[0] + 1) % len(panes) if holding else 0]
            following.setFocus(Qt.FocusReason.TabFocusReason)

    def _arrange(self) -> None:
        has_tree, has_plot = self._has_tree, self._has_tree and self._has_setup
        self.setup.setVisible(self._has_setup and self.setup_shown.isChecked())
        self._tree_area.setVisible(has_tree)
        self.drawer.setVisible(self._has_data)
        self.drawer.bar.setVisible(has_tree)
        self.drawer.bar.setTabVisible(1, has_plot)
        self.drawer.set_open(self.table_shown.isChecked())
        self.tabs.setVisible(has_tree and self.details_shown.isChecked())
        self.setup_shown.setEnabled(has_plot)
        self.table_shown.setEnabled(has_tree and self._has_data)
        self.details_shown.setEnabled(has_tree)
        self.plot_command.setEnabled(has_plot)

    def _present(self, presenting: bool, font: QFont) -> None:
        for enlarged in (self.tabs, self.tree.legend, self.plot.view):
            enlarged.setFont(font)
        self._keys_hint.setVisible(presenting)
        self.tree.set_presenting(presenting)

    def _want_drawer(self, wanted: bool) -> None:
        self.table_shown.setChecked(wanted)
        self._size_drawer(wanted)

    def _size_drawer(self, is_open: bool, *, tall: bool = False) -> None:
        """Open it far enough to be of use: a plot takes more height than a table."""
        share = 0.55 if tall or self.drawer.bar.currentIndex() else 0.36
        least = round(self._centre.height() * share)
        if is_open and self._has_tree and self._centre.sizes()[1] < least:
            self._centre.setSizes([self._centre.height() - least, least])

    def _set_side_widths(self, setup: int, tabs: int) -> None:
        taken = setup * self.setup.isVisible() + tabs * self.tabs.isVisible()
        self._across.setSizes([setup, self.width() - taken, tabs])

    def _make_room_for_tree(self) -> None:
        """Take from the side panels' spare width, then the table, and last the setup panel."""
        self._take_from_the_table()
        if self._height_lacking(self._tree_area) > 0:
            self.setup_shown.setChecked(False)
        settle_layouts()

    def _make_room_for_later_tree(self) -> None:
        """The setup panel stays, since the user is working in it, and so does an open plot."""
        is_left_alone = self._before_presenting or self.plot.isVisible()
        if self._has_tree and self.isVisible() and not is_left_alone:
            self._take_from_the_table()
            settle_layouts()

    def _take_from_the_table(self) -> None:
        canvas, line = self.tree.canvas, self.fontMetrics().height()  # the legend may grow by one
        if self._height_lacking(canvas) + line > 0:
            setup, _, tabs = self._across.sizes()
            self._set_side_widths(min(setup, _SIDE_WIDTHS[0]), min(tabs, _SIDE_WIDTHS[1]))
        if (lacking := self._height_lacking(canvas) + line) > 0 and self._has_data:
            tree, table = self._centre.sizes()
            if table - lacking >= _MIN_TABLE_LINES * line:
                self._centre.setSizes([tree + lacking, table - lacking])
            else:
                self.table_shown.setChecked(False)

    def _height_lacking(self, part: QWidget) -> int:
        settle_layouts()
        area = TREE_SHARE * self.window().width() * self.window().height()
        return math.ceil(area / part.width()) - part.height()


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
