"""The dialog that sets how a file is read, with a live preview."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialog,
    QGridLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.table import Column, Table
from dtree_gui.formats.reading import NO_HEADER, Reading, ReadOptions
from dtree_gui.formats.reading.encodings import usual_encodings
from dtree_gui.formats.reading.how_read import how_read
from dtree_gui.formats.reading.meaning import date_order_titles
from dtree_gui.formats.reading.options import FULL_WIDTH_COMMA, SPACES
from dtree_gui.models.columns_model import type_name
from dtree_gui.views.widgets import controls
from dtree_gui.views.widgets.theme import FLAT_HEADER, ROOMY_CELLS, styled

_MAX_ROWS = 30
_MAX_COLUMNS = 40
_WIDEST_COLUMN = 220
_LONGEST_TEXT = 200
_TYPING_PAUSE_MS = 150
_MAX_NOTES = 3
_ON_A_LINE = "line"


class PreviewTable(QTableWidget):
    """A read-only corner of a table, with each column's type under its name."""

    def __init__(self) -> None:
        super().__init__()
        controls.describe(
            self,
            translate("ReadingDialog", "Preview"),
            translate("ReadingDialog", "The first rows, read with these settings"),
        )
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        styled(self, ROOMY_CELLS)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            styled(header, FLAT_HEADER)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.horizontalHeader().setResizeContentsPrecision(_MAX_ROWS)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + controls.SPACING)

    def show_table(self, table: Table | None) -> None:
        """Show the table's first rows and columns, or nothing."""
        columns = table.columns[:_MAX_COLUMNS] if table else ()
        self.clear()
        self.setColumnCount(len(columns))
        self.setRowCount(min(table.row_count, _MAX_ROWS) if table else 0)
        self.setHorizontalHeaderLabels([_heading(column) for column in columns])
        for index, column in enumerate(columns):
            for row in range(self.rowCount()):
                self.setItem(row, index, self._item(column, row))
        self.resizeColumnsToContents()

    def _item(self, column: Column, row: int) -> QTableWidgetItem:
        text = " ".join(column.text(row)[:_LONGEST_TEXT].splitlines())
        item = QTableWidgetItem(text)
        if column.missing[row]:
            item.setText(translate("ReadingDialog", "{cell} (missing)").format(cell=text).strip())
            item.setForeground(self.palette().brush(QPalette.ColorRole.PlaceholderText))
        if column.holds_numbers:
            item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return item


def _heading(column: Column) -> str:
    return f"{column.name[:_LONGEST_TEXT]}\n{type_name(column.inferred_type)}"


class ReadingDialog(QDialog):
    """The reading options, over a preview. It emits `options_changed` when that is out of date."""

    options_changed = Signal(object)

    def __init__(self, options: ReadOptions, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("ReadingDialog", "How to Read the Table"))
        self._given = options
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._ask_for_preview)
        self._labels: dict[QWidget, QLabel] = {}
        self._make_fields(options)
        self.preview = PreviewTable()
        self.summary = controls.hint_label()
        self.message = controls.plain_label(wrap=True, selectable=True)
        self.read_button = controls.push_button(
            translate("ReadingDialog", "Read"),
            translate("ReadingDialog", "Read the whole table with these settings"),
            self.accept,
        )
        self.read_button.setDefault(True)
        parts = self._form(), self.summary, self.preview, self.message
        controls.dialog_layout(self, *parts, ok=self.read_button)
        self._enable_field(self.sheet, options.sheet is not None)
        self.resize(QSize(860, 560).boundedTo(self.screen().availableSize() * 0.9))

    def options(self) -> ReadOptions:
        """The settings as they stand."""
        header, marks = self.header.currentData(), self.missing_marks.text().strip()
        return replace(
            self._given,
            encoding=self.encoding.currentData(),
            delimiter=self.delimiter.currentData(),
            header_line=self.header_line.value() if header == _ON_A_LINE else header,
            decimal_mark=self.decimal_mark.currentData(),
            missing_marks=tuple(filter(None, map(str.strip, marks.split(",")))) if marks else None,
            sheet=self.sheet.currentData(),
            date_order=self.date_order.currentData(),
        )

    def show_preview(self, reading: Reading) -> None:
        """Show the first rows, and offer only the settings that apply to this source."""
        used = reading.used
        self.preview.show_table(reading.table)
        controls.show_text(self.summary, " · ".join(how_read(reading)))
        controls.show_text(self.message, "\n".join(map(str, reading.table.notes[:_MAX_NOTES])))
        self.read_button.setEnabled(True)
        self.show_sheets(reading.sheets)
        self._enable_field(self.encoding, used.encoding is not None)
        self._enable_field(self.delimiter, used.sheet is None and used.header_line is not None)
        self.header.setEnabled(used.header_line is not None)
        if used.header_line and not self.header_line.isEnabled():
            with QSignalBlocker(self.header_line):
                self.header_line.setValue(used.header_line)

    def show_sheets(self, names: tuple[str, ...]) -> None:
        """Offer a workbook's sheets."""
        for name in names:
            if self.sheet.findData(name) < 0:
                self.sheet.addItem(name, name)
        self._enable_field(self.sheet, bool(names))

    def show_error(self, message: str) -> None:
        """Say why the table cannot be read with these settings."""
        self.preview.show_table(None)
        controls.show_text(self.summary, "")
        controls.show_text(self.message, message)
        self.read_button.setEnabled(False)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._ask_for_preview()

    def done(self, result: int) -> None:
        self._pause.stop()
        super().done(result)

    def _make_fields(self, options: ReadOptions) -> None:
        self.encoding = self._choice(
            translate("ReadingDialog", "Encoding"),
            translate("ReadingDialog", "Change this if letters look garbled"),
            usual_encodings(),
            options.encoding,
        )
        self.delimiter = self._choice(
            translate("ReadingDialog", "Delimiter"),
            translate("ReadingDialog", "What stands between the cells of a row"),
            _delimiters(),
            options.delimiter,
        )
        self.sheet = self._choice(
            translate("ReadingDialog", "Sheet"),
            translate("ReadingDialog", "The sheet of the workbook that holds the table"),
            {},
            options.sheet,
        )
        self.decimal_mark = self._choice(
            translate("ReadingDialog", "Decimal mark"),
            translate("ReadingDialog", "Settles what numbers such as 1,234 and 1.234 mean"),
            {
                ".": translate("ReadingDialog", "Point: 1,234.5"),
                ",": translate("ReadingDialog", "Comma: 1.234,5"),
            },
            options.decimal_mark,
        )
        self.date_order = self._choice(
            translate("ReadingDialog", "Dates"),
            translate("ReadingDialog", "Settles what dates such as 3/4/2024 mean"),
            date_order_titles(),
            options.date_order,
        )
        self._make_header_fields(options.header_line)
        self._make_missing_field(options.missing_marks)

    def _make_header_fields(self, line: int | None) -> None:
        self.header = self._choice(
            translate("ReadingDialog", "Header"),
            translate("ReadingDialog", "Whether a line holds the names of the columns"),
            {
                _ON_A_LINE: translate("ReadingDialog", "Names on line"),
                NO_HEADER: translate("ReadingDialog", "No header"),
            },
            _ON_A_LINE if line else line,
        )
        self.header_line = controls.describe(
            QSpinBox(minimum=1, maximum=99_999, value=line or 1),
            translate("ReadingDialog", "Header line"),
            translate(
                "ReadingDialog", "The line that holds the names. Lines above it are skipped."
            ),
        )
        self.header_line.setEnabled(bool(line))
        self.header_line.valueChanged.connect(self._changed)

    def _make_missing_field(self, marks: tuple[str, ...] | None) -> None:
        self.missing_marks = controls.describe(
            QLineEdit("" if marks is None else ", ".join(marks) or ","),
            translate("ReadingDialog", "Missing marks"),
            translate(
                "ReadingDialog",
                "Cells that mean “unknown”, with commas between them: ?, NA, -999. They replace "
                "the usual marks. A lone comma leaves only empty cells missing.",
            ),
        )
        self.missing_marks.setPlaceholderText(translate("ReadingDialog", "Automatic"))
        self.missing_marks.textChanged.connect(self._changed)

    def _choice(
        self, name: str, tip: str, choices: Mapping[Any, str], chosen: str | int | None
    ) -> QComboBox:
        box = controls.combo_box(name, tip)
        box.addItem(translate("ReadingDialog", "Automatic"), None)
        for value, text in choices.items():
            box.addItem(text, value)
        if chosen is not None:
            if chosen not in choices:
                box.addItem(str(chosen), chosen)
            box.setCurrentIndex(box.findData(chosen))
        box.currentIndexChanged.connect(self._changed)
        return box

    def _form(self) -> QGridLayout:
        grid = QGridLayout()
        fields = self.encoding, self.delimiter, self.sheet, self.header
        for index, field in enumerate(
            (*fields, self.decimal_mark, self.date_order, self.missing_marks)
        ):
            side, row = divmod(index, len(fields))
            label = self._labels[field] = controls.plain_label(field.accessibleName())
            label.setBuddy(field)
            grid.addWidget(label, row, 2 * side)
            beside = [self.header_line] if field is self.header else []
            grid.addLayout(controls.row(field, *beside, grows=field), row, 2 * side + 1)
            grid.setColumnStretch(2 * side + 1, 1)
        return grid

    def _enable_field(self, field: QWidget, enabled: bool) -> None:
        field.setEnabled(enabled)
        self._labels[field].setEnabled(enabled)

    def _changed(self) -> None:
        self.header_line.setEnabled(self.header.currentData() == _ON_A_LINE)
        self._pause.start()

    def _ask_for_preview(self) -> None:
        self.options_changed.emit(self.options())


def _delimiters() -> dict[str, str]:
    return {
        ",": translate("ReadingDialog", "Comma"),
        ";": translate("ReadingDialog", "Semicolon"),
        "\t": translate("ReadingDialog", "Tab"),
        "|": translate("ReadingDialog", "Bar |"),
        FULL_WIDTH_COMMA: translate("ReadingDialog", "Full-width comma"),
        SPACES: translate("ReadingDialog", "Spaces"),
    }
