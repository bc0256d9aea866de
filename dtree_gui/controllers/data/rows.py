"""The table view: its order, its filter, and the path of the selected row."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import phrase, rows_text, translate
from dtree_gui.core.learning.encoding import encode_features
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.edits.overlay import Use
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.questions import Questions
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.models.state import RowFilter, State
from dtree_gui.models.table_model import sorted_rows
from dtree_gui.views.data.pane import DataPane

SORT_JOB, NODE_JOB, ROW_JOB = "sort", "rows of node", "path of row"
MAX_VALUES_IN_A_CAPTION = 4


class DataController(QObject):
    row_read = Signal(object)  # the selected row's cells as the tree reads them, or None

    def __init__(self, pane: DataPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._document, self._jobs = pane, context.document, context.jobs
        self._filter: RowFilter | None = None  # the one in the pane
        self._identity: object = None  # of the document in the pane
        pane.sorting_changed.connect(self._show_rows)
        pane.row_selected.connect(self._read_row)
        pane.filter_cleared.connect(self._clear_filter)
        self._document.table_changed.connect(self._follow_table)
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

    def _follow_table(self) -> None:
        """After an edit the rows stay in their order, and are sorted again only if others come."""
        state, model = self._document.state, self._pane.model
        old, new = model.edited, state.edited
        same_rows = old and new and old.overlay.base is new.overlay.base
        if not (old and new and same_rows and state.row_filter is self._filter):
            self._show_rows()
            return
        was_sorting, rows = self._jobs.is_running(SORT_JOB), _wanted_rows(state)[1]
        self._jobs.cancel(SORT_JOB)
        has_moved = old.overlay.ids is not new.overlay.ids
        if self._pane.sorting is None:
            self._pane.follow(new, rows)
        else:
            order = new.places_of(old.overlay.ids[model.rows]) if has_moved else model.rows
            self._pane.follow(new, order)
            if has_moved or was_sorting:
                self._sort(new.whole, rows, partial(self._pane.follow, new))
        self._pane.show_caption(_caption(state, rows), filtered=self._filter is not None)

    def _show_rows(self) -> None:
        state = self._document.state
        table, rows = _wanted_rows(state)
        self._jobs.cancel(SORT_JOB)
        if table and table is self._pane.model.table and self._pane.sorting:
            self._sort(table, rows, partial(self._show, state, table))
        else:
            self._show(state, table, rows)

    def _sort(self, table: Table, rows: Ints | None, done: Callable[[Ints], None]) -> None:
        if sorting := self._pane.sorting:
            work = partial(sorted_rows, table.columns[sorting.column], rows, sorting.descending)
            title = translate("Data", "Sorting…")
            self._jobs.run(SORT_JOB, title, work, done, stopped=self._pane.clear_sorting)

    def _show(self, state: State, table: Table | None, rows: Ints | None) -> None:
        if state.identity is self._identity:
            self._pane.view.finish_typing()  # other rows would otherwise take the cell's place
        if self._document.state.edited is not state.edited:
            self._show_rows()
            return
        self._identity, self._filter = state.identity, state.row_filter
        self._pane.show_caption(_caption(state, rows), filtered=self._filter is not None)
        self._pane.show_rows(table, rows, state.edited)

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


def _wanted_rows(state: State) -> tuple[Table | None, Ints | None]:
    """A filter's rows are shown in the open table wherever they can be, so they can be edited."""
    edited, row_filter = state.edited, state.row_filter
    if row_filter is None:
        return edited.whole if edited else None, None
    if edited and row_filter.table is not edited.whole:
        ids = edited.ids_in(row_filter.table)
        if ids is not None:
            return edited.whole, edited.places_of(ids[row_filter.rows])
    return row_filter.table, row_filter.rows


def _caption(state: State, rows: Ints | None) -> str:
    if (row_filter := state.row_filter) and rows is not None:
        return translate("Data", "{count:,} of {rows} · {which}").format(
            count=len(rows),
            rows=rows_text(row_filter.table.row_count),
            which=row_filter.description,
        )
    if state.edited is None:
        return ""
    if state.edited.is_typed_in and state.edited.whole.row_count == 1:
        return translate("Data", "Type the names, then the rows: Tab goes across, and Enter down.")
    uses = {
        Use.LEFT_OUT: translate("Data", "{count:,} left out"),
        Use.VALIDATION: translate("Data", "{count:,} ticked for validation"),
    }
    counts = [text.format(count=n) for use, text in uses.items() if (n := state.edited.count(use))]
    return " · ".join([rows_text(state.edited.whole.row_count), *counts])


def _node_filter(fit: Fit, table: Table, node: int, progress: Progress) -> RowFilter:
    if node == ROOT:
        which = phrase("Data", "the rows that the tree was grown on")
    else:
        rule = rule_text(fit.tree, path_conditions(fit.tree, node), MAX_VALUES_IN_A_CAPTION)
        which = phrase("Data", "where {rule}", rule=rule)
    return RowFilter(table, fit.table_rows_at(node, progress), which, node)


def _encoded_row(tree: Tree, table: Table, row: int, progress: Progress) -> list[float]:
    """One row's answers to the tree's `Questions`. A column that the table lacks is unknown."""
    schema = replace(tree.schema, features=Questions(tree).features)
    asked = (*tree.used_features, *range(len(tree.schema.features), len(schema.features)))
    present = [index for index in asked if schema.features[index].is_in(table)]
    return [float(cells[row]) for cells in encode_features(table, schema, present, progress)]
