"""The fields in which one row's values are entered."""

import math

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import typed_number
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.table import MISSING, UNSEEN
from dtree_gui.views.widgets.controls import column, combo_box, describe, hint_label, show_text


class ValueField(QWidget):
    """A drop-down of a discrete feature's values, after "unknown" and before "another value"."""

    changed = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__()
        self.feature = feature
        self.box = combo_box(
            feature.name, translate("Predict", "Choose a value, or leave it unknown")
        )
        unknown, other = translate("Predict", "(unknown)"), translate("Predict", "(another value)")
        self.box.setModel(QStringListModel([unknown, *feature.values, other], self.box))
        self.box.currentIndexChanged.connect(self.changed)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def cell(self) -> float | None:
        index = self.box.currentIndex()
        if index == 0:
            return MISSING
        return UNSEEN if index == self.box.count() - 1 else index - 1

    def set_cell(self, cell: float) -> None:
        ends = {MISSING: 0, UNSEEN: self.box.count() - 1}
        self.box.setCurrentIndex(ends.get(int(cell), int(cell) + 1))

    def take_over(self, old: "Field") -> None:
        """Keep the value entered for the same column under another tree."""
        if isinstance(old, ValueField) and (cell := old.cell()) != MISSING:
            text, values = old.box.currentText(), self.feature.values
            self.set_cell(values.index(text) if cell != UNSEEN and text in values else UNSEEN)


class NumberField(QWidget):
    """A number, empty if unknown, with the range met in training."""

    changed = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__()
        self.feature = feature
        self._span = " – ".join(map(self._text_of, feature.span or ()))
        tip = translate("Predict", "Type a number, or leave it empty if it is unknown")
        self.edit = describe(QLineEdit(), feature.name, tip)
        self.edit.setPlaceholderText(translate("Predict", "(unknown)"))
        self.edit.textChanged.connect(self._note_change)
        self.note = hint_label()
        self.setLayout(stack := column(self.edit, self.note))
        stack.setSpacing(1)
        self.setFocusProxy(self.edit)
        self._note_change()

    def cell(self) -> float | None:
        """The number; NaN if it is unknown, and None if the text is no number."""
        text = self.edit.text().strip()
        if not text or text in self.feature.rules.missing_marks:
            return math.nan
        return typed_number(text, self.feature.rules)

    def set_cell(self, cell: float) -> None:
        self.edit.setText("" if math.isnan(cell) else self._text_of(cell))

    def take_over(self, old: "Field") -> None:
        if isinstance(old, NumberField):
            self.edit.setText(old.edit.text())

    def _text_of(self, number: float) -> str:
        return self.feature.text(number).replace(".", self.feature.rules.decimal_mark)

    def _note_change(self) -> None:
        cell, span = self.cell(), self.feature.span
        if cell is None:
            note = translate("Predict", "This is not a number.")
        elif span and (cell < span[0] or cell > span[1]):
            note = translate("Predict", "Outside the training range, {span}")
        else:
            note = translate("Predict", "In training: {span}") if span else ""
        show_text(self.note, note.format(span=self._span))
        self.changed.emit()


Field = ValueField | NumberField


def field_for(feature: Feature) -> Field:
    return NumberField(feature) if feature.is_numeric else ValueField(feature)
