"""The form for the label, classification or regression, and the class of interest."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QStringListModel, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.views.widgets.controls import (
    SPACING,
    combo_box,
    describe,
    heading,
    hint_label,
    plain_label,
    row,
    show_text,
)
from dtree_gui.views.widgets.number_box import NumberBox

_CLASSES, _REGRESSION = 0, 1


class LabelForm(QWidget):
    label_chosen = Signal(str)
    regression_chosen = Signal(bool)
    focus_chosen = Signal(object)  # a class, or None
    cost_typed = Signal(object)  # a number, or None

    def __init__(self) -> None:
        super().__init__()
        self._names, self._class_names = QStringListModel(self), QStringListModel(self)
        self._focuses: list[str | None] = []
        self._make_controls()
        self._focus_heading = heading(self.focus_box.accessibleName())
        self._cost_heading = plain_label(self.cost_box.accessibleName())
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(SPACING)
        grid.addWidget(heading(self.label_box.accessibleName()), 0, 0)
        grid.addLayout(row(self.label_box, self.kind_box, grows=self.label_box), 0, 1)
        grid.addWidget(self.note, 1, 0, 1, 2)
        grid.addWidget(self._focus_heading, 2, 0)
        focus = row(self.focus_box, self._cost_heading, self.cost_box, grows=self.focus_box)
        grid.addLayout(focus, 2, 1)
        grid.addWidget(self.meaning, 3, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        self.label_box.textActivated.connect(self.label_chosen)
        self.kind_box.activated.connect(
            lambda kind: self.regression_chosen.emit(kind == _REGRESSION)
        )
        self.focus_box.activated.connect(lambda at: self.focus_chosen.emit(self._focuses[at]))
        self.cost_box.valueChanged.connect(lambda cost: self.cost_typed.emit(cost or None))
        self.show_names(())
        self.show_focus((), None, None)

    def show_names(self, names: Sequence[str]) -> None:
        self._names.setStringList(list(names))
        self.kind_box.hide()
        show_text(self.note, "")

    def show_label(self, place: int, regression: bool | None, note: str) -> None:
        """`regression` is None for a label that can only be classes."""
        self.label_box.setCurrentIndex(place)
        self.kind_box.setCurrentIndex(_REGRESSION if regression else _CLASSES)
        self.kind_box.setVisible(regression is not None)
        show_text(self.note, note)

    def show_focus(self, classes: Sequence[str], focus: str | None, cost: float | None) -> None:
        focuses = [*classes, None]
        if focuses != self._focuses:
            self._focuses = focuses
            none = translate("Setup", "No focus")
            self._class_names.setStringList([none if name is None else name for name in focuses])
        self.focus_box.setCurrentIndex(self._focuses.index(focus))
        if self.cost_box.value() != (cost or 0):  # setting it anyway would disturb typing
            with QSignalBlocker(self.cost_box):
                self.cost_box.setValue(cost or 0)
        for widget in (self._focus_heading, self.focus_box):
            widget.setVisible(len(classes) > 1)
        for each in (self._cost_heading, self.cost_box):
            each.setVisible(len(classes) > 1 and focus is not None)
        said = [translate("Setup", "The tree predicts the label.")]
        if len(classes) > 1:
            said.append(translate("Setup", "The focus is the class to find."))
        if len(classes) > 1 and focus is not None:
            said.append(translate("Setup", "Cost: how many false alarms one miss is worth."))
        self.meaning.setText(sentences_text(said))

    def _make_controls(self) -> None:
        self.label_box = combo_box(
            translate("Setup", "Label"), translate("Setup", "The column that the tree predicts")
        )
        self.label_box.setModel(self._names)
        self.kind_box = combo_box(
            translate("Setup", "Classification or regression"),
            translate(
                "Setup",
                "In classification, each different number is a class. In regression, the label is "
                "an amount, and a leaf predicts the mean of its rows.",
            ),
        )
        self.kind_box.addItem(translate("Setup", "Classification"))
        self.kind_box.addItem(translate("Setup", "Regression"))
        self.kind_box.setMinimumContentsLength(0)
        self.kind_box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.note, self.meaning = hint_label(), hint_label()
        self.focus_box = combo_box(
            translate("Setup", "Focus"),
            translate("Setup", "The class of interest, whose rate is shown. The splits stay."),
        )
        self.focus_box.setModel(self._class_names)
        self.focus_box.setMinimumContentsLength(3)
        self.cost_box = describe(
            NumberBox(0, 9_999, 2),
            translate("Setup", "Cost"),
            translate(
                "Setup",
                "How many false alarms are as bad as missing one row of the focus. At 5, a leaf "
                "predicts the focus from a rate of 1 in 6.",
            ),
        )
        self.cost_box.setSpecialValueText(translate("Setup", "Not set"))
