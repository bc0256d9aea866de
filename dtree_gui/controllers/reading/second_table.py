"""Files to validate, test or predict on, which are read by the tree's own types."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.table_reader import TableReader, table_files
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading import Reading, ReadOptions
from dtree_gui.models.source import Source
from dtree_gui.models.state import SecondTable

Done = Callable[[SecondTable], None]


def read_second_table(context: Context, title: str, schema: Schema, done: Done, kind: str) -> None:
    """Ask for the file, and read it."""
    if path := context.prompts.file_to_open(title, [table_files()]):
        _reader(context, context.window, path, schema, done, kind).read(ReadOptions())


def change_second_table(
    context: Context, parent: QWidget, file: SecondTable, schema: Schema, done: Done, kind: str
) -> None:
    """Let the user say how the file is to be read, and read it again."""
    if file.path and file.reading:
        _reader(context, parent, file.path, schema, done, kind).ask_and_read(file.reading.asked)


def _reader(
    context: Context, parent: QWidget | None, path: Path, schema: Schema, done: Done, kind: str
) -> TableReader:
    def deliver(reading: Reading) -> None:
        done(SecondTable(path.name, reading.table, path, reading))

    return TableReader(context, parent, kind, Source(path, schema=schema), deliver)
