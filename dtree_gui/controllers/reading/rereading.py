"""Reading the open table again: Reload, "Change…", or another file in its place."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.table_reader import TableReader, reading_title, table_files
from dtree_gui.controllers.shell.gate import Gate
from dtree_gui.core.base.words import phrase, rows_text, translate
from dtree_gui.formats.reading import Reading, ReadOptions
from dtree_gui.models.source import TableSource
from dtree_gui.models.state import State
from dtree_gui.models.table_changes import TableChange, after_reading
from dtree_gui.views.reading.bar import ReadingBar
from dtree_gui.views.shell.commands import Commands

OPEN_JOB = "open"
MAX_LOSSES_LISTED = 12


class ReadingController(QObject):
    def __init__(self, bar: ReadingBar, context: Context, commands: Commands, gate: Gate) -> None:
        super().__init__(bar)
        self._bar, self._context, self._commands, self._gate = bar, context, commands, gate
        self._label: str | None = None  # the bar does not list it among the ignored columns
        commands.reload.triggered.connect(self._reload)
        commands.change_reading.triggered.connect(self._change)
        commands.use_another_file.triggered.connect(self._use_another_file)
        bar.change_requested.connect(self._change)
        bar.hidden_rows_toggled.connect(self._toggle_hidden_rows)
        context.document.table_changed.connect(self._show)
        context.document.choices_changed.connect(self._follow_label)
        self._show()

    def _reload(self) -> None:
        self._read_again(TableReader.read)

    def _change(self) -> None:
        self._read_again(TableReader.ask_and_read)

    def _toggle_hidden_rows(self) -> None:
        self._read_again(
            lambda reader, old: reader.read(replace(old, skip_hidden_rows=not old.skip_hidden_rows))
        )

    def _read_again(self, start: Callable[[TableReader, ReadOptions], None]) -> None:
        context, state = self._context, self._context.document.state
        if state.reading and (source := TableSource.of(state)):
            done = partial(self._replace, state.reading)
            start(TableReader(context, context.window, OPEN_JOB, source, done), state.reading.asked)

    def _use_another_file(self) -> None:
        context, old = self._context, self._context.document.state.reading
        title = translate("Files", "Use Another File")
        if old and (path := context.prompts.file_to_open(title, [table_files()])):
            source = TableSource(path.absolute())
            done = partial(self._replace, old, other=source)
            options = replace(old.asked, encoding=None)
            TableReader(context, context.window, OPEN_JOB, source, done).read(options)

    def _replace(self, old: Reading, new: Reading, other: TableSource | None = None) -> None:
        state = self._context.document.state
        if state.reading is old:
            work = partial(after_reading, state, new)
            done = partial(self._take, state, new, other)
            self._context.jobs.run(OPEN_JOB, reading_title(state.name), work, done)

    def _take(
        self, before: State, new: Reading, other: TableSource | None, change: TableChange
    ) -> None:
        self._gate.finish_edits()
        document = self._context.document
        if not document.state.has_setup_of(before):
            assert before.reading
            self._replace(before.reading, new, other)
            return
        if other:  # no longer the project's table, so Save asks for a name
            file = {"name": other.name, "source_path": other.path, "pasted_text": None}
            step = phrase("Files", "Use Another File")
            document.revise(step, **change.fields, **file, project_path=None)
        else:
            document.revise(phrase("Files", "Reload"), **change.fields)
        self._show()  # an unchanged table may have been read with other options
        message = translate("Files", "Read again: {rows}")
        if document.state.table is before.table:
            message = translate("Files", "Read again: the table is unchanged")
        self._context.notify(message.format(rows=rows_text(new.table.row_count)))
        if change.lost:
            self._say_what_is_lost(change.lost)

    def _say_what_is_lost(self, lost: Sequence[str]) -> None:
        lines = [f"• {line}" for line in lost[:MAX_LOSSES_LISTED]]
        if more := len(lost) - len(lines):
            lines.append(translate("Files", "and {count:,} more").format(count=more))
        message = translate(
            "Files",
            "These do not apply to the table as it is now:\n\n{lines}\n\n"
            "The rest is kept. Undo brings back the table as it was.",
        )
        title = translate("Files", "Not Everything Still Applies")
        self._context.prompts.tell(title, message.format(lines="\n".join(lines)))

    def _follow_label(self) -> None:
        choices = self._context.document.state.choices
        if choices and choices.label != self._label:
            self._show()

    def _show(self) -> None:
        state = self._context.document.state
        source = TableSource.of(state)
        self._label = state.choices.label if state.choices else None
        table = None if state.table and state.table.is_blank else state.table
        self._bar.show_reading(table, state.reading if source else None, self._label)
        self._commands.reload.setEnabled(state.source_path is not None)
        self._commands.change_reading.setEnabled(source is not None)
        self._commands.use_another_file.setEnabled(
            bool(state.edited and not state.edited.is_typed_in)
        )
