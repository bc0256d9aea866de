"""What the program remembers between runs."""

from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from dtree_gui.core.explanation.options import DIGITS, WorkingOptions

Option = TypeVar("Option", bound=StrEnum)

MAX_RECENT_FILES = 8


class ThemeChoice(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class Language(StrEnum):
    SYSTEM = "system"
    ENGLISH = "en"
    CHINESE = "zh_CN"


class Preferences:
    """Typed access to the settings file. A damaged entry reads as its default."""

    def __init__(self, store: QSettings) -> None:
        self._store = store

    @property
    def theme(self) -> ThemeChoice:
        return self._option("theme", ThemeChoice.SYSTEM)

    @theme.setter
    def theme(self, theme: ThemeChoice) -> None:
        self._store.setValue("theme", theme.value)

    @property
    def language(self) -> Language:
        return self._option("language", Language.SYSTEM)

    @language.setter
    def language(self, language: Language) -> None:
        self._store.setValue("language", language.value)

    @property
    def working(self) -> WorkingOptions:
        usual, digits = WorkingOptions(), str(self._store.value("working/digits"))
        return WorkingOptions(
            self._option("working/notation", usual.notation),
            next((count for count in DIGITS if str(count) == digits), usual.digits),
            self._store.value("working/candidates") != "winner",
        )

    @working.setter
    def working(self, options: WorkingOptions) -> None:
        self._store.setValue("working/notation", options.notation.value)
        self._store.setValue("working/digits", options.digits)
        self._store.setValue("working/candidates", "every" if options.every_candidate else "winner")

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        last = str(self._store.value("folder", ""))
        if last and Path(last).is_dir():
            return Path(last)
        where = QStandardPaths.StandardLocation.DocumentsLocation
        documents = Path(QStandardPaths.writableLocation(where))
        return documents if documents.is_dir() else Path.home()

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._store.setValue("folder", str(folder))

    @property
    def recent_files(self) -> list[Path]:
        """The newest first."""
        stored = self._store.value("recent", [], list)
        return [Path(str(path)) for path in stored] if isinstance(stored, list) else []

    @recent_files.setter
    def recent_files(self, paths: list[Path]) -> None:
        distinct = dict.fromkeys(str(path) for path in paths)
        self._store.setValue("recent", list(distinct)[:MAX_RECENT_FILES])

    def layout(self, name: str) -> QByteArray:
        """The saved geometry of a window or splitter; empty if there is none."""
        stored = self._store.value(f"layout/{name}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def set_layout(self, name: str, layout: QByteArray) -> None:
        self._store.setValue(f"layout/{name}", layout)

    def save(self) -> None:
        self._store.sync()

    def _option(self, key: str, default: Option) -> Option:
        stored = self._store.value(key)
        return next((option for option in type(default) if option.value == stored), default)
