"""Build, and the offer to keep the edits of the tree that it replaces."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.rereading import OPEN_JOB
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.fit import Fit, Recipe, fit
from dtree_gui.core.learning.reapplying import Reapplied, reapply_edits, reapply_ties
from dtree_gui.core.learning.ties import chosen_ties
from dtree_gui.models.state import State
from dtree_gui.views.shell.commands import Commands

TREE_JOB = "tree"
_MAX_FAILURES_LISTED = 6


class BuildController(QObject):
    def __init__(self, commands: Commands, context: Context) -> None:
        super().__init__(commands)
        self._commands, self._context = commands, context
        self._asked_during_reading: State | None = None
        self._then: Callable[[], None] | None = None
        commands.build.triggered.connect(self.build)
        context.document.table_changed.connect(self._enable)
        context.jobs.status_changed.connect(self._enable)
        context.jobs.delivered.connect(self._build_what_was_read)
        self._enable()

    def build(self) -> None:
        self.build_then(None)

    def build_then(self, then: Callable[[], None] | None) -> None:
        """Build now, or once the table has been read. `then` runs before the tree is painted."""
        document, self._then = self._context.document, then
        if self._is_reading:
            self._asked_during_reading = document.state
        elif recipe := document.state.recipe:
            self._context.jobs.run(
                TREE_JOB,
                translate("Build", "Building the tree…"),
                partial(_built, recipe, recipe == document.state.adopted),
                self._take,
                self._explain,
            )

    def _take(self, built: Fit) -> None:
        old = self._context.document.state.tree
        if old is None or not (old.is_edited or chosen_ties(old)):
            self._show(built)
            return

        def work(progress: Progress) -> tuple[Reapplied, Reapplied]:
            ties = reapply_ties(old, built, part(progress, 0, 0.3))
            return ties, reapply_edits(old, replace(built, tree=ties.tree), part(progress, 0.3, 1))

        def done(results: tuple[Reapplied, Reapplied]) -> None:
            ties, edits = results
            if self._context.document.state.tree is not old:  # it was edited again meanwhile
                self._take(built)
            elif old.is_edited:
                self._offer_edits(replace(built, tree=ties.tree), edits)
            else:
                self._show(replace(built, tree=ties.tree))
            if ties.failures:
                text = translate("Build", "A choice among ties was dropped. {why}")
                self._context.notify(text.format(why=ties.failures[0]))

        title = translate("Build", "Trying your edits on the new tree…")
        self._context.jobs.run(TREE_JOB, title, work, done, self._explain)

    def _show(self, built: Fit) -> None:
        self._context.document.set_fit(built)
        if self._then:
            self._then()

    def _offer_edits(self, built: Fit, kept: Reapplied) -> None:
        choices = {
            translate("Build", "Keep Edits"): replace(built, tree=kept.tree),
            translate("Build", "Drop Edits"): built,
        }
        if not kept.made:
            choices = dict([choices.popitem()])
            text = translate("Build", "Your edits to the tree no longer apply:")
        elif kept.failures:
            text = translate("Build", "{kept} of your {count} edits can be kept. The rest cannot:")
        else:
            text = translate("Build", "You have edited this tree. Keep your edits in the new one?")
        text = text.format(kept=kept.made, count=kept.made + len(kept.failures))
        title = translate("Build", "Edited Tree")
        answer = self._context.prompts.ask(title, failures_text(text, kept), list(choices))
        if answer is not None:
            self._show(list(choices.values())[answer])

    @property
    def _is_reading(self) -> bool:
        return self._context.jobs.is_running(OPEN_JOB)

    def _build_what_was_read(self) -> None:
        if (before := self._asked_during_reading) and not self._is_reading:
            self._asked_during_reading, state = None, self._context.document.state
            opens_with_tree = state.identity is not before.identity and state.fit is not None
            if state.reading is not before.reading and not opens_with_tree:
                self.build_then(self._then)

    def _explain(self, error: DTreeError) -> None:
        self._context.prompts.tell(translate("Build", "Cannot Build the Tree"), str(error))

    def _enable(self) -> None:
        has_table = self._context.document.state.table is not None
        self._commands.build.setEnabled(has_table or self._is_reading)


def failures_text(lead: str, result: Reapplied) -> str:
    """A sentence, and under it the edits that could not be made."""
    lines = [f"• {failure}" for failure in result.failures[:_MAX_FAILURES_LISTED]]
    if (more := len(result.failures) - len(lines)) > 0:
        lines.append(translate("Build", "And {count} more.").format(count=more))
    return "\n\n".join([lead, *lines])


def _built(recipe: Recipe, adopted: bool, progress: Progress) -> Fit:
    fitted = fit(recipe, progress, adopted)
    _ = fitted.tree.values.key  # kept by the tree; on a huge one it would stall the window
    return fitted
