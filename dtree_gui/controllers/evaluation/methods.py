"""Runs the comparison when asked, and takes up the method or earlier build that is chosen."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.builds import Build
from dtree_gui.core.evaluation.comparison import MethodComparison, compare, ranked
from dtree_gui.core.evaluation.folds import can_fold
from dtree_gui.core.learning.fit import Fit
from dtree_gui.models.state import State
from dtree_gui.views.evaluation.pane import EvaluationPane

JOB = "comparison"


class ComparisonController(QObject):
    """Shows the document's comparison and its earlier builds."""

    build_requested = Signal()

    def __init__(self, pane: EvaluationPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._section, self._context = pane, pane.comparison, context
        self._document = context.document
        self._document.tree_changed.connect(self._follow_tree)
        self._document.evaluation_changed.connect(self._show_builds)
        self._section.comparison_requested.connect(self._compare)
        self._section.method_adopted.connect(self._adopt)
        pane.builds.build_chosen.connect(lambda build: self._document.bring_back(build.fit))
        self._follow_tree()

    def _follow_tree(self) -> None:
        self._context.jobs.cancel(JOB)
        self._show()

    def _show(self) -> None:
        fit, comparison = self._document.state.fit, self._document.state.comparison
        self._section.setVisible(bool(fit and fit.recipe and fit.dataset and can_fold(fit.dataset)))
        if comparison:
            self._section.show_results(comparison)
        else:
            self._section.show_ready()
        self._pane.importance.stability = stability = comparison.stability if comparison else None
        self._pane.stability.show_stability(stability)
        if stability:
            self._pane.importance.show_tree(stability.tree)
        self._show_builds()

    def _show_builds(self) -> None:
        self._pane.builds.show_builds(self._document.state.builds)

    def _compare(self) -> None:
        if fit := self._document.state.fit:
            self._section.show_running()
            title = translate("Evaluation", "Comparing methods…")
            work = partial(_compared, fit, self._document.state)
            self._context.jobs.run_in_background(
                JOB, title, work, self._keep, self._fail, self._show
            )

    def _keep(self, found: tuple[MethodComparison, tuple[Build, ...]]) -> None:
        self._document.set_comparison(*found)
        self._show()

    def _fail(self, error: DTreeError) -> None:
        self._section.show_ready(str(error))

    def _adopt(self, index: int) -> None:
        if comparison := self._document.state.comparison:
            self._document.adopt_method(ranked(comparison.methods)[index].settings.method)
            self.build_requested.emit()


def _compared(
    fit: Fit, state: State, progress: Progress
) -> tuple[MethodComparison, tuple[Build, ...]]:
    """The comparison, and the earlier builds with any figures that there had been no time for."""
    waiting = part(progress, 0, 0)
    builds = tuple(
        build if build.measure else Build.of(build.fit, evaluate(build.fit, waiting))
        for build in state.builds[1:]
    )
    evaluation = state.evaluation or evaluate(fit, waiting)
    return compare(fit, evaluation, progress), builds
