"""An edited table in a project file: its edits, and all that was inferred after them."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.progress import Progress
from dtree_gui.core.table.edits.changes import Edit, replayed
from dtree_gui.core.table.edits.edited import Edited, EditedRows
from dtree_gui.core.table.edits.overlay import Use
from dtree_gui.core.table.table import Table
from dtree_gui.formats.project.archive import ArchiveReader, ArchiveWriter
from dtree_gui.formats.project.plain_data import require
from dtree_gui.formats.project.table_parts import TableDescription, describe_table, without_cells


@dataclass(frozen=True)
class EditsRecord:
    """Edits of the opened table, and the table that they give."""

    changes: tuple[Edit, ...]
    description: TableDescription

    @staticmethod
    def of(table: Table) -> "EditsRecord":
        edits = table.edits if isinstance(table, EditedRows) else ()
        return EditsRecord(edits, describe_table(table))


def write_uses(archive: ArchiveWriter, key: str, table: Table | None) -> None:
    """Write each row's `Use`, if the table is an edited one."""
    if isinstance(table, EditedRows):
        archive.write(f"{key}/uses", [table.overlay.uses.astype(np.int8).tobytes()])


def read_edited(
    archive: ArchiveReader, key: str, record: EditsRecord, opened: Table, progress: Progress
) -> Edited:
    """Replay the saved edits. Row uses and types are read, since inference may have changed."""
    start = Edited.of(opened)
    if not record.changes:
        return start
    overlay = start.overlay
    for edit in record.changes:
        progress(0)
        overlay = replayed(edit, overlay)
    uses, meaning = np.frombuffer(archive.read(f"{key}/uses"), np.int8), record.description
    require(np.array_equal(uses == Use.DELETED, overlay.uses == Use.DELETED), f"{key}/uses")
    require(np.isin(uses, list(Use)).all() and Use.BUILD.value in uses, f"{key}/uses")
    require([column.name for column in meaning.columns] == list(overlay.names), key)
    overlay = replace(overlay, uses=uses)
    return start.with_overlay(overlay, record.changes, progress, without_cells(meaning))
