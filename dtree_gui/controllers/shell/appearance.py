"""The theme and the language, which belong to the program rather than to one window."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QApplication

from dtree_gui.bundled import resource_path
from dtree_gui.core.base.words import set_translator
from dtree_gui.models.preferences import Language, Preferences, ThemeChoice
from dtree_gui.views.widgets.theme import apply_theme

_SCHEMES = {
    ThemeChoice.SYSTEM: Qt.ColorScheme.Unknown,
    ThemeChoice.LIGHT: Qt.ColorScheme.Light,
    ThemeChoice.DARK: Qt.ColorScheme.Dark,
}


class Appearance(QObject):
    language_changed = Signal()

    def __init__(self, preferences: Preferences, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._translators: list[QTranslator] = []
        for font in resource_path("fonts").glob("*.ttc"):
            QFontDatabase.addApplicationFont(str(font))
        if QApplication.style().name() != "fusion":
            QApplication.setStyle("Fusion")
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.set_theme(preferences.theme)
        self._apply_language()

    def set_theme(self, theme: ThemeChoice) -> None:
        self._preferences.theme = theme
        QGuiApplication.styleHints().setColorScheme(_SCHEMES[theme])  # for the title bar
        self._apply_theme()

    def set_language(self, language: Language) -> None:
        if language is not self._preferences.language:
            self._preferences.language = language
            self._apply_language()
            self.language_changed.emit()

    def _apply_theme(self) -> None:
        theme = self._preferences.theme
        system = QGuiApplication.styleHints().colorScheme()
        apply_theme(
            dark=(system if theme is ThemeChoice.SYSTEM else _SCHEMES[theme])
            is _SCHEMES[ThemeChoice.DARK]
        )

    def _apply_language(self) -> None:
        while self._translators:
            QCoreApplication.removeTranslator(translator := self._translators.pop())
            translator.deleteLater()
        language = self._preferences.language
        if language is Language.SYSTEM:
            language = system_language(QLocale.system().uiLanguages())
        if language is Language.ENGLISH:
            set_translator(None)
            return
        qt_folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        self._install(qt_folder / f"qtbase_{language}.qm")
        self._install(resource_path("translations", f"dtree_{language}.qm"))
        set_translator(QCoreApplication.translate)

    def _install(self, path: Path) -> None:
        translator = QTranslator(self)
        if translator.load(str(path)):
            QCoreApplication.installTranslator(translator)
            self._translators.append(translator)


def system_language(preferred: list[str]) -> Language:
    """The first of the system's languages that the program speaks, or else English."""
    spoken = {"en": Language.ENGLISH, "zh": Language.CHINESE}
    codes = (tag.split("-")[0] for tag in preferred)
    return next((spoken[code] for code in codes if code in spoken), Language.ENGLISH)
