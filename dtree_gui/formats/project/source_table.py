"""Recognising a project's source file by its columns, since a .dtree file records no path."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from dtree_gui.core.base.errors import InputError
from dtree_gui.formats.project.loading import load_project
from dtree_gui.formats.project.project import EXTENSION
from dtree_gui.formats.reading import FILE_SUFFIXES, ReadOptions, preview


def inputs_behind(source: Path, target: Path) -> list[Path]:
    """The files not to overwrite: `source`, and `target` if it has that project's columns."""
    is_a_table = target.suffix.lower() in FILE_SUFFIXES and target.is_file()
    if not (is_a_table and source.suffix.lower() == EXTENSION and source.is_file()):
        return [source]
    project = load_project(source)
    tables = [(reading.used, reading.table.names) for reading in project.readings.values()]
    if project.tree:
        tables.append(
            (ReadOptions(), tuple(each.name for each in project.tree.schema.of_file.columns))
        )
    return [source, target] if any(_has(target, *table) for table in tables) else [source]


def _has(path: Path, options: ReadOptions, names: Collection[str]) -> bool:
    with suppress(InputError):
        found = set(preview(path, options).table.names)
        # A file of earlier predictions has those columns too, and is meant to be written again.
        return found.issuperset(names) and "prediction" not in found.difference(names)
    return False
