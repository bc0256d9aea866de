"""The Theme and Language menus."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from dtree_gui.controllers.jobs import Jobs
from dtree_gui.controllers.shell.appearance import Appearance
from dtree_gui.core.base.words import translate
from dtree_gui.models.preferences import Language, Preferences, ThemeChoice
from dtree_gui.views.widgets.controls import menu

Option = TypeVar("Option")


class OptionsController(QObject):
    def __init__(
        self, window: QWidget, appearance: Appearance, preferences: Preferences, jobs: Jobs
    ) -> None:
        super().__init__(window)
        self._jobs = jobs
        system = translate("Menus", "As the System")
        themes = {
            ThemeChoice.SYSTEM: system,
            ThemeChoice.LIGHT: translate("Menus", "Light"),
            ThemeChoice.DARK: translate("Menus", "Dark"),
        }
        languages = {
            Language.SYSTEM: system,
            Language.ENGLISH: "English",
            Language.CHINESE: "简体中文",
        }
        self.theme_menu = menu(window, translate("Menus", "T&heme"))
        self.language_menu = menu(window, translate("Menus", "&Language / 语言"))
        _add_options(self.theme_menu, themes, preferences.theme, appearance.set_theme)
        _add_options(self.language_menu, languages, preferences.language, appearance.set_language)
        jobs.status_changed.connect(self._enable)

    def _enable(self) -> None:
        """A new language means a new window, which would orphan the job being waited for."""
        self.language_menu.setEnabled(not self._jobs.is_busy)


def _add_options(
    to: QMenu, titles: Mapping[Option, str], present: Option, chosen: Callable[[Option], None]
) -> None:
    to.setToolTipsVisible(False)
    group = QActionGroup(to)
    for option, title in titles.items():
        item = group.addAction(to.addAction(title))
        item.setCheckable(True)
        item.setChecked(option is present)
        item.triggered.connect(partial(chosen, option))
