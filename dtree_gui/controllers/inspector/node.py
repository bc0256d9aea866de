"""Keeps the Node tab true to the selected node, working it out in the background."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import percent, translate
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.explanation.detail import Detail, work_out
from dtree_gui.core.explanation.node_summary import Summary, fallback_note, summarise
from dtree_gui.core.explanation.split_search import (
    Candidate,
    SplitSearch,
    growth_order,
    has_search,
    search_at,
)
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.views.inspector.pane import InspectorPane
from dtree_gui.views.inspector.steer_bar import StepBar

JOB = "inspector"
PATIENCE_MS = 80  # the last node stays in view this long, so that quick answers do not flicker
_CELLS_WORTH_A_PROGRESS_BAR = 1_000_000
REPLAY_JOB = "growth order"


class InspectorController(QObject):
    """Shows the selected node, or the root while none is selected."""

    def __init__(self, pane: InspectorPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._document, self._jobs = pane, context.document, context.jobs
        self._shown: tuple[Fit, int] | None = None
        self._summary: Summary | None = None
        self._search: SplitSearch | None = None
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._show_waiting)

        self.replay = ReplayController(pane.steps, context)
        self.back_action, self.next_action = pane.steps.back_action, pane.steps.next_action
        self.whole_tree_action = pane.steps.whole_tree_action

        self._document.tree_changed.connect(self._follow_document)
        self._document.selection_changed.connect(self._follow_document)
        self._document.evaluation_changed.connect(self._show_accuracy)
        pane.detail_requested.connect(self._work_out)
        pane.shown.connect(self._follow_document)
        pane.retry.clicked.connect(self._start)
        self._follow_document()
        self._show_accuracy()

    def _follow_document(self) -> None:
        state = self._document.state
        shown = (state.fit, state.selected_node or ROOT) if state.fit else None
        if shown != self._shown:
            # Out of sight nothing is worked out, and nothing of an older node is kept.
            shown = shown if self._pane.isVisible() else None
            self._shown = shown
            self._start()

    def _start(self) -> None:
        self._patience.stop()
        self._summary = self._search = None
        if self._shown is None:
            self._jobs.cancel(JOB)
            self._pane.show_nothing()
            return
        fit, node = self._shown
        self._jobs.run_in_background(
            JOB, "", lambda _: summarise(fit.tree, node), self._explain_node
        )

    def _explain_node(self, summary: Summary) -> None:
        assert self._shown
        (fit, node), self._summary = self._shown, summary
        if not has_search(fit.tree, node):
            self._show_without_search("")
        elif fit.grown_on is None:
            text = translate(
                "Inspector",
                "This tree was opened without the rows that it was built from, so its candidates "
                "cannot be worked out.",
            )
            self._show_without_search(text)
        else:
            is_slow = len(fit.grown_on) * len(fit.grown_on.columns) > _CELLS_WORTH_A_PROGRESS_BAR
            title = translate("Inspector", "Working out the node…") if is_slow else ""
            work = partial(_explain, fit.tree, fit.grown_on, node)
            self._patience.start()
            self._jobs.run_in_background(
                JOB, title, work, self._show, self._show_failure, self._show_stopped
            )

    def _show(self, found: tuple[SplitSearch, Detail]) -> None:
        self._search, detail = found
        self._show_summary()
        self._pane.show_search(self._search, fallback_note(self._search.tree))
        self._pane.show_detail(detail)

    def _show_summary(self) -> None:
        self._patience.stop()
        if self._summary:
            self._pane.show_summary(self._summary)

    def _show_without_search(self, status: str, *, retry: bool = False) -> None:
        self._show_summary()
        self._pane.show_search(None, status, retry=retry)

    def _show_waiting(self) -> None:
        self._show_without_search(translate("Inspector", "Working out the node…"))

    def _show_failure(self, error: DTreeError) -> None:
        self._show_without_search(str(error), retry=True)

    def _show_stopped(self) -> None:
        self._show_without_search(translate("Inspector", "The working was cancelled."), retry=True)

    def _work_out(self, candidate: Candidate, threshold: float | None) -> None:
        if search := self._search:
            self._jobs.run_in_background(
                JOB, "", lambda _: work_out(search, candidate, threshold), self._pane.show_detail
            )

    def _show_accuracy(self) -> None:
        evaluation = self._document.state.evaluation
        self._pane.show_accuracy(_held_out_accuracy(evaluation) if evaluation else "")


def _explain(
    tree: Tree, training: Dataset, node: int, progress: Progress
) -> tuple[SplitSearch, Detail]:
    search = search_at(tree, training, node, progress)
    return search, work_out(search, search.foremost)


def _held_out_accuracy(evaluation: Evaluation) -> str:
    """The score on validation and test rows. Folds are left out: they score other trees."""
    lines = []
    if evaluation.validation:
        lines.append((translate("Inspector", "Validation rows"), evaluation.validation))
    if evaluation.source is Source.TEST_FILE and evaluation.outcomes:
        lines.append((translate("Inspector", "Test rows"), evaluation.outcomes.tally))
    text = translate("Inspector", "{which}: the tree gets {right:,} of {rows:,} right ({share})")
    return "\n".join(
        text.format(which=which, right=tally.right, rows=tally.rows, share=percent(tally.accuracy))
        for which, tally in lines
    )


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
            self._jobs.run_in_background(
                REPLAY_JOB, "", lambda _: growth_order(tree), self._take_order
            )
        else:
            self._jobs.cancel(REPLAY_JOB)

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
