"""Reading the open table again: Reload, "Change…", and reversing how case was treated."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.table_reader import TableReader, reading_title
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.table.inference import with_case_reversed
from dtree_gui.formats.reading import Reading, ReadOptions
from dtree_gui.models.source import Source, carried_choices
from dtree_gui.views.reading.bar import ReadingBar
from dtree_gui.views.shell.commands import Commands

OPEN_JOB = "open"


class ReadingController(QObject):
    def __init__(self, bar: ReadingBar, context: Context, commands: Commands) -> None:
        super().__init__(bar)
        self._bar, self._context, self._commands = bar, context, commands
        self._label: str | None = None  # the bar does not list it among the ignored columns
        commands.reload.triggered.connect(self._reload)
        commands.change_reading.triggered.connect(self._change)
        bar.change_requested.connect(self._change)
        bar.case_reversal_requested.connect(self._reverse_case)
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
        if state.reading and (source := Source.of(state)):
            done = partial(self._replace, state.reading)
            start(TableReader(context, context.window, OPEN_JOB, source, done), state.reading.asked)

    def _reverse_case(self, name: str) -> None:
        state = self._context.document.state
        if old := state.reading:
            self._context.jobs.run(
                OPEN_JOB,
                reading_title(state.name),
                lambda progress: replace(old, table=with_case_reversed(old.table, name, progress)),
                partial(self._replace, old),
            )

    def _replace(self, old: Reading, new: Reading) -> None:
        document = self._context.document
        if document.state.reading is old and (choices := document.state.choices):
            document.set_reading(new, carried_choices(choices, old.table, new.table))
            message = translate("Files", "Read again: {rows}")
            if new.table is old.table:
                message = translate("Files", "Read again: the table is unchanged")
                self._show()  # it may have been read with other options
            self._context.notify(message.format(rows=rows_text(new.table.row_count)))

    def _follow_label(self) -> None:
        choices = self._context.document.state.choices
        if choices and choices.label != self._label:
            self._show()

    def _show(self) -> None:
        state = self._context.document.state
        source = Source.of(state)
        self._label = state.choices.label if state.choices else None
        self._bar.show_reading(state.table, state.reading if source else None, self._label)
        self._commands.reload.setEnabled(state.source_path is not None)
        self._commands.change_reading.setEnabled(source is not None)
