"""Writing a .dtree file."""

import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.records import converted
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.atomic import atomic_write
from dtree_gui.formats.project.archive import ArchiveWriter
from dtree_gui.formats.project.edit_parts import EditsRecord, write_uses
from dtree_gui.formats.project.erasing import without_deleted_cells
from dtree_gui.formats.project.manifest import FORMAT, VERSION, Manifest, TableRecord
from dtree_gui.formats.project.plain_data import Damaged, to_plain
from dtree_gui.formats.project.project import Project, check_choices
from dtree_gui.formats.project.table_parts import describe_table, pack_cells
from dtree_gui.formats.project.tree_parts import TreeRecord, check_tree, write_tree_arrays
from dtree_gui.formats.reading import Reading


def save_project(
    path: str | Path,
    project: Project,
    inputs: Iterable[Path] = (),
    progress: Progress = no_progress,
) -> None:
    """Save atomically, and never over one of `inputs`."""
    with atomic_write(Path(path), inputs) as file:
        write_project(file, project, progress)


def write_project(file: BinaryIO, project: Project, progress: Progress = no_progress) -> list[str]:
    """Write the project to an open file, less its deleted cells. Gives notes for the user."""
    progress(0)
    project, notes = without_deleted_cells(project)
    _refuse_unsound(project)
    members = [
        (f"{role}/{index}", column)
        for role, reading in project.readings.items()
        for index, column in enumerate(reading.table.columns)
    ]
    with zipfile.ZipFile(file, "w") as zipped:
        archive = ArchiveWriter(zipped)
        archive.write_manifest(to_plain(_manifest(project)))
        if project.tree:
            write_tree_arrays(archive, project.tree)
        write_uses(archive, "edits", project.table)
        write_uses(archive, "tree_edits", project.tree_table)
        for done, (name, column) in enumerate(members):
            step = part(progress, done / len(members), (done + 1) / len(members))
            archive.write(name, pack_cells(column, step))
    return notes


def _refuse_unsound(project: Project) -> None:
    """Raise if the project would not open again, so that it never replaces a file that does."""
    try:
        check_choices(project)
        if project.tree:
            check_tree(project.tree)
    except Damaged as damage:
        message = translate("Project", "Nothing was saved: the file would not open again ({part}).")
        raise OutputError(message.format(part=damage)) from damage


def _manifest(project: Project) -> Manifest:
    edited = project.edited
    return converted(
        project,
        Manifest,
        format=FORMAT,
        version=VERSION,
        tables={role: _table_record(reading) for role, reading in project.readings.items()},
        # A file name need not be valid Unicode.
        sources={
            role: name.encode(errors="replace").decode() for role, name in project.sources.items()
        },
        title=project.title.encode(errors="replace").decode(),
        tree=TreeRecord.of(project.tree) if project.tree else None,
        view=_view_of_tree(project),
        edits=EditsRecord.of(edited.table) if edited and edited.edits else None,
        tree_edits=EditsRecord.of(project.tree_table) if project.tree_table else None,
    )


def _table_record(reading: Reading) -> TableRecord:
    table = reading.table
    for_tree = frozenset(column.name for column in table.columns if column.read_for_tree)
    return converted(
        reading, TableRecord, description=describe_table(table), read_for_tree=for_tree
    )


def _view_of_tree(project: Project) -> ViewState:
    ids, view = range(project.tree.id_count if project.tree else 0), project.view
    folded = frozenset(node for node in map(int, view.folded) if node in ids)
    return replace(view, folded=folded, top=int(view.top) if int(view.top) in ids else ROOT)
