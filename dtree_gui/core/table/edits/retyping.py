"""The rules and types of a table's columns after an edit.

An edit retypes only a column whose own cells it mends, and an identifier stays ignored.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.table.edits.overlay import Overlay, OverlayColumn, Use
from dtree_gui.core.table.ignoring import is_identifier
from dtree_gui.core.table.inference import column_notes, file_notes, infer_again
from dtree_gui.core.table.table import Column, ColumnType, Table


def typed_after_edit(
    earlier: Table, before: Overlay, after: Overlay, cells: Sequence[Column], progress: Progress
) -> Table:
    """The `cells` of overlay `after` as a typed table, where overlay `before` gave `earlier`."""
    inferred = infer_again(after.base, cells, part(progress, 0, 0.8))
    # A column keeps its source's cells through every edit but Transpose.
    known = {
        own.source.cells: (own, old)
        for own, old in zip(before.columns, earlier.columns, strict=True)
    }
    inferred_before = cache(partial(infer_again, before.base, earlier.columns))

    def is_due_to_edit(was: OverlayColumn, new: Column) -> bool:
        # A saved type may be an older release's, which today's inference would change unasked.
        return _kind(inferred_before().column(was.name)) != _kind(new)

    uses_every_row = not after.uses.any()
    columns = []
    for own, new in zip(after.columns, inferred.columns, strict=True):
        progress(0.8)
        if own.source.cells not in known:
            columns.append(new)
            continue
        was, old = known[own.source.cells]
        if old.case_reversed != new.case_reversed:
            rules = replace(old.rules, merge_case=not old.rules.merge_case)
            old = replace(old, rules=rules, case_reversed=new.case_reversed)
        is_typed_into = was.typed is not own.typed
        if _coding(was) != _coding(own):
            is_mended = True
        elif is_identifier(old):
            is_new_data = is_typed_into and uses_every_row and _is_mostly_typed(own, after)
            is_mended = is_new_data or (_becomes_numeric(old, new) and is_due_to_edit(was, new))
        elif old.ignored_because or (uses_every_row and own.source.missing.all()):
            is_mended = True  # too little was in it to tell its type, or it is being typed in
        elif is_typed_into or _gains_words(old, new):
            is_mended = _kind(new) == _kind(old) or is_due_to_edit(was, new)
        else:
            is_mended = _becomes_numeric(old, new) and is_due_to_edit(was, new)
        columns.append(new if is_mended else _with_cells(old, new))
    notes = (note for column in columns for note in column_notes(column, part(progress, 1, 1)))
    return replace(inferred, columns=tuple(columns), notes=(*file_notes(inferred), *notes))


def _kind(column: Column) -> tuple[ColumnType, bool]:
    return column.inferred_type, column.holds_numbers


def _coding(column: OverlayColumn) -> tuple[object, ...]:
    """What has been declared of a column that changes how its cells are read."""
    source = column.source
    return source.declared_type, source.codebook.labels, source.codebook.missing


def _is_numeric(column: Column) -> bool:
    return column.holds_numbers or column.inferred_type is ColumnType.DATE


def _becomes_numeric(old: Column, new: Column) -> bool:
    """Whether the edit removed the stray words that kept a column from being numbers or dates."""
    return _is_numeric(new) and not _is_numeric(old) and _gains_words(new, old)


def _gains_words(old: Column, new: Column) -> bool:
    return not {"", *old.contents.words}.issuperset(new.contents.words)


def _is_mostly_typed(column: OverlayColumn, overlay: Overlay) -> bool:
    return bool(2 * len(column.typed.as_dict()) > np.count_nonzero(overlay.uses != Use.DELETED))


def _with_cells(old: Column, new: Column) -> Column:
    if old.cells is new.cells and (old.name, old.codebook) == (new.name, new.codebook):
        return old
    return replace(
        old, name=new.name, cells=new.cells, contents=new.contents, codebook=new.codebook
    )
