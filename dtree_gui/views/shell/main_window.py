"""The frame: menus, toolbar, status bar and the page in view. It imports nothing slow."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QToolBar, QToolButton, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.views.shell.commands import Commands
from dtree_gui.views.shell.status_bar import StatusBar
from dtree_gui.views.shell.welcome import WelcomePage
from dtree_gui.views.widgets.theme import FLAT_TOOLBAR, styled

PROGRAM_NAME = "dtree-gui"
FIRST_SIZE = QSize(1500, 900)


class MainWindow(QMainWindow):
    file_dropped = Signal(object)
    closing = Signal(object)  # the QCloseEvent, which a listener may ignore

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(PROGRAM_NAME)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() - QSize(16, 40)))
        self.commands = Commands(self)
        self.welcome = WelcomePage(self.commands)
        self.status = StatusBar(self.commands.cancel_shown)
        self.setStatusBar(self.status)
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.add_page(self.welcome)

        bar = self.menuBar()
        self.file_menu = bar.addMenu(translate("Menus", "&File"))
        self.edit_menu = bar.addMenu(translate("Menus", "&Edit"))
        self.table_menu = bar.addMenu(translate("Menus", "T&able"))
        self.tree_menu = bar.addMenu(translate("Menus", "&Tree"))
        self.view_menu = bar.addMenu(translate("Menus", "&View"))
        self.help_menu = bar.addMenu(translate("Menus", "&Help"))
        self._toolbar = styled(QToolBar(translate("Menus", "Toolbar"), movable=False), FLAT_TOOLBAR)
        self._toolbar.setIconSize(QSize(18, 18))
        self._toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.addToolBar(self._toolbar)
        self._toolbar.hide()

    def add_tools(self, *commands: QAction) -> None:
        """Add a group of buttons to the toolbar."""
        if self._toolbar.actions():
            self._toolbar.addSeparator()
        for command in commands:
            self._toolbar.addAction(command)
            self._toolbar.widgetForAction(command).setAccessibleName(command.iconText())

    def add_tool_menu(self, command: QAction, more: QMenu) -> None:
        """Give a toolbar button an arrow that opens a menu."""
        if isinstance(button := self._toolbar.widgetForAction(command), QToolButton):
            button.setMenu(more)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)

    def add_page(self, page: QWidget) -> None:
        self._pages.addWidget(page)

    def show_page(self, page: QWidget) -> None:
        if self._pages.currentWidget() is not page:
            self._pages.setCurrentWidget(page)
            self._toolbar.setVisible(page is not self.welcome)
            page.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.welcome.drop_zone.set_lit(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.drop_zone.set_lit(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.drop_zone.set_lit(False)
        if path := local_file(event.mimeData()):
            # Accepting a move would let the file manager delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.file_dropped.emit(path)


def local_file(data: QMimeData) -> Path | None:
    """The first file among what was dragged or copied."""
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
