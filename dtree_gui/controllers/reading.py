"""How the table is read: Reload, "Change…", and the way out when a file will not open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.second_table import cannot_open_title, read_asking, reading_title
from dtree_gui.core.errors import DTreeError, LimitError
from dtree_gui.core.inference import with_case_reversed
from dtree_gui.core.words import rows_text, translate
from dtree_gui.formats.reading import Reading, ReadOptions
from dtree_gui.models.opening import Source, carried_choices
from dtree_gui.views.commands import Commands
from dtree_gui.views.reading_bar import ReadingBar
from dtree_gui.views.reading_dialog import ReadingDialog

OPEN_JOB = "open"
PREVIEW_JOB = "preview"

Done = Callable[[Reading], None]


class ReadingController(QObject):
    def __init__(self, bar: ReadingBar, context: Context, commands: Commands) -> None:
        super().__init__(bar)
        self._bar, self._context, self._commands = bar, context, commands
        self._label: str | None = None  # the bar does not list it among the ignored columns
        commands.reload.triggered.connect(self._reload)
        commands.change_reading.triggered.connect(self._change)
        bar.change_requested.connect(self._change)
        bar.case_reversal_requested.connect(self._reverse_case)
        context.document.table_changed.connect(self._show)
        context.document.choices_changed.connect(self._follow_label)
        self._show()

    def read(self, source: Source, options: ReadOptions, done: Done) -> None:
        """Read in a job. If that fails, say why and offer the reading options."""
        failed = partial(self._explain, source, options, done)
        read_asking(self._context, OPEN_JOB, source.name, source.read, options, done, failed)

    def _explain(self, source: Source, options: ReadOptions, done: Done, error: DTreeError) -> None:
        has_content = source.path is None or source.path.is_file()
        may_help = has_content and not isinstance(error, LimitError)
        remedy = translate("Files", "Change How It Is Read…") if may_help else ""
        if self._context.prompts.tell(cannot_open_title(), str(error), remedy):
            self._ask_options(source, options, done)

    def _ask_options(self, source: Source, options: ReadOptions, done: Done) -> None:
        jobs = self._context.jobs
        dialog = ReadingDialog(options, self._bar.window())

        def show_error(error: DTreeError) -> None:
            dialog.show_error(str(error))

        def preview(asked: ReadOptions) -> None:
            jobs.run(
                PREVIEW_JOB, "", partial(source.preview, asked), dialog.show_preview, show_error
            )

        def finish(accepted: int) -> None:
            jobs.cancel(PREVIEW_JOB)
            dialog.options_changed.disconnect(preview)
            dialog.deleteLater()
            if accepted:
                self.read(source, dialog.options(), done)

        dialog.options_changed.connect(preview)
        dialog.finished.connect(finish)
        dialog.open()

    def _reload(self) -> None:
        self._read_again(self.read)

    def _change(self) -> None:
        self._read_again(self._ask_options)

    def _read_again(self, read: Callable[[Source, ReadOptions, Done], None]) -> None:
        state = self._context.document.state
        if state.reading and (source := Source.of(state)):
            read(source, state.reading.asked, partial(self._replace, state.reading))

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
