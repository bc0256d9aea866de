"""The command that sets homework from the open table and method."""

from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context, saving_title
from dtree_gui.core.base.words import translate
from dtree_gui.formats.documents.exercise_set import ENDING, write_exercises
from dtree_gui.views.shell.prompts import FileType
from dtree_gui.views.widgets.controls import action


class ExercisesController(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context
        tip = translate("Exercises", "Write variants of this table as homework, with a key")
        self.command = action(self, translate("Exercises", "Exercise Set…"), tip)
        self.command.triggered.connect(self._write)
        context.document.replaced.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.command.setEnabled(self._context.document.state.table is not None)

    def _write(self) -> None:
        context, state = self._context, self._context.document.state
        title = translate("Exercises", "Exercise Set")
        question = translate("Exercises", "How many variants? Another seed gives another set.")
        if (typed := context.prompts.ask_text(title, question, "30")) is None or not state.recipe:
            return
        if not typed.strip().isdecimal():
            context.prompts.tell(title, translate("Typing", "Type a whole number."))
            return
        types = [FileType(translate("Exercises", "Word document"), [ENDING])]
        stem = state.stem + translate("Exercises", "-exercises")
        if not (sheet := context.choose_output(title, types, stem)):
            return
        title, stem = translate("Exercises", "Save the Key"), translate("Exercises", "-key")
        if key := context.choose_output(title, types, sheet.stem + stem, [sheet]):
            asked = sheet, key, state.recipe, int(typed), state.working, state.input_paths
            work, title = partial(write_exercises, *asked), saving_title(sheet)
            context.jobs.write(sheet, title, work, lambda _: context.notify_saved(sheet))
