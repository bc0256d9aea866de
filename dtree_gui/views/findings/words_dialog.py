"""The form for the user's own words."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from dtree_gui.core.base.words import quoted_list, translate
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    cancel_button,
    column,
    describe,
    hint_label,
    plain_label,
    primary_button,
    row,
)


class WordsDialog(QDialog):
    """Asks what the rows are, and what the rows of each of some classes did."""

    def __init__(self, parent: QWidget, rows: str, label: str, meanings: Mapping[str, str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Naming", "Your Words"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form = QFormLayout()
        hint = translate(
            "Naming", "Boxes, findings and documents then say “20% of customers left”."
        )

        def field(question: str, text: str, example: str) -> QLineEdit:
            line = describe(QLineEdit(text, placeholderText=example), question, hint)
            form.addRow(plain_label(question), line)
            return line

        self.rows = field(
            translate("Naming", "The rows are"), rows, translate("Naming", "customers")
        )
        question = translate("Naming", "{name} in {label} means that they")
        examples = translate("Naming", "left"), translate("Naming", "stayed")
        self.meanings = {
            name: field(
                question.format(label=quoted_list([label]), name=quoted_list([name])), said, example
            )
            for (name, said), example in zip(meanings.items(), examples, strict=False)
        }
        ok = primary_button(translate("Naming", "Use These Words"), hint, self.accept)
        ok.setDefault(True)
        buttons = row(STRETCH, ok, cancel_button(self))
        self.setLayout(column(form, hint_label(hint), buttons, margin=MARGIN))
