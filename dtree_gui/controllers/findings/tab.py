"""Keeps the Findings tab true to the tree, links it with the canvas, and takes its table out."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.evaluation.tab import JOB as EVALUATION_JOB
from dtree_gui.controllers.evaluation.warnings import WarningsController
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.breakdowns import Breakdown, amount_columns, chart_columns
from dtree_gui.core.evaluation.findings import Findings, findings
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.learning.fit import Fit, problem_of
from dtree_gui.core.tree.settings import Method
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.tables.rule_files import segments_sheet
from dtree_gui.formats.tables.spreadsheets import tabbed_text
from dtree_gui.views.findings.pane import LEAVES_THAT_FIT, FindingsPane

JOB = "findings"
MAX_LEAVES_TO_READ, MAX_DEPTH_TO_READ = 16, 8
# Up to here listing the leaves takes a few milliseconds, and a job would only make the tab blink.
_MAX_NODES_LISTED_AT_ONCE = 5_000
_MAX_CLASSES_LISTED_AT_ONCE = 50
_MAX_ROWS_SCORED_AT_ONCE = 50_000


class FindingsController(QObject):
    """Shows the findings of the document's tree, and adds to them once it has been evaluated."""

    build_requested = Signal()
    first_tree_shown = Signal(bool)  # of a document; whether it should open on this tab

    def __init__(self, pane: FindingsPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._context, self._document = pane, context, context.document
        document, state = self._document, context.document.state
        self._shown: tuple[Fit | None, Evaluation | None, Breakdown] | None = None
        self._opened = state.identity if state.fit else None
        WarningsController(pane.warnings, document, self.build_requested.emit)
        document.tree_changed.connect(self._follow_tree)
        document.evaluation_changed.connect(self._follow_tree)
        document.selection_changed.connect(self._follow_selection)
        context.jobs.status_changed.connect(self._follow_jobs)
        pane.list.leaf_selected.connect(document.select_node)
        pane.breakdown_chosen.connect(self._break_down)
        pane.copy.triggered.connect(self._copy)
        pane.save.triggered.connect(self._save)
        pane.copy_sentences.triggered.connect(self._copy_sentences)
        pane.find_segments.clicked.connect(self._find_segments)
        pane.offer.accept.clicked.connect(self._fit_the_screen)
        self._follow_tree()

    def _follow_tree(self) -> None:
        state, jobs, earlier = self._document.state, self._context.jobs, self._shown
        fit, evaluation, breakdown = self._shown = state.fit, state.evaluation, state.breakdown
        if self._shown == earlier:
            return
        jobs.cancel(JOB)
        if fit is None:
            self._pane.show_message(translate("Findings", "Build a tree to see what it finds."))
            return
        if self._opened is not state.identity:
            self._opened = state.identity
            self.first_tree_shown.emit(not fit.tree.is_of_a_small_table)
        self._make_offers(fit)
        breakdown = breakdown.within(fit)
        self._pane.show_breakdown(breakdown, amount_columns(fit), chart_columns(fit))
        if _is_quick(fit, evaluation) and self._pane.isVisible():
            self._show(findings(fit, evaluation, breakdown))
            return
        if earlier is None or earlier[0] is not fit:
            self._pane.show_message(translate("Rules", "Listing the rules…"))
        jobs.run_in_background(JOB, "", partial(_found, fit, evaluation, breakdown), self._show)

    def _break_down(self, breakdown: Breakdown) -> None:
        self._document.set_breakdown(breakdown)
        self._follow_tree()

    def _show(self, found: Findings) -> None:
        self._pane.show_findings(found)
        self._follow_selection()
        self._follow_jobs()

    def _follow_selection(self) -> None:
        self._pane.show_node(self._document.state.selected_node)

    def _follow_jobs(self) -> None:
        is_running = self._context.jobs.is_running(EVALUATION_JOB)
        self._pane.show_waiting(is_running and self._document.state.evaluation is None)

    def _make_offers(self, fit: Fit) -> None:
        tree, dataset = fit.tree, fit.dataset
        others = (
            [] if dataset is None or fit.tree.is_of_a_small_table else problem_of(dataset).methods
        )
        self._pane.find_segments.setVisible(
            Method.SEGMENTS in others and tree.settings.method is not Method.SEGMENTS
        )
        self._pane.offer.hide()
        was_asked_for = fit.is_altered or tree.settings.max_leaves is not None
        is_too_large = tree.leaf_count > MAX_LEAVES_TO_READ or tree.depth > MAX_DEPTH_TO_READ
        if dataset is not None and is_too_large and not was_asked_for:
            self._pane.offer.show_offer(tree.leaf_count)

    def _find_segments(self) -> None:
        self._document.set_method(Method.SEGMENTS)
        self.build_requested.emit()

    def _fit_the_screen(self) -> None:
        settings = self._document.state.settings
        self._document.set_settings(replace(settings, max_leaves=LEAVES_THAT_FIT))
        self.build_requested.emit()

    def _copy(self) -> None:
        if found := self._pane.model.findings:
            self._context.copy(partial(_tabbed, found, self._pane.also.isChecked()), self._put)

    def _copy_sentences(self) -> None:
        if found := self._pane.model.findings:
            self._put("\n".join([*found.sentences, *found.warnings]))

    def _put(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._context.notify(translate("Findings", "Copied"))

    def _save(self) -> None:
        if found := self._pane.model.findings:
            stem = self._document.state.stem + translate("Findings", "-segments")
            sheet = partial(segments_sheet, found, also=self._pane.also.isChecked())
            self._context.save_table(translate("Findings", "Save Table"), stem, sheet)


def _is_quick(fit: Fit, evaluation: Evaluation | None) -> bool:
    few_classes = fit.tree.schema.target.width <= _MAX_CLASSES_LISTED_AT_ONCE
    trees = 1 + (len(evaluation.folds.folds) if evaluation and evaluation.folds else 0)
    few_rows = len(fit.grown_on or ()) <= _MAX_ROWS_SCORED_AT_ONCE and (
        not (evaluation and evaluation.outcomes)
        or evaluation.outcomes.rows <= _MAX_ROWS_SCORED_AT_ONCE
    )
    return few_classes and few_rows and trees * fit.tree.id_count <= _MAX_NODES_LISTED_AT_ONCE


def _found(
    fit: Fit, evaluation: Evaluation | None, breakdown: Breakdown, progress: Progress
) -> Findings:
    progress(0)  # waits while the new tree is being shown
    tint_colour(fit.tree.values.key[-1].tint)  # a large palette is slow to work out, once
    found = findings(fit, evaluation, breakdown)
    _ = found.gains, found.segments.extremes  # so that the window need not sort
    return found


def _tabbed(found: Findings, also: bool, progress: Progress) -> str:
    sheet = segments_sheet(found, progress, also)
    rows = zip(*(column.texts(0, sheet.row_count) for column in sheet.columns), strict=True)
    return tabbed_text([[column.name for column in sheet.columns], *rows])
