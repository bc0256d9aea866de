"""Asks for a condition on a column."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QDialog, QLineEdit, QWidget

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.edits.changes import Comparison, LeaveOutWhere
from dtree_gui.core.table.edits.overlay import cell_text
from dtree_gui.core.table.typed import check_decimal_mark
from dtree_gui.models.grid_model import GridModel
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    close_button,
    column,
    combo_box,
    describe,
    hint_label,
    ok_button,
    plain_label,
    row,
    show_text,
)


class ConditionDialog(QDialog):
    def __init__(self, parent: QWidget, model: GridModel, first: int) -> None:
        super().__init__(parent)
        self._model = model
        self.setWindowTitle(translate("Editing", "Leave Out Where"))
        self.column = combo_box(
            translate("Editing", "Column"), translate("Editing", "The column to look at")
        )
        self.column.addItems(model.table.names if model.table else ())
        self.column.setMinimumContentsLength(14)
        self.comparison = combo_box(
            translate("Editing", "Comparison"), translate("Editing", "How its cells are compared")
        )
        missing = translate("Editing", "is missing")
        self.comparison.addItems([missing if c is Comparison.MISSING else c for c in Comparison])
        self.comparison.setMinimumContentsLength(len(missing))
        self.value = describe(
            QLineEdit(),
            translate("Editing", "Value"),
            translate("Editing", "A value of the column, a number or a date"),
        )
        tip = translate("Editing", "Leave out the rows that meet a condition")
        self._ok = ok_button(self, translate("Editing", "Leave Out"), tip)
        buttons = row(STRETCH, self._ok, close_button(self))
        question = plain_label(translate("Editing", "Leave out the rows where"))
        hint = hint_label(translate("Editing", "They stay in view, struck through."))
        fields = row(self.column, self.comparison, self.value)
        self.problem = plain_label(wrap=True)
        self.setLayout(column(question, fields, self.problem, hint, buttons, margin=MARGIN))

        self.column.setCurrentIndex(min(first, self.column.count() - 1))
        self.column.currentIndexChanged.connect(self._offer_values)
        self.column.currentIndexChanged.connect(self._enable)
        self.comparison.currentIndexChanged.connect(self._enable)
        self.value.textChanged.connect(self._enable)
        self._offer_values()
        self._enable()
        self.value.setFocus()

    @property
    def condition(self) -> LeaveOutWhere:
        comparison = list(Comparison)[self.comparison.currentIndex()]
        value = "" if comparison is Comparison.MISSING else cell_text(self.value.text())
        return LeaveOutWhere(self.column.currentText(), comparison, value)

    def _offer_values(self) -> None:
        offers = QCompleter(self._model.completions(self.column.currentIndex()), self.value)
        offers.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.value.setCompleter(offers)

    def _enable(self) -> None:
        needs_value = self.condition.comparison is not Comparison.MISSING
        self.value.setEnabled(needs_value)
        show_text(self.problem, problem := self._complaint())
        self._ok.setEnabled((bool(self.condition.value) or not needs_value) and not problem)

    def _complaint(self) -> str:
        condition, table = self.condition, self._model.table
        cells = table.column(condition.column) if table else None
        by_name = condition.comparison in (Comparison.EQUAL, Comparison.UNEQUAL)
        try:
            if cells is not None and (cells.holds_numbers or not by_name):
                check_decimal_mark(condition.value, cells.rules)
        except InputError as error:
            return str(error)
        return ""
