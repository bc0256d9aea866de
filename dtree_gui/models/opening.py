"""The state that a newly read table starts in."""

from dataclasses import replace
from pathlib import Path

from dtree_gui.core.dataset import Choices
from dtree_gui.core.settings import PRESETS, default_method
from dtree_gui.core.table import Table
from dtree_gui.formats.reading import Reading
from dtree_gui.models.state import State


def state_of_reading(reading: Reading, name: str, path: Path | None) -> State:
    """Inferred choices and the method for the table's size: ready to Build."""
    table = reading.table
    return State(
        name,
        source_path=path,
        reading=reading,
        choices=Choices.inferred(table),
        settings=PRESETS[default_method(table.row_count)],
    )


def carried_choices(choices: Choices, old: Table, new: Table) -> Choices:
    """The user's choices for the columns that remain; the rest as inferred from `new`."""
    fresh = Choices.inferred(new)
    picked = {
        column.name: choices.types[column.name]
        for column in old.columns
        if column.name in fresh.types and choices.types[column.name] is not column.inferred_type
    }
    kept = choices if choices.label in fresh.types else fresh
    return replace(kept, types={**fresh.types, **picked})
