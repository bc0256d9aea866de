"""Laying a table's edits over the same file read again, or over another like it."""

from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import short_list, translate
from dtree_gui.core.table.column_facts import MOST_EXAMPLES
from dtree_gui.core.table.edits.changes import (
    DeleteColumns,
    DeleteRows,
    Edit,
    InsertColumn,
    InsertRows,
    LeaveOut,
    SetCells,
    Tick,
)
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.edits.overlay import Overlay, Use
from dtree_gui.core.table.table import Table

GONE = -1


def carried_edits(
    edited: Edited, opened: Table, progress: Progress = no_progress
) -> tuple[Edited, list[str]]:
    """`opened` with the edits that still apply, and a line about each that does not."""
    if opened is edited.opened:
        return edited, []
    fresh, old = Edited.of(opened), Overlay.of(edited.opened)
    new, kept, lost = fresh.overlay, [], []
    match = _Match(old.base, new.base)
    for done, edit in enumerate(edited.edits):
        progress(0.5 * done / len(edited.edits))
        if match.old is not old.base:
            match = _Match(old.base, new.base)
        narrowed, lacking = _narrowed(edit, match, old, new)
        try:
            if narrowed:
                new = narrowed.applied(new)
                kept.append(narrowed)
        except InputError as error:
            lacking = str(error)
        if lacking:
            line = translate("Editing", "{edit}: {reason}")
            lost.append(line.format(edit=edit.title, reason=lacking))
        old = edit.applied(old)
    carried = fresh.with_overlay(new, kept, part(progress, 0.5, 1))
    if twice := match.inserted_and_read(carried):
        line = translate("Editing", "Inserted rows that the file now has itself: {count:,}.")
        return carried.then([DeleteRows(twice)]), [*lost, line.format(count=len(twice))]
    return carried, lost


class _Match:
    """Finds a table's rows in another by their cells."""

    def __init__(self, old: Table, new: Table) -> None:
        self.old, self._new = old, new

    def ids(self, rows: tuple[int, ...], overlay: Overlay) -> Ints:
        """Each row's id in the overlay over the new table, or GONE."""
        ids = np.array(rows, dtype=np.int64)
        read = ids < self.old.row_count
        found = ids - self.old.row_count + self._new.row_count  # inserted rows are inserted alike
        if read.any():
            found[read] = self._places[ids[read]]
        uses = np.append(overlay.uses, Use.DELETED)  # GONE picks the last
        return np.where(uses[np.minimum(found, len(overlay.uses))] == Use.DELETED, GONE, found)

    def inserted_and_read(self, edited: Edited) -> tuple[int, ...]:
        """The inserted rows that are just like rows which are new in the file."""
        ids, read = edited.overlay.ids, self._new.row_count
        if edited.overlay.base is not self._new or ids.max() < read:
            return ()
        keys = _row_keys(edited.whole, list(edited.whole.names))
        is_new = (ids < read) & ~np.isin(ids, self._places)
        return tuple(ids[(ids >= read) & np.isin(keys, keys[is_new])].tolist())

    @property
    def has_same_cases(self) -> bool:
        return bool((self._places != GONE).any())

    @cached_property
    def _places(self) -> Ints:
        """A row is found in the unchanged top or bottom, or else if no other is like it.

        Where most are not found, the file holds other rows, and one that is alike is so by chance.
        """
        names = [name for name in self.old.names if name in set(self._new.names)]
        old, new = _row_keys(self.old, names), _row_keys(self._new, names)
        shorter = min(len(old), len(new)) if names else 0
        top = _leading(old[:shorter] == new[:shorter])
        bottom = _leading(old[::-1][: shorter - top] == new[::-1][: shorter - top])

        places = np.full(len(old), GONE)
        old_alone, new_alone = _alone(old), _alone(new)
        found = pd.Index(new[new_alone]).get_indexer(pd.Index(old[old_alone]))
        places[old_alone] = np.append(new_alone, GONE)[found]
        places[:top] = np.arange(top)
        places[len(old) - bottom :] = np.arange(len(new) - bottom, len(new))
        same_rows = names and 2 * np.count_nonzero(places != GONE) >= len(old)
        return places if same_rows else np.full(len(old), GONE)


def _narrowed(edit: Edit, match: _Match, old: Overlay, new: Overlay) -> tuple[Edit | None, str]:
    """The edit for those of its rows and columns that `new` has, and what it lacks."""
    if isinstance(edit, InsertRows) and not match.has_same_cases:
        return None, translate("Editing", "This file holds other rows.")
    if isinstance(edit, InsertRows) and edit.above is not None:
        above = match.ids((edit.above,), new).item()
        return replace(edit, above=None if above == GONE else above), ""
    if isinstance(edit, InsertColumn) and edit.before not in new.names:
        return replace(edit, before=None), ""
    if isinstance(edit, DeleteColumns):
        present = tuple(name for name in edit.columns if name in new.names)
        return DeleteColumns(present) if present else None, ""
    if not isinstance(edit, SetCells | DeleteRows | LeaveOut | Tick):
        return edit, ""

    ids = match.ids(edit.rows, new)
    found = ids != GONE
    lacking = "" if found.all() else _rows_not_found(old, np.array(edit.rows)[~found])
    edit = replace(edit, rows=tuple(ids[found].tolist()))
    if isinstance(edit, SetCells):
        if absent := [name for name in edit.columns if name not in new.names]:
            lacking = translate("Editing", "There is no column “{name}”.").format(name=absent[0])
        there = [name in new.names for name in edit.columns]
        cells = tuple(tuple(compress(line, there)) for line in compress(edit.cells, found))
        edit = SetCells(edit.rows, tuple(compress(edit.columns, there)), cells)
        if not edit.columns:
            return None, lacking
    return edit if edit.rows else None, lacking


def _rows_not_found(overlay: Overlay, ids: Ints) -> str:
    numbers = np.flatnonzero(np.isin(overlay.ids, ids)) + 1
    listed = short_list(numbers, MOST_EXAMPLES)
    if len(numbers) == 1:
        return translate("Editing", "Row {row} has changed or gone.").format(row=listed)
    return translate("Editing", "Rows {rows} have changed or gone.").format(rows=listed)


def _row_keys(table: Table, names: list[str]) -> Ints:
    """A hash of each row's cells in those columns."""
    keys = np.zeros(table.row_count, dtype=np.uint64)
    for name in names:
        contents = table.column(name).contents
        cells = pd.util.hash_array(contents.bare_numbers)
        words = pd.util.hash_array(np.array(contents.words, dtype=object))
        cells[contents.word_rows] = words[contents.word_codes]
        keys = pd.util.hash_array(keys) ^ cells
    return keys.view(np.int64)


def _leading(same: Bools) -> int:
    return len(same) if same.all() else int(np.argmin(same))


def _alone(keys: Ints) -> Ints:
    return np.flatnonzero(~pd.Index(keys).duplicated(keep=False))
