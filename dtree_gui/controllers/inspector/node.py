"""Keeps the Node tab true to the selected node, working it out in the background."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.inspector.practice import PracticeController
from dtree_gui.controllers.inspector.replay import ReplayController
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.evaluation.wording import scores_of_this_tree
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.arithmetic import Working
from dtree_gui.core.explanation.detail import Detail, work_out
from dtree_gui.core.explanation.justification import justification
from dtree_gui.core.explanation.node_summary import (
    Summary,
    in_plain_words,
    summarise,
    summarise_question,
)
from dtree_gui.core.explanation.notation import row_names
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.practice import StudentAnswer
from dtree_gui.core.explanation.replay import shortening_note
from dtree_gui.core.explanation.split_search import Candidate, has_search, search_in
from dtree_gui.core.explanation.threshold_scan import Histogram, label_spread
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.growth.one_node import level_at
from dtree_gui.core.tree.settings import is_small_table
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.views.inspector.pane import InspectorPane

JOB = "inspector"
PATIENCE_MS = 80  # the last node stays in view this long, so that quick answers do not flicker
_CELLS_WORTH_A_PROGRESS_BAR = 1_000_000


class _ShownNode(NamedTuple):
    """All that decides what the tab shows."""

    fit: Fit
    tree: Tree  # the fit's, or a stage of it
    node: int
    options: WorkingOptions
    is_staged: bool
    is_question: bool

    @property
    def is_searched(self) -> bool:
        return has_search(self.tree, self.node) and not self.is_question


class _Found(NamedTuple):
    """What the node's rows tell."""

    spread: Histogram | None
    worked: tuple[Working, Candidate, Detail] | None = None
    verdict: str = ""


class InspectorController(QObject):
    """Shows the selected node, or the root while none is selected."""

    def __init__(self, pane: InspectorPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._document, self._jobs = pane, context.document, context.jobs
        self._shown: _ShownNode | None = None
        self._summary: Summary | None = None
        self._working: Working | None = None
        self._answers: dict[int, StudentAnswer] = {}  # the student's last, by its node
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._show_waiting)

        self.replay = ReplayController(pane, context)
        self.practice = PracticeController(pane, context)
        self.practice.answered.connect(self._take_answer)
        bar = pane.steps
        self.back_action, self.next_action = bar.back_action, bar.next_action
        self.whole_tree_action, self.pruning_action = bar.whole_tree_action, bar.pruning_action
        self.practise_action, self.working_menu = bar.practise_action, bar.working_menu

        self._document.tree_changed.connect(self._follow_document)
        self._document.steps_changed.connect(self._follow_document)
        self._document.selection_changed.connect(self._follow_document)
        self._document.working_changed.connect(self._follow_document)
        self._document.evaluation_changed.connect(self._show_accuracy)
        self.working_menu.changed.connect(self._document.set_working)
        pane.detail_requested.connect(self._work_out)
        pane.shown.connect(self._follow_document)
        pane.retry.clicked.connect(self._start)
        self._follow_document()

    def _follow_document(self) -> None:
        state, shown = self._document.state, None
        stage, node = state.stage, state.selected_node or ROOT
        is_exercise = state.is_exercise
        self.working_menu.show_options(state.working)
        self._pane.foot.setVisible(not is_exercise)
        self._show_accuracy()
        if not is_exercise:
            self._answers = {}
        if state.fit and (tree := state.shown_tree):
            is_question = stage is not None and is_exercise and node not in stage.decided
            shown = _ShownNode(state.fit, tree, node, state.working, stage is not None, is_question)
        if shown != self._shown:
            # Out of sight nothing is worked out, and nothing of an older node is kept.
            self._shown = shown if self._pane.isVisible() else None
            self._start()

    def _take_answer(self, node: int, answer: StudentAnswer) -> None:
        self._answers = {node: answer}

    def _start(self) -> None:
        self._patience.stop()
        self._summary = self._working = None
        self._pane.withdraw()
        if (shown := self._shown) is None:
            self._jobs.cancel(JOB)
            self._pane.show_nothing()
            return
        self._jobs.run_in_background(JOB, "", lambda _: _summary(shown), self._explain_node)

    def _explain_node(self, summary: Summary) -> None:
        shown, self._summary = self._shown, summary
        assert shown
        rows = shown.fit.grown_on
        if rows is None and shown.is_searched:
            text = translate(
                "Inspector",
                "This tree was opened without the rows that it was built from, so its candidates "
                "cannot be worked out.",
            )
            self._show_status(text)
        elif rows is None or not (shown.is_searched or summary.spread):
            self._show_status("")
        else:
            is_slow = len(rows) * len(rows.columns) > _CELLS_WORTH_A_PROGRESS_BAR
            title = translate("Inspector", "Working out the node…") if is_slow else ""
            answer = self._answers.get(shown.node, StudentAnswer())
            work = partial(_explain, shown, answer, self._pane.opener.isChecked())
            self._patience.start()
            self._jobs.run_in_background(
                JOB, title, work, self._show, self._show_failure, self._show_stopped
            )

    def _show(self, found: _Found) -> None:
        if found.worked:
            self._show_summary()
            self._working, candidate, detail = found.worked
            search = self._working.search
            note = self._shortening()
            self._pane.show_search(search, candidate, self._working.digits, note, found.verdict)
            self._pane.show_detail(detail)
        else:
            self._show_status("")
        self._pane.spread.show_spread(found.spread)

    def _shortening(self) -> str:
        shown = self._shown
        return shortening_note(shown.fit.tree) if shown and shown.is_staged else ""

    def _show_summary(self) -> None:
        self._patience.stop()
        if self._summary:
            self._pane.show_summary(self._summary)

    def _show_status(self, status: str, *, retry: bool = False) -> None:
        self._show_summary()
        self._pane.show_status(status, retry=retry)

    def _show_waiting(self) -> None:
        self._show_status(translate("Inspector", "Working out the node…"))

    def _show_failure(self, error: DTreeError) -> None:
        self._show_status(str(error), retry=True)

    def _show_stopped(self) -> None:
        self._show_status(translate("Inspector", "The working was cancelled."), retry=True)

    def _work_out(self, candidate: Candidate, threshold: float | None) -> None:
        if working := self._working:
            asked = working, candidate, threshold, self._pane.opener.isChecked()
            self._jobs.run_in_background(
                JOB, "", lambda _: work_out(*asked), self._pane.show_detail
            )

    def _show_accuracy(self) -> None:
        """It is the finished tree's, so a stage does not show it."""
        state = self._document.state
        evaluation = None if state.stage else state.evaluation
        self._pane.show_accuracy("\n".join(scores_of_this_tree(evaluation) if evaluation else ()))


def _summary(shown: _ShownNode) -> Summary:
    if shown.is_question:
        return summarise_question(shown.tree, shown.node)
    rows = shown.fit.dataset  # a textbook's table of counts is short, however many its cases
    is_short = is_small_table(len(rows)) if rows else shown.tree.is_of_a_small_table
    if not (shown.is_staged or is_short):
        return in_plain_words(shown.tree, shown.node, shown.options.digits)
    summary = summarise(shown.tree, shown.node, shown.options.digits)
    if not shown.is_staged or shortening_note(shown.fit.tree):
        return summary
    # Pruning speaks in its own steps.
    return replace(
        summary, outcome=[] if shown.tree.pruned[shown.node] else summary.outcome, remarks=[]
    )


def _explain(
    shown: _ShownNode, answer: StudentAnswer, lists_splits: bool, progress: Progress
) -> _Found:
    fit, tree, node = shown.fit, shown.tree, shown.node
    assert fit.grown_on is not None
    level = level_at(tree, fit.grown_on, node, part(progress, 0, 0.2))
    spread = label_spread(tree, level)
    if not shown.is_searched:
        return _Found(spread)
    search = search_in(tree, fit.grown_on, node, level, progress=part(progress, 0.2, 0.8))
    working = Working(search, shown.options, row_names(fit, fit.grown_on))
    candidate = search.foremost if answer.feature is None else search.best_on(answer.feature)
    detail = work_out(working, candidate, answer.threshold, lists_splits, answer.group)
    figures = justification(search, fit.tree, working.digits, part(progress, 0.8, 1))
    verdict = sentences_text(ranking.verdict(search, working.digits, figures))
    return _Found(spread, (working, candidate, detail), verdict)
