"""The modeless dialog that predicts one row as its values are entered."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPoint, QSignalBlocker, Signal
from PySide6.QtGui import QGuiApplication, QPalette
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.questions import Questions
from dtree_gui.core.tree.tree import Tree
from dtree_gui.views.predict.fields import Field, NumberField, field_for, unknown_cell
from dtree_gui.views.predict.result import PredictionView
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    STRETCH,
    ElidedLabel,
    ScrollPage,
    close_button,
    column,
    hint_label,
    push_button,
    restyled,
    row,
    tooltip,
)

WIDTH = 360
HEIGHT_WITHOUT_FIELDS = 290
TOP_OFFSET = 56
WIDEST_NAME = 150
MAX_UNUSED_NAMED = 12


class PredictDialog(QDialog):
    values_changed = Signal()
    row_wanted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Predict", "Predict"))
        self.tree: Tree | None = None
        self.fields: dict[int, Field] = {}  # by question
        self._behind: dict[int, dict[str, int]] = {}  # the questions of each tested feature
        self.asked: int | None = None  # the question whose answer the path waits for
        self._names: dict[int, ElidedLabel] = {}
        self._owner, self._placed = parent, False
        self._scroller = ScrollPage(sideways=True)
        self.result_view = PredictionView()
        self._from_row = push_button(
            translate("Predict", "From Table Row"),
            translate("Predict", "Take the values of the row selected in the table"),
            self.row_wanted.emit,
        )
        self.clear = push_button(
            translate("Predict", "Clear"),
            translate("Predict", "Take back every answer"),
            self._clear,
        )
        copy = push_button(
            translate("Predict", "Copy"),
            translate("Predict", "Copy the prediction and the path"),
            self._copy,
        )
        copy.setShortcut("Ctrl+Shift+C")
        close = close_button(self)
        self._after_fields = [self.result_view.path, self._from_row, self.clear, copy, close]
        buttons = row(self._from_row, self.clear, STRETCH, copy, close)
        self.setLayout(stack := column(self._scroller, self.result_view, buttons, margin=MARGIN))
        stack.setStretchFactor(self._scroller, 2)
        stack.setStretchFactor(self.result_view, 1)

    def show_tree(self, tree: Tree) -> None:
        """Give a field to each column that the tree needs, keeping the values entered."""
        if tree is self.tree:
            return
        old = {field.feature.name: field for field in self.fields.values()}
        self.tree = tree
        questions = Questions(tree)
        self._behind = questions.behind
        as_first_asked = dict.fromkeys(at for own in self._behind.values() for at in own.values())
        self.fields = {index: field_for(questions.features[index]) for index in as_first_asked}
        self._names = {index: _name_label(field.feature) for index, field in self.fields.items()}
        page = QWidget()
        form = QFormLayout(page, horizontalSpacing=MARGIN, verticalSpacing=SPACING)
        form.setContentsMargins(0, 0, SPACING, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for index, field in self.fields.items():
            if field.feature.name in old:
                field.take_over(old[field.feature.name])
            field.changed.connect(self.values_changed)
            form.addRow(self._names[index], field)
        names = {field.feature.name for field in self.fields.values()}
        unused = [f for f in tree.schema.features if not (f.formula or f.name in names)]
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
        self.tree, self.fields, self._behind = None, {}, {}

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
        cells = [unknown_cell(feature) for feature in features]
        if any(field.cell() is None for field in self.fields.values()):
            return None
        for index, questions in self._behind.items():
            cells[index] = self._cell(features[index], questions)
        return cells

    def _cell(self, feature: Feature, questions: dict[str, int]) -> float:
        if feature.formula:
            made = feature.worked_out(lambda each: np.array([self._cell(each, questions)]))
            return float(feature.encode(made)[0])
        field = self.fields[questions[feature.name]]
        cell = field.cell()
        if isinstance(field, NumberField) and field.feature.scale is not feature.scale:
            cell = feature.parse(field.edit.text())  # with or without its time and zone
        return np.nan if cell is None else cell

    @property
    def unanswered(self) -> set[int]:
        return {index for index in self._behind if self._open_question(index) is not None}

    def _open_question(self, feature: int) -> int | None:
        questions = self._behind[feature].values()
        return next((at for at in questions if not self.fields[at].is_answered), None)

    def mark_question(self, node: int | None) -> None:
        """Mark the field that the path waits for at `node`, unless that is a leaf."""
        tree = self.tree
        self.asked = None
        if tree and node is not None and not tree.is_leaf[node]:
            self.asked = self._open_question(int(tree.nodes.feature[node]))
        for index, name in self._names.items():
            _mark(name, index == self.asked)
        is_typing = isinstance(self.focusWidget(), QLineEdit)
        if self.asked is not None and not is_typing:
            self._scroller.ensureWidgetVisible(self.fields[self.asked])

    def fill(self, cells: Sequence[float]) -> None:
        with QSignalBlocker(self):
            for index, field in self.fields.items():
                field.set_cell(cells[index])

    def _clear(self) -> None:
        with QSignalBlocker(self):
            for field in self.fields.values():
                field.clear()
        self.values_changed.emit()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.result_view.as_text())


def _name_label(feature: Feature) -> ElidedLabel:
    label = ElidedLabel(feature.name)
    label.setToolTip(tooltip(f"{feature.name}\n{feature.codebook.description}".strip()))
    _mark(label, True)  # measured at its widest
    label.setFixedWidth(min(label.sizeHint().width() + 2, WIDEST_NAME))
    label.setMinimumHeight(label.fontMetrics().height() + 8)
    return label


def _mark(label: ElidedLabel, is_asked: bool) -> None:
    label.setFont(restyled(label.font(), bold=is_asked))
    label.setForegroundRole(QPalette.ColorRole.Link if is_asked else QPalette.ColorRole.WindowText)


def _unused_note(unused: Sequence[Feature]) -> str:
    names = list_text(feature.name for feature in unused[:MAX_UNUSED_NAMED])
    if len(unused) <= MAX_UNUSED_NAMED:
        return translate("Predict", "The tree never asks for: {names}").format(names=names)
    note = translate("Predict", "The tree never asks for: {names} and {count:,} more")
    return note.format(names=names, count=len(unused) - MAX_UNUSED_NAMED)
