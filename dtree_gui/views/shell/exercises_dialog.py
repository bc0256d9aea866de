"""Asks how many variants an exercise set has, and for its seed."""

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.exercises import MAX_COPIES
from dtree_gui.views.widgets import controls
from dtree_gui.views.widgets.number_box import NumberBox


class ExercisesDialog(QDialog):
    def __init__(self, parent: QWidget | None, seed: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Exercises", "Exercise Set"))
        purpose = translate(
            "Exercises",
            "Each variant has some of the table's rows and features, to be worked by the chosen "
            "method. They have no ties and are equally hard. The same seed gives the same set.",
        )
        self.copies, self.seed, form = (
            NumberBox(1, MAX_COPIES),
            NumberBox(0, 999_999),
            QFormLayout(),
        )
        for box, name, value in (
            (self.copies, translate("Exercises", "Variants"), 30),
            (self.seed, translate("Settings", "Seed"), seed),
        ):
            box.setValue(value)
            form.addRow(name, controls.describe(box, name, purpose))
        write = controls.primary_button(
            translate("Exercises", "Save…"),
            translate("Exercises", "Name the sheet of questions, and then the key"),
            self.accept,
        )
        write.setDefault(True)
        buttons = controls.row(controls.STRETCH, write, controls.cancel_button(self))
        about = controls.plain_label(purpose, wrap=True)
        self.setLayout(controls.column(about, form, buttons, margin=controls.MARGIN))
