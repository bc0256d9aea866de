"""The command that sets homework from the open table and method."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context, saving_title
from dtree_gui.core.base.words import translate
from dtree_gui.formats.documents.exercise_set import ENDING, write_exercises
from dtree_gui.views.shell.exercises_dialog import ExercisesDialog
from dtree_gui.views.shell.prompts import FileType
from dtree_gui.views.widgets.controls import action


class ExercisesController(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context
        self.command = action(
            self,
            translate("Exercises", "Exercise Set…"),
            translate("Exercises", "Write variants of this table as homework, with a key"),
        )
        self.command.triggered.connect(self._ask)
        context.document.replaced.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.command.setEnabled(self._context.document.state.table is not None)

    def _ask(self) -> None:
        dialog = ExercisesDialog(self._context.window, self._context.document.state.settings.seed)
        dialog.accepted.connect(partial(self._write, dialog))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _write(self, dialog: ExercisesDialog) -> None:
        context, state = self._context, self._context.document.state
        copies, seed = int(dialog.copies.value()), int(dialog.seed.value())
        types = [FileType(translate("Exercises", "Word document"), [ENDING])]
        title, stem = (
            translate("Exercises", "Save the Questions"),
            translate("Exercises", "-exercises"),
        )
        if not state.recipe or not (
            sheet := context.choose_output(title, types, state.stem + stem)
        ):
            return
        title, stem = translate("Exercises", "Save the Key"), translate("Exercises", "-key")
        if key := context.choose_output(title, types, sheet.stem + stem, [sheet]):
            recipe = state.recipe._replace(settings=replace(state.settings, seed=seed))
            work = partial(
                write_exercises, sheet, key, recipe, copies, state.working, state.input_paths
            )
            context.jobs.write(
                sheet, saving_title(sheet), work, lambda _: context.notify_saved(sheet)
            )
