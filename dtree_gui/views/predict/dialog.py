"""The modeless dialog that predicts one row as its values are entered."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPoint, QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QScrollArea, QWidget

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.table.cells import typed_number
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.table import MISSING, UNSEEN
from dtree_gui.core.tree.tree import Tree
from dtree_gui.views.predict.result import PredictionView
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    STRETCH,
    ElidedLabel,
    close_button,
    column,
    combo_box,
    describe,
    hint_label,
    push_button,
    row,
    show_text,
)

WIDTH = 360
HEIGHT_WITHOUT_FIELDS = 290
TOP_OFFSET = 56
WIDEST_NAME = 150
MOST_UNUSED_NAMED = 12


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


class PredictDialog(QDialog):
    values_changed = Signal()
    row_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Predict", "Predict"))
        self.tree: Tree | None = None
        self.fields: dict[int, Field] = {}  # by feature
        self._owner, self._placed = parent, False
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.result_view = PredictionView()
        self._from_row = push_button(
            translate("Predict", "From Table Row"),
            translate("Predict", "Take the values of the row selected in the table"),
            self.row_wanted.emit,
        )
        clear = push_button(
            translate("Predict", "Clear"),
            translate("Predict", "Make every value unknown"),
            self._clear,
        )
        copy = push_button(
            translate("Predict", "Copy"),
            translate("Predict", "Copy the class and the path"),
            self._copy,
        )
        copy.setShortcut("Ctrl+Shift+C")
        close = close_button(self)
        self._after_fields = [self.result_view.path, self._from_row, clear, copy, close]
        buttons = row(self._from_row, clear, STRETCH, copy, close)
        self.setLayout(stack := column(self._scroller, self.result_view, buttons, margin=MARGIN))
        stack.setStretchFactor(self._scroller, 2)
        stack.setStretchFactor(self.result_view, 1)

    def show_tree(self, tree: Tree) -> None:
        """Give a field to each feature that the tree uses, keeping the values entered."""
        if tree is self.tree:
            return
        old = {field.feature.name: field for field in self.fields.values()}
        self.tree = tree
        self.fields = {
            index: field_for(tree.schema.features[index]) for index in tree.used_features
        }
        page = QWidget()
        form = QFormLayout(page, horizontalSpacing=MARGIN, verticalSpacing=SPACING)
        form.setContentsMargins(0, 0, SPACING, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in self.fields.values():
            if field.feature.name in old:
                field.take_over(old[field.feature.name])
            field.changed.connect(self.values_changed)
            form.addRow(_name_label(field.feature), field)
        unused = [f for index, f in enumerate(tree.schema.features) if index not in self.fields]
        if unused:
            form.addRow(hint_label(_unused_note(unused)))
        self._scroller.setWidget(page)
        needed = max(page.heightForWidth(WIDTH - 2 * MARGIN), page.sizeHint().height()) + MARGIN
        self._scroller.setMaximumHeight(needed)
        if not self.isVisible():
            height = min(needed + HEIGHT_WITHOUT_FIELDS, self._owner.height() - 2 * TOP_OFFSET)
            self.resize(
                self.width() if self._placed else max(WIDTH, self.minimumSizeHint().width()), height
            )
        for first, second in pairwise([*self.fields.values(), *self._after_fields]):
            QWidget.setTabOrder(first, second)

    def forget_values(self) -> None:
        self.tree, self.fields = None, {}

    def offer_row(self, available: bool) -> None:
        self._from_row.setEnabled(available)

    def bring_up(self) -> None:
        """Show it, at first over the right-hand tabs so that the tree stays in sight."""
        if not self._placed:
            self._placed = True
            corner = self._owner.mapToGlobal(QPoint(self._owner.width(), 0))
            self.move(corner + QPoint(-self.width() - SPACING, TOP_OFFSET))
        self.show()
        self.raise_()
        self.activateWindow()
        next(iter(self.fields.values()), self.result_view.path).setFocus()

    def cells(self) -> list[float] | None:
        """The row encoded for the tree, or None while a number cannot be read."""
        features = self.tree.schema.features if self.tree else ()
        cells = [_unknown(feature) for feature in features]
        for index, field in self.fields.items():
            if (cell := field.cell()) is None:
                return None
            cells[index] = cell
        return cells

    def fill(self, cells: Sequence[float]) -> None:
        with QSignalBlocker(self):
            for index, field in self.fields.items():
                field.set_cell(cells[index])

    def _clear(self) -> None:
        if self.tree:
            self.fill([_unknown(feature) for feature in self.tree.schema.features])
            self.values_changed.emit()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.result_view.as_text())


def _unknown(feature: Feature) -> float:
    return math.nan if feature.is_numeric else MISSING


def _name_label(feature: Feature) -> ElidedLabel:
    label = ElidedLabel(feature.name)
    label.setFixedWidth(min(label.sizeHint().width() + 2, WIDEST_NAME))
    label.setMinimumHeight(label.fontMetrics().height() + 8)
    return label


def _unused_note(unused: Sequence[Feature]) -> str:
    names = list_text(feature.name for feature in unused[:MOST_UNUSED_NAMED])
    if len(unused) <= MOST_UNUSED_NAMED:
        return translate("Predict", "The tree never asks for: {names}").format(names=names)
    note = translate("Predict", "The tree never asks for: {names} and {count:,} more")
    return note.format(names=names, count=len(unused) - MOST_UNUSED_NAMED)
