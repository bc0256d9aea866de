"""The window that shows a whole file with its predictions."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.formats.reading.how_read import how_read
from dtree_gui.formats.tables.predictions import Batch
from dtree_gui.models.batch_model import BatchModel, Selection
from dtree_gui.models.state import SecondTable
from dtree_gui.models.table_model import Sorting
from dtree_gui.views.data.rows_view import (
    CELL_PADDING,
    MAX_COLUMNS_MEASURED,
    ROWS_MEASURED,
    RowsView,
)
from dtree_gui.views.shell.status_bar import StatusBar
from dtree_gui.views.widgets.controls import (
    MARGIN,
    ElidedLabel,
    action,
    column,
    combo_box,
    describe,
    plain_label,
    push_button,
    restyled,
    row,
    tool_button,
)

_FIRST_SIZE = QSize(1040, 600)
_WIDEST_COLUMN = 300
_LINES_IN_A_BOX = 3


class BatchWindow(QDialog):
    """A modeless window: what was found, the rows, and the selected row's rule in full."""

    arrangement_changed = Signal()
    row_selected = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))
        self.model = BatchModel(self)
        self.view = _BatchView(self.model)
        self.summary = plain_label(wrap=True, selectable=True)
        self.notes = _text_box(
            translate("Batch", "Notes"),
            translate("Batch", "What was noticed in the file, and where it is unlike training"),
        )
        self.rule = _text_box(
            translate("Batch", "Rule"), translate("Batch", "The rule that the selected row met")
        )
        self.rule.setPlaceholderText(translate("Batch", "Select a row to read its rule in full."))
        self.selection = combo_box(
            translate("Batch", "Rows shown"), translate("Batch", "Show only some of the rows")
        )
        self.selection.setMinimumContentsLength(24)
        self.choose = push_button(
            translate("Batch", "Another File…"), translate("Batch", "Predict another file")
        )
        self.match = push_button(
            translate("Batch", "Match Values…"),
            translate("Batch", "Say which of the tree's columns and values the file's stand for"),
        )
        self.save = push_button(
            translate("Batch", "Save…"),
            translate("Batch", "Save every row with its prediction, as a workbook or as CSV"),
        )
        self.save.setShortcut(QKeySequence.StandardKey.Save)
        self.cancel = action(
            self, translate("Batch", "Cancel"), translate("Batch", "Stop this work")
        )
        self.status = StatusBar(self.cancel)
        self.change_reading = action(
            self,
            translate("Batch", "Change…"),
            translate("Batch", "Set the encoding, delimiter, header and more, with a preview"),
        )
        self.change_reading.setIconText(self.change_reading.text())
        self.status.addPermanentWidget(tool_button(self.change_reading))
        self._name = ElidedLabel()
        self._lay_out()

        self.selection.activated.connect(self.arrangement_changed)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self.arrangement_changed)
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)
        self.model.modelReset.connect(self._follow_selection)

    @property
    def arrangement(self) -> tuple[Selection, Sorting | None]:
        """Which rows are asked for, and by which of the batch's columns they are sorted."""
        header, sorting = self.view.horizontalHeader(), None
        if 0 <= (section := header.sortIndicatorSection()) < len(self.model.columns):
            descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
            sorting = Sorting(self.model.columns[section], descending)
        return Selection(self.selection.currentData() or Selection.ALL), sorting

    @property
    def selected_row(self) -> int | None:
        """The selected row's index in the file."""
        selection = self.view.selectionModel().selection()
        return None if selection.isEmpty() else self.model.table_row(selection.first().top())

    def show_batch(self, file: SecondTable, batch: Batch) -> None:
        """Show every row, in file order."""
        self._show_file(file)
        self.summary.setText(sentences_text(batch.summary()))
        notes = batch.notes
        self.notes.setPlainText("\n".join(notes))
        self.notes.setVisible(bool(notes))
        _fit_lines(self.notes, min(len(notes), _LINES_IN_A_BOX))
        self._list_selections(batch)
        self.model.show_batch(batch)
        self.view.fit_to_batch()
        self.save.setEnabled(True)

    def show_rows(self, rows: Ints | None) -> None:
        self.model.show_batch(self.model.batch, rows)
        self.view.scrollToTop()

    def show_message(self, file: SecondTable | None, text: str) -> None:
        """Say why there are no predictions."""
        self._show_file(file)
        self.summary.setText(text)
        self.notes.hide()
        self.selection.clear()
        self.selection.hide()
        self.model.show_batch(None)
        self.save.setEnabled(False)

    def _lay_out(self) -> None:
        self._name.setFont(restyled(self._name.font(), bold=True))
        top = row(self._name, self.selection, self.match, self.choose, self.save, grows=self._name)
        page = column(top, self.summary, self.notes, self.view, self.rule, grows=self.view)
        page.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        self.setLayout(column(page, self.status))

    def _show_file(self, file: SecondTable | None) -> None:
        name, reading = (file.name, file.reading) if file else ("", None)
        self.status.summary.setText(" · ".join(how_read(reading)) if reading else "")
        self._name.setText(name)
        self.match.setEnabled(reading is not None)
        self.setWindowTitle(translate("Batch", "Predictions for {name}").format(name=name))

    def _list_selections(self, batch: Batch) -> None:
        choices = (
            (Selection.ALL, translate("Batch", "All rows ({count:,})"), batch.row_count),
            (
                Selection.MET_UNKNOWN,
                translate("Batch", "Met unknown values ({count:,})"),
                batch.unknown_count,
            ),
            (
                Selection.WRONG,
                translate("Batch", "Predicted wrong ({count:,})"),
                batch.wrong_count,
            ),
        )
        self.selection.clear()
        for selection, text, count in choices:
            if count:
                self.selection.addItem(text.format(count=count), selection.value)
        self.selection.setVisible(self.selection.count() > 1)

    def _follow_selection(self) -> None:
        batch, selected = self.model.batch, self.selected_row
        self.rule.setPlainText(
            "" if batch is None or selected is None else batch.rule_text(selected)
        )
        self.row_selected.emit()


class _BatchView(RowsView):
    def __init__(self, model: BatchModel) -> None:
        super().__init__(model)
        self._batch_model = model
        self.setFrameShape(RowsView.Shape.StyledPanel)
        describe(
            self.verticalHeader(),
            translate("Batch", "Row numbers"),
            translate("Batch", "Select a row to light its path in the tree"),
        )

    def fit_to_batch(self) -> None:
        """Start unsorted, with widths taken from the first rows."""
        model, header = self._batch_model, self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.scrollTo(model.index(0, 0))
        for shown in range(min(model.columnCount(), MAX_COLUMNS_MEASURED)):
            texts = [
                model.text(line, shown) for line in range(min(model.rowCount(), ROWS_MEASURED))
            ]
            longest = max(texts, key=len, default="")[:_WIDEST_COLUMN]
            title = str(model.headerData(shown, Qt.Orientation.Horizontal))
            needed = max(map(self.fontMetrics().horizontalAdvance, (longest, title)))
            header.resizeSection(shown, min(needed + CELL_PADDING, _WIDEST_COLUMN))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if current.isValid() and event.matches(QKeySequence.StandardKey.Copy):
            cell = self._batch_model.text(current.row(), current.column())
            QGuiApplication.clipboard().setText(cell)
        elif event.key() == Qt.Key.Key_Escape and not self.selectionModel().hasSelection():
            event.ignore()  # so that it closes the window
        else:
            super().keyPressEvent(event)


def _text_box(name: str, tip: str) -> QPlainTextEdit:
    box = describe(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name, tip)
    _fit_lines(box, 2)
    return box


def _fit_lines(box: QPlainTextEdit, lines: int) -> None:
    edges = 2 * (box.frameWidth() + round(box.document().documentMargin()))
    box.setFixedHeight(lines * (box.fontMetrics().lineSpacing() + 1) + edges)
