"""The edits that put a range of cells into a table, which grows to fit them."""

from collections.abc import Sequence

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.edits.changes import (
    Edit,
    InsertColumn,
    InsertRows,
    RenameColumn,
    SetCells,
    column_name,
    formulas_of,
)
from dtree_gui.core.table.edits.overlay import Overlay, cell_text
from dtree_gui.core.table.names import made_up_name, unused_name

Lines = Sequence[Sequence[str]]


def new_columns(overlay: Overlay, count: int, before: str | None = None) -> list[InsertColumn]:
    """Empty columns under made-up names."""
    start = len(overlay.columns) if before is None else overlay.place(before)
    names = (unused_name(made_up_name(start + at), overlay.names) for at in range(count))
    return [InsertColumn(name, before) for name in names]


def cells_set(overlay: Overlay, cells: Lines, rows: Sequence[int], left: int) -> list[Edit]:
    """Edits that paste `cells` into `rows` from column `left`, adding rows and columns to fit."""
    added = new_columns(overlay, left + len(cells[0]) - len(overlay.columns))
    names = [*overlay.names, *(column.name for column in added)][left : left + len(cells[0])]
    if formulas_of(overlay).keys() >= set(names):
        message = translate("Editing", "“{name}” is worked out from other columns. Edit those.")
        raise InputError(message.format(name=names[0]))
    return [*added, *_rows_set(overlay, cells, rows, names)]


def named_columns(overlay: Overlay, cells: Lines, rows: Sequence[int], left: int) -> list[Edit]:
    """As `cells_set`, but the first line gives the columns their names."""
    edits: list[Edit] = []
    names = list(overlay.names)
    for place, typed in enumerate(cells[0], left):
        old = names[place] if place < len(names) else None
        others = [name for name in names if name != old]
        name = unused_name(column_name(typed) or old or made_up_name(place), others)
        if name != old:
            edits.append(RenameColumn(old, name) if old else InsertColumn(name))
        names[place : place + 1] = [name]
    return [*edits, *_rows_set(overlay, cells[1:], rows, names[left : left + len(cells[0])])]


def _rows_set(overlay: Overlay, cells: Lines, rows: Sequence[int], names: list[str]) -> list[Edit]:
    added = range(len(overlay.uses), len(overlay.uses) + len(cells) - len(rows))
    texts = tuple(tuple(map(cell_text, line)) for line in cells)
    edits: list[Edit] = [InsertRows(len(added))] if added else []
    return [*edits, SetCells((*rows, *added), tuple(names), texts)] if cells else []
