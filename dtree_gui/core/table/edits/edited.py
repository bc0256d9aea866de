"""A table with a list of edits laid over it, and the tables that come of that."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.base.progress import Progress, no_progress, part, step
from dtree_gui.core.table.derived import with_derived
from dtree_gui.core.table.edits.changes import Edit, formulas_of
from dtree_gui.core.table.edits.overlay import (
    Overlay,
    OverlayCells,
    OverlayContents,
    Use,
    column_of,
)
from dtree_gui.core.table.edits.retyping import typed_after_edit
from dtree_gui.core.table.inference import infer_again
from dtree_gui.core.table.names import made_up_name
from dtree_gui.core.table.table import Column, Table

# What a column is apart from its cells.
_MEANING = [f.name for f in fields(Column) if f.init and f.name not in ("cells", "contents")]
# Undo can work out this many cells again at once. Larger steps stay ready in memory.
_MAX_CELLS_RELEASED = 1_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class EditedRows(Table):
    """A table of some edited rows, with the opened table and the edits that produced it."""

    opened: Table
    edits: tuple[Edit, ...]
    overlay: Overlay
    ids: Ints


@dataclass(frozen=True, eq=False)
class Edited:
    """An opened table and its edits. With none, `table` and `whole` are the opened table itself."""

    opened: Table
    edits: tuple[Edit, ...]
    overlay: Overlay
    table: Table  # what Build reads: no row that is blank, left out or ticked
    whole: Table  # every row, as shown, with the types of `table`
    validation: Table | None = None  # the ticked rows
    replaced: tuple[Column, ...] = ()  # by the last edit; the next one frees their arrays

    @staticmethod
    def of(opened: Table) -> "Edited":
        return Edited(opened, (), Overlay.of(opened), opened, opened)

    @staticmethod
    def behind(table: Table, progress: Progress = no_progress) -> "Edited":
        """Rebuild the `Edited` whose training table was `table`."""
        if not isinstance(table, EditedRows):
            return Edited.of(table)
        return Edited.of(table.opened).with_overlay(table.overlay, table.edits, progress, table)

    @property
    def is_typed_in(self) -> bool:
        """Whether it began as a new table."""
        return self.opened.is_blank

    def count(self, use: Use) -> int:
        return int(np.count_nonzero(self.overlay.uses == use))

    def then(self, edits: Sequence[Edit], progress: Progress = no_progress) -> "Edited":
        """The result of more edits. Columns that they leave alone are shared, not copied."""
        overlay = self.overlay
        for done, edit in enumerate(edits):
            progress(0.2 * done / len(edits))
            overlay = edit.applied(overlay)
        return self.with_overlay(overlay, edits, part(progress, 0.2, 1))

    def with_overlay(
        self,
        overlay: Overlay,
        edits: Sequence[Edit],
        progress: Progress,
        meaning: Table | None = None,
    ) -> "Edited":
        """The result of more `edits`, given the `overlay` that they produce.

        The columns take the rules and types of `meaning`, or else keep their own unless mended.
        """
        if not edits:
            return self

        def rows(table: Table) -> EditedRows:
            table = with_derived(table, formulas_of(overlay))
            own = {f.name: getattr(table, f.name) for f in fields(Table)}
            cells = table.columns[0].cells
            ids = cells.ids if isinstance(cells, OverlayCells) else overlay.ids
            every_edit = (*self.edits, *edits)
            return EditedRows(**own, opened=self.opened, edits=every_edit, overlay=overlay, ids=ids)

        uses, filled = overlay.uses[overlay.ids], _filled(overlay)
        built, ticked = uses == Use.BUILD, (uses == Use.VALIDATION) & filled
        if (built & filled).any():
            built &= filled
        cells = self._columns(overlay, built, self.table, part(progress, 0, 0.3))
        meaning = meaning or typed_after_edit(
            self.table, self.overlay, overlay, cells, part(progress, 0.3, 0.6)
        )
        table = rows(_read_as(meaning, cells))
        table.prepare(part(progress, 0.6, 0.8))

        def typed_alike(chosen: Bools, earlier: Table | None) -> EditedRows:
            own = self._columns(overlay, chosen, earlier, part(progress, 0.8, 1))
            return rows(_read_as(table, own))

        whole = table if built.all() else typed_alike(np.ones_like(built), self.whole)
        for column in whole.columns:
            _ = column.missing  # which painting it asks for
        validation = typed_alike(ticked, self.validation) if ticked.any() else None
        edited = Edited(self.opened, table.edits, overlay, table, whole, validation)
        for column in self.replaced:
            column.release()
        return replace(edited, replaced=self._replaced_in(edited))

    def _replaced_in(self, later: "Edited") -> tuple[Column, ...]:
        """This table's edited columns that `later` does not share, unless they are too large."""
        shared = {column.contents for column in later._all_columns()}
        replaced = tuple(
            column
            for column in self._all_columns()
            if isinstance(column.contents, OverlayContents) and column.contents not in shared
        )
        return replaced if sum(map(len, replaced)) <= _MAX_CELLS_RELEASED else ()

    def _all_columns(self) -> set[Column]:
        tables = filter(None, (self.table, self.whole, self.validation))
        return {column for table in tables for column in table.columns}

    def can_give(self, table: Table) -> bool:
        """Whether `table` derives from the same opened table, by these edits or by others."""
        return (table.opened if isinstance(table, EditedRows) else table) is self.opened

    def ids_in(self, table: Table) -> Ints | None:
        """The row ids of an earlier or later version of this table; None for any other table."""
        if isinstance(table, EditedRows) and table.overlay.base is self.overlay.base:
            return table.ids
        return np.arange(table.row_count) if table is self.overlay.base else None

    def places_of(self, ids: Ints) -> Ints:
        """Where those rows are in `whole`, less any that are not there."""
        places = np.full(max(len(self.overlay.uses), int(ids.max(initial=0)) + 1), -1)
        places[self.overlay.ids] = np.arange(len(self.overlay.ids))
        found: Ints = places[ids]
        return found[found >= 0]

    def _columns(
        self, overlay: Overlay, chosen: Bools, earlier: Table | None, progress: Progress
    ) -> tuple[Column, ...]:
        """The columns of the `chosen` rows, reusing those of `earlier` that have not changed."""
        places: Ints | None = None if chosen.all() else np.flatnonzero(chosen)
        ids = overlay.ids if places is None else overlay.ids[places]
        same = {}
        if earlier and _has_rows(earlier, ids, places) and overlay.base is self.overlay.base:
            same = dict(zip(self.overlay.columns, earlier.columns, strict=True))
            if isinstance(cells := earlier.columns[0].cells, OverlayCells):
                ids, places = cells.ids, cells.places
        columns = []
        for place, column in enumerate(overlay.columns):
            step(progress, place, len(overlay.columns))(0)
            columns.append(same[column] if column in same else overlay.column(place, ids, places))
        return tuple(columns)


def new_table() -> Table:
    """One empty row of two columns: a feature and a label."""
    blank = Table(tuple(column_of(made_up_name(place), [""]) for place in range(2)))
    return infer_again(blank, blank.columns)


def _filled(overlay: Overlay) -> Bools:
    """Which rows have anything in them. As in a file, a blank one is no row of the table."""
    layers = (layer for column in overlay.columns for layer in column.typed.layers)
    emptied = {row for layer in layers for row, text in layer.items() if not text}
    doubtful = emptied.union(range(overlay.base.row_count, len(overlay.uses)))
    if overlay.base.row_count == 1:
        doubtful.add(0)
    filled = np.ones(len(overlay.uses), dtype=bool)
    filled[[row for row in doubtful if not any(c.text(row) for c in overlay.columns)]] = False
    return filled[overlay.ids]


def _has_rows(table: Table, ids: Ints, places: Ints | None) -> bool:
    cells = table.columns[0].cells
    if not isinstance(cells, OverlayCells):
        return places is None and np.array_equal(ids, np.arange(table.row_count))
    numbered_alike = np.array_equal(np.asarray(cells.places), np.asarray(places))
    return numbered_alike and np.array_equal(cells.ids, ids)


def _read_as(meaning: Table, cells: Sequence[Column]) -> Table:
    """The cells with the rules and types of `meaning`, reusing columns to keep their caches."""

    def column(own: Column, typed: Column) -> Column:
        if all(getattr(own, name) == getattr(typed, name) for name in _MEANING):
            return own
        has_them = typed.cells is own.cells
        return typed if has_them else replace(typed, cells=own.cells, contents=own.contents)

    return replace(meaning, columns=tuple(map(column, cells, meaning.columns)))
