"""Where a table comes from, and the state that it starts in."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from dtree_gui.bundled import samples
from dtree_gui.core.base.progress import Progress, part, step
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.table import Column, Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import Pruning
from dtree_gui.formats.project.table_parts import describe_table, pack_cells
from dtree_gui.formats.reading import (
    Reading,
    ReadOptions,
    preview,
    read_pasted,
    read_table,
    sheet_names,
)
from dtree_gui.models.state import SecondTable, State


@dataclass(frozen=True)
class TableSource:
    """A file, or failing that, pasted text."""

    path: Path | None
    text: str | None = None
    schema: Schema | None = None  # for a file read by a tree's types
    earlier: Table | None = None  # what it gave last time, and gives again unless it has changed

    @staticmethod
    def of(state: State) -> "TableSource | None":
        """What the open table can be read from again. A saved project has nothing."""
        if state.source_path is None and state.pasted_text is None:
            return None
        opened = state.reading.table if state.reading else None
        return TableSource(state.source_path, state.pasted_text, earlier=opened)

    @property
    def name(self) -> str:
        return self.path.name if self.path else translate("Files", "Pasted table")

    @property
    def has_content(self) -> bool:
        """Whether there is anything that other options could read."""
        try:
            return self.path is None or (self.path.is_file() and self.path.stat().st_size > 0)
        except OSError:
            return False

    def read(self, options: ReadOptions, progress: Progress) -> Reading:
        first = part(progress, 0, 0.6) if self.earlier else progress
        if self.path:
            reading = read_table(self.path, options, first, self.schema)
        else:
            reading = read_pasted(self.text or "", options, first, self.schema)
        if self.earlier and are_equal(self.earlier, reading.table, part(progress, 0.6, 1)):
            return replace(reading, table=self.earlier)
        return reading

    def preview(self, options: ReadOptions, progress: Progress) -> Reading:
        return preview(self.path, options, self.text, progress, self.schema)

    def sheet_names(self) -> tuple[str, ...]:
        return sheet_names(self.path) if self.path else ()

    def first_state(self, reading: Reading) -> State:
        state = first_state(self.name, reading)
        if path := next((each.validation for each in samples() if each.file == self.path), None):
            rows = read_table(path)
            second = SecondTable(path.name, rows.table, path, rows)
            settings = replace(state.settings, pruning=Pruning.POST)
            state = replace(state, settings=settings, method_chosen=True, validation_file=second)
        return replace(state, source_path=self.path, pasted_text=self.text)


def first_state(name: str, reading: Reading) -> State:
    """Inferred choices and the method for the table's size: ready to Build."""
    state = State(name, reading=reading, choices=Choices.suggested(reading.table))
    return replace(state, settings=state.problem.settings())


def are_equal(old: Table, new: Table, progress: Progress) -> bool:
    """Whether two tables have the same columns, types and cells."""
    if describe_table(old) != describe_table(new):
        return False
    for index, (before, after) in enumerate(zip(old.columns, new.columns, strict=True)):
        report = step(progress, index, len(old.columns))
        if _digest(before, report) != _digest(after, report):
            return False
    return True


def _digest(column: Column, progress: Progress) -> bytes:
    digest = hashlib.sha256()
    for piece in pack_cells(column, progress):
        digest.update(piece)
    return digest.digest()
