"""Reading a table in a job, with the questions that may come up on the way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.errors import DTreeError, LimitError
from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading import FILE_SUFFIXES, OpenQuestion, Reading, ReadOptions
from dtree_gui.models.source import TableSource
from dtree_gui.views.reading.dialog import ReadingDialog
from dtree_gui.views.reading.question import QuestionDialog
from dtree_gui.views.shell.prompts import FileType
from dtree_gui.views.widgets.controls import open_once

PREVIEW_JOB = "preview"


def table_files() -> FileType:
    return FileType(translate("Files", "Tables"), FILE_SUFFIXES)


def reading_title(name: str) -> str:
    return translate("Files", "Reading “{name}”…").format(name=name)


def cannot_open_title() -> str:
    return translate("Files", "Cannot Open the File")


@dataclass(frozen=True)
class TableReader:
    """Takes one source as far as a Reading, unless the user gives up."""

    context: Context
    parent: QWidget | None
    kind: str
    source: TableSource
    done: Callable[[Reading], None]

    def read(self, options: ReadOptions) -> None:
        work, failed = partial(self.source.read, options), partial(self._explain, options)
        self.context.jobs.run(self.kind, reading_title(self.source.name), work, self.done, failed)

    def ask_and_read(self, options: ReadOptions) -> None:
        """Let the user set the options over a live preview, then read."""
        jobs, source = self.context.jobs, self.source
        dialog = ReadingDialog(options, self.parent)

        def show_error(error: DTreeError) -> None:
            dialog.show_error(str(error))
            jobs.run(PREVIEW_JOB, "", lambda _: source.sheet_names(), dialog.show_sheets)

        def preview(asked: ReadOptions) -> None:
            work = partial(source.preview, asked)
            jobs.run(PREVIEW_JOB, "", work, dialog.show_preview, show_error)

        def finish(accepted: int) -> None:
            jobs.cancel(PREVIEW_JOB)
            dialog.options_changed.disconnect(preview)
            dialog.deleteLater()
            if accepted:
                self.read(dialog.options())

        dialog.options_changed.connect(preview)
        dialog.finished.connect(finish)
        dialog.open()

    def _ask(self, options: ReadOptions, question: OpenQuestion) -> None:
        dialog = QuestionDialog(self.source.name, question, self.parent)
        dialog.answered.connect(lambda answer: self.read(question.answered(options, answer)))
        dialog.options_requested.connect(lambda: self.ask_and_read(options))
        open_once(dialog)

    def _explain(self, options: ReadOptions, error: DTreeError) -> None:
        if isinstance(error, OpenQuestion):
            self._ask(options, error)
            return
        may_help = self.source.has_content and not isinstance(error, LimitError)
        remedy = translate("Files", "Change How It Is Read…") if may_help else ""
        cause = str(error)
        if self.source.path and self.source.name not in cause:
            opening = translate("Files", "“{name}” was not opened.").format(name=self.source.name)
            cause = f"{opening}\n\n{cause}"
        if self.context.prompts.tell(cannot_open_title(), cause, remedy):
            self.ask_and_read(options)
