"""Build."""

from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.rereading import OPEN_JOB
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.fit import Fit, Recipe, fit
from dtree_gui.models.state import State
from dtree_gui.views.shell.commands import Commands

TREE_JOB = "tree"


class BuildController(QObject):
    def __init__(self, commands: Commands, context: Context) -> None:
        super().__init__(commands)
        self._commands, self._context = commands, context
        self._asked_during_reading: State | None = None
        commands.build.triggered.connect(self.build)
        context.document.table_changed.connect(self._enable)
        context.jobs.status_changed.connect(self._enable)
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
                partial(_built, recipe, recipe == document.state.adopted),
                document.set_fit,
                self._explain,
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

    def _explain(self, error: DTreeError) -> None:
        self._context.prompts.tell(translate("Build", "Cannot Build the Tree"), str(error))

    def _enable(self) -> None:
        has_table = self._context.document.state.table is not None
        self._commands.build.setEnabled(has_table or self._is_reading)


def _built(recipe: Recipe, adopted: bool, progress: Progress) -> Fit:
    fitted = fit(recipe, progress, adopted)
    _ = fitted.tree.values.key  # kept by the tree; on a huge one it would stall the window
    return fitted
