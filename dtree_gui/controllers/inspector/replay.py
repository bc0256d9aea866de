"""Replays a tree's growth one split at a time, selecting each as it is made."""

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.core.explanation.steps import growth_order
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.views.inspector.step_bar import StepBar

JOB = "growth order"


class ReplayController(QObject):
    stepped = Signal()

    def __init__(self, bar: StepBar, context: Context) -> None:
        super().__init__(bar)
        self._bar, self._document, self._jobs = bar, context.document, context.jobs
        self._order: list[int] = []
        self._document.tree_changed.connect(self._follow_tree)
        self._document.steps_changed.connect(self._show_step)
        self._document.selection_changed.connect(self._end_if_outside)
        bar.back_action.triggered.connect(self._back)
        bar.next_action.triggered.connect(self._next)
        bar.whole_tree_action.triggered.connect(self._end)
        self._follow_tree()

    @property
    def _step(self) -> int | None:
        shown = self._document.state.shown_splits
        return None if shown is None else len(shown)

    def _follow_tree(self) -> None:
        self._take_order([])
        if tree := self._document.state.tree:
            self._jobs.run_in_background(JOB, "", lambda _: growth_order(tree), self._take_order)
        else:
            self._jobs.cancel(JOB)

    def _take_order(self, order: list[int]) -> None:
        self._order = order
        self._show_step()

    def _show_step(self) -> None:
        self._bar.show_step(self._step, len(self._order))

    def _back(self) -> None:
        self._go_to((len(self._order) if self._step is None else self._step) - 1)

    def _next(self) -> None:
        self._go_to((self._step or 0) + 1)

    def _go_to(self, step: int) -> None:
        self._document.show_splits(frozenset(self._order[:step]))
        self._document.select_node(self._order[step - 1] if step else ROOT)
        self.stepped.emit()

    def _end(self) -> None:
        self._document.show_splits(None)

    def _end_if_outside(self) -> None:
        """A node picked in the rules or by search may not have been grown yet."""
        state = self._document.state
        node, shown = state.selected_node, state.shown_splits
        if state.tree and node and shown is not None and state.tree.nodes.parent[node] not in shown:
            self._end()
