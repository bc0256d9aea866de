"""Laying a table's edits over the same file read again, or over another like it."""

from dataclasses import replace
from itertools import compress

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import short_list, translate
from dtree_gui.core.table.column_facts import MAX_EXAMPLES
from dtree_gui.core.table.edits.changes import (
    DeleteColumns,
    DeleteRows,
    DeriveColumn,
    Edit,
    InsertColumn,
    InsertRows,
    LeaveOut,
    RenameColumn,
    SetCells,
    Tick,
    column_name,
    replayed,
)
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.edits.matching import GONE, RowMatch
from dtree_gui.core.table.edits.overlay import Overlay
from dtree_gui.core.table.names import unused_name
from dtree_gui.core.table.table import Table


def carried_edits(
    edited: Edited, opened: Table, progress: Progress = no_progress
) -> tuple[Edited, list[str]]:
    """`opened` with the edits that still apply, and a line about each that does not."""
    if opened is edited.opened:
        return edited, []
    fresh, old = Edited.of(opened), Overlay.of(edited.opened)
    new, lost = fresh.overlay, []
    kept: list[Edit] = []
    match = first_match = RowMatch(old.base, new.base)
    for done, edit in enumerate(edited.edits):
        progress(0.5 * done / len(edited.edits))
        if match.old is not old.base:
            match = RowMatch(old.base, new.base)
        if name := _clashing_name(edit, match, old, new):
            # Later edits and the choices go by this name, so it stays with the user's column.
            aside = RenameColumn(name, unused_name(name, {*new.names, *edited.table.names}))
            new = aside.applied(new)
            kept.append(aside)
            line = translate(
                "Editing",
                "The file's new column “{name}” is called “{other}”, as you use that name.",
            )
            lost.append(line.format(name=name, other=aside.name))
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
        old = replayed(edit, old)
    if len(guessed := first_match.found_by_position):
        line = translate(
            "Editing",
            "A project keeps no deleted cells, so these rows of the file were recognised "
            "only by their place: {rows}.",
        )
        lost.append(line.format(rows=short_list(guessed + 1, MAX_EXAMPLES)))
    carried = fresh.with_overlay(new, kept, part(progress, 0.5, 1))
    if twice := match.inserted_and_read(carried):
        line = translate("Editing", "Inserted rows that the file now has itself: {count:,}.")
        return carried.then([DeleteRows(twice)]), [*lost, line.format(count=len(twice))]
    return carried, lost


def _clashing_name(edit: Edit, match: RowMatch, old: Overlay, new: Overlay) -> str | None:
    """The name that the edit gives a column, if the new file has another column of that name."""
    if not isinstance(edit, RenameColumn | InsertColumn | DeriveColumn):
        return None
    if (name := column_name(edit.name)) not in new.names:
        return None
    if isinstance(edit, InsertColumn):  # a file of other cases brings its own cells for it
        return name if match.has_same_cases else None
    if isinstance(edit, DeriveColumn) or edit.column in new.names:
        return name
    ours, theirs = old.columns[old.place(edit.column)], new.columns[new.place(name)]
    return (
        name if match.cells_differ(ours.source, theirs.source) else None
    )  # else renamed there too


def _narrowed(edit: Edit, match: RowMatch, old: Overlay, new: Overlay) -> tuple[Edit | None, str]:
    """The edit limited to the rows and columns that `new` has, and a line on any that it lacks."""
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
    listed = short_list(numbers, MAX_EXAMPLES)
    if len(numbers) == 1:
        return translate("Editing", "Row {row} has changed or gone.").format(row=listed)
    return translate("Editing", "Rows {rows} have changed or gone.").format(rows=listed)
