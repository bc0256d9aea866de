"""The recent files and the samples, in the File menu and on the welcome page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from dtree_gui.bundled import samples
from dtree_gui.core.base.words import translate
from dtree_gui.models.preferences import Preferences
from dtree_gui.views.shell.main_window import MainWindow
from dtree_gui.views.widgets.controls import menu, tooltip, without_mnemonic


class RecentFiles(QObject):
    chosen = Signal(object)

    def __init__(self, window: MainWindow, preferences: Preferences) -> None:
        super().__init__(window)
        self._welcome, self._preferences = window.welcome, preferences
        self.recent_menu = menu(window, translate("Menus", "Open &Recent"))
        self.recent_menu.aboutToShow.connect(self._fill_menu)
        self.samples_menu = menu(window, translate("Menus", "Open Sam&ple"))
        for sample in samples():
            self._add_item(self.samples_menu, sample.title, sample.summary, sample.file)
        self._welcome.more_samples.setMenu(self.samples_menu)
        self._show()

    def add(self, path: Path) -> None:
        if all(path != sample.file for sample in samples()):
            self._preferences.folder = path.parent
            self._preferences.recent_files = [path, *self._preferences.recent_files]
            self._show()

    def _clear(self) -> None:
        self._preferences.recent_files = []
        self._show()

    def _show(self) -> None:
        paths = self._preferences.recent_files
        self._welcome.show_recent(paths)
        self.recent_menu.setEnabled(bool(paths))

    def _fill_menu(self) -> None:
        self.recent_menu.clear()
        for path in self._preferences.recent_files:
            self._add_item(self.recent_menu, path.name, str(path), path)
        self.recent_menu.addSeparator()
        clear = self.recent_menu.addAction(translate("Menus", "Clear List"))
        clear.setToolTip(tooltip(translate("Menus", "Forget these files. None is deleted.")))
        clear.triggered.connect(self._clear)

    def _add_item(self, to: QMenu, title: str, tip: str, path: Path) -> None:
        item = to.addAction(without_mnemonic(title))
        item.setToolTip(tooltip(tip))
        item.triggered.connect(partial(self._choose, path))

    def _choose(self, path: Path) -> None:
        self.chosen.emit(path)
