"""What editing the table, or reading it again, makes of the document. Fit to run in a job."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import quoted_list, translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.column_facts import MOST_EXAMPLES
from dtree_gui.core.table.edits.carrying import carried_edits
from dtree_gui.core.table.edits.changes import Edit, RenameColumn, column_name
from dtree_gui.core.table.table import Table
from dtree_gui.formats.reading import Reading
from dtree_gui.models.state import State


class TableChange(NamedTuple):
    """Fields for `Document.revise`, and a line about each thing that could not be kept."""

    fields: dict[str, Any]
    lost: Sequence[str] = ()


def after_edits(state: State, edits: Sequence[Edit], progress: Progress) -> TableChange:
    """Types that were inferred are inferred again. Those that the user set stay."""
    assert state.edited and state.choices
    edited = state.edited.then(edits, progress)
    old, new, choices, types_set = state.edited.table, edited.table, state.choices, state.types_set
    is_being_typed = edited.is_typed_in and state.fit is None
    follows_table = is_being_typed and choices.label == Choices.suggested(old).label
    for edit in edits:
        if isinstance(edit, RenameColumn):
            name = column_name(edit.name)
            old, choices = _renamed(old, edit.column, name), choices.renamed(edit.column, name)
            types_set = frozenset(name if each == edit.column else each for each in types_set)
    if edited.overlay.base is not state.edited.overlay.base:  # transposed: no column is as it was
        choices, types_set = Choices.suggested(new), frozenset()
    else:
        choices = choices.carried(old, new, types_set)
    if follows_table:
        choices = choices.with_label(new, Choices.suggested(new).label)
    types_set = types_set.intersection(new.names)
    return TableChange({"edited": edited, "choices": choices, "types_set": types_set})


def after_reading(state: State, reading: Reading, progress: Progress) -> TableChange:
    """The same edits and choices on another reading, as far as they apply."""
    assert state.edited and state.choices
    edited, lost = carried_edits(state.edited, reading.table, progress)
    old, names = state.choices, set(edited.table.names)
    choices = old.carried(state.edited.table, edited.table, state.types_set)
    if old.label not in names:
        line = translate("Files", "There is no column “{old}”, so the label is now “{new}”.")
        lost.append(line.format(old=old.label, new=choices.label))
    if gone := sorted({*state.types_set, *old.orders, *old.renames} - names - {old.label}):
        line = translate("Files", "Your choices for these columns, which are not there: {names}.")
        lost.append(line.format(names=quoted_list(gone, MOST_EXAMPLES)))
    fields = {"reading": reading, "edited": edited, "choices": choices}
    return TableChange({**fields, "types_set": state.types_set & names}, lost)


def _renamed(table: Table, old: str, new: str) -> Table:
    columns = (replace(c, name=new) if c.name == old else c for c in table.columns)
    return Table(tuple(columns))
