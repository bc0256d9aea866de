"""Reading a file for a tree: to validate, to test or to predict on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.table_reader import TableReader, reading_title, table_files
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading import Reading, ReadOptions
from dtree_gui.formats.reading.mismatches import Mismatch, find_mismatches, with_matches
from dtree_gui.models.source import TableSource
from dtree_gui.models.state import SecondTable
from dtree_gui.views.reading.matching import MatchingDialog
from dtree_gui.views.widgets.controls import open_once


@dataclass(frozen=True)
class SecondReader:
    """Reads by the tree's `schema`, and has the user match what keeps the file from being used."""

    context: Context
    parent: QWidget | None
    kind: str  # of job
    schema: Schema
    done: Callable[[SecondTable], None]
    labelled: bool = True  # whether the file is of no use without the label

    def choose(self, title: str) -> None:
        """Ask for the file, and read it."""
        if path := self.context.prompts.file_to_open(title, [table_files()]):
            self._reader(path).read(ReadOptions())

    def change(self, file: SecondTable) -> None:
        """Let the user say how the file is to be read, and read it again."""
        if file.path and file.reading:
            self._reader(file.path).ask_and_read(file.reading.asked)

    def match(self, file: SecondTable) -> None:
        """Let the user match renamed columns and respelt values, and read the file again."""
        if file.path and file.reading:
            self._compare(file.path, file.reading, partial(self._offer, file.path, file.reading))

    def _reader(self, path: Path, offered: Sequence[Mismatch] = ()) -> TableReader:
        def compare(reading: Reading) -> None:
            self._compare(path, reading, partial(self._deliver, path, reading, offered))

        source = TableSource(path, schema=self.schema)
        return TableReader(self.context, self.parent, self.kind, source, compare)

    def _compare(
        self, path: Path, reading: Reading, then: Callable[[list[Mismatch]], None]
    ) -> None:
        schema, tree = self.schema, self.context.document.state.tree
        is_the_trees = tree is not None and tree.schema is schema
        used = tree.used_features if tree and is_the_trees else range(len(schema.features))
        needed = {each.name for index in used for each in schema.features[index].inputs}
        if self.labelled or schema.label.is_in(reading.table):
            needed.update(each.name for each in schema.label.inputs)
        work = partial(find_mismatches, reading, schema, needed)
        self.context.jobs.run(self.kind, reading_title(path.name), work, then)

    def _deliver(
        self, path: Path, reading: Reading, offered: Sequence[Mismatch], found: list[Mismatch]
    ) -> None:
        pressing = (m for m in found if m.is_pressing and (self.labelled or m.value is None))
        if {(m.column, m.value) for m in pressing} - {(m.column, m.value) for m in offered}:
            self._offer(path, reading, found)
        else:
            self.done(SecondTable(path.name, reading.table, path, reading))

    def _offer(self, path: Path, reading: Reading, found: list[Mismatch]) -> None:
        if not found:
            message = translate("Matching", "The tree knows every column and value that it needs.")
            self.context.prompts.tell(translate("Matching", "Match Columns and Values"), message)
            return
        dialog = MatchingDialog(path.name, found, self.parent)
        reader = self._reader(path, found)
        open_once(dialog, lambda: reader.read(with_matches(reading.asked, dialog.matches())))
