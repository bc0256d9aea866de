"""Saving the project, and asking before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context, saving_title
from dtree_gui.controllers.shell.gate import Gate
from dtree_gui.controllers.shell.recent_files import RecentFiles
from dtree_gui.core.base.errors import DTreeError, OutputError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.formats.atomic import atomic_write, stamp_of
from dtree_gui.formats.project import EXTENSION
from dtree_gui.formats.project.saving import save_project, write_project
from dtree_gui.models.projects import lacks_rows_of_tree, project_of, project_with_rows_of_tree
from dtree_gui.models.state import State
from dtree_gui.views.shell.commands import Commands
from dtree_gui.views.shell.prompts import FileType

_SAVE, _DISCARD = 0, 1
_ROWS_SHOWN, _TREES_ROWS = 0, 1
_REPLACE = 1

Then = Callable[[], object]


class _ChangedElsewhere(OutputError):
    """Another window has saved the project since this one read or saved it."""


def project_files() -> FileType:
    return FileType(translate("Files", "Projects and models"), [EXTENSION])


class SavingController(QObject):
    def __init__(
        self, commands: Commands, context: Context, recent: RecentFiles, gate: Gate
    ) -> None:
        super().__init__(commands)
        self._commands, self._context, self._recent, self._gate = commands, context, recent, gate
        commands.save.triggered.connect(self._save)
        commands.save_as.triggered.connect(self._save_as)
        context.document.replaced.connect(self._enable)
        self._enable()

    def once_work_is_safe(self, then: Then) -> None:
        """Call `then` once the work is saved or given up: not after Cancel or a failed save."""
        self._gate.finish_edits()
        document = self._context.document
        if not document.has_unsaved_work:
            then()
            return
        question = translate("Files", "Save your work on “{name}” as a project first?")
        if document.state.replaced_fits:
            note = translate(
                "Files",
                "Build has replaced a tree that you changed by hand. To keep that tree, "
                "cancel and undo the Build.",
            )
            question = sentences_text([question, note])
        answer = self._context.prompts.ask(
            translate("Files", "Unsaved Work"),
            question.format(name=document.state.name),
            [translate("Files", "&Save"), translate("Files", "&Don't Save")],
        )
        if answer == _DISCARD:
            then()
        elif answer == _SAVE:
            # More may have been changed while a large project was being written.
            self._save_then(lambda: self.once_work_is_safe(then))

    def _save(self) -> None:
        self._save_then(None)

    def _save_as(self) -> None:
        self._save_then(None, asks_name=True)

    def _save_then(self, then: Then | None, *, asks_name: bool = False) -> None:
        rows = self._choose_rows(self._context.document.state)
        own = self._context.document.state.project_path
        if rows == _TREES_ROWS:
            self._write_copy_with_rows_of_tree(then)
        elif rows == _ROWS_SHOWN and own and not asks_name:
            self._write(own, then, may_replace=False)
        elif rows == _ROWS_SHOWN:
            self._write(self._choose_path(), then)

    def _choose_path(self, *protected: Path) -> Path | None:
        title, stem = translate("Files", "Save"), self._context.document.state.stem
        return self._context.choose_output(title, [project_files()], stem, protected)

    def _choose_rows(self, state: State) -> int | None:
        """Which rows to save. A project has no room for both the tree's rows and newer ones."""
        if not lacks_rows_of_tree(state):
            return _ROWS_SHOWN
        question = translate(
            "Files",
            "The table or the validation file has changed since this tree was built, and a "
            "project holds only one of each.\n\nWithout its own rows the tree still predicts, but "
            "cannot show its working or be regrown. To keep the new rows with a tree of their "
            "own, cancel and build again.",
        )
        answers = [
            translate("Files", "Keep the New Rows"),
            translate("Files", "Save a Copy with the Tree's Rows…"),
        ]
        return self._context.prompts.ask(translate("Files", "Save"), question, answers)

    def _write_copy_with_rows_of_tree(self, then: Then | None) -> None:
        """That file is not what the window shows, so the document stays unsaved."""
        state = self._context.document.state
        if (path := self._choose_path(*filter(None, [state.project_path]))) is None:
            return

        def work(progress: Progress) -> None:
            project = project_with_rows_of_tree(state, part(progress, 0, 0))
            save_project(path, project, state.input_paths, progress)

        self._context.jobs.write(
            path, saving_title(path), work, lambda _: self._announce(path, then)
        )

    def _write(self, path: Path | None, then: Then | None, may_replace: bool = True) -> None:
        self._gate.finish_edits()
        state = self._context.document.state
        if path is None:
            return

        def work(progress: Progress) -> list[str]:
            with atomic_write(path, state.input_paths) as file:
                notes = write_project(file, project_of(state), progress)
                if not may_replace and stamp_of(path) not in (None, state.stamps.get(path)):
                    message = translate(
                        "Files",
                        "“{name}” has been changed by another window or program since it was "
                        "opened or saved here. Replacing it would lose those changes.",
                    )
                    raise _ChangedElsewhere(message.format(name=path.name))
            state.stamps[path] = stamp_of(path)
            return notes

        def done(notes: list[str]) -> None:
            self._context.document.mark_saved(state, path)
            if notes:
                self._context.prompts.tell(translate("Files", "Save"), sentences_text(notes))
            self._announce(path, then)

        failed = partial(self._explain, state, path, then)
        self._context.jobs.write(path, saving_title(path), work, done, failed)

    def _announce(self, path: Path, then: Then | None) -> None:
        self._recent.add(path)
        self._context.notify_saved(path)
        if then:
            then()

    def _explain(self, state: State, path: Path, then: Then | None, error: DTreeError) -> None:
        title, prompts = translate("Files", "Save"), self._context.prompts
        is_open = state.identity is self._context.document.state.identity
        if not (is_open and isinstance(error, _ChangedElsewhere)):
            prompts.tell(title, str(error))
            return
        answers = [translate("Files", "Save Under Another Name…"), translate("Files", "Replace")]
        answer = prompts.ask(title, str(error), answers)
        if answer is not None:
            self._write(path if answer == _REPLACE else self._choose_path(), then)

    def _enable(self) -> None:
        for command in (self._commands.save, self._commands.save_as):
            command.setEnabled(not self._context.document.state.is_empty)
