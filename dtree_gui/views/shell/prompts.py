"""The modal questions and messages. Tests put scripted answers in their place."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QIcon
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QTreeView,
    QWidget,
)

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.models.preferences import Preferences
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    close_button,
    column,
    describe,
    heading,
    hint_label,
    plain_label,
    push_button,
    row,
    show_text,
)

_ENDING = re.compile(r"\.(?=.*[A-Za-z])[A-Za-z0-9]{1,10}")
# Windows' dialog turns a typed "tree.sql" into "tree.sql.png", unless a program claims .sql.
_ADDS_SUFFIX = sys.platform == "win32"


class FileType(NamedTuple):
    """An entry in a file dialog's list of types."""

    title: str
    suffixes: Sequence[str]  # with the dot; the first is added to a name typed without one

    @property
    def name_filter(self) -> str:
        return f"{self.title} ({' '.join('*' + suffix for suffix in self.suffixes)})"


class Prompts:
    """Asks over the active window, always in plain text."""

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        self._window = window
        self._preferences = preferences
        self.selected_suffix = ""  # of the type that was selected in the last Save dialog

    def tell(self, title: str, text: str, remedy: str = "") -> bool:
        """Say what went wrong. True if the user takes the `remedy` offered."""
        box = self._message_box(QMessageBox.Icon.Warning, title, text)
        ok = box.addButton(QMessageBox.StandardButton.Ok)
        box.setDefaultButton(ok)
        box.setEscapeButton(ok)
        offered = box.addButton(remedy, QMessageBox.ButtonRole.ActionRole) if remedy else None
        _run(box)
        return offered is not None and box.clickedButton() is offered

    def ask(self, title: str, text: str, answers: Sequence[str]) -> int | None:
        """The index of the answer chosen, or None for Cancel. The first is the default."""
        box = self._message_box(QMessageBox.Icon.Question, title, text)
        roles = QMessageBox.ButtonRole
        buttons = [
            box.addButton(answer, roles.ActionRole if index else roles.AcceptRole)
            for index, answer in enumerate(answers)
        ]
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(buttons[0])
        _run(box)
        clicked = box.clickedButton()
        return next((index for index, button in enumerate(buttons) if button is clicked), None)

    def ask_text(self, title: str, label: str, text: str) -> str | None:
        """A line of text, starting from `text`; None for Cancel."""
        dialog = QInputDialog(self._parent())
        dialog.setWindowTitle(title)
        dialog.setLabelText(label)
        dialog.setTextValue(text)
        dialog.resize(440, 0)
        return dialog.textValue() if _run(dialog) else None

    def file_to_open(self, title: str, types: Sequence[FileType]) -> Path | None:
        any_file = FileType(translate("Prompts", "All files"), [""])
        dialog = self._file_dialog(title, [*types, any_file])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        return self._chosen_file(dialog)

    def file_to_save(self, title: str, types: Sequence[FileType], stem: str) -> Path | None:
        """A path that the user agrees to write. A typed suffix wins over the type selected."""
        dialog = self._file_dialog(title, types)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        suffixes = {file_type.name_filter: file_type.suffixes[0] for file_type in types}
        dialog.setDefaultSuffix(types[0].suffixes[0])
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
        dialog.selectFile(stem + types[0].suffixes[0])
        if (path := self._chosen_file(dialog)) is None:
            return None
        known = tuple(dict.fromkeys(suffix for file_type in types for suffix in file_type.suffixes))
        suffix = dialog.defaultSuffix()
        self.selected_suffix = f".{suffix}"
        typed = path.name.removesuffix(f".{suffix}")
        if _ADDS_SUFFIX and typed not in (path.name, stem) and typed.lower().endswith(known):
            path = path.with_name(typed)
        elif path.name.lower().endswith(known):
            return path
        elif _ENDING.fullmatch(path.suffix):
            message = translate("Prompts", "“{ending}” is not offered here. Choose from: {known}.")
            self.tell(title, message.format(ending=path.suffix, known=list_text(known)))
            return self.file_to_save(title, types, path.stem)
        else:  # the dialog took the end of a name such as "watermelon 2.0" for a suffix
            path = path.with_name(f"{path.name}.{suffix}")
        return path if not path.exists() or self._may_replace(title, path) else None

    def _may_replace(self, title: str, path: Path) -> bool:
        question = translate("Prompts", "“{name}” already exists. Replace it?")
        answers = [translate("Prompts", "Replace")]
        return self.ask(title, question.format(name=path.name), answers) == 0

    def _parent(self) -> QWidget:
        # A prompt just answered stays the active window for a moment, and is about to be deleted.
        active = QApplication.activeWindow()
        return active if active and active.isVisible() else self._window

    def _message_box(self, kind: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
        box = QMessageBox(self._parent())
        box.setIcon(kind)
        box.setWindowTitle(title)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        return box

    def _file_dialog(self, title: str, types: Sequence[FileType]) -> QFileDialog:
        dialog = QFileDialog(self._parent(), title, str(self._preferences.folder))
        dialog.setNameFilters([file_type.name_filter for file_type in types])
        # In Qt's own dialog, a folder passed while typing a path stays selected and wins over it.
        name, files = dialog.findChild(QLineEdit, "fileNameEdit"), dialog.findChild(QTreeView)
        if name and files:
            name.textEdited.connect(files.clearSelection)
        return dialog

    def _chosen_file(self, dialog: QFileDialog) -> Path | None:
        if not _run(dialog):
            return None
        path = Path(dialog.selectedFiles()[0])
        self._preferences.folder = path.parent
        return path


def _run(dialog: QDialog) -> int:
    """Wait for the answer. The dialog can be read until the event loop next runs."""
    for button in dialog.findChildren(QPushButton):
        button.setIcon(QIcon())  # no other text button in the program has one
    result = dialog.exec()
    dialog.deleteLater()
    return result


class ErrorDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Errors", "Unexpected Error"))
        self.details = describe(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True),
            translate("Errors", "Details"),
            translate("Errors", "Where in the program the error arose"),
        )
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._log = hint_label()
        self.copy_button = push_button(
            translate("Errors", "Copy Details"),
            translate("Errors", "Copy the details, to paste into a bug report"),
            self._copy,
        )
        advice = translate(
            "Errors",
            "Your table and tree are still open, and you can save them. The details below help "
            "to find the fault, and hold none of your data.",
        )
        self.setLayout(
            column(
                heading(translate("Errors", "Something went wrong in the program."), 1.15),
                plain_label(advice, wrap=True),
                self.details,
                self._log,
                row(self.copy_button, STRETCH, close_button(self)),
                margin=MARGIN,
            )
        )
        self.resize(600, 380)

    def show_details(self, details: str, log_path: Path | None) -> None:
        self.details.setPlainText(details)
        logged = translate("Errors", "Also written to {path}").format(path=log_path)
        show_text(self._log, logged if log_path else "")
        self.show()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
