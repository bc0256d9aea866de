"""The side panel: the label, the columns' types, the method, and Build."""

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.labels import holds_durations
from dtree_gui.core.table.table import Table
from dtree_gui.models.columns_model import ColumnsModel
from dtree_gui.views.setup.column_list import ColumnList
from dtree_gui.views.setup.label_form import LabelForm
from dtree_gui.views.setup.settings_form import SettingsForm
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ScrollPage,
    column,
    describe,
    flat_button,
    heading,
    hint_label,
    holding,
    primary_button,
    row,
    show_text,
)

MIN_COLUMNS_TO_SEARCH = 16
_MAX_SEARCHED_FOR_A_NOTE = 200  # of the selected columns; thousands would stall the window


class SetupPanel(QWidget):
    label_chosen = Signal(str)
    build_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._columns = ColumnsModel(self)
        self._make_controls()
        self._lay_out()
        self.label.label_chosen.connect(self.label_chosen)
        self.columns.label_chosen.connect(self.label_chosen)
        self.columns.selectionModel().selectionChanged.connect(self._show_selection)
        self.search.textChanged.connect(self._list_columns)
        self.settings.advanced_button.toggled.connect(self._reveal_advanced)

    def show_table(self, table: Table | None) -> None:
        names = table.names if table else ()
        is_same, self._table = bool(self._table and self._table.names == names), table
        self.label.show_names(names)
        if not is_same:
            self.search.clear()
        self.search.setVisible(len(names) >= MIN_COLUMNS_TO_SEARCH)
        self._list_columns()

    def show_choices(self, choices: Choices, label_note: str) -> None:
        earlier, self._columns.choices = self._columns.choices, choices
        if earlier.types.keys() != choices.types.keys():  # they say which parts of dates there are
            self._list_columns()
        self.columns.viewport().update()
        if self._table:
            column = self._table.column(choices.label)
            has_amounts = choices.regression or column.has_numbers or holds_durations(column)
            regression = choices.regression if has_amounts else None
            self.label.show_label(self._table.names.index(choices.label), regression, label_note)
        self._show_selection()

    def minimumSizeHint(self) -> QSize:
        content = self._scroller.widget()
        assert content
        width = (
            content.minimumSizeHint().width()
            + self._scroller.verticalScrollBar().sizeHint().width()
        )
        return QSize(width, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        width = max(self.minimumSizeHint().width(), 19 * self.fontMetrics().height())
        return QSize(width, super().sizeHint().height())

    def _make_controls(self) -> None:
        self.label = LabelForm()
        self.search = describe(
            QLineEdit(clearButtonEnabled=True, placeholderText=translate("Setup", "Find a column")),
            translate("Setup", "Find a column"),
            translate("Setup", "List only the columns whose names hold this text"),
        )
        self.columns = ColumnList(self._columns)
        self.column_note = hint_label()
        self._set_type = flat_button(
            translate("Setup", "Set type…"),
            translate("Setup", "Change the selected columns. Ctrl or Shift selects several."),
        )
        self._set_type.clicked.connect(self._open_type_menu)
        self.values_button = flat_button(
            translate("Setup", "Values…"),
            translate("Setup", "Rename, merge or order the selected column's values"),
        )
        self.values_button.clicked.connect(self.columns.ask_for_values)
        self.settings = SettingsForm()
        self.build_button = primary_button(
            translate("Setup", "Build Tree"),
            translate("Setup", "Grow a tree from the table"),
            self.build_requested.emit,
        )

    def _lay_out(self) -> None:
        title = heading(translate("Setup", "Columns"))
        top = row(title, STRETCH, self.values_button, self._set_type)
        parts = self.label, top, self.search, self.columns, self.column_note, self.settings
        stack = column(*parts, margin=(MARGIN, MARGIN, MARGIN, 0), grows=self.columns)
        self._scroller = ScrollPage()
        self._scroller.setWidget(holding(stack))
        self.setLayout(column(self._scroller, row(self.build_button, margin=MARGIN), spacing=0))
        self.setFocusProxy(self.label.label_box)

    def _list_columns(self) -> None:
        self._columns.show_columns(self._table, self.search.text())
        self._show_selection()

    def _show_selection(self) -> None:
        entries = self.columns.selected_entries(_MAX_SEARCHED_FOR_A_NOTE)
        self._set_type.setEnabled(bool(entries))
        self.values_button.setEnabled(len(entries) == 1 and entries[0].has_values)
        show_text(self.column_note, next((note for e in entries if (note := e.note)), ""))

    def _open_type_menu(self) -> None:
        self.columns.menu.popup(self._set_type.mapToGlobal(self._set_type.rect().bottomLeft()))

    def _reveal_advanced(self, expanded: bool) -> None:
        self.updateGeometry()
        bar = self._scroller.verticalScrollBar()
        if expanded:  # once the layout has made room for it
            QTimer.singleShot(30, self, lambda: bar.setValue(self.settings.y() - MARGIN))
