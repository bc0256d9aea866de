"""The table's rows, under a line that says which ones are shown."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.table import Table
from dtree_gui.models.grid_model import GridModel
from dtree_gui.models.table_model import Sorting
from dtree_gui.views.data.commands import TableCommands
from dtree_gui.views.data.grid import GridView
from dtree_gui.views.reading.bar import ReadingBar
from dtree_gui.views.setup.label_question import LabelQuestion
from dtree_gui.views.widgets.controls import MARGIN, ElidedLabel, action, column, row, tool_button


class DataPane(QWidget):
    sorting_changed = Signal()
    row_selected = Signal()
    row_activated = Signal()
    filter_cleared = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.model = GridModel(self)
        self.commands = TableCommands(self)
        self.view = GridView(self.model, self.commands)
        self.reading_bar = ReadingBar()
        self.label_question = LabelQuestion()
        self.caption = ElidedLabel()
        show_all = action(
            self,
            translate("Data", "Show All"),
            translate("Data", "Show every row of the table again"),
            icon_name="close",
        )
        show_all.triggered.connect(self.filter_cleared)
        self.show_all_button = tool_button(show_all, with_text=True)
        self.save_button = tool_button(self.commands.save_shown, with_text=True)
        self.caption.setMinimumHeight(self.show_all_button.sizeHint().height())
        buttons = self.save_button, self.show_all_button
        top = row(self.caption, *buttons, margin=(MARGIN, 2, 2, 0), grows=self.caption)
        parts = self.label_question, top, self.view, self.reading_bar
        self.setLayout(column(*parts, spacing=0, grows=self.view))
        self.setFocusProxy(self.view)

        self.view.horizontalHeader().sortIndicatorChanged.connect(self.sorting_changed)
        self.view.selectionModel().selectionChanged.connect(self.row_selected)
        self.view.row_activated.connect(self.row_activated)

    @property
    def sorting(self) -> Sorting | None:
        header = self.view.horizontalHeader()
        descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        section = header.sortIndicatorSection()
        return Sorting(section, descending) if section >= 0 and self.model.name(section) else None

    @property
    def selected_row(self) -> int | None:
        """The selected row's index in its table."""
        selection = self.view.selectionModel().selection()
        if selection.isEmpty() or self.model.is_spare(top := selection.first().top()):
            return None
        return self.model.table_row(top)

    def show_caption(self, caption: str, *, filtered: bool) -> None:
        self.caption.setText(caption)
        self.save_button.setVisible(filtered)
        self.show_all_button.setVisible(filtered)

    def show_rows(self, table: Table | None, rows: Ints | None, edited: Edited | None) -> None:
        is_new = table is not self.model.table
        had_selection = self.selected_row is not None
        self.model.show_rows(table, rows, edited)
        self.view.show_marks()
        self.view.scrollToTop()
        if is_new and table:
            self.view.fit_columns(table)
            self.clear_sorting()
        if had_selection:
            self.row_selected.emit()

    def follow(self, edited: Edited, rows: Ints | None) -> None:
        """Show the table after an edit, and keep the user's place in it."""
        old = self.model.table.columns if self.model.table else ()
        if not self.model.grows and not self.model.keeps_places(edited, rows):
            self.view.finish_typing()  # while it is still over the cell that it was opened on
        self.model.follow(edited, rows)
        self.view.show_marks()
        if len(old) != len(edited.whole.names):
            self.clear_sorting()
        shown = [[(c.name, c.codebook) for c in each] for each in (old, edited.whole.columns)]
        if shown[0] != shown[1] or self.model.grows:
            self.view.measure_columns(edited.whole)
        self.row_selected.emit()

    def clear_sorting(self) -> None:
        self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def mark_columns(self, label: str | None, ignored: frozenset[str]) -> None:
        if self.model.mark_columns(label, ignored):
            self.view.viewport().update()
            self.view.horizontalHeader().viewport().update()
