"""The Help menu."""

from PySide6.QtCore import QObject, QSize

from dtree_gui.core.base.words import translate
from dtree_gui.views.shell.guide import PageDialog, about_html, guide_html
from dtree_gui.views.shell.main_window import MainWindow


class HelpController(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.guide: PageDialog | None = None
        self.about: PageDialog | None = None
        window.commands.help.triggered.connect(self._show_guide)
        window.commands.about.triggered.connect(self._show_about)

    def _show_guide(self) -> None:
        if self.guide is None:
            page = guide_html(self._window.menu_commands())
            title = translate("Guide", "Guide")
            self.guide = PageDialog(self._window, title, page, QSize(660, 620))
        self.guide.show()
        self.guide.activateWindow()

    def _show_about(self) -> None:
        if self.about is None:
            title = translate("About", "About dtree-gui")
            self.about = PageDialog(self._window, title, about_html(), QSize(600, 620))
        self.about.show()
        self.about.activateWindow()
