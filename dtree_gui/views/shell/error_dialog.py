"""What is shown after an error that the program did not expect."""

from pathlib import Path

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from dtree_gui.core.base.words import translate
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
