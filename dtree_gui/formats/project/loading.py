"""Opening a .dtree file, trusting nothing in it."""

import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.records import converted
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.project.archive import ArchiveReader
from dtree_gui.formats.project.edit_parts import read_edited
from dtree_gui.formats.project.manifest import NewerFileError, TableRecord, parse_manifest
from dtree_gui.formats.project.plain_data import Damaged, require
from dtree_gui.formats.project.project import Project, check_choices
from dtree_gui.formats.project.table_parts import unpack_table
from dtree_gui.formats.project.tree_parts import read_tree
from dtree_gui.formats.reading import Reading

# What zipfile, json and the records' own constructors raise on bad bytes.
_BAD_DATA = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    InputError,
)


def load_project(
    path: str | Path, progress: Progress = no_progress, *, tree_only: bool = False
) -> Project:
    """Open a project or a model. With `tree_only`, a project's tables are left unread."""
    try:
        with Path(path).open("rb") as file:
            return _checked(file, Path(path).name, progress, tree_only)
    except OSError as error:
        message = translate("Project", "“{path}” could not be opened: {reason}.")
        raise InputError(message.format(path=path, reason=error.strerror)) from error


def holds_rows(path: Path) -> bool:
    """Whether there is a project at `path`, and not a model, another kind of file or none."""
    try:
        with zipfile.ZipFile(path) as archive:
            return "table/0" in archive.namelist()
    except _BAD_DATA:
        return False


def _checked(file: BinaryIO, name: str, progress: Progress, tree_only: bool) -> Project:
    try:
        return _read(ArchiveReader(file), progress, tree_only)
    except (NewerFileError, LimitError):
        raise
    except Damaged as damage:
        message = translate(
            "Project", "“{name}” is damaged, or is not a .dtree file (at fault: {part})."
        )
        raise InputError(message.format(name=name, part=damage)) from damage
    except (*_BAD_DATA, OverflowError) as error:
        message = translate("Project", "“{name}” is damaged, or is not a .dtree file.")
        raise InputError(message.format(name=name)) from error


def _read(archive: ArchiveReader, progress: Progress, tree_only: bool) -> Project:
    manifest = parse_manifest(archive.read_manifest())
    tree = read_tree(archive, manifest.tree, manifest.version) if manifest.tree else None
    ids = range(tree.id_count if tree else ROOT + 1)
    require(all(node in ids for node in (manifest.view.top, *manifest.view.folded)), "project.view")
    if tree_only:
        bare = Project(settings=manifest.settings, tree=tree, view=manifest.view)
        return replace(bare, title=manifest.title, sql_dialect=manifest.sql_dialect)

    readings = {}
    share = 1 / max(len(manifest.tables), 1)
    for done, (role, record) in enumerate(manifest.tables.items()):
        step = part(progress, done * share, (done + 1) * share)
        readings[role] = _reading(archive, role, record, step)
    opened = readings.get("table")
    edited, tree_edited = (
        read_edited(archive, key, edits, opened.table, part(progress, 1, 1))
        if opened and edits
        else None
        for key, edits in (("edits", manifest.edits), ("tree_edits", manifest.tree_edits))
    )
    project = converted(
        manifest,
        Project,
        reading=opened,
        validation=readings.get("validation"),
        test=readings.get("test"),
        tree=tree,
        edited=edited,
        tree_table=tree_edited.table if tree_edited else None,
    )
    check_choices(project)
    return project


def _reading(archive: ArchiveReader, role: str, record: TableRecord, progress: Progress) -> Reading:
    table = unpack_table(
        record.description, lambda index: archive.read(f"{role}/{index}"), progress
    )
    if record.read_for_tree:
        columns = (replace(c, read_for_tree=c.name in record.read_for_tree) for c in table.columns)
        table = replace(table, columns=tuple(columns))
    return converted(record, Reading, table=table)
