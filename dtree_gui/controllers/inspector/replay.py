"""Stepping through a tree's growth and pruning."""

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.replay import Replay
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.models.document import Document
from dtree_gui.views.inspector.pane import InspectorPane

JOB = "replay"


def show_whole_tree(document: Document) -> None:
    """End a replay or an exercise, with the selection on a node that the finished tree has."""
    tree, node = document.state.tree, document.state.selected_node
    document.show_stage(None)
    if tree and node:
        document.select_node(
            next(each for each in tree.path(node) if tree.is_leaf[each] or each == node)
        )


class ReplayController(QObject):
    """Steps through the growth and pruning. It drives the step bar, except during an exercise."""

    stepped = Signal()

    def __init__(self, pane: InspectorPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._bar = pane, pane.steps
        self._document, self._jobs = context.document, context.jobs
        self.replay: Replay | None = None
        self._step = 0
        self._document.tree_changed.connect(self._follow_tree)
        self._document.steps_changed.connect(self._show_step)
        self._document.working_changed.connect(self._show_step)
        self._document.selection_changed.connect(self._follow_selection)
        self._bar.back_action.triggered.connect(self._back)
        self._bar.next_action.triggered.connect(self._next)
        self._bar.pruning_action.triggered.connect(self._skip_to_pruning)
        self._bar.whole_tree_action.triggered.connect(self._end)
        self._end()  # any that the window was in before its language changed
        self._follow_tree()

    @property
    def _shown_step(self) -> int | None:
        state = self._document.state
        return None if state.stage is None or state.is_exercise else self._step

    def _follow_tree(self) -> None:
        self._take(None)
        if fit := self._document.state.fit:
            self._jobs.run_in_background(JOB, "", lambda _: Replay(fit), self._take)
        else:
            self._jobs.cancel(JOB)

    def _take(self, replay: Replay | None) -> None:
        self.replay = replay
        self._show_step()

    def _show_step(self) -> None:
        replay, step, state = self.replay, self._shown_step, self._document.state
        decision = None
        if (
            replay
            and step
            and step in replay.pruning_steps
            and state.selected_node == replay.node(step)
        ):
            decision = replay.decision(step, state.working.digits)
        self._pane.decision.show_decision(decision)
        self._bar.pruning_action.setEnabled(
            bool(replay and replay.pruning_steps and not state.is_exercise)
        )
        if state.is_exercise:
            return
        count = replay.step_count if replay else 0
        text = translate("Steps", "Step {step:,} of {count:,}")
        if step is None:
            text = translate("Steps", "Step through the growth") if count else ""
        self._bar.show_position(
            text.format(step=step, count=count),
            back=count > 0 and step != 0,
            forward=count > 0 and step != count,
            is_staged=step is not None,
        )

    def _back(self) -> None:
        if replay := self.replay:
            self._go_to((replay.step_count if self._shown_step is None else self._step) - 1)

    def _next(self) -> None:
        if not self._document.state.is_exercise:
            self._go_to((self._shown_step or 0) + 1)

    def _skip_to_pruning(self) -> None:
        if replay := self.replay:
            self._go_to(len(replay.splits))

    def _go_to(self, step: int) -> None:
        if replay := self.replay:
            self._step = step
            self._document.show_stage(replay.stage(step))
            self._document.select_node(replay.node(step))
            self.stepped.emit()

    def _end(self) -> None:
        show_whole_tree(self._document)

    def _follow_selection(self) -> None:
        """End the replay if the node selected, as by a search, has not been grown yet."""
        state = self._document.state
        if state.stage and not state.stage.shows(state.selected_node or ROOT):
            self._end()
        self._show_step()
