"""Build, Undo and Redo."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.rereading import OPEN_JOB
from dtree_gui.core.base.errors import DTreeError, MeasurementLabelError
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.encoding import MOST_NUMBERS_IN_A_LABEL, Choices
from dtree_gui.core.learning.fit import fit
from dtree_gui.models.state import Revision, State
from dtree_gui.views.shell.commands import Commands
from dtree_gui.views.widgets.controls import without_mnemonic

TREE_JOB = "tree"
_CHOOSE_ANOTHER, _USE_AS_CLASSES = 0, 1


class BuildController(QObject):
    label_wanted = Signal()

    def __init__(self, commands: Commands, context: Context) -> None:
        super().__init__(commands)
        self._commands, self._context = commands, context
        self._asked_during_reading: State | None = None
        commands.build.triggered.connect(self.build)
        commands.undo.triggered.connect(context.document.undo)
        commands.redo.triggered.connect(context.document.redo)
        context.document.table_changed.connect(self._enable)
        context.document.tree_changed.connect(self._enable)
        context.jobs.status_changed.connect(self._enable_build)
        context.jobs.delivered.connect(self._build_what_was_read)
        self._enable()

    def build(self) -> None:
        """Build now, or once the table that is being read has arrived."""
        document = self._context.document
        if self._is_reading:
            self._asked_during_reading = document.state
        elif recipe := document.state.recipe:
            self._context.jobs.run(
                TREE_JOB,
                translate("Build", "Building the tree…"),
                partial(fit, recipe, adopted=recipe == document.state.adopted),
                document.set_fit,
                partial(self._explain, recipe.choices),
            )

    @property
    def _is_reading(self) -> bool:
        return self._context.jobs.is_running(OPEN_JOB)

    def _build_what_was_read(self) -> None:
        if (before := self._asked_during_reading) and not self._is_reading:
            self._asked_during_reading, state = None, self._context.document.state
            opens_with_tree = state.identity is not before.identity and state.fit is not None
            if state.reading is not before.reading and not opens_with_tree:
                self.build()

    def _explain(self, choices: Choices, error: DTreeError) -> None:
        if not isinstance(error, MeasurementLabelError):
            self._context.prompts.tell(translate("Build", "Cannot Build the Tree"), str(error))
            return
        question = translate(
            "Build",
            "“{name}” has over {limit} different numbers, so it looks like a measurement.\n\n"
            "These trees predict classes, not amounts. With this label, every different number "
            "would be a class of its own.",
        )
        answer = self._context.prompts.ask(
            translate("Build", "Is This the Label?"),
            question.format(name=choices.label, limit=MOST_NUMBERS_IN_A_LABEL),
            [translate("Build", "Choose Another Label"), translate("Build", "Use as Classes")],
        )
        present = self._context.document.state.choices
        if answer == _CHOOSE_ANOTHER:
            self.label_wanted.emit()
        elif answer == _USE_AS_CLASSES and present and present.label == choices.label:
            self._context.document.set_choices(replace(present, label_confirmed=True))
            self.build()

    def _enable_build(self) -> None:
        has_table = self._context.document.state.table is not None
        self._commands.build.setEnabled(has_table or self._is_reading)

    def _enable(self) -> None:
        state, commands = self._context.document.state, self._commands
        self._enable_build()
        undo = translate("Commands", "&Undo"), translate("Commands", "&Undo: {change}")
        redo = translate("Commands", "&Redo"), translate("Commands", "&Redo: {change}")
        _name_next_change(commands.undo, state.past, *undo)
        _name_next_change(commands.redo, state.future, *redo)


def _name_next_change(command: QAction, stack: tuple[Revision, ...], bare: str, named: str) -> None:
    command.setEnabled(bool(stack))
    command.setText(named.format(change=without_mnemonic(str(stack[-1].change))) if stack else bare)
