"""Saving the project, and asking before unsaved work is lost."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.shell.recent_files import RecentFiles
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.formats.project import EXTENSION, save_project
from dtree_gui.models.projects import project_of, with_rows_of_tree
from dtree_gui.models.state import State
from dtree_gui.views.shell.commands import Commands
from dtree_gui.views.shell.prompts import FileType

_SAVE, _DISCARD = 0, 1

Then = Callable[[], object]


def project_files() -> FileType:
    return FileType(translate("Files", "Projects and models"), [EXTENSION])


class SavingController(QObject):
    def __init__(self, commands: Commands, context: Context, recent: RecentFiles) -> None:
        super().__init__(commands)
        self._commands, self._context, self._recent = commands, context, recent
        commands.save.triggered.connect(self._save)
        commands.save_as.triggered.connect(self._save_as)
        context.document.replaced.connect(self._enable)
        self._enable()

    def once_work_is_safe(self, then: Then) -> None:
        """Call `then` once the work is saved or given up: not after Cancel or a failed save."""
        document = self._context.document
        if not document.has_unsaved_work:
            then()
            return
        question = translate("Files", "Save your work on “{name}” as a project first?")
        answer = self._context.prompts.ask(
            translate("Files", "Unsaved Work"),
            question.format(name=document.state.name),
            [translate("Files", "&Save"), translate("Files", "&Don't Save")],
        )
        if answer == _DISCARD:
            then()
        elif answer == _SAVE:
            # More may have been changed while a large project was being written.
            path = document.state.project_path or self._choose_path()
            self._write(path, lambda: self.once_work_is_safe(then))

    def _save(self) -> None:
        self._write(self._context.document.state.project_path or self._choose_path())

    def _save_as(self) -> None:
        self._write(self._choose_path())

    def _choose_path(self) -> Path | None:
        stem = Path(self._context.document.state.name).stem
        return self._context.choose_output(translate("Files", "Save"), [project_files()], stem)

    def _choose_rows(self, state: State) -> State | None:
        """The state to save. A project has no room for both the tree's rows and newer ones."""
        of_tree = with_rows_of_tree(state)
        if of_tree is state:
            return state
        question = translate(
            "Files",
            "The table or the validation file has changed since this tree was built, and a "
            "project holds only one of each.\n\nWithout its own rows the tree still predicts, but "
            "cannot show its working or be regrown. To keep the new rows with a tree of their "
            "own, cancel and build again.",
        )
        answers = [
            translate("Files", "Keep the Tree's Rows"),
            translate("Files", "Keep the New Rows"),
        ]
        answer = self._context.prompts.ask(translate("Files", "Save"), question, answers)
        return None if answer is None else (of_tree, state)[answer]

    def _write(self, path: Path | None, then: Then | None = None) -> None:
        state = self._context.document.state
        if path is None or (kept := self._choose_rows(state)) is None:
            return

        def work(progress: Progress) -> None:
            save_project(path, project_of(kept), state.input_paths, progress)

        def done(_: None) -> None:
            self._context.document.mark_saved(state, path)
            self._recent.add(path)
            self._context.notify_saved(path)
            if then:
                then()

        title = translate("Files", "Saving “{name}”…").format(name=path.name)
        self._context.jobs.write(path, title, work, done)

    def _enable(self) -> None:
        for command in (self._commands.save, self._commands.save_as):
            command.setEnabled(not self._context.document.state.is_empty)
