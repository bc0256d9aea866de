"""The Help menu, and the part of the manual that F1 opens."""

from typing import cast

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QDialog, QStackedWidget, QTabBar, QWidget
from shiboken6 import isValid

from dtree_gui.models.manual import topic
from dtree_gui.views.shell.about import AboutDialog
from dtree_gui.views.shell.main_window import MainWindow
from dtree_gui.views.shell.manual import ManualDialog

# The guide's section on each package or module of `views`. A module overrides its package.
TOPICS = {
    "canvas": "read-the-tree",
    "data": "type-or-mend-a-table",
    "data.columns_dialog": "give-codes-their-words",
    "data.formula_dialog": "make-a-new-column",
    "evaluation": "see-how-good-the-tree-is",
    "findings": "find-the-groups-that-matter",
    "inspector": "check-your-homework",
    "inspector.lesson_cards": "practise",
    "inspector.split_dialog": "change-the-tree-by-hand",
    "plot": "see-the-regions",
    "predict": "predict-new-rows",
    "reading": "open-your-own-table",
    "setup": "say-what-to-predict",
    "setup.settings_form": "choose-a-method",
    "setup.advanced_settings": "choose-a-method",
    "shell.print_dialog": "write-a-thesis-or-a-paper",
}


def topic_of(part: QObject | None) -> str:
    """The topic of the innermost pane or dialog that holds a part. A tab stands for its page."""
    if part is None:
        return "your-first-tree"
    holder = part.parent()
    if isinstance(part, QTabBar) and holder and (pages := holder.findChild(QStackedWidget)):
        return topic_of(pages.currentWidget())
    module = type(part).__module__.removeprefix("dtree_gui.views.")
    return TOPICS.get(module) or TOPICS.get(module.partition(".")[0]) or topic_of(holder)


class HelpController(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.manual: ManualDialog | None = None
        self.about: AboutDialog | None = None
        window.commands.help.triggered.connect(self._show_manual)
        window.commands.about.triggered.connect(self._show_about)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._lend_key)
        for tabs in window.findChildren(QTabBar):  # so that F1 follows a click on a tab
            tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _lend_key(self, _old: QWidget | None, focused: QWidget | None) -> None:
        """Make F1 work in a dialog, which the window's shortcuts do not reach."""
        # On Windows a dialog may get the focus before it is the active window.
        dialog = focused.window() if focused else QApplication.activeWindow()
        if isinstance(dialog, QDialog) and dialog is not self.manual:
            dialog.addAction(self._window.commands.help)

    def _show_manual(self) -> None:
        section = topic(topic_of(QApplication.focusWidget()))
        if self.manual and isValid(self.manual):
            self.manual.deleteLater()
        # A modal dialog blocks every window but its own.
        self.manual = ManualDialog(QApplication.activeModalWidget() or self._window)
        self.manual.show_section(section)

    def _show_about(self) -> None:
        self.about = self.about or AboutDialog(self._window)
        self.about.show()
        self.about.activateWindow()
