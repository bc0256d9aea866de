"""The table view: its order, its filter, and the path of the selected row."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import phrase, rows_text, translate
from dtree_gui.core.learning.encoding import encode_features
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.models.state import RowFilter
from dtree_gui.models.table_model import sorted_rows
from dtree_gui.views.data.pane import DataPane

SORT_JOB, NODE_JOB, ROW_JOB = "sort", "rows of node", "path of row"
MOST_VALUES_IN_A_CAPTION = 4


class DataController(QObject):
    row_read = Signal(object)  # the selected row's cells as the tree reads them, or None

    def __init__(self, pane: DataPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._document, self._jobs = pane, context.document, context.jobs
        pane.sorting_changed.connect(self._show_rows)
        pane.row_selected.connect(self._read_row)
        pane.filter_cleared.connect(self._clear_filter)
        self._document.table_changed.connect(self._show_rows)
        self._document.filter_changed.connect(self._follow_filter)
        self._document.choices_changed.connect(self._mark_columns)
        self._document.selection_changed.connect(self._filter_by_node)
        self._document.tree_changed.connect(self._filter_by_node)
        self._document.tree_changed.connect(self._read_row)
        self._show_rows()
        self._mark_columns()
        if (row_filter := self._document.state.row_filter) and row_filter.node is not None:
            self._filter_by_node()  # its rule was worded in the last window's language

    def _clear_filter(self) -> None:
        self._document.filter_rows(None)

    def _follow_filter(self) -> None:
        if (row_filter := self._document.state.row_filter) and row_filter.node is None:
            self._jobs.cancel(NODE_JOB)  # an older wish than this filter
        self._show_rows()

    def _show_rows(self) -> None:
        state = self._document.state
        row_filter = state.row_filter
        table, rows = (row_filter.table, row_filter.rows) if row_filter else (state.table, None)
        sorting = self._pane.sorting
        show = partial(self._show, table, row_filter)
        if table is None or table is not self._pane.model.table or sorting is None:
            self._jobs.cancel(SORT_JOB)
            show(rows)
        else:
            work = partial(sorted_rows, table.columns[sorting.column], rows, sorting.descending)
            title = translate("Data", "Sorting…")
            self._jobs.run(SORT_JOB, title, work, show, stopped=self._pane.clear_sorting)

    def _show(self, table: Table | None, row_filter: RowFilter | None, rows: Ints | None) -> None:
        caption = rows_text(table.row_count) if table else ""
        if row_filter:
            caption = translate("Data", "{count:,} of {rows} · {which}").format(
                count=len(row_filter.rows), rows=caption, which=row_filter.description
            )
        self._pane.show_rows(table, rows, caption, filtered=row_filter is not None)

    def _mark_columns(self) -> None:
        choices = self._document.state.choices
        label, types = (choices.label, choices.types) if choices else (None, {})
        ignored = frozenset(name for name, kind in types.items() if kind is ColumnType.IGNORED)
        self._pane.mark_columns(label, ignored - {label})

    def _filter_by_node(self) -> None:
        state = self._document.state
        fit, node = state.fit, state.selected_node
        if fit and fit.recipe and node is not None:
            work = partial(_node_filter, fit, fit.recipe.table, node)
            self._jobs.run_in_background(NODE_JOB, "", work, self._document.filter_rows)
            return
        self._jobs.cancel(NODE_JOB)
        if state.row_filter and state.row_filter.node is not None:
            self._clear_filter()

    def _read_row(self) -> None:
        tree, table, row = (
            self._document.state.tree,
            self._pane.model.table,
            self._pane.selected_row,
        )
        if tree and table and row is not None:
            work = partial(_encoded_row, tree, table, row)
            self._jobs.run_in_background(ROW_JOB, "", work, self.row_read.emit)
        else:
            self._jobs.cancel(ROW_JOB)
            self.row_read.emit(None)


def _node_filter(fit: Fit, table: Table, node: int, progress: Progress) -> RowFilter:
    if node == ROOT:
        which = phrase("Data", "the rows that the tree was grown on")
    else:
        rule = rule_text(fit.tree, path_conditions(fit.tree, node), MOST_VALUES_IN_A_CAPTION)
        which = phrase("Data", "where {rule}", rule=rule)
    return RowFilter(table, fit.table_rows_at(node, progress), which, node)


def _encoded_row(tree: Tree, table: Table, row: int, progress: Progress) -> list[float]:
    """One row's cells as the tree reads them. A column that the table lacks is unknown."""
    names, features = set(table.names), tree.schema.features
    present = [index for index in tree.used_features if features[index].name in names]
    return [float(cells[row]) for cells in encode_features(table, tree.schema, present, progress)]
