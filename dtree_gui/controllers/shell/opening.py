"""New, open, paste, drop and close: all that puts another document in the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from dtree_gui.controllers.context import COPY_JOB, Context
from dtree_gui.controllers.data.clipboard import copied_text
from dtree_gui.controllers.reading.rereading import OPEN_JOB
from dtree_gui.controllers.reading.table_reader import (
    TableReader,
    cannot_open_title,
    reading_title,
    table_files,
)
from dtree_gui.controllers.shell.recent_files import RecentFiles
from dtree_gui.controllers.shell.saving import SavingController, project_files
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.edits.edited import new_table
from dtree_gui.formats.project import EXTENSION
from dtree_gui.formats.reading import FILE_SUFFIXES, Reading, ReadOptions
from dtree_gui.models.projects import open_project
from dtree_gui.models.source import TableSource, first_state
from dtree_gui.models.state import State
from dtree_gui.views.shell.main_window import MainWindow, local_file
from dtree_gui.views.shell.prompts import FileType


class OpeningController(QObject):
    """The old document stays until the new one has been read and its loss agreed to."""

    table_started = Signal()  # a new table waits to be typed in

    def __init__(
        self,
        window: MainWindow,
        context: Context,
        saver: SavingController,
        recent: RecentFiles,
    ) -> None:
        super().__init__(window)
        self._context, self._saver, self._recent = context, saver, recent
        self._commands = window.commands
        self._commands.new_table.triggered.connect(self._start_table)
        self._commands.open.triggered.connect(self._choose_file)
        self._commands.paste.triggered.connect(self._paste)
        self._commands.close.triggered.connect(self._close)
        for chosen in (window.file_dropped, window.welcome.file_chosen, recent.chosen):
            chosen.connect(self.open_path)
        context.document.replaced.connect(self._enable)
        self._enable()

    def open_path(self, path: Path) -> None:
        path = path.absolute()
        if path.suffix.lower() != EXTENSION:
            self._open_source(TableSource(path))
            return
        load = partial(open_project, path)
        self._context.jobs.run(OPEN_JOB, reading_title(path.name), load, self._offer, self._explain)

    def _start_table(self) -> None:
        def start() -> None:
            self._show(first_state(translate("Files", "New table"), Reading(new_table())))
            self.table_started.emit()

        self._saver.once_work_is_safe(start)

    def _choose_file(self) -> None:
        both = FileType(translate("Files", "Tables and projects"), [*FILE_SUFFIXES, EXTENSION])
        types = [both, table_files(), project_files()]
        if path := self._context.prompts.file_to_open(translate("Files", "Open"), types):
            self.open_path(path)

    def _paste(self) -> None:
        self._context.jobs.wait_for(COPY_JOB)
        copied, text = QGuiApplication.clipboard().mimeData(), copied_text()
        path = local_file(copied) if copied else None
        if path is None and len(text.strip().splitlines()) < 2:
            self._context.notify(translate("Files", "The clipboard holds no table."))
        elif not self._agrees_to_paste():
            return
        elif path:
            self.open_path(path)
        else:
            self._open_source(TableSource(None, text))

    def _agrees_to_paste(self) -> bool:
        """Ctrl+V may have been meant for a cell. Unsaved work gets its own question later."""
        document = self._context.document
        if document.state.is_empty or document.has_unsaved_work:
            return True
        question = translate(
            "Files",
            "Close “{name}”, and open what was copied as a new table?\n\n"
            "To paste into this table instead, cancel and click a cell first.",
        )
        title, answer = translate("Files", "Paste Table"), translate("Files", "Open as a New Table")
        return (
            self._context.prompts.ask(title, question.format(name=document.state.name), [answer])
            == 0
        )

    def _close(self) -> None:
        self._offer(State())

    def _open_source(self, source: TableSource) -> None:
        def offer(reading: Reading) -> None:
            self._offer(source.first_state(reading))

        context = self._context
        TableReader(context, context.window, OPEN_JOB, source, offer).read(ReadOptions())

    def _offer(self, state: State) -> None:
        self._saver.once_work_is_safe(partial(self._show, state))

    def _show(self, state: State) -> None:
        self._context.document.open(state)
        if path := state.project_path or state.source_path:
            self._recent.add(path)

    def _explain(self, error: DTreeError) -> None:
        self._context.prompts.tell(cannot_open_title(), str(error))

    def _enable(self) -> None:
        self._commands.close.setEnabled(not self._context.document.state.is_empty)
