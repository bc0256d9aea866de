"""Copying and saving rows: the selected cells, a node's rows, or the whole table."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from dtree_gui.controllers.context import COPY_JOB, Context
from dtree_gui.controllers.data.clipboard import Copied
from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress, no_progress, part, reporting
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.edits.overlay import Use, column_of
from dtree_gui.core.table.table import Column, Table
from dtree_gui.formats.tables.table_files import Sheet
from dtree_gui.views.data.pane import DataPane
from dtree_gui.views.widgets.controls import action, fill_menu

CELLS_AT_ONCE = 10_000

Rows = Callable[[Progress], Ints]


class TakingOutController(QObject):
    def __init__(self, pane: DataPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._context = pane, context
        pane.commands.copy.triggered.connect(self._copy_cells)
        pane.commands.copy_shown.triggered.connect(self._copy_shown)
        pane.commands.save_shown.triggered.connect(self._save_shown)
        pane.commands.save_table.triggered.connect(self._save_table)
        context.document.table_changed.connect(self._enable)
        context.document.filter_changed.connect(self._enable)
        self._enable()

    def add_node_items(self, menu: QMenu, node: int) -> None:
        """Offer the rows that a node was grown on in its context menu."""
        fit = self._context.document.state.fit
        if fit and fit.recipe:
            grown_on = fit.recipe.table, partial(fit.table_rows_at, node)
            save = action(menu, translate("Editing", "Save This Node's Rows…"), "")
            save.triggered.connect(lambda: self._save_rows(*self._as_now(*grown_on)))
            copy = action(menu, translate("Editing", "Copy This Node's Rows"), "")
            copy.triggered.connect(lambda: self._copy_rows(*self._as_now(*grown_on)))
            fill_menu(menu, [save, copy])

    def _as_now(self, table: Table, rows: Rows) -> tuple[Table, Rows]:
        """Rows of an earlier table as the grid shows them, with the edits made since."""
        edited = self._context.document.state.edited
        if edited is None or (ids := edited.ids_in(table)) is None:
            return table, rows
        return edited.whole, lambda progress: edited.places_of(ids[rows(progress)])

    def _copy_cells(self) -> None:
        model, view = self._pane.model, self._pane.view
        if model.table is None:
            return
        every_row, every_column = model.rows, model.table.columns
        shown = view.selected_rows
        rows = every_row[shown[shown < len(every_row)]]
        columns = [every_column[at] for at in view.selected_columns if at < len(every_column)]
        is_all = (len(rows), len(columns)) == (len(every_row), len(every_column))
        if len(rows) * len(columns) <= CELLS_AT_ONCE:
            self._context.jobs.cancel(COPY_JOB)  # an older copy must not land after this one
            _copied(columns, rows, is_all and len(rows) > 1, no_progress).put()
        else:
            self._copy(columns, lambda _: rows, with_names=is_all)

    def _copy_shown(self) -> None:
        if table := self._pane.model.table:
            rows = self._pane.model.rows
            self._copy_rows(table, lambda _: rows)

    def _copy_rows(self, table: Table, rows: Rows) -> None:
        self._copy(table.columns, rows, with_names=True)

    def _copy(self, columns: Sequence[Column], rows: Rows, *, with_names: bool) -> None:
        def work(progress: Progress) -> tuple[Copied, int]:
            chosen = rows(part(progress, 0, 0.1))
            return _copied(columns, chosen, with_names, part(progress, 0.1, 1)), len(chosen)

        def done(result: tuple[Copied, int]) -> None:
            copied, count = result
            copied.put()
            self._context.notify(
                translate("Editing", "Copied {rows}").format(rows=rows_text(count))
            )

        self._context.copy(work, done)

    def _save_shown(self) -> None:
        if table := self._pane.model.table:
            rows = self._pane.model.rows
            self._save_rows(table, lambda _: rows)

    def _save_rows(self, table: Table, rows: Rows) -> None:
        def sheet(progress: Progress) -> Sheet:
            return Sheet.of_table(table, rows(progress))

        stem = self._context.document.state.stem + translate("Editing", "-rows")
        self._context.save_table(translate("Editing", "Save Rows"), stem, sheet)

    def _save_table(self) -> None:
        state = self._context.document.state
        if not (state.edited and state.choices):
            return
        notes = []
        if count := state.edited.count(Use.LEFT_OUT):
            note = translate("Editing", "The rows left out ({count:,}) are not in the file.")
            notes.append(note.format(count=count))
        ending = "" if state.edited.is_typed_in else translate("Editing", "-edited")
        sheet = partial(_as_edited, state.edited, state.choices)
        title = translate("Editing", "Save Table As")
        self._context.save_table(title, state.stem + ending, sheet, notes=notes)

    def _enable(self) -> None:
        state, commands = self._context.document.state, self._pane.commands
        commands.save_table.setEnabled(state.table is not None)
        for command in (commands.copy_shown, commands.save_shown):
            command.setEnabled(state.row_filter is not None)


def _as_edited(edited: Edited, choices: Choices, progress: Progress) -> Sheet:
    """The table less the rows left out, with its values under the names that the user gave them."""
    columns = list(edited.whole.columns)
    for place, column in enumerate(columns):
        if column.name in choices.renames:
            found = column.categories(choices.rules(column), part(progress, 0, 0))
            renamed = set(choices.renames[column.name].values())
            names = [value if value in renamed else None for value in (*found.values, None)]
            cells = zip(found.codes.tolist(), column.texts(), strict=True)
            texts = [names[code] or text for code, text in cells]
            columns[place] = column_of(column.name, texts, column.rules.decimal_mark)
    kept = edited.overlay.uses[edited.overlay.ids] != Use.LEFT_OUT
    return Sheet.of_table(Table(tuple(columns)), None if kept.all() else np.flatnonzero(kept))


def _copied(columns: Sequence[Column], rows: Ints, with_names: bool, progress: Progress) -> Copied:
    names = [[column.name for column in columns]] if with_names else []
    each_row = reporting(rows.tolist(), progress, CELLS_AT_ONCE // max(len(columns), 1) + 1)
    lines = ([column.text(row) for column in columns] for row in each_row)
    return Copied.of(chain(names, lines), with_names=with_names)
