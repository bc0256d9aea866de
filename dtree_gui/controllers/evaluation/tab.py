"""Evaluates each new tree in the background, and acts on what is chosen in the Evaluation tab."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.evaluation.methods import ComparisonController
from dtree_gui.controllers.evaluation.planning import PlanController
from dtree_gui.controllers.evaluation.sizes import SizeController
from dtree_gui.controllers.evaluation.warnings import WarningsController
from dtree_gui.core.base.errors import DTreeError, InputError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.folds import CrossValidation
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.learning.encoding import scoring_set
from dtree_gui.core.learning.fit import Fit, NamedTable
from dtree_gui.core.table.table import Table
from dtree_gui.formats.documents.evaluation_text import focus_table
from dtree_gui.models.state import RowFilter, SecondTable, State
from dtree_gui.views.evaluation.confusion import cell_name
from dtree_gui.views.evaluation.pane import EvaluationPane

JOB = "evaluation"


class _Inputs(NamedTuple):
    """All that an evaluation depends on."""

    fit: Fit
    validation: NamedTable | None
    test: SecondTable | None

    @staticmethod
    def of(state: State) -> "_Inputs | None":
        fit = state.fit
        if fit is None:
            return None
        # A validation file that the pruning rule has no use for can still score the tree.
        validation = fit.recipe.validation if fit.recipe else None
        if fit.recipe and not fit.tree.settings.pruning.needs_validation:
            validation = state.validation
        return _Inputs(fit, validation, state.test)

    def table_of(self, source: Source) -> Table | None:
        """The table that the rows from `source` are in."""
        if source is Source.TEST_FILE:
            return self.test.table if self.test else None
        if source is Source.VALIDATION_FILE:
            return self.validation.table if self.validation else None
        return self.fit.recipe.table if self.fit.recipe else None


class EvaluationController(QObject):
    """Keeps the Evaluation tab true to the tree in the document."""

    build_requested = Signal()

    def __init__(self, pane: EvaluationPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._context, self._document = pane, context, context.document
        self._inputs: _Inputs | None = None
        self._filter: RowFilter | None = None
        self._sizes = SizeController(pane.sizes, context)
        ComparisonController(pane, context).build_requested.connect(self.build_requested)
        PlanController(pane.test_on, context, self.build_requested.emit)
        WarningsController(pane.warnings, context.document, self.build_requested.emit)

        document = self._document
        for changed in document.tree_changed, document.test_changed, document.settings_changed:
            changed.connect(self._follow_document)
        document.filter_changed.connect(self._follow_filter)
        pane.retry_requested.connect(self._start)
        pane.confusion.cell_chosen.connect(self._show_rows)
        if evaluation := document.state.evaluation:
            self._sizes.learn_from(evaluation)
        self._start()

    def _follow_document(self) -> None:
        if _Inputs.of(self._document.state) != self._inputs:
            self._start()

    def _start(self) -> None:
        pane, jobs = self._pane, self._context.jobs
        earlier, inputs = self._inputs, _Inputs.of(self._document.state)
        self._inputs = inputs
        jobs.cancel(JOB)
        if self._filter is not None and self._document.state.row_filter is self._filter:
            self._document.filter_rows(None)
        self._sizes.follow(inputs.fit if inputs else None)
        if inputs is None:
            pane.show_message(translate("Evaluation", "Build a tree to see how well it does."))
            return
        title, folds = translate("Evaluation", "Evaluating…"), self._sizes.folds
        if folds and earlier and pane.message.isHidden():
            pane.blank_figures()
        else:
            pane.show_waiting()
        work = partial(_evaluate, inputs, folds)
        jobs.run_in_background(JOB, title, work, self._show, self._show_failure, self._show_stopped)

    def _show(self, result: tuple[Evaluation, str]) -> None:
        evaluation, test_problem = result
        self._document.set_evaluation(evaluation)
        self._pane.show_evaluation(evaluation)
        self._pane.test_on.show_file(self._document.state.test, test_problem)
        self._sizes.learn_from(evaluation)
        self._sizes.measure()

    def _show_failure(self, error: DTreeError) -> None:
        self._pane.show_message(str(error), can_retry=True)

    def _show_stopped(self) -> None:
        text = translate("Evaluation", "The evaluation was cancelled.")
        self._pane.show_message(text, can_retry=True)

    def _show_rows(self, actual: int, predicted: int) -> None:
        evaluation = self._document.state.evaluation
        if not (self._inputs and evaluation and evaluation.outcomes):
            return
        table, confusion = self._inputs.table_of(evaluation.source), evaluation.outcomes.confusion
        if table and confusion:
            name = cell_name(confusion.names, actual, predicted)
            self._filter = RowFilter(table, evaluation.outcomes.cell_rows(actual, predicted), name)
            self._document.filter_rows(self._filter)

    def _follow_filter(self) -> None:
        if self._document.state.row_filter is not self._filter:
            self._filter = None
            self._pane.confusion.clear_choice()


def evaluation_of(state: State, progress: Progress) -> Evaluation | None:
    """What the tab shows for `state`, worked out now if the tab has yet to finish."""
    inputs = _Inputs.of(state)
    if state.evaluation or inputs is None:
        return state.evaluation
    return _evaluate(inputs, None, progress)[0]


def _evaluate(
    inputs: _Inputs, folds: CrossValidation | None, progress: Progress
) -> tuple[Evaluation, str]:
    """The evaluation, and why the test file could not serve it, if so."""
    fit, reading, test_problem = inputs.fit, part(progress, 0, 0.02), ""
    if fit.validation is None and inputs.validation:
        # It may have been chosen for another label, and this tree does not depend on it.
        with suppress(InputError):
            rows = scoring_set(inputs.validation.table, fit.tree.schema, None, reading)
            fit = replace(fit, validation=rows)
    if inputs.test:
        try:
            fit = fit.tested_on(inputs.test.table, reading)
        except InputError as error:
            test_problem = str(error)
    evaluation = evaluate(fit, part(progress, 0.02, 1), folds)
    focus_table(evaluation)  # its figures pass over every row, so they are cached on this thread
    return evaluation, test_problem
