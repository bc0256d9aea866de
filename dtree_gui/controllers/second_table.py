"""Reading a table in a job, with the questions that may come up on the way."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QApplication

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.jobs import Failed
from dtree_gui.core.errors import DTreeError
from dtree_gui.core.progress import Progress
from dtree_gui.core.schema import Schema
from dtree_gui.core.words import translate
from dtree_gui.formats.reading import FILE_SUFFIXES, AmbiguousNumberError, ReadOptions, read_table
from dtree_gui.models.state import SecondTable
from dtree_gui.views.prompts import FileType
from dtree_gui.views.reading_dialog import ask_decimal_mark

Result = TypeVar("Result")


def table_files() -> FileType:
    return FileType(translate("Files", "Tables"), FILE_SUFFIXES)


def reading_title(name: str) -> str:
    return translate("Files", "Reading “{name}”…").format(name=name)


def cannot_open_title() -> str:
    return translate("Files", "Cannot Open the File")


def read_asking(
    context: Context,
    kind: str,
    name: str,
    read: Callable[[ReadOptions, Progress], Result],
    options: ReadOptions,
    done: Callable[[Result], None],
    failed: Failed | None = None,
) -> None:
    """Run `read`; if `1,234` could be either number, ask which and run it again."""

    def explain(error: DTreeError) -> None:
        if isinstance(error, AmbiguousNumberError):
            if mark := ask_decimal_mark(QApplication.activeWindow(), error):
                answered = replace(options, decimal_mark=mark)
                read_asking(context, kind, name, read, answered, done, failed)
        elif failed:
            failed(error)
        else:
            context.prompts.tell(cannot_open_title(), str(error))

    context.jobs.run(kind, reading_title(name), partial(read, options), done, explain)


def read_second_table(
    context: Context,
    title: str,
    schema: Schema,
    done: Callable[[SecondTable], None],
    kind: str = "second table",
) -> None:
    """Ask for a file to validate, test or predict on, and read it by the tree's own types."""
    path = context.prompts.file_to_open(title, [table_files()])
    if path is None:
        return

    def read(options: ReadOptions, progress: Progress) -> SecondTable:
        return SecondTable(path.name, read_table(path, options, progress, schema).table, path)

    read_asking(context, kind, path.name, read, ReadOptions(), done)
