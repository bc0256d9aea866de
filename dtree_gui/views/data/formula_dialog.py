"""New Column: a formula picked from lists, with a preview of its cells."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCompleter,
    QDialog,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QTableView,
    QWidget,
)

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.table.edits.changes import DeriveColumn, column_name
from dtree_gui.core.table.edits.overlay import cell_text
from dtree_gui.core.table.formula import ARITHMETIC, DATE_PARTS, Formula, Operation
from dtree_gui.core.table.offers import (
    offered_name,
    offered_operations,
    offered_value,
    operation_titles,
    partners,
)
from dtree_gui.core.table.table import Table
from dtree_gui.models.grid_model import completions
from dtree_gui.models.table_model import TableModel
from dtree_gui.views.widgets.controls import (
    check_box,
    combo_box,
    describe,
    dialog_layout,
    ok_button,
    plain_label,
    row,
)

_SIZE = 560, 440


class FormulaDialog(QDialog):
    """It asks for a preview of each `formula`, and can be accepted once that is shown."""

    preview_wanted = Signal()

    def __init__(self, parent: QWidget, table: Table, first: str, label: str) -> None:
        super().__init__(parent)
        self._table, self._label = table, label
        self._checked: Formula | None = None
        self._cells, self._summary = TableModel(self), ""
        self.setWindowTitle(translate("Formula", "New Column"))
        self._make_controls()
        form = QFormLayout()
        form.addRow(plain_label(translate("Formula", "From")), self.source)
        worked = row(self.operation, self.partner, self.value)
        form.addRow(plain_label(translate("Formula", "Work out")), worked)
        form.addRow(plain_label(translate("Formula", "Name")), row(self.name, self.as_label))
        dialog_layout(self, form, self.preview, self.note, ok=self.add)
        self.resize(*_SIZE)

        self.source.addItems(table.names)
        self.source.setCurrentIndex(table.names.index(first))
        self.source.currentIndexChanged.connect(self._offer_operations)
        self.operation.currentIndexChanged.connect(self._offer_operand)
        self.partner.currentIndexChanged.connect(self._note_change)
        self.value.textChanged.connect(self._note_change)
        self.name.textChanged.connect(self._enable)
        self._offer_operations()

    @property
    def formula(self) -> Formula:
        """As it is picked and typed, and not yet checked."""
        operation, source = Operation(self.operation.currentData()), self.source.currentText()
        if operation in ARITHMETIC:
            return Formula(operation, (source, self.partner.currentText()))
        values = () if self.value.isHidden() else (cell_text(self.value.text()),)
        return Formula(operation, (source,), values)

    @property
    def edit(self) -> DeriveColumn:
        assert self._checked
        return DeriveColumn(column_name(self.name.text()), self._checked)

    def show_preview(self, preview: Table) -> None:
        """Show the sources with the new column after them, and how its rows fall."""
        made = preview.columns[-1]
        self._checked, facts = made.formula, made.facts
        self._cells.mark_columns(made.name, frozenset())
        self._cells.show_rows(preview)
        count = translate("Formula", "{value}: {count:,}")
        pairs = zip(facts.bar_labels, facts.bars, strict=False)
        counts = [] if facts.numeric else [count.format(value=v, count=n) for v, n in pairs]
        if facts.missing:
            counts.append(translate("Columns", "{count:,} missing").format(count=facts.missing))
        self._summary = list_text(counts)
        self._enable()

    def show_problem(self, problem: Exception) -> None:
        self._cells.show_rows(None)
        self._summary = str(problem)
        self._enable()

    def _make_controls(self) -> None:
        self.source = combo_box(
            translate("Formula", "From"), translate("Formula", "The column to start from")
        )
        self.operation = combo_box(
            translate("Formula", "Work out"), translate("Formula", "What to make of it")
        )
        self.operation.setMinimumContentsLength(max(map(len, operation_titles().values())) + 2)
        self.partner = combo_box(
            translate("Formula", "Second column"),
            translate("Formula", "The column to combine it with"),
        )
        self.value = describe(
            QLineEdit(),
            translate("Editing", "Value"),
            translate("Formula", "A value to compare with, or the top of each band, as in 12, 36"),
        )
        self.name = describe(
            QLineEdit(), translate("Formula", "Name"), translate("Formula", "The new column's name")
        )
        self.as_label = check_box(
            translate("Columns", "Use as Label"),
            translate("Formula", "Predict the new column, and ignore those that it is made from"),
        )
        self.preview = describe(
            QTableView(),
            translate("Formula", "Preview"),
            translate("Formula", "The new column beside those that it is made from"),
        )
        self.preview.setModel(self._cells)
        self.preview.setTabKeyNavigation(False)
        self.preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.note = plain_label(wrap=True)
        tip = translate("Formula", "Add it to the table. It follows your edits.")
        self.add = ok_button(self, translate("Formula", "Add Column"), tip)

    def _offer_operations(self) -> None:
        source, titles = self._table.column(self.source.currentText()), operation_titles()
        with QSignalBlocker(self.operation), QSignalBlocker(self.partner):
            self.operation.clear()
            for operation in offered_operations(source, self._table):
                self.operation.addItem(titles[operation], operation.value)
            self.partner.clear()
            self.partner.addItems(partners(source, self._table))
        offers = QCompleter(completions(source), self.value)
        offers.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.value.setCompleter(offers)
        self.as_label.setChecked(source.name == self._label)  # as a feature it would give that away
        self._offer_operand()

    def _offer_operand(self) -> None:
        operation = Operation(self.operation.currentData())
        self.partner.setVisible(operation in ARITHMETIC)
        self.value.setHidden(operation in (*ARITHMETIC, *DATE_PARTS, Operation.MISSING))
        with QSignalBlocker(self.value):
            self.value.setText(
                offered_value(self._table.column(self.source.currentText()), operation)
            )
        self._note_change()

    def _note_change(self) -> None:
        self._checked = None
        if not self.name.isModified():
            self.name.setText(offered_name(self.formula, self._table))
        self._enable()
        self.preview_wanted.emit()

    def _enable(self) -> None:
        name = column_name(self.name.text())
        taken = translate("Editing", "There is already a column “{name}”.").format(name=name)
        self.note.setText(taken if name in self._table.names else self._summary)
        self.add.setEnabled(bool(self._checked and name) and name not in self._table.names)
