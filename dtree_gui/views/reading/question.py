"""The dialog for a file that can be read in several ways: its own cells under each."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QPushButton, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.questions import Answer, OpenQuestion
from dtree_gui.views.widgets import controls

_WIDTH_IN_LETTERS = 75
_LEFT_TO_RIGHT = "\u200e"  # keeps Arabic or Hebrew cells beside their button


class QuestionDialog(QDialog):
    """Asks how to read a file. One click answers, and Enter takes the likeliest answer."""

    answered = Signal(object)
    options_requested = Signal()

    def __init__(self, name: str, question: OpenQuestion, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Question", "How to Read “{name}”").format(name=name))
        self.buttons: list[QPushButton] = []
        grid = QGridLayout()
        grid.setHorizontalSpacing(2 * controls.SPACING)
        grid.setColumnStretch(1, 1)
        for row, answer in enumerate(question.answers):
            title = controls.without_mnemonic(answer.title)
            button = controls.push_button(title, answer.example, partial(self._answer, answer))
            button.setAutoDefault(True)
            self.buttons.append(button)
            grid.addWidget(button, row, 0)
            grid.addWidget(controls.plain_label(_LEFT_TO_RIGHT + answer.example, wrap=True), row, 1)
        self.other_button = controls.push_button(
            translate("Question", "Other Settings…"),
            translate("ReadingBar", "Set the encoding, delimiter, header and more, with a preview"),
            self._ask_for_options,
        )
        cancel = controls.cancel_button(self)
        layout = controls.column(
            controls.heading(translate("Question", "Which reading is right?"), 1.15),
            controls.plain_label(question.question, wrap=True),
            grid,
            controls.row(self.other_button, controls.STRETCH, cancel),
            margin=2 * controls.MARGIN,
        )
        layout.setSpacing(2 * controls.SPACING)
        grid.setVerticalSpacing(controls.SPACING)
        self.setLayout(layout)
        self.setMinimumWidth(_WIDTH_IN_LETTERS * self.fontMetrics().horizontalAdvance("x"))
        self.buttons[0].setDefault(True)
        self.buttons[0].setFocus()

    def _answer(self, answer: Answer) -> None:
        self.accept()
        self.answered.emit(answer)

    def _ask_for_options(self) -> None:
        self.reject()
        self.options_requested.emit()
